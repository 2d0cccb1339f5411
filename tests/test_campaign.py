import json

import pytest

from sawbones import Campaign, NotFound, Refusal, Stale
from sawbones.games import ladder
from sawbones.games.casus_mus import GAME, Add, Hit, HouseRules, Note, Remove, Rename, Sheet, Wait


@pytest.fixture
def campaign():
    with Campaign.new(GAME) as campaign:
        campaign.do(Add("Roo", sheet=Sheet(CON=13, SIZ=8)))  # 11 HP, 2 Luck
        yield campaign


def test_undo_and_redo_walk_both_ways(campaign):
    campaign.do(Hit("Roo", 1))
    campaign.do(Hit("Roo", 2))
    walk = [
        campaign.undo,
        campaign.undo,
        campaign.redo,
        campaign.undo,
        campaign.redo,
        campaign.redo,
    ]
    assert [step().characters[0].hp for step in walk] == [10, 11, 10, 11, 10, 8]
    with pytest.raises(Refusal, match="nothing to redo"):
        campaign.redo()


def test_a_new_action_ends_redo_and_the_log_keeps_all(campaign):
    campaign.do(Hit("Roo", 1))
    campaign.undo()
    campaign.do(Hit("Roo", 2))
    with pytest.raises(Refusal, match="nothing to redo"):
        campaign.redo()
    assert [(entry.command, entry.undone) for entry in campaign.log()] == [
        ("add", False),
        ("hit", True),
        ("undo", False),
        ("hit", False),
    ]
    assert [entry.number for entry in campaign.log(last=2)] == [3, 4]


def test_undo_takes_back_a_death_the_clock_and_house_rules(campaign):
    campaign.do(Hit("Roo", 6), dice=[1, 1])
    before = campaign.overview()
    campaign.do(HouseRules({"penalties": "worst"}))
    assert campaign.do(Wait("2h"), yes=True).characters[0].status == "dead"
    campaign.undo()
    campaign.undo()
    after = campaign.overview()
    assert (after.clock, after.rules, after.characters) == (0, before.rules, before.characters)


def test_a_seed_repeats_exactly():
    def evening(seed):
        campaign = Campaign.new(GAME, seed=seed)
        campaign.do(Add("Rat", count=5, sheet=Sheet(rolled=True)))
        campaign.do(Hit(("Rat 1", "Rat 2", "Rat 5"), "1d8"))
        return campaign.log()

    assert evening(7) == evening(7) != evening(8)


def test_real_dice_are_asked_for_in_order_and_blanks_are_rolled(campaign):
    replies, asked = iter(["6", "0", "", "1"]), []

    def ask(prompt):
        asked.append((prompt.kind, prompt.text))
        return next(replies)

    report = campaign.do(Hit("Roo", "1d8"), ask=ask, real_dice=True)
    assert asked == [
        ("roll", "Roo, damage: d8"),
        ("choice", "Roo: Spend Luck on this Major Wound? 2 left."),
        ("roll", "Roo, Endurance, target 26: d100"),
        ("roll", "Roo, permanent effect: d20"),
    ]
    rolls = [roll for line in report.entry.lines for roll in line.rolls]
    assert [bool(roll.faces) for roll in rolls] == [False, True, False]


def test_dice_already_shown_stand_when_the_action_is_replayed(campaign):
    campaign.do(Add("Ox", sheet=Sheet(hp=1000, luck=1)))
    told = []
    report = campaign.do(
        Hit("Ox", "1d400+500"), ask=lambda prompt: told.append(prompt.story) or "1"
    )
    assert report.entry.lines[:2] == told[0]


def test_an_answer_against_a_changed_character_is_stale(campaign):
    def meddle(prompt):
        campaign.do(Hit("Roo", 1))
        return "1"

    with pytest.raises(Stale, match="so has that question"):
        campaign.do(Hit("Roo", 6), ask=meddle)
    assert campaign.status("Roo").hp == 10


def test_a_change_to_someone_else_does_not_spoil_an_answer(campaign):
    campaign.do(Add("Pip"))
    campaign.do(Hit("Roo", 6), ask=lambda prompt: campaign.do(Hit("Pip", "1d2")) and "1")
    assert campaign.status("Roo").luck == 1


def test_neither_a_note_nor_anothers_seeded_roll_spoils_an_answer():
    campaign = Campaign.new(GAME, seed=1)
    campaign.do(Add("Mouse", count=2))

    def meddle(prompt):
        campaign.do(Note("Mouse 1", "limps"))
        campaign.do(Hit("Mouse 2", "1d2"))
        return "1"

    assert campaign.do(Hit("Mouse 1", 5), ask=meddle).characters[0].notes == ("limps",)


def test_dice_already_shown_stand_whoever_rolls_meanwhile():
    campaign, shown = Campaign.new(GAME, seed=1), []
    campaign.do(Add("Ox", count=2, sheet=Sheet(hp=1000)))

    def meddle(prompt):
        shown.append(prompt.story[0].rolls[0].total)
        campaign.do(Hit("Ox 2", "1d2"))
        return "0"

    report = campaign.do(Hit("Ox 1", "1d400+500"), ask=meddle)
    assert [report.entry.lines[0].rolls[0].total] == shown


def test_slips_in_a_program_are_refusals_too(campaign):
    assert campaign.do(Hit("Roo", "1d20"), dice="11").characters[0].hp == 0
    with pytest.raises(Refusal, match="number of entries"):
        campaign.log(-1)
    campaign.close()
    with pytest.raises(Refusal, match="Open it again"):
        campaign.overview()


def test_a_repeated_request_applies_once(campaign):
    first = campaign.do(Hit("Roo", 1), request="tap")
    assert campaign.do(Hit("Roo", 1), request="tap") == first
    assert campaign.status("Roo").hp == 10
    with pytest.raises(Stale, match="used for something else"):
        campaign.do(Hit("Roo", 2), request="tap")


def test_names_and_ids(campaign):
    campaign.do(Add("Rat", count=2))
    campaign.do(Remove("rat1"))
    campaign.do(Rename("RAT 2", "Čert"))
    campaign.do(Add("Rat", count=2, hidden=True))
    everyone = [(each.id, each.name, each.hidden) for each in campaign.overview().characters]
    assert everyone == [
        (1, "Roo", False),
        (3, "Čert", False),
        (4, "Rat 1", True),
        (5, "Rat 2", True),
    ]
    with pytest.raises(Refusal, match="already a character called Čert"):
        campaign.do(Add("čert"))
    with pytest.raises(NotFound, match="Did you mean Roo"):
        campaign.status("Rooo")


def test_a_programs_input_is_checked_like_anyones(campaign):
    with pytest.raises(Refusal, match="con is a whole number from 1 to 200"):
        campaign.do(Add("Pip", sheet=Sheet(CON=-1)))
    with pytest.raises(Refusal, match="another game"):
        campaign.do(ladder.Add("Ana"))
    with pytest.raises(Refusal, match="control character"):
        campaign.do(Note("Roo", "\x1b[2J"))


def test_state_may_outgrow_any_one_input():
    campaign = Campaign.new(GAME, rules={"major-healing": "month"})
    campaign.do(Add("Roo"))
    campaign.do(Hit("Roo", 5), dice=[1, 1])
    campaign.do(GAME.actions["treat"]("Roo"))
    assert campaign.status("Roo").coming[0].seconds == 30 * 86_400


def test_no_export_is_made_that_could_not_be_imported(campaign, monkeypatch):
    monkeypatch.setattr("sawbones.limits.EXPORT_BYTES", 100)
    with pytest.raises(Refusal, match="Copy the campaign's file"):
        campaign.export()


def edit_hp(export):
    export["journal"][-1]["edits"][0][2] = [99]
    export["now"]["characters"]["1"]["state"]["hp"] = 99


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda export: export.update(sawbones=4), "newer Sawbones"),
        (lambda export: export.update(game="chess"), "no game 'chess'"),
        (lambda export: export["journal"].pop(0), "does not fit"),
        (lambda export: export["journal"].pop(), "do not match its journal"),
        (lambda export: export.pop("now"), "missing required field"),
        (lambda export: export["journal"][1]["entry"].update(number=7), "entry 2 does not follow"),
        (edit_hp, "rules cannot produce"),
    ],
)
def test_a_spoiled_export_is_refused_and_leaves_no_file(campaign, tmp_path, edit, cause):
    campaign.do(Hit("Roo", 1))
    export = json.loads(campaign.export())
    edit(export)
    with pytest.raises(Refusal, match=cause):
        Campaign.restore(json.dumps(export).encode(), tmp_path / "copy.db")
    assert not list(tmp_path.iterdir())
