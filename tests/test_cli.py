import io
import os
import subprocess
import sys

import pytest

from sawbones.catalog.games import BUILT_IN, find_game


@pytest.fixture
def roo(sh):
    sh("new --game casus-mus", "add Roo con=13 siz=8")
    return sh


def typing(monkeypatch, text):
    keyboard = io.StringIO(text)
    keyboard.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", keyboard)


def test_an_action_says_what_happened_and_what_comes_next(roo):
    said = roo("hit Roo 6 --dice 10,1")
    assert "left eye lost" in said
    assert "faints in 7 rounds, dies in 1 hour unless treated" in said
    assert "2 grades harder: Major Wound +2" in roo("status Roo")


def test_the_log_shows_each_die(roo):
    roo("add Ox hp=100", "hit Ox 2d6+1-1d4 --dice 9,2", "hit Ox 3d1")
    story = roo("log")
    assert "2d6-d4+1 = 8 (9, 2; real dice)" in story
    assert "3d1 = 3 (1 1 1)" in story


def test_a_terminal_is_asked_again_after_a_slip(roo, monkeypatch):
    typing(monkeypatch, "9\n6\n5\n1\n")
    code, _, err = roo.run("hit Roo 1d8 --real-dice")
    assert code == 0
    assert "d8 cannot show '9'" in err
    assert "Spend 1: a Minor Wound of 5, leaving 6 HP" in err
    assert roo.json("status Roo")["luck"] == 1


def test_giving_up_part_way_changes_nothing(roo, monkeypatch):
    typing(monkeypatch, "6\n")
    assert roo.run("hit Roo 1d8 --real-dice")[0] == 130
    assert roo.json("status Roo")["hp"] == 11


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hit Rou 3", "Did you mean Roo?"),
        ("hti Roo 3", "Did you mean hit?"),
        ("injure Roo light", "belongs to ladder"),
        ("hit Roo 3 --dice 4", "leaves '4' over"),
        ("hit Roo 1d6 --dice 7", "from 1 to 6"),
        ("add Pip conn=3", "Did you mean con?"),
        ("hit Roo 3 --nonsense", "no option"),
        ("odds casus-mus --damage 1d8", "Give --hits."),
        ("--campaign other.db new", "criticals, ladder or your own file"),
        ("wait 5", "7r, 10min"),
        ("new --game ladder", "--overwrite"),
        ("export campaign.db --overwrite", "is a campaign"),
        ("--campaign none.db status", "Start one with new"),
        ("status --campaign none.db", "Start one with new"),
        ("--campaign other.db new --game ladder --rule tabel=d20", "Did you mean table?"),
        ("--campaign other.db import missing.json", "no file missing.json"),
    ],
)
def test_a_refusal_names_the_cause_and_changes_nothing(roo, tmp_path, line, cause):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert cause in roo.refused(line)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_name_that_fits_several_offers_them_all(roo):
    roo("add Rat --count 3")
    assert "could be Rat 1, Rat 2 or Rat 3" in roo.refused("hit rat 3")


def test_an_option_that_takes_pairs_says_so(sh):
    sh("new --game asmythe", "add Doc")
    assert "--medic takes NAME=VALUE" in sh.refused("interlude --medic Doc")


def test_names_stay_text(roo):
    roo("add '[bold red]X[/] :fire: <b>'")
    assert "[bold red]X[/]" in roo("status")
    assert "\x1b" not in roo.refused("status '\x1b[2J'") + roo.refused("status --\x1b[2J")


@pytest.mark.parametrize("game", BUILT_IN)
def test_every_command_has_help_with_an_example(sh, game):
    listing = sh(f"new --game {game}", "--help")
    for command in [*find_game(game).actions, "new", "status", "log", "odds", "roll"]:
        assert f"\n  {command} " in listing
        assert f"sawbones {command}" in sh(f"{command} --help")


def test_roll(sh):
    assert sh("roll 3d1 + 2") == "3d1+2 = 5, from [1 1 1]+2\n"
    assert sh.json("roll 2d6 --odds")["totals"]["7"] == "1/6"


def test_the_demo_plays_each_game_and_saves_nothing(sh, tmp_path):
    evening = sh("demo")
    assert all(f"An evening of {find_game(game).title}" in evening for game in BUILT_IN)
    assert not list(tmp_path.iterdir())


def test_any_script_works_without_utf8_or_colour(roo):
    roo("add 鼠")
    plain = os.environ | {"PYTHONIOENCODING": "cp1252", "TERM": "dumb"}
    shown = subprocess.check_output([sys.executable, "-m", "sawbones", "status"], env=plain)
    assert b"\\u9f20" in shown
    assert b"###### 11 of 11 HP" in shown


def test_play_imports_nothing_heavy(roo):
    command = [sys.executable, "-X", "importtime", "-m", "sawbones", "hit", "Roo", "1"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr.split()
    assert "sqlite3" in imports
    heavy = {"numpy", "flint", "starlette", "uvicorn", "rich", "vl_convert", "importlib.metadata"}
    assert not heavy & set(imports)
