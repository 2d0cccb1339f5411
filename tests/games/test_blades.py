"""Blades in the Dark, clause by clause. Random evenings are in test_against_oracles.py."""

from fractions import Fraction

import pytest

from sawbones import Refusal, odds


@pytest.fixture
def ana(start):
    return lambda sheet="": start("blades", f"add Ana {sheet}")


@pytest.mark.parametrize(
    ("rating", "dice", "cost"),
    [(1, "2", 4), (3, "1,5,3", 1), (2, "6,5", 0), (3, "6,1,6", -1), (0, "6,2", 4), (0, "6,6", 0)],
)
def test_b1_b4_what_resisting_costs(ana, rating, dice, cost):
    play = ana(f"resolve={rating}")("stress Ana 2")
    play(f"harm Ana 3 --resist resolve --dice {dice}", stress=2 + cost)
    assert play.items("harm", "level") == [2]


def test_b2_b3_harm_spills_upward_and_past_the_top(ana):
    play = ana()("harm Ana 2; harm Ana 2; harm Ana 2 Deep cut; harm Ana 3; harm Ana 1", status="ok")
    assert play.items("harm", "level", "text") == [(2, ""), (2, ""), (3, "Deep cut"), (1, "")]
    assert play("name-catastrophe Ana Loses an arm").items("catastrophes", "text") == [
        "Loses an arm"
    ]
    play("harm Ana 4", status="dead")


def test_b3_b4_only_new_harm_clears_the_clock(ana):
    play = ana()("harm Ana 3; recover Ana --quality 1 --dice 4")
    play("harm Ana 2 --armor 1 --resist prowess --dice 6", healing_clock=2)
    play("harm Ana 4 --armor 1", healing_clock=0, status="ok")


def test_b5_the_harm_is_recorded_before_they_retire(ana):
    play = ana()("correct Ana trauma=3 stress=8")
    play("harm Ana 3 --resist prowess --dice 5", status="retired", stress=0, trauma=4)
    assert play.items("harm", "level") == [2]
    play.refused("harm Ana 4")


def test_b5_the_player_names_a_trauma(ana):
    play = ana()
    play.refused("name-trauma Ana Cold")
    play("stress Ana 12; name-trauma Ana Cold", stress=0, trauma=1)
    play("stress Ana 9; name-trauma Ana Soft", conditions="Cold, Soft")


def test_b6_ticks_roll_over_and_can_fill_the_clock_twice(ana):
    play = ana()("harm Ana 3; harm Ana 1; recover Ana --quality 2 --dice 6,1", healing_clock=3)
    play("recover Ana --quality 2 --dice 6,6", healing_clock=0)
    assert play.items("harm", "level") == [1]
    play("recover Ana --quality 3 --dice 6,2,6", healing_clock=0, harm=())
    play.refused("recover Ana --alone")


def test_b6_healing_alone_costs_stress_and_a_poor_healer_does_not(ana):
    play = ana()("harm Ana 2; recover Ana --quality 0 --dice 6,3", healing_clock=1, stress=0)
    play("recover Ana --alone --dice 4,6", healing_clock=3, stress=1)
    play.refused("recover Ana")
    play.refused("recover Ana --alone --quality 1")


@pytest.mark.parametrize(
    ("dice", "left", "over"), [("3,1", 1, False), ("4,4", 0, False), ("5,1", 0, True)]
)
def test_b7_indulging(ana, dice, left, over):
    play = ana("insight=3 prowess=2 resolve=4")(
        f"stress Ana 4; indulge Ana --dice {dice}", stress=left
    )
    assert ("overindulges" in play.story) is over


def test_g5_correcting_harm_is_not_new_harm(ana):
    play = ana()("harm Ana 1; recover Ana --quality 1 --dice 5")
    play("edit Ana --harm 1 level=+1 text=Burnt", healing_clock=2)
    assert play.items("harm", "level", "text") == [(2, "Burnt")]
    play("erase Ana --harm 1", healing_clock=0)
    play.refused("correct Ana trauma=4")


def test_g7_nothing_lasts_on_a_foe(ana):
    ana("--foe")("harm Ana 3; harm Ana 3; stress Ana 9", catastrophes=(), trauma=0)


def test_g8_striking_harm_lets_later_harm_sit_lower(ana):
    play = ana()("harm Ana 1; harm Ana 1; harm Ana 1; strike 2")
    assert play.items("harm", "id", "level") == [(2, 1), (3, 1)]


def test_causes_and_what_lasts_are_in_the_recap(sh):
    sh("new --game blades", "add Ana", "harm Ana 3 --cause 'a fall'", "harm Ana 3")
    sh("stress Ana 9 --cause 'a ghost'", "name-trauma Ana Haunted", "name-catastrophe Ana Lame")
    recap = sh("recap Ana")
    assert [word for word in ("a fall", "a ghost", "Haunted", "Lame") if word not in recap] == []


def test_the_odds_of_stress_from_resisting():
    question = {"prowess": 2, "play": ["stress 1; harm 2 --resist prowess"], "measure": ["stress"]}
    # The best of 2d6 is n in 2n - 1 ways of 36, and one of the eleven sixes is a critical.
    costs = 5 * 1 + 4 * 3 + 3 * 5 + 2 * 7 + 1 * 9 - 1
    assert odds("blades", question).measures["stress"].mean == 1 + Fraction(costs, 36)


def test_b5_each_trauma_is_named_once(ana):
    play = ana()("stress Ana 9 --choose Cold; stress Ana 9; name-trauma Ana Soft", trauma=2)
    assert "no trauma left to name" in play.refused("name-trauma Ana Vicious")
    assert play.first["conditions"] == "Cold, Soft"


def test_g8_a_strike_can_turn_a_catastrophe_into_harm(ana):
    play = ana()("harm Ana 1 Bruised; harm Ana 3 Stabbed; harm Ana 3 Shot; harm Ana 2 Cut")
    play("strike 3 --yes", catastrophes=())
    assert play.items("harm", "id", "text") == [(1, "Bruised"), (3, "Shot"), (4, "Cut")]


def test_a_question_that_nobody_could_play_is_refused():
    with pytest.raises(Refusal, match="Cannot play 'recover'"):
        odds("blades", {"play": ["harm 1; recover"]})
