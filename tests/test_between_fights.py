"""Waits that stop, notes that run out, sessions, the recap, and kept creatures."""

import json
import shutil
from random import Random

import pytest
import toy
from msgspec.structs import replace

from sawbones import Campaign, Refusal
from sawbones.catalog.games import BUILT_IN
from sawbones.games import casus_mus
from sawbones.playing.screen import Screen
from sawbones.playing.story import lines_for

MINUTE, HOUR, DAY = 60, 3600, 86400
MICE = "add Roo Pip con=13 siz=8"


def play(table, *lines):
    turn = [table.as_gm().act(line, ask=False) for line in lines][-1]
    return turn.look or turn.report


def start(game, *lines, path=None):
    table = Screen.of(Campaign.new(game, path, seed=1))
    play(table, *lines)
    return table


def told(report):
    return [line.text for line in report.entry.lines if not line.rolls]


def test_time_leaves_a_foe_alone():
    table = start("ladder", "add Ogre", "injure Ogre mortal", "correct Ogre foe=true")
    before = table.status("Ogre")
    with pytest.raises(Refusal, match="Nothing is due"):
        play(table, "wait next")
    with pytest.raises(Refusal, match="no forecast"):
        table.forecast("Ogre")
    assert told(play(table, "wait 1w --careful")) == ["Time passes: 7 days."]
    assert table.status("Ogre") == before
    assert (before.coming, before.forecast) == ((), "")


def test_a_wait_that_stops_finishes_its_moment():
    table = start("ladder", "add Ana Bo", "injure Ana severe", "injure Bo severe")
    report = play(table, "wait 1w --until-worse --dice 30,30,99,1")
    assert report.clock == 2 * DAY
    assert [each.injuries[0].severity.lower() for each in report.characters] == ["mortal", "light"]
    assert told(report)[-2:] == [
        "The wait ends after 2 days.",
        "Ana has got worse, which stops the wait.",
    ]
    assert not any("Ana" in line.text for line in lines_for(2, report.entry.lines))


def test_with_nobody_worse_a_wait_runs_its_length_or_until_nothing_is_due():
    table = start("ladder", "add Ana", "injure Ana light")
    assert play(table, "wait --until-worse --dice 1").clock == DAY
    assert play(table, "wait 3d --until-worse").clock == 4 * DAY
    with pytest.raises(Refusal, match="Nothing is due"):
        play(table, "wait until worse")


def test_only_a_death_that_the_wait_reaches_needs_confirming():
    table = start("casus-mus", MICE, "hit Roo 7 --dice 1,1")
    with pytest.raises(Refusal, match="--yes"):
        play(table, "wait 2h")
    assert play(table, "wait 2h --until-worse").clock < HOUR
    assert table.status("Roo").status == "unconscious"
    with pytest.raises(Refusal, match="Roo dies"):
        play(table, "wait 2h --until-worse")
    assert play(table, "wait 2h --until-worse --yes").clock == HOUR


def test_with_no_trends_a_changed_status_stops_a_wait():
    class Flat:
        def __init__(self, chance):
            self.chance = chance

        def __getattr__(self, name):
            return getattr(self.chance, name)

        def tell(self, line, trend=""):
            self.chance.tell(line)

    timing = casus_mus.GAME.timing
    stages = tuple(lambda s, r, c, stage=stage: stage(s, r, Flat(c)) for stage in timing.fall_due)
    game = replace(casus_mus.GAME, timing=replace(timing, fall_due=stages))
    table = start(game, MICE, "hit Roo 7 --dice 1,1", "wait --until-worse")
    assert table.status("Roo").status == "unconscious"


@pytest.mark.parametrize(
    ("words", "hours"),
    [
        *[("until 6:00", 30), ("until 6pm", 18), ("dawn", 30), ("until noon", 12)],
        *[("until midnight", 24), ("until 12am", 24), ("until 7:30 am", 7.5), ("until 7am", 31)],
    ],
)
def test_a_wait_until_a_time_of_day(words, hours):
    assert play(start("ladder", "wait 7h"), f"wait {words}").clock == hours * HOUR


@pytest.mark.parametrize("words", ["until 25:00", "until 13pm", "until 6", "until"])
def test_a_time_that_no_day_has_is_refused(words):
    with pytest.raises(Refusal, match="time of day"):
        play(start("ladder", "add Ana"), f"wait {words}")


def test_a_wait_keeps_its_released_positions():
    wait = casus_mus.Wait("1d", True, ("Roo",))
    assert (wait.careful, wait.strenuous, wait.until_worse) == (True, ("Roo",), False)


def test_notes_run_out_in_their_place_and_in_secret():
    table = start("ladder", "add Ana", "add Imp --foe", "injure Ana severe", "note Ana Owes")
    play(table, "note all Blessed --for 36h")
    assert play(table, "wait 12h").characters[0].notes_left[1].seconds == DAY
    assert table.status("Ana").notes_left[0] is None
    lines = play(table, "wait 2d --dice 30,30").entry.lines
    ends = [line for line in lines if "Blessed" in line.text]
    assert [(line.clock, line.secret) for line in ends] == [(36 * HOUR, True)] * 2
    assert [line.clock for line in lines] == sorted(line.clock for line in lines)
    assert [(e.notes, e.notes_left) for e in table.overview().characters] == [
        (("Owes",), ()),
        ((), ()),
    ]


def test_a_wait_touches_a_note_only_to_end_it():
    table = start("ladder", "add Ana", "note Ana One --for 5min", "note Ana Two --for 10min")
    assert play(table, "wait 1min").characters == ()
    play(table, "note Ana --erase 1")
    assert play(table, "wait next").clock == 10 * MINUTE
    table.undo()
    assert table.status("Ana").notes_left[0].text == "9 minutes left"


@pytest.mark.parametrize("seed", range(5))
def test_split_waits_end_notes_as_one_long_wait_does(seed):
    random = Random(seed)
    notes = [f"note all N{n} --for {random.choice([6, 24, 30, 48, 99])}h" for n in range(4)]
    setup = ("add Ana Bo", "injure Ana severe", "injure Bo severe", *notes)
    whole, split = start("ladder", *setup), start("ladder", *setup)
    story = play(whole, "wait 72h").entry.lines[1:]
    steps = [play(split, "wait 6h").entry.lines[1:] for _ in range(12)]
    assert [line for step in steps for line in step] == list(story)
    assert whole.overview().characters == split.overview().characters


@pytest.mark.parametrize("ends", ["[600,600]", "[0]", "[9007199254740992]"])
def test_an_import_refuses_unsound_notes(ends):
    export = start("ladder", "add Ana", "note Ana Sick --for 10min").export()
    assert Campaign.restore(export).status("Ana").notes == ("Sick",)
    with pytest.raises(Refusal, match="a note whose time"):
        Campaign.restore(export.replace(b"[600]", ends.encode()))


@pytest.mark.parametrize("game", [*BUILT_IN, toy.GAME])
def test_every_game_has_sessions(game):
    table = start(game, "new-session", "new-session", "new-session")
    table.undo()
    assert table.recap().sessions == 2
    with pytest.raises(Refusal, match="no session 3"):
        table.recap(session=3)


def test_a_characters_log_is_only_theirs():
    table = start("casus-mus", MICE, "hit Pip 1", "hit party 2", "hit Roo 1", "undo")
    entries = table.log(name="roo")
    assert [(e.number, e.undone) for e in entries] == [(1, 0), (3, 0), (4, 1), (5, 0)]
    assert not any("Pip" in line.text for entry in entries for line in entry.lines)
    assert [entry.number for entry in table.log(1, name="Roo", before=4)] == [3]


@pytest.fixture
def evening():
    return start(
        "casus-mus",
        *(MICE, "add Rat hp=4 --foe --count 3", "add Spy con=9 siz=9 --hidden", "new-session"),
        *("hit Roo 1 --cause thorns", "hit Roo 1 --cause thorns", "hit Roo 1"),
        *("hit Pip 1 --cause slip", "strike 8 --yes", "hit Pip 1 --cause typo", "undo"),
        *("hit Spy 1", "hit rat1-2 4", "hit rat3 1", "remove out", "note Roo Cursed"),
    )


def test_a_recap_tells_what_stands_and_no_secret(evening):
    assert evening.recap().text.split("\n") == [
        "Session 1",
        "- Roo: hurt by thorns (twice); hurt once besides; now 8 of 11 HP",
        "- Foes: Rat (3): 2 down, 1 hurt",
    ]
    assert all(word in evening.recap(secrets=True).text for word in ("Spy", "Cursed"))


def test_a_recap_follows_sessions(evening):
    play(evening, "new-session")
    assert evening.recap().session == 1
    play(evening, "hit Roo 30 --cause owl")
    assert evening.recap().characters[0].hurts == ("hurt by owl",)
    assert evening.recap(session=1).characters[0].now == ""
    first, second = evening.recap("Roo").characters[0].hurts
    assert first.startswith("session 1: hurt by thorns")
    assert second.startswith("session 2: hurt by owl; dies")


def test_a_recap_is_only_text_in_a_chat():
    from markdown_it import MarkdownIt

    table = start("casus-mus", "add @every*one* con=9 siz=9", "hit party 1 --cause [a](b)<i>`c`")
    recap = table.recap()
    assert "@" not in recap.text + recap.markdown
    page = MarkdownIt().render(recap.markdown)
    assert "every*one*</strong>: hurt by [a](b)&lt;i&gt;`c`" in page


def test_a_kept_creature_is_rolled_afresh_and_needs_no_file_afterwards(tmp_path):
    first = start("casus-mus", "add Rat hp=2d6 --foe --count 2", path=tmp_path / "a.db")
    play(first, "hit rat2 20", "keep rat2")
    table = start("casus-mus", MICE, "add-kept ra --count 2 --dice 3,11", path=tmp_path / "b.db")
    play(table, "keep rat1 --name Vole", "add-kept Vole --dice 5")
    assert play(start("ladder", "add Ana", path=tmp_path / "c.db"), "kept").text.startswith("Noth")
    shutil.rmtree(tmp_path / "kept")
    play(table, "strike 1 --yes")
    for campaign in (table, Campaign.restore(table.export())):
        found = [(each.name, each.hp, each.foe) for each in campaign.overview().characters]
        assert found == [("Rat 1", 3, True), ("Rat 2", 11, True), ("Vole", 5, True)]


def test_a_kept_party_comes_back_as_it_stood(tmp_path):
    first = start("casus-mus", MICE, "hit Roo 7 --dice 90,12", "note Pip Brave")
    first.kept(tmp_path).keep("party")
    table = Campaign.new("casus-mus")
    table.do(table.kept(tmp_path).again("Party"))
    assert table.status("Roo").effects
    assert table.overview().characters == first.overview().characters
    assert Campaign.restore(table.export()).overview() == table.overview()
    with pytest.raises(Refusal, match="already a character called Roo"):
        table.do(table.kept(tmp_path).again("Party"))
    with pytest.raises(Refusal, match="kept for 'casus-mus'"):
        Campaign.new("ladder").do(table.kept(tmp_path).again("Party"))


def test_what_is_kept_is_replaced_or_forgotten_only_on_purpose(tmp_path):
    kept = start("casus-mus", MICE).kept(tmp_path / "k")
    kept.keep("Roo", "../Mice")
    with pytest.raises(Refusal, match="--overwrite"):
        kept.keep("Pip", "../mice")
    assert kept.keep("Pip", "../Mice", overwrite=True).characters == ("Pip",)
    with pytest.raises(Refusal, match="Did you mean"):
        kept.forget("../Mic")
    kept.forget("../mice")
    assert (kept.all(), [*tmp_path.rglob("*.json")]) == ([], [])


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda band: band.update(sawbones_kept=2), "newer Sawbones"),
        (lambda band: band["members"][0].update(notes=["\x1b"]), "control character"),
        (lambda band: band["members"][0].update(state=[]), "damaged"),
        (lambda band: band["members"][0]["state"].update(last_id=0), "cannot produce"),
    ],
)
def test_a_damaged_file_adds_nobody_and_can_be_forgotten(tmp_path, spoil, why):
    start("casus-mus", MICE, "hit Roo 2").kept(tmp_path).keep("Roo")
    (path,) = tmp_path.rglob("*.json")
    spoil(band := json.loads(path.read_text()))
    path.write_text(json.dumps(band))
    table = Campaign.new("casus-mus")
    (listed,) = (kept := table.kept(tmp_path)).all()
    with pytest.raises(Refusal, match=why):
        table.do(kept.again(listed.name))
    assert table.log() == []
    kept.forget(listed.name)
    assert not path.exists()


def test_a_named_pack_of_one_kind_keeps_its_numbers(sh):
    sh("new --game casus-mus", "add Rat hp=5 --foe --count 3", "keep foes --name Pack")
    sh("remove foes", "add-kept Pack")
    assert [each["name"] for each in sh.json("status")["characters"]] == ["Rat 1", "Rat 2", "Rat 3"]


def test_a_note_takes_several_names_or_asks_where_its_text_starts(sh):
    sh("new --game ladder", "add Ana Bo", "note Ana Bo blessed", 'note Ana Bo "far from home"')
    sh("note Bo a bad cough")
    notes = [each["notes"] for each in sh.json("status")["characters"]]
    assert notes == [["blessed", "far from home"], ["blessed", "far from home", "a bad cough"]]
    assert "Put the text in quotation marks" in sh.refused("note Ana Bo owes her")


def test_a_number_after_a_numbered_name_is_no_part_of_it(sh):
    sh("new --game casus-mus", "add Rat hp=20 --foe --count 12", "hit foes 4", "treat r1 2")
    assert [sh.json(f"status rat{n}")["hp"] for n in (1, 12)] == [18, 16]


def test_a_wait_dates_what_happens_after_midnight_and_lists_only_who_changed(sh):
    sh("new --game casus-mus", "add Ana Bo con=13 siz=8", "wait 23h", "hit Ana 2")
    sh("note party blessed --for 2h")
    told = sh("wait 25h")
    assert "Day 2 " in told
    assert "01:00:00" not in told
    assert "Bo: 11 of 11" not in told


def test_the_life_of_someone_who_was_removed_can_still_be_told(sh):
    sh("new --game casus-mus", "add Ana Bo con=13 siz=8", "hit Ana 2 --cause owl", "remove Ana")
    assert "Ana is hit for 2" in sh("log ana")
    assert "owl" in sh("recap Ana")
    assert "There is no character" in sh.refused("log Cy")
