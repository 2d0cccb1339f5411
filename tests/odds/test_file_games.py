"""Questions and forecasts in the games that are files. The figures are worked out by hand."""

from fractions import Fraction

import pytest

from sawbones import Campaign, odds
from sawbones.playing.examples import perform
from sawbones.playing.screen import Screen

TABLE = """d2,Injury,Lethal,Time limit,Healing time
1,Bruise,no,-,2 days
2,Torn throat,yes,1 round,2 days
"""
UNAIDED = Fraction(3239, 8000)
"""Three failed death saves before three passes or a 20."""


def played(game, *lines, **how):
    screen = Screen.of(Campaign.new(game, **how))
    for line in lines:
        perform(screen, line.split())
    return screen


def dead_by_choice(forecast):
    return {row.settings["choice"]: row.answer.outcomes["dead"].p for row in forecast.variants}


def test_the_dying_have_a_line_and_a_forecast_of_what_would_help():
    with played("5e", "add Ana Bo", "hit Ana 10") as campaign:
        assert campaign.status("Ana").forecast == "unaided, 40.5% dead after 1 minute"
        assert campaign.status("Bo").forecast == ""
        assert dead_by_choice(campaign.forecast("Ana")) == {"unaided": UNAIDED, "stabilize": 0}


def test_each_lethal_injury_can_be_treated():
    lines = "add Ana stamina=1", "injure Ana --dice 1", "injure Ana --dice 2", "injure Ana --dice 2"
    with played("criticals", *lines, table=TABLE.encode()) as campaign:
        rows = dead_by_choice(campaign.forecast("Ana"))
    one = {f"{verb} {n} (Torn throat)" for verb in ("treat", "mend") for n in (2, 3)}
    assert rows.pop("all of these") == 0
    assert rows == {"unaided": 1 - Fraction(1, 6**12)} | dict.fromkeys(one, 1 - Fraction(1, 6**6))


def test_a_table_is_brought_to_a_question(sh, tmp_path):
    (path := tmp_path / "table.csv").write_text(TABLE)
    answer = sh.json(f"odds criticals stamina=1 --table {path} --play 'injure; wait 1r'")
    assert answer["outcomes"]["dead"]["p"] == "5/12"


@pytest.mark.parametrize(
    ("play", "dead", "hp"),
    [
        ("hit 9; short-rest --spend 1", 0, Fraction(11, 2)),
        ("hit 9; short-rest --spend 2", 0, 1),  # Only one hit die, so it is passed over.
        ("hit 9; 50% long-rest", 0, Fraction(11, 2)),
        ("hit 10; long-rest", UNAIDED, 1 - UNAIDED),  # Begun on 0 HP, it gives nothing.
        ("50% hit 20; revive 4", 0, 7),
        ("injure; treat; wait 1min", 0, 10),
        ("injure; treat --injury 2; long-rest", (1 - Fraction(11, 20) ** 4800) / 2, None),
    ],
)
def test_rests_revivals_and_picks_are_played(play, dead, hp):
    question = {"play": play, "measure": "hp" if hp else ()}
    answer = odds("5e", question, rules={"injure-on": "never"}, table=TABLE.encode())
    assert answer.exact
    assert sum(each.p for name, each in answer.outcomes.items() if name == "dead") == dead
    assert not hp or answer.measures["hp"].mean == hp
