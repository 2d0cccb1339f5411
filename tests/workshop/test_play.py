"""Playing a designer's own tables."""

from pathlib import Path

import pytest

LADDER = """
game = "ladder"
interval = "1w"
die = 6

[[steps]]
name = "Sprained"
untreated = [3, 2, 1]

[[steps]]
name = "Broken"
untreated = [1, 3, 2]
treated = [3, 3, 0]
"""

ROW_20 = """
game = "casus-mus"

[[effects]]
roll = 20
text = "whiskers burned away"
losses = [{ dice = "1d2", of = ["con"] }]
skills = ["Perception"]
"""


def test_a_game_file_gives_odds_in_its_own_interval(sh):
    Path("bones.toml").write_text(LADDER)
    # Solving the two equations by hand: 8/11 die, after 30/11 weekly checks.
    found = sh.json("odds bones.toml --start broken")
    assert (found["outcomes"]["dead"]["p"], found["mean_days"]) == ("8/11", "210/11")


def test_a_campaign_keeps_its_own_copy(sh):
    Path("bones.toml").write_text(LADDER)
    sh("new --game bones.toml", "add Ana", "injure Ana sprained")
    Path("bones.toml").unlink()
    sh("wait 1w --dice 6", "export copy.json", "--campaign copy.db import copy.json")
    assert sh.json("--campaign copy.db status Ana")["injuries"][0]["severity"] == "broken"
    assert "from 1 to 6" in sh.refused("wait 1w --dice 7")


def test_what_tune_writes_can_be_played(sh):
    memorable = "--constant-continue --mirror --shift --within 2%"
    sh(f"tune --target mortal.treated.death=50% {memorable} --output even.toml")
    assert (
        sh.json("odds even.toml --start mortal --care facility")["outcomes"]["dead"]["p"] == "21/41"
    )


def test_a_table_that_may_never_end_is_reported_as_such(sh):
    Path("stuck.csv").write_text(
        "Step,Recover,Continue,Aggravate\nA,50,0,50\nB,0,50,50\nC,50,50,0\n"
    )
    found = sh.json("odds stuck.csv --start A")
    assert (found["outcomes"]["ongoing"]["p"], found["mean_days"]) == ("1/2", None)
    assert "may never end" in found["notes"][0]


def test_casus_mus_can_have_its_own_row_20(sh):
    Path("whiskers.toml").write_text(ROW_20)
    sh("new --game whiskers.toml", "add Roo con=13 siz=8", "hit Roo 6 --dice 1,20,2")
    roo = sh.json("status Roo")
    assert (roo["effects"][0]["text"], roo["max_hp"]) == ("whiskers burned away", 9)
    assert sh.json("skill Roo perception")["grade"] == "herculean"
    effects = sh.json("odds whiskers.toml con=13 siz=8 --hits 1 --damage 6")["breakdowns"][
        "effects"
    ]
    assert effects["shares"]["20: whiskers burned away"] == "1/20"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LADDER.replace("[3, 2, 1]", "[3, 2, 2]"), "adds up to"),
        (LADDER.replace("Broken", "sprained"), "a name of its own"),
        ("format = 3\n" + LADDER, "newer Sawbones"),
        (ROW_20.replace("1d2", "lots"), "as dice"),
    ],
)
def test_a_faulty_game_file_starts_no_campaign(sh, text, cause):
    Path("faulty.toml").write_text(text)
    assert cause in sh.refused("new --game faulty.toml")
    assert not Path("campaign.db").exists()
