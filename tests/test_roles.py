"""The GM, a player and an onlooker: what each may do, and what reaches them."""

import json

import pytest
from msgspec import json as fast_json

from sawbones import Campaign, Forbidden, NotFound, Refusal, Stale, workshop
from sawbones.games.casus_mus import Hit

ROO, PIP, GHOST = 1, 2, 3
SECRETS = ("ghost", "traitor")


def mice(path=None):
    """Roo has 11 HP: a hit of 6 is a Major Wound, and one of 12 is Fatal."""
    campaign = Campaign.new("casus-mus", path, seed=7)
    for line in ("add Roo Pip CON=13 SIZ=8", "add Ghost CON=13 SIZ=8 --hidden", "note Roo traitor"):
        campaign.do(line)
    return campaign


@pytest.fixture
def campaign():
    return mice()


def refusal(work, *given, **named):
    with pytest.raises(Refusal) as raised:
        work(*given, **named)
    return raised.value


def all_that_reaches(role):
    """Every way of looking, with near misses of the hidden name."""
    near = ["Gho", "Ghos", "G*", "Ghoul", "Nobody", "all", "party", "foes", GHOST, ROO, "id:3"]
    asks = [role.characters, role.overview, role.log, role.recap, role.dialogues]
    asks += [lambda: role.recap(session=1), lambda: role.recap(secrets=True)]
    for name in near:
        asks += [
            lambda name=name: role.card(name),
            lambda name=name: role.log(name=name),
            lambda name=name: role.recap(name),
            lambda name=name: role.forecast(name, play=["hit 1"], only=["outcomes"]),
            lambda name=name: role.act(f"status {name}"),
            lambda name=name: role.act(f"{name} 3"),
            lambda name=name: role.act(f"skill {name} swim"),
            lambda name=name: role.act("skill", {"who": name, "skill": "swim"}),
        ]
    for line in ("", "G", "hit ", "status ", "status G", "skill ", "describe Roo ", "note Roo "):
        asks.append(lambda line=line: role.complete(line))
    told = []
    for ask in asks:
        try:
            told.append(fast_json.encode(ask(), enc_hook=str).decode())
        except Refusal as refused:
            told.append(str(refused))
    return "\n".join(told)


def leaks(text):
    return [word for word in SECRETS if word in text.lower()]


def test_nothing_hidden_reaches_a_player_or_an_onlooker(campaign):
    gm, others = campaign.as_gm(), [campaign.as_player("Roo"), campaign.as_onlooker()]
    evening = [
        "hit all 1",
        'hit Roo 1 --cause "the ghost\'s claw"',
        "hit Ghost 6 --dice 18,5 --choose no",
        "wait 1h",  # It warns that Ghost will die.
        "undo",
        "redo",
        "note Pip traitor --for 1r",
        "wait until worse --yes",
        "strike 4 --yes",
        "amend 5 damage=2 --yes",
        "add Ghostling CON=3d6 SIZ=8 --hidden --real-dice",
        "hit Roo 6 --cause Ghost",
        "remove Ghost",
    ]
    retold = ""
    for line in evening:
        turn = gm.act(line)
        retold += "".join(role.retell(turn).to_json() for role in others)
        retold += "".join(each.to_json() for role in others for each in role.dialogues())
        if line == "remove Ghost" or "--cause Ghost" in line:
            assert [leaks(all_that_reaches(role)) for role in others] == [[], []]
    assert not leaks(retold)
    assert "from something unseen" in retold
    assert leaks("".join(map(str, gm.log()))) == list(SECRETS)


def test_what_happened_while_someone_was_hidden_stays_secret(campaign):
    def heard():
        return [line.text for entry in campaign.as_onlooker().log(after=4) for line in entry.lines]

    campaign.do("hit Roo 6 --cause Ghost --dice 18,5")
    for line in ("rename Pip Pippa", "hide Pippa", "rename Pippa Spy", "rename Ghost Stranger"):
        campaign.do(line)
    assert heard() == []
    campaign.do("reveal Spy Stranger")
    campaign.do("rename Stranger Friend")
    assert heard() == [
        "Pip is now called Pippa.",
        "Spy is no longer hidden.",
        "Stranger is no longer hidden.",
        "Stranger is now called Friend.",
    ]
    assert not leaks(all_that_reaches(campaign.as_onlooker()))
    assert "Pippa is now called Spy." in str(campaign.as_player(PIP).log(1)[0])


def test_a_revealing_is_heard_until_they_are_hidden_again(campaign):
    table = campaign.as_onlooker()
    assert str(table.retell(campaign.do("reveal Ghost"))) == "Ghost is no longer hidden."
    campaign.do("hide Ghost")
    assert not leaks(all_that_reaches(table))


def test_each_of_several_undos_is_retold(campaign):
    for line in ("hit Ghost 1", "hit Roo 1", "hit Pip 1"):  # Entries 4 to 6.
        campaign.do(line)
    undone = campaign.as_gm().undo(3)
    assert str(campaign.as_onlooker().retell(undone)) == "Entry 6 is undone.\nEntry 5 is undone."
    assert str(campaign.as_player(ROO).retell(undone)) == "Entry 5 is undone."


def test_a_stamp_tells_a_campaign_from_one_that_is_alike(campaign):
    stamp = campaign.stamp(3)
    campaign.undo()
    assert (campaign.stamp(3), campaign.stamp(5)) == (stamp, None)
    assert stamp not in (None, mice().stamp(3), Campaign.restore(campaign.export()).stamp(3))


def test_a_line_about_a_hidden_character_is_secret(campaign):
    report = campaign.do("hit Roo Ghost 1")
    assert {line.character: line.secret for line in report.entry.lines} == {ROO: False, GHOST: True}
    assert campaign.log(1) == [report.entry]
    assert all(line.secret for line in campaign.do("remove Ghost").entry.lines)


def test_a_players_own_words_do_not_find_out_a_hidden_name(campaign):
    campaign.do("hit Pip 1 --cause owl")
    assert "(Ghost)" in str(campaign.as_player(ROO).act("spend-luck Roo Ghost"))


def test_a_player_acts_only_as_their_own_and_an_onlooker_not_at_all(campaign):
    roo, onlooker = campaign.as_player("roo"), campaign.as_onlooker()
    assert roo.act("spend-luck", {"who": ROO}).report is None
    told = {str(refusal(roo.act, f"spend-luck {who}")) for who in ("Pip", "Ghost", "Zed", "party")}
    assert told == {"A player reaches only their own character."}
    for role in (roo, onlooker):
        for deed in ("hit Roo 1", "Roo 1", "undo", "kept", "add-kept Rat", Hit("Roo", 1)):
            assert refusal(role.act, deed).code == "forbidden"
        assert refusal(role.undo).code == "forbidden"
    assert refusal(onlooker.act, "spend-luck Roo").code == "forbidden"
    assert [each.name for each in onlooker.characters()] == ["Roo", "Pip"]
    assert [each.name for each in roo.characters()] == ["Roo"]
    assert {form.role for form in roo.declaration().actions} == {"player"}
    assert roo.complete("sp") == ["spend-luck"]
    assert onlooker.act("roll 3d1").look.text.startswith("3d1 = 3")
    campaign.do("hide Roo")
    assert isinstance(refusal(roo.act, "spend-luck Roo"), NotFound)
    assert (roo.characters(), roo.log()) == ([], [])


def test_a_players_request_id_is_their_own(campaign):
    campaign.do("spend-luck Pip", request="1")
    roo = campaign.as_player(ROO)
    assert roo.act("spend-luck Roo", request="1") == roo.act("spend-luck Roo", request="1")
    assert campaign.status(ROO).luck == campaign.status(PIP).luck


DOOM = """
format = 2
id = "doom"
title = "Doom"
values.doomed = { start = 0 }
states.ok = {}
states.dead = { final = true }

[timers.end]
while = "doomed > 0"
every = "1h"
shows = "dies in {time}"
danger = "death"
then = "become(dead)"

[actions.doom]
about = "Doom them."
rule = "doomed = 1"

[actions.nap]
about = "Sleep."
player = true
lasts = "2h"
rule = "doomed = 0"
"""


def test_a_player_cannot_agree_to_a_death_or_read_the_warning():
    campaign = Campaign.new(workshop.game(DOOM.encode()))
    for line in ("add Ana", "add Ghost --hidden", "doom Ghost"):
        campaign.do(line)
    ana = campaign.as_player("Ana")
    refused = refusal(ana.act, "nap Ana --yes", ask=False)
    assert (refused.code, leaks(str(refused))) == ("needs-confirming", [])
    turn = ana.act("nap Ana")
    assert (turn.done, turn.dialogue, campaign.as_onlooker().dialogues()) == (False, None, [])
    assert "Ghost" in campaign.as_gm().retell(turn).dialogue.prompt.text


def seed_that_rolls(*wanted):
    """Under it, the campaign's first two d12s are these."""

    def dice(seed):
        campaign = Campaign.new("casus-mus", seed=seed)
        campaign.do("add Ox CON=30 SIZ=30")
        return tuple(campaign.do("hit Ox 1d12").entry.lines[0].rolls[0].total for _ in wanted)

    return next(seed for seed in range(1000) if dice(seed) == wanted)


def test_a_player_who_accepts_a_major_wound_of_6_never_takes_a_fatal_12(tmp_path):
    seed = seed_that_rolls(6, 12)

    def start(path=None):
        campaign = Campaign.new("casus-mus", path, seed=seed)
        campaign.do("add Roo Pip CON=13 SIZ=8")
        return campaign

    with start(tmp_path / "mice.db") as campaign:
        asked = campaign.as_gm().act("hit Roo 1d12").dialogue
        assert "Major" in str(asked)
        campaign.do("skill Pip swim --roll")  # Now the next die would be another.
    with Campaign.open(tmp_path / "mice.db") as campaign:
        roo = campaign.as_player("Roo")
        assert [each.id for each in roo.dialogues()] == [asked.id]
        assert isinstance(refusal(campaign.as_onlooker().answer, asked.id, 0, 0), Forbidden)
        assert isinstance(refusal(campaign.as_player("Pip").answer, asked.id, 0, 0), NotFound)
        turn = roo.answer(asked.id, asked.step, 0)
        assert roo.answer(asked.id, asked.step, 0) == turn
        assert isinstance(refusal(roo.answer, asked.id, asked.step, 1), Stale)
        assert "Roo is hit for 6: a Major Wound." in str(campaign.as_onlooker().retell(turn))
        assert campaign.as_gm().retell(turn).report.characters[0].hp == 5

    campaign = start()

    def accept(prompt):
        campaign.do("skill Pip swim --roll")
        return "0"

    assert campaign.do("hit Roo 1d12", ask=accept).characters[0].hp == 5


def test_the_table_hears_of_an_undo_only_if_it_heard_of_the_action(campaign):
    gm, onlooker = campaign.as_gm(), campaign.as_onlooker()
    gm.act("Roo 1")
    assert str(onlooker.retell(gm.undo())) == "Entry 4 is undone."
    gm.act("Ghost 1")
    assert onlooker.retell(gm.undo()).lines == ()
    assert [str(entry) for entry in onlooker.log(after=3)] == ["5. Entry 4 is undone."]


def test_kept_creatures_go_in_the_gms_folder(campaign, tmp_path):
    gm = campaign.as_gm(kept=tmp_path)
    assert campaign.as_onlooker().retell(gm.act("keep Ghost")).look is None
    campaign.do("remove Ghost")
    assert json.loads(gm.act("add-kept Ghost").to_json())["lines"][0]["secret"]


def test_a_players_line_does_not_take_a_longer_name_for_their_own():
    campaign = Campaign.new("ladder")
    for line in ("add Wolf", 'add "Wolf Cub"', "injure Wolf light", 'injure "Wolf Cub" light'):
        campaign.do(line)
    assert refusal(campaign.as_player(1).act, "describe Wolf Cub torn ear").code == "forbidden"
    assert "Wolf Cub" in str(campaign.as_player(2).act("describe Wolf Cub torn ear"))


def test_a_number_is_a_name_if_nobody_has_that_id(campaign):
    campaign.do('add "7" CON=13 SIZ=8')
    campaign.do(Hit(7, 2))
    assert campaign.status("7").hp == 9


def test_what_cannot_be_an_export_or_an_id_is_refused(campaign):
    assert refusal(Campaign.restore, "").code == "bad-input"
    assert isinstance(refusal(campaign.as_gm().cancel, "\ud800"), NotFound)
