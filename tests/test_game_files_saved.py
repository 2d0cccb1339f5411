"""A campaign of a game file: its own copy, its table, what it keeps, and revising it."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from msgspec import to_builtins
from pluck import FIRST, OTHER_TABLE, SECOND, TABLE

from sawbones import Campaign, Refusal, Stale, workshop
from sawbones.campaign.journal import Attempt
from sawbones.campaign.script import Script
from sawbones.catalog import games
from sawbones.inputs.reading import read
from sawbones.playing.examples import evening
from sawbones.playing.screen import Screen
from sawbones.playing.served import Served


@pytest.fixture
def files(sh):
    texts = {"first.toml": FIRST, "second.toml": SECOND, "ours.csv": TABLE, "new.csv": OTHER_TABLE}
    for name, text in texts.items():
        Path(name).write_text(text)
    return sh


@pytest.fixture
def pluck(files):
    """Ana has 10 - (3 - 1) = 8 left and a dent, and Bo has 20."""
    files("new --game first.toml --table ours.csv --rule padding=1 --seed 1")
    files("add Ana", "add Bo pluck=20", "whack Ana 3")
    return files


def left(sh):
    return [each["left"] for each in sh.json("status")["characters"]]


def action(campaign, command, **given):
    return read(campaign.design().actions[command], given)


def test_a_campaign_and_its_export_outlive_the_files(pluck):
    Path("first.toml").write_text(SECOND)
    Path("ours.csv").unlink()
    pluck("export saved.json", "--campaign copy.db import saved.json")
    for name in ("campaign.db", "copy.db"):
        assert "Ana has 6 left." in pluck(f"--campaign {name} whack Ana 3")
        assert "a split lip" in pluck(f"--campaign {name} scuff Ana --dice 4")
    pluck("export copy.toml --game-file")
    assert Path("copy.toml").read_text() == FIRST


def test_a_shipped_game_is_copied_too_and_revise_takes_todays(files, monkeypatch):
    monkeypatch.setattr(games, "shipped", lambda: {"pluck": Path("first.toml")})
    files("new --game PLUCK", "add Ana")
    assert "Nothing would change" in files.refused("revise --yes")
    Path("first.toml").write_text(SECOND)
    assert "Ana has 9 left." in files("whack Ana 1")
    assert "Ana has 6 left." in files("revise --yes", "whack Ana 1")


def test_a_file_may_claim_the_id_of_a_built_in_game(files):
    Path("first.toml").write_text(FIRST.replace('id = "pluck"', 'id = "ladder"'))
    files("new --game first.toml", "add Ana", "whack Ana 4", "keep Ana")
    assert left(files) == [6]
    files("--campaign real.db new --game ladder")
    assert files.json("--campaign real.db kept") == {"kept": []}


def test_the_library_takes_a_path_or_bytes_but_never_a_string_for_a_path(files):
    for game in (Path("first.toml"), workshop.game(FIRST.encode())):
        campaign = Campaign.new(game, table=TABLE.encode())
        campaign.do(action(campaign, "add", name="Ana"))
        report = campaign.do(action(campaign, "scuff", who="Ana"), dice=[1])
        assert report.entry.gist == "Ana gets a black eye."
    with pytest.raises(Refusal, match="There is no game"):
        Campaign.new("first.toml")


def test_a_faulty_file_is_refused_with_a_line_for_each_fault(files):
    Path("bad.toml").write_text(FIRST.replace("force - p", "farce - p").replace("dents = 0", "x()"))
    for line in ("new --game bad.toml", "rules bad.toml", "table show bad.toml"):
        _, first, second = files.refused(line).splitlines()
        assert (first[:8], second[:8]) == ("Line 31,", "Line 40,")
    assert not Path("campaign.db").exists()


def test_one_of_several_tables_must_be_picked(files):
    rows = "| d2 | Mark |\n|---|---|\n| 1 | {0} |\n| 2 | worse {0} |\n"
    Path("two.md").write_text(f"# Fire\n\n{rows.format('burn')}\n# Ice\n\n{rows.format('frost')}")
    assert "1 'Fire' and 2 'Ice'" in files.refused("new --game first.toml --table two.md")
    assert "takes no table" in files.refused("new --game ladder --table ours.csv")
    assert "with --table" in files.refused("new --game first.toml --which 2")
    files("new --game first.toml --table two.md --which ice", "add Ana")
    assert "gets frost." in files("scuff Ana --dice 1")


def test_a_table_with_a_gap_is_taken_with_a_warning(files):
    Path("ours.csv").write_text("d6,Mark\n1-2,a nick\n4-6,a gash\n")
    status, _, err = files.run("new --game first.toml --table ours.csv")
    warning = "That table has 1 finding. See: sawbones table check ours.csv\n"
    assert (status, err) == (0, warning + "Your table is read with 'Mark' as name.\n")


def test_a_games_own_tables_can_be_shown_and_brought_with_all_their_columns(sh):
    scars = sh.json("table show cairn")["tables"][0]
    assert (scars["die"], len(scars["rows"])) == ("", 12)
    assert "no table of its own" in sh.refused("table roll blades")
    sh("new --game 5e --table criticals", "add Ana", "injure Ana --dice 56,3,7")
    injury = sh.json("status Ana")["injuries"][0]
    assert (injury["lethal"], injury["heals_in"]) == (True, 7 * 86_400)


def test_revising_shows_what_would_change_and_waits_for_a_yes(pluck):
    before = Path("campaign.db").read_bytes()
    told = " ".join(pluck.refused("revise second.toml").split())
    for part in [
        "Commands gained: toast. Commands lost: polish.",
        "House rule lost: mercy=false. House rule gained: noisy=false. Your table stays.",
        "Values gained: cheer. Values lost: dents and size.",
        "Ana: loses dents (1) and size (1); gains cheer (3).",
        "Bo: left from 20 to 8; loses size (1); gains cheer (3).",
        "pass --yes",
    ]:
        assert part in told
    assert Path("campaign.db").read_bytes() == before


def test_a_change_to_the_rules_alone_says_so(pluck):
    Path("second.toml").write_text(FIRST.replace("dents += 1", "dents += 2"))
    assert "Rewritten: actions.whack.\nYour table stays.\nNobody's values change." in pluck(
        "revise second.toml --yes"
    )


def test_what_an_injury_would_lose_is_shown(pluck):
    Path("second.toml").write_text(FIRST.replace("marks", "traces"))
    told = pluck("scuff Ana --dice 1", "revise second.toml --yes")
    assert "Ana: loses marks.1.name (a black eye)." in told


def test_one_undo_takes_a_revision_back_and_redo_puts_it_back(pluck):
    before = pluck.json("status")["characters"]
    pluck("revise second.toml --yes")
    assert left(pluck) == [8, 8]
    assert "a black eye" in pluck("scuff Bo --dice 2")
    assert "Ana has 5 left." in pluck("whack Ana 2")  # Doubled, less the padding that was set.
    assert "Pluck" in pluck.refused("hit Ana 1")
    pluck("undo 3")
    assert pluck.json("status")["characters"] == before
    pluck.refused("toast Ana")
    pluck("redo 3", "toast Ana")
    assert left(pluck) == [5, 8]


def test_another_table_leaves_the_injuries_of_the_last(pluck):
    pluck("scuff Ana --dice 1", "revise --table new.csv --yes", "scuff Ana --dice 6")
    assert [each["name"] for each in pluck.json("status Ana")["marks"]] == ["a black eye", "a lump"]
    assert "a split lip" in pluck("undo 2", "scuff Ana --dice 3")


def test_a_table_that_the_new_file_cannot_read_stops_the_revision(pluck):
    Path("ours.csv").write_text("d2,Mark,Size\n1,a nick,small\n2,a gash,large\n")
    sized = FIRST.replace("rows =", 'columns.size = "number"\nrows =')
    Path("second.toml").write_text(sized)
    pluck("revise --table ours.csv --yes")
    assert "In row 1 of the table, under 'Size'" in pluck.refused("revise second.toml --yes")


def test_a_house_rule_that_no_longer_fits_takes_its_default(pluck):
    Path("second.toml").write_text(FIRST.replace("default = 0, high", "default = 2, low = 2, high"))
    assert "padding can no longer be 1, and becomes 2" in pluck("revise second.toml --yes")


def test_what_cannot_be_revised_says_why(pluck):
    assert "Give its revised file" in pluck.refused("revise --yes")
    assert "Start a new campaign" in pluck.refused("revise ladder --yes")
    pluck("new --game ladder --overwrite")
    assert "cannot be revised" in pluck.refused("revise first.toml --yes")


def test_an_open_campaign_follows_another_programs_revision(pluck):
    with Campaign.open("campaign.db") as campaign, Served.at(Path("campaign.db")) as served:
        whack, polish = (
            action(campaign, "whack", who="Bo", force=1),
            action(campaign, "polish", who="Bo"),
        )
        place = served.news(None).place
        pluck("revise second.toml --yes")
        news = served.news(place)
        assert news.whole and "toast" in news.game.actions
        assert campaign.do(whack).characters[0].left == 8 - (2 - 1)
        with pytest.raises(Stale, match="no longer has polish"):
            campaign.do(polish)
        pluck("undo 2")
        assert campaign.status("Bo").left == 20
        assert "polish" in served.game.actions


def test_agreement_is_to_what_was_shown(pluck):
    def meddle(prompt):
        pluck("whack Bo 2")
        return "yes"

    with Screen.at(Path("campaign.db")) as screen:
        second = workshop.game("second.toml")
        proposal = screen.propose(second, None)
        with pytest.raises(Refusal, match="Cancelled"):
            screen.revise(second, ask=lambda prompt: "no")
        with pytest.raises(Stale):
            screen.revise(second, ask=meddle)
        with pytest.raises(Stale):
            screen.agree(second, None, None, proposal.revision)
        assert left(pluck) == [8, 19]
        screen.revise(second, ask=lambda prompt: "yes")
    assert left(pluck) == [8, 8]


def test_a_repeated_request_is_answered_as_it_was_across_a_revision(pluck):
    with Campaign.open("campaign.db") as campaign:
        whack = action(campaign, "whack", who="Bo", force=5)
        first = campaign.do(whack, request="a")
        revised = campaign.revise(Path("second.toml"), yes=True, request="b")
        campaign.do(whack)
        assert campaign.do(whack, request="a") == first
        assert campaign.revise(Path("second.toml"), yes=True, request="b") == revised
    assert left(pluck) == [8, 0]


def test_waiting_actions_start_again_under_the_new_rules(pluck):
    asking = Script(interactive=True, real_dice=True)
    with Screen.at(Path("campaign.db")) as screen:
        screen.begin(Attempt(action(screen, "whack", who="Ana", force="d4"), asking))
        screen.begin(Attempt(action(screen, "scuff", who="Bo"), asking))
    Path("second.toml").write_text(SECOND.replace("actions.scuff", "actions.graze"))
    status, out, err = pluck.run("revise second.toml --yes")
    assert status == 0 and "What is waiting (scuff Bo)" in out and "scuff was dropped" in err
    assert "Ana has 3 left." in pluck("answer 3")


def test_an_entry_before_a_revision_is_played_again_by_the_rules_of_its_time(pluck):
    pluck("add Cy", "remove Cy", "revise second.toml --table new.csv --yes", "whack Ana 1")
    pluck("amend 3 force=6 --yes")
    assert left(pluck) == [10 - (6 - 1) - (2 - 1), 8]
    pluck("strike 5 --yes")
    assert pluck.json("status Cy").items() >= {"left": 8, "cheer": 3}.items()
    assert "a lump" in pluck("scuff Cy")
    assert "Undo it, or revise again" in pluck.refused("strike 6 --yes")
    pluck("export saved.json", "import saved.json --overwrite", "undo 5")
    assert pluck.json("status Ana").items() >= {"left": 8, "dents": 1}.items()


@pytest.mark.parametrize("id", games.shipped())
def test_a_revision_of_comments_alone_changes_nobody(id):
    game = games.find_game(id)
    with Screen.of(Campaign.new(game, seed=1)) as screen:
        assert list(evening(screen))
        before = to_builtins(screen.overview().characters)
        screen.revise(workshop.game(f"# Ours.\n{game.source}".encode()), yes=True)
        assert to_builtins(Campaign.restore(screen.export()).overview().characters) == before


def test_a_revision_that_was_undone_is_no_part_of_a_rewrite(pluck):
    pluck("revise second.toml --yes", "whack Bo 1", "undo 2", "whack Bo 3", "strike 3 --yes")
    assert left(pluck) == [10, 18]


def test_the_story_of_someone_who_left_before_a_revision_is_still_told(pluck):
    pluck("remove Ana", "revise second.toml --yes")
    assert "Ana has 8 left." in pluck("log Ana")
    assert "Ana: hurt once" in pluck("recap")


def source_edit(export):
    return next(edit for edit in export["journal"][3]["edits"] if edit[0] == ["source"])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda export: export.update(source="format = 2"), "cannot be played"),
        (lambda export: export.update(source=SECOND + "# more"), "does not follow|do not match"),
        (lambda export: export["now"]["rules"]["table"].update(dice="x"), "table cannot be"),
        (lambda export: export.update(game="ladder"), "of another game"),
        (lambda export: export.update(source="", game="5e"), "lost its copy"),
        (lambda export: source_edit(export)[1].__setitem__(0, "["), "cannot be played"),
        (lambda export: source_edit(export)[1].__setitem__(0, 7), "Expected `str"),
        (lambda export: export["journal"][3]["entry"].update(command="note"), "did not make"),
    ],
)
def test_an_export_is_not_trusted_about_its_game(pluck, spoil, cause):
    pluck("revise second.toml --yes", "export saved.json")
    export = json.loads(Path("saved.json").read_bytes())
    spoil(export)
    with pytest.raises(Refusal, match=cause):
        Campaign.restore(json.dumps(export).encode())


def test_a_damaged_copy_is_refused(pluck):
    with closing(sqlite3.connect("campaign.db")) as connection, connection:
        connection.execute("UPDATE source SET text = substr(text, 1, 200)")
    assert "is damaged (its copy of the game file" in pluck.refused("status")


def test_what_was_kept_is_carried_over_by_name(pluck):
    pluck("add Rat pluck=4 size=2 --foe", "keep Rat", "keep Ana", "remove all")
    pluck("revise second.toml --yes", "add-kept Ana", "add-kept Rat")
    assert left(pluck) == [8, 4]
    assert "kept already" in pluck.refused("keep Rat")
    pluck("keep Rat --overwrite", "forget Rat")
    assert [each["name"] for each in pluck.json("kept")["kept"]] == ["Ana"]


def test_two_files_of_one_id_keep_apart(pluck):
    pluck("add Rat pluck=4 --foe", "keep Rat", "keep Ana")
    shutil.move("campaign.db", "first.db")
    pluck("new --game second.toml", "add Rat pluck=7 --foe", "keep Rat", "add-kept Rat")
    assert left(pluck) == [7, 7]
    assert [each["borrowed"] for each in pluck.json("kept")["kept"]] == [True, False]
    assert "another file" in pluck.refused("forget Ana")
    pluck("forget Rat")
    shutil.move("first.db", "campaign.db")
    pluck("add-kept Rat")
    assert left(pluck) == [8, 20, 4, 4]


def test_help_is_of_the_campaigns_own_game(pluck):
    assert "Playing Pluck" in (listing := pluck("--help")) and "sawbones whack " in listing
    assert "casus-mus" not in listing
    assert "Its own commands are whack, add, polish, scuff" in pluck.refused("stress Ana 2")
    assert "Dents: 1/9 ●○○○○○○○○" in pluck("status Ana")


def test_a_shortening_is_not_taken_for_another_games_command(files):
    Path("first.toml").write_text(FIRST.replace("actions.polish", "actions.treat-dents"))
    assert "Ana shines." in files("new --game first.toml", "add Ana", "treat Ana")


def test_playing_a_file_loads_no_other_game_and_no_table_reader(pluck):
    command = [sys.executable, "-X", "importtime", "-m", "sawbones", "whack", "Ana", "1"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr.split()
    heavy = ("sawbones.games.", "sawbones.formats", "sawbones.layouts", "sawbones.engine", "rich")
    assert "sawbones.compiler.faults" in imports
    assert not [name for name in imports if name.startswith(heavy)]


def test_a_revision_shows_the_death_that_its_watch_brings(sh):
    sh("new --game 5e", "add A hp=20", "exhaust A 4", "export ours.toml --game-file")
    harsher = Path("ours.toml").read_text().replace("exhaustion == 6", "exhaustion >= 3")
    Path("ours.toml").write_text(harsher)
    assert "A: state from ok to dead" in sh.refused("revise ours.toml")
    sh("revise ours.toml --yes")
    assert sh.json("status A")["status"] == "dead"
    sh("undo")
    assert sh.json("status A")["status"] == "ok"


def test_a_revision_rolls_no_dice(sh):
    sh("new --game 5e", "add A", "add B", "hit A 10", "export ours.toml --game-file")
    text = Path("ours.toml").read_text()
    Path("rolls.toml").write_text(text.replace("if exhaustion == 6", 'if roll("d2") == 2'))
    assert "would roll dice" in sh.refused("revise rolls.toml --yes")
    Path("mercy.toml").write_text(text.replace("elif successes == 3", "elif successes >= 0"))
    sh("revise mercy.toml --yes", "wait 2h --dice 2")
    assert sh.json("status A")["hp"] == 1


def test_a_command_checks_a_rule_before_it_runs_it(pluck):
    with closing(sqlite3.connect("campaign.db")) as connection, connection:
        connection.execute("UPDATE source SET text = replace(text, 'dents = 0', 'dents = open')")
    assert "There is no name 'open'" in pluck.refused("polish Ana")
    assert pluck.json("status Ana")["dents"] == 1
