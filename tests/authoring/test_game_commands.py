"""`game new`, `game check` and `game list`, and the examples that a file holds."""

import json
import re
import tomllib
from pathlib import Path

import pytest

from sawbones.authoring import check_file
from sawbones.authoring.starting import starter
from sawbones.catalog.games import shipped

RULES = starter().partition("[examples]")[0]
CUTS = """
[lists.cuts]
one = "cut"
holds = { place = "text", deep = "flag", heals = "time" }
shows = "{cut.place}"
[actions.gash]
about = "Cut."
rule = 'add(cuts, place="left arm", deep=true, heals="2d")'
"""


def findings(example, rules=RULES):
    """Each as its line in the example, the text from its column on, and its message."""
    text = f'{rules}[examples]\nmine = """\n{example}\n"""\n'
    lines, first = text.split("\n"), rules.count("\n") + 2
    return [
        (each.line - first, lines[each.line - 1][each.column - 1 :], each.message)
        for each in check_file(text, random_play=False).findings
    ]


@pytest.mark.parametrize(
    "example",
    [
        "# A comment -> dead\n\n  add Ana grit=5 -> ok left=5  # left=9\nana 2 -> LEFT=3 foe=no",
        "add Ana Bo\nhit Bo Ana 6 -> down\nheal Ana 1 -> ok Bo: down left=0 ana: left=1",
        "add Ana Bo\nhit Bo 6\nwait 1r --dice 2 -> down slips=1",
        "add Rat --count 2 grit=2\nhit rat2 1 -> left=1 rat1: left=2\nhit all 1 -> left=1",
        "add Ana\nhit Ana 6\nwait 3r --dice 1,1,1\nheal Ana 1 -> refused dead\nundo -> down",
        'add Ana\nnote Ana "a -> b # c" -> notes=1 notes.1="a -> b # c"',
        'add Ana\ngash Ana -> cuts=1 cuts.1.place="Left arm" cuts.1.deep=true cuts.1.heals=48h',
    ],
)
def test_an_example_that_holds_passes(example):
    assert findings(example, RULES + CUTS) == []


@pytest.mark.parametrize(
    ("line", "at", "message"),
    [
        ("hit Ana 2 -> left=5", "left=5", "Expected Ana's left to be 5, but it is 4."),
        ("hit Ana 6 -> slips=0 ok", "ok", "Expected Ana's status to be ok, but it is down."),
        ("hit Ana 2 -> slps=0", "slps=0", "There is no field 'slps'. Did you mean slips?"),
        ("hit Ana 2 -> left", "left", "left needs a value, as in left=4."),
        ("hit Ana 2 -> Anna: left=0", "Anna: left=0", "Did you mean Ana?"),
        ("gash Ana -> cuts.2.place=x", "cuts.2.place=x", "cuts has 1 item"),
        ("gash Ana -> cuts.1.plac=x", "cuts.1.plac=x", "Did you mean place?"),
        ("gash Ana -> left.most=1", "left.most=1", "left is 6, which has no part 'most'."),
        ("heal Ana 1 -> refused", "refused", "Expected this to be refused, but: Ana is patched"),
        ("hael Ana 1 -> refused", "hael Ana 1 -> refused", "Did you mean heal?"),
        ("heal Anna 1 -> refused", "Anna 1 -> refused", "Did you mean Ana?"),
        ("add Ana -> refused poisoned", "poisoned", "Expected 'poisoned' in the refusal"),
        ("hit Ana 1d6 --dice 7", "7", "cannot show '7'"),
        ("keep Ana", "keep Ana", "There is no command or character 'keep'."),
        ("-> ok", "ok", "Put a command before ->"),
    ],
)
def test_an_example_stops_where_it_goes_wrong(line, at, message):
    [(number, place, said)] = findings(f"add Ana\n{line}\nhit Ana 1 -> dead", RULES + CUTS)
    assert (number, place) == (2, at)
    assert message in said


@pytest.mark.parametrize(
    ("old", "new", "at", "meant"),
    [
        ("wait 1r", "wiat 1r", '"4x', "wait"),
        ("{ grit = 6 }", "{ grot = 6 }", "given", "grit"),
        ("{ grit = 6 }", '{}, measure = ["left", "slps"]', '"slps"', "slips"),
    ],
)
def test_a_slip_in_a_ready_question_is_found(old, new, at, meant):
    [(_, place, message)] = findings("", RULES.replace(old, new))
    assert place.startswith(at)
    assert f"Did you mean {meant}?" in message


def test_a_new_file_passes_its_check_and_plays(sh):
    sh("game new 'Mud & Blood.toml'")
    made = tomllib.loads(Path("Mud & Blood.toml").read_text())
    assert (made["id"], made["title"]) == ("mud-blood", "Mud & Blood")
    assert check_file(Path("Mud & Blood.toml").read_text(), random_play=False)
    assert "Ana is patched up, and has 2 left." in sh("demo 'Mud & Blood.toml'")


@pytest.mark.parametrize("game", shipped())
def test_a_file_starts_from_a_shipped_one(sh, game):
    sh(f"game new 5_鼠.toml --from {game}")
    text, old = Path("5_鼠.toml").read_text("utf-8"), shipped()[game].read_text("utf-8")
    assert len(set(text.split("\n")) - set(old.split("\n"))) == 2
    assert tomllib.loads(text)["title"] == "5 鼠"
    checked = check_file(text, random_play=False)
    assert checked, checked.findings
    assert checked.examples


def test_new_replaces_nothing_and_needs_a_file_to_start_from(sh):
    Path("mine.toml").write_text("precious")
    assert "already exists" in sh.refused("game new mine.toml")
    assert "written in Python" in sh.refused("game new other.toml --from ladder")
    assert "written in Python" in sh.refused("game check ladder")
    assert [(each.name, each.read_text()) for each in Path().iterdir()] == [
        ("mine.toml", "precious")
    ]


def test_list_says_which_games_are_files(sh):
    listed = {each["id"]: each["file"] for each in sh.json("game list")["games"]}
    assert (listed["cairn"], listed["ladder"]) == (True, False)


def test_every_fault_is_quoted_with_a_caret_under_it(sh):
    text = (
        starter().replace("left -= damage", "left -= damge").replace("    slips = 0", "\tslps += 0")
    )
    text = text.replace("\n    become(ok)", "\n\tbecome(ok)")
    Path("mine.toml").write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    lines = text.split("\n")
    first, second = lines.index("left -= damge") + 1, lines.index("\tslps += 0") + 1
    code, out, _ = sh.run("game check mine.toml")
    shown = out.splitlines()
    assert code == 1
    assert shown[0].startswith(f"mine.toml:{first}:9: ")
    assert shown[1:3] == ["    left -= damge", "            ^ Did you mean damage?"]
    assert shown[3].startswith(f"mine.toml:{second}:2: ")
    assert shown[4:] == ["     slps += 0", "     ^ Did you mean slips?", "2 findings."]
    code, out, _ = sh.run("game check mine.toml --json")
    assert (code, [each["line"] for each in json.loads(out)["findings"]]) == (1, [first, second])


def test_random_play_finds_a_rule_that_cannot_be_worked_out():
    text = starter().replace("left += amount", "left += amount // slips")
    [found] = check_file(text.partition("[examples]")[0]).findings
    assert text.split("\n")[found.line - 1] == "left += amount // slips"
    assert re.search(r"`add (\w+)[^`]*` and later `heal '?\1[ \d']+`", found.message)
