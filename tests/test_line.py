"""Names, groups and commands as they are typed at the table."""

import pytest

from sawbones import Campaign, Refusal
from sawbones.campaign.journal import Attempt
from sawbones.campaign.script import Script
from sawbones.commands import line
from sawbones.games.casus_mus import Add, Hit, Sheet
from sawbones.playing import typed
from sawbones.playing.reader import Reader
from sawbones.playing.screen import Screen


@pytest.fixture
def screen():
    screen = Screen.of(Campaign.new("casus-mus"))
    for name in ("Roo", "Thistle Longwhisker", "Una"):
        screen.do(Add(name, sheet=Sheet(hp=50)))
    screen.do(Add("Rat", count=18, sheet=Sheet(hp=50)))
    return screen


def say(screen, text):
    turn = screen.as_gm().act(text, ask=False)
    return turn.look or turn.report


@pytest.mark.parametrize(
    ("text", "hurt"),
    [
        ("r3 5", ["Rat 3"]),
        ("r1 5", ["Rat 1"]),
        ("rat 12 5", ["Rat 12"]),
        ("hit thistle 5", ["Thistle Longwhisker"]),
        ("hit Thistle Longwhisker roo 2 + 3", ["Thistle Longwhisker", "Roo"]),
        ("long 5", ["Thistle Longwhisker"]),
        ("th 5", ["Thistle Longwhisker"]),
        ("hit rat1-3 5", ["Rat 1", "Rat 2", "Rat 3"]),
        ("r1-2,roo 5", ["Rat 1", "Rat 2", "Roo"]),
        ("rat1-8 5", [f"Rat {n}" for n in range(1, 9)]),
        ("hit rat17-30 r18 1d6 --di 5,5", ["Rat 17", "Rat 18"]),
        ("u* 5", ["Una"]),
    ],
)
def test_whom_a_line_hurts(screen, text, hurt):
    assert [(each.name, each.hp) for each in say(screen, text).characters] == [
        (n, 45) for n in hurt
    ]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("hit r 5", "'r' could be Roo, Rat 1"),
        ("r19 5", "no command or character 'r19'"),
        ("un 2", "could be undo or hit un"),
        ("h roo 2", "could be hit, healing"),
        ("roo", "Say what happens to 'roo'"),
        ("hit roo 3 una", "'una' is a name"),
        ("hit roo", "Give DAMAGE"),
        ("hit roo pipp 3", "no character 'pipp'"),
        ("hit roo 3 --luk 1", "Did you mean --luck"),
        ("hit roo 3 --luck", "--luck needs a value"),
        ("hit out 3", "'out' names nobody"),
        ("rename party Bob", "is a group"),
        ("new-session now", "one word too many"),
        ("add Bo con", "'con' needs a value"),
        ("", "Type a command"),
    ],
)
def test_a_slip_is_named(screen, text, why):
    with pytest.raises(Refusal, match=why):
        say(screen, text)


def test_a_group_passes_over_the_dead_unless_they_are_being_removed(screen):
    say(screen, "r2 99")
    assert [each.name for each in say(screen, "r1-3 1").characters] == ["Rat 1", "Rat 3"]
    say(screen, "remove rat*")
    assert len(screen.overview().characters) == 3


def test_a_name_wins_over_a_group(screen):
    for name in ("All", "Rat 7-30"):
        screen.do(Add(name))
        assert [each.name for each in screen.do(Hit(name.lower(), 1)).characters] == [name]


def test_text_needs_no_quotation_marks(screen):
    say(screen, "note roo a debt: owes the doctor's fee")
    assert screen.status("roo").notes == ("a debt: owes the doctor's fee",)
    assert line.split("a \"b c\" d=“e f” 'g' it's") == ["a", "b c", "d=e f", "g", "it's"]


def test_what_is_no_action(screen):
    say(screen, "roo 1")
    say(screen, "roo 1")
    assert say(screen, "undo 2").characters[0].hp == 50
    assert say(screen, "stat th") == typed.Look("status", 2)
    assert say(screen, "roll 2d1+1").text == "2d1+1 = 3, from [1 1]+1"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("tr", ["treat"]),
        ("hit th", ["ThistleLongwhisker"]),
        ("hit roo r1", ["Rat1"]),
        ("hit roo 3 --l", ["--luck"]),
        ("skill roo ath", ["Athletics"]),
        ("skill roo swim --grade h", ["hard", "herculean", "hopeless"]),
        ("first-aid roo --by u", ["Una"]),
        ("add Bo rol", ["rolled"]),
        ("nonsense x", []),
    ],
)
def test_completion(screen, text, words):
    assert Reader(screen, typed.COMMANDS).complete(text) == words


def test_a_prompt_takes_words_and_faces_and_steps_back(screen):
    screen.do(Add("Pip", sheet=Sheet(CON=13, SIZ=8)))
    hit = screen.begin(Attempt(Hit("Pip", "2d6"), Script(interactive=True, real_dice=True)))
    with pytest.raises(Refusal, match="cannot show '7'"):
        screen.answer(hit.id, 0, "7 1")
    assert "Fatal" in screen.answer(hit.id, 0, "6 6").prompt.text
    assert screen.answer(hit.id, 1, "back").prompt.text == "Pip, damage: 2d6"
    screen.answer(hit.id, 2, "3+4")
    assert screen.answer(hit.id, 3, "no").prompt.text.startswith("Pip, Endurance")
    with pytest.raises(Refusal, match="no answer of yours"):
        screen.answer(hit.id, 4, "back", player=hit.prompt.character or 22)
    screen.answer(hit.id, 4, "b")
    assert screen.answer(hit.id, 5, "y").characters[0].hp == 6
