"""Programs keep working, and saved data keeps opening."""

import json
import shutil
from fractions import Fraction
from pathlib import Path

import first_toy
import pytest
import surface

from sawbones import Campaign, odds

FORMAT_1 = Path(__file__).parent / "fixtures" / "format-1"
FORMAT_2 = FORMAT_1.with_name("format-2")
FORMAT_3 = FORMAT_1.with_name("format-3")

# What each saved evening holds, worked out from its log.
FACTS = {
    "casus-mus": {
        "Roo": {"hp": 7, "max_hp": 11, "penalty": 2, "notes": ["owes the doctor"]},
        "Pip": {"hp": 6, "luck": 2},
        "Крыса": {"hp": 5, "hidden": True},
    },
    "asmythe": {
        "Kit": {"injury_total": 6, "stress": 0, "care": ["professional"]},
        "Juno": {"injury_total": 3, "lifestyle": "affluent"},
    },
    "ladder": {"Ana": {"summary": "Mortal", "care": "none"}, "Bram": {"inspiration": 1}},
    "own-ladder": {"Ana": {"summary": "Broken"}},
    "own-effects": {"Roo": {"hp": 5, "max_hp": 9}},
}


@pytest.fixture(scope="module")
def current():
    return surface.current()


def test_nothing_public_has_disappeared(current):
    assert not surface.recorded() - current


def test_everything_public_is_meant_to_be(current):
    assert not current - surface.recorded(), "If it is to last for ever, run tests/surface.py."


def test_a_game_written_for_the_first_release_plays_and_gives_odds():
    campaign = Campaign.new(first_toy.GAME)
    campaign.do(first_toy.Add("Joe"))
    assert campaign.do(first_toy.Punch("Joe"), dice=[5]).characters[0].bruises == 1
    assert odds(first_toy.GAME, {"punches": 3}).outcomes["out"].p == Fraction(1, 27)
    assert not odds(first_toy.GAME, {"punches": 3}, simulate=10).exact


@pytest.mark.parametrize("kind", ["db", "json"])
@pytest.mark.parametrize("name", FACTS)
def test_a_format_1_campaign_opens_whole(sh, name, kind):
    if kind == "db":
        shutil.copy(FORMAT_1 / f"{name}.db", "campaign.db")
    else:
        shutil.copy(FORMAT_1 / f"{name}.json", "saved.json")
        sh("import saved.json")
    for who, facts in FACTS[name].items():
        assert sh.json(f"status {who}").items() >= facts.items()

    saved = json.loads((FORMAT_1 / f"{name}.json").read_bytes())
    told = [line["text"] for entry in sh.json("log")["entries"] for line in entry["lines"]]
    assert told == [line["text"] for each in saved["journal"] for line in each["entry"]["lines"]]

    sh("redo", "wait 1mo --yes")
    with Campaign.open("campaign.db") as campaign:
        while campaign.overview().characters:
            campaign.undo()
        assert campaign.overview().clock == 0


def test_format_1_game_files_open(sh):
    for name in ("ladder", "effects"):
        shutil.copy(FORMAT_1 / f"{name}.toml", ".")
    assert sh.json("odds ladder.toml --start broken")["outcomes"]["dead"]["p"] == "8/11"
    assert "whiskers" in sh.json("table show effects.toml")["tables"][0]["rows"][19]["text"]


def open_format_2(sh, name, kind):
    shutil.copytree(FORMAT_2, ".", dirs_exist_ok=True)
    if kind == "db":
        shutil.copy(f"{name}.db", "campaign.db")
    else:
        sh(f"import {name}.json")


@pytest.mark.parametrize("kind", ["db", "json"])
@pytest.mark.parametrize(
    ("name", "who", "key", "saved", "rewrite", "without"),
    [
        ("casus-mus", "Pip", "hp", 11 - 2 - 4, 7, 11 - 4),
        ("asmythe", "Kit", "stress", 2 + 2, 5, 2 + 1),
        ("ladder", "Ana", "summary", "unhurt", 4, "Light"),
    ],
)
def test_a_format_2_campaign_opens_whole(sh, kind, name, who, key, saved, rewrite, without):
    open_format_2(sh, name, kind)
    assert sh.json(f"status {who}")[key] == saved
    sh("redo", "undo", f"strike {rewrite} --yes")
    assert sh.json(f"status {who}")[key] == without
    with Campaign.open("campaign.db") as campaign:
        while campaign.overview().characters:
            campaign.undo()
        assert campaign.overview().clock == 0


@pytest.mark.parametrize("kind", ["db", "json"])
def test_format_2_keeps_its_waiting_action_and_its_kept_files(sh, kind):
    open_format_2(sh, "casus-mus", kind)
    sh("answer 1")  # Luck turns the 7 that was rolled into a 5.
    assert sh.json("status Roo").items() >= {"hp": 6, "luck": 1, "notes": ["blessed"]}.items()
    sh("remove all", "add-kept Mice", "add-kept Rat --dice 12")
    assert [each["hp"] for each in sh.json("status")["characters"]] == [11, 5, 12]


@pytest.mark.parametrize(
    ("file", "who", "key", "saved", "without"),
    [
        ("casus-mus.db", "Roo", "hp", 11 - 2 - 1, 11 - 1),
        ("casus-mus.json", "Roo", "hp", 11 - 2 - 1, 11 - 1),
        ("5e.json", "Ana", "hp", 0, 10 - 8),
        ("cairn.json", "Ana", "hp", 0, 6 - 4),
        ("blades.json", "Ana", "stress", 2 + 3, 3),
        ("criticals.json", "Ana", "health", 0, 5 - 3),
        # Padding takes 1 off each blow. Revising held it to 8, and doubled the second blow.
        ("pluck.db", "Ana", "left", 10 - (5 - 1) - (4 - 1), 8 - (4 - 1)),
        ("pluck.json", "Ana", "left", 10 - (5 - 1) - (4 - 1), 8 - (4 - 1)),
    ],
)
def test_a_format_3_campaign_opens_whole(sh, file, who, key, saved, without):
    open_format_3(sh, file)
    assert sh.json(f"status {who}")[key] == saved
    sh("redo", "undo", "strike 3 --yes")
    assert sh.json(f"status {who}")[key] == without
    with Campaign.open("campaign.db") as campaign:
        while campaign.overview().characters:
            campaign.undo()


def open_format_3(sh, file):
    shutil.copytree(FORMAT_3, ".", dirs_exist_ok=True)
    if file.endswith(".db"):
        shutil.copy(file, "campaign.db")
    else:
        sh(f"import {file}")


def test_format_3_keeps_its_table_and_what_an_earlier_version_kept(sh):
    open_format_3(sh, "pluck.db")
    sh("remove all", "add-kept Ana", "add-kept Rat", "scuff Ana --dice 1")
    ana, rat = sh.json("status")["characters"]
    assert [mark["name"] for mark in ana["marks"]] == ["a split lip", "a black eye"]
    assert (ana["left"], rat["left"]) == (8, 4)
