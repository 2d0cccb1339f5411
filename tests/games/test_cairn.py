"""Cairn, clause by clause. Random evenings are in test_against_oracles.py."""

from fractions import Fraction

import pytest

from sawbones import odds


@pytest.fixture
def ana(start):
    return lambda sheet="": start("cairn", f"add Ana {sheet}")


@pytest.mark.parametrize(
    ("strength", "die", "status"),
    [(11, 10, "ok"), (11, 11, "critical"), (2, 1, "ok"), (25, 20, "critical")],
)
def test_n1_n2_the_save_is_against_what_is_left(ana, strength, die, status):
    ana(f"str={strength} armor=2")(f"hit Ana 6 --dice {die}", status=status, str=strength - 1, hp=0)


def test_n3_the_critical_keep_their_hour_and_the_stable_get_a_new_one(ana):
    play = ana()("hit Ana 4 --dice 20; wait 30min; hit Ana 1; wait 30min", status="dead")
    play("undo; stabilize Ana; hit Ana 1; wait 59min", status="critical")
    play("wait 1min", status="dead")


def test_n4_attributes_at_0(ana):
    play = ana()("lose Ana dex 12; lose Ana WIL 10", helpless="paralysed, delirious", dex=0)
    play("lose Ana str 9", status="ok", hp=3)("lose Ana str 1", status="dead")


@pytest.mark.parametrize(
    ("hp", "dice", "then", "expected"),
    [
        (1, "3,5", "", {"max_hp": 5, "hp": 0}),
        (2, "2", "", {"max_hp": 2}),
        (3, "", "rest --night --dice 4", {"max_hp": 7, "hp": 7, "deprived": False}),
        (3, "", "rest --week --dice 1", {"hp": 4, "fatigue": 0}),
        (4, "6", "mend Ana --scar 1 --dice 3", {"max_hp": 4}),
        (5, "", "mend Ana --scar 1 --dice 11", {"max_hp": 11, "hp": 0}),
        (6, "3,8", "", {"dex": 8, "max_dex": 10}),
        (6, "2,14", "", {"str": 14, "max_str": 14}),
        (6, "5,5", "", {"wil": 7, "max_wil": 10}),
        (7, "", "mend Ana --scar 1 --dice 13", {"dex": 9, "max_dex": 13}),
        (8, "7,4", "", {"wil": 11, "max_wil": 14}),
        (8, "8", "", {"wil": 7, "max_wil": 10}),
        (9, "12", "", {"wil": 9, "max_wil": 12}),
        (9, "9", "", {"wil": 7, "max_wil": 10}),
        (10, "1,6", "", {"wil": 13, "max_wil": 16}),
        (11, "", "wait 1h", {"status": "dead"}),
        (11, "", "stabilize Ana; rest", {"status": "stable", "hp": 0, "deprived": True}),
        (11, "", "stabilize Ana; mend Ana --dice 5; rest", {"status": "ok", "hp": 5}),
        (11, "", "mend Ana --dice 5", {"status": "critical", "deprived": False}),
        (12, "", "hit Ana 1 --dice 10", {"status": "dead"}),
        (15, "", "hit Ana 1 --dice 9,17; hit Ana 1 --dice 9", {"status": "critical", "max_hp": 17}),
    ],
)
def test_n5_each_scar(ana, hp, dice, then, expected):
    play = ana(f"hp={hp}")("lose Ana dex 4; lose Ana wil 3")
    hit = f"hit Ana {hp}" + f" --dice {dice}" * bool(dice)
    play("; ".join(filter(None, [hit, then])), **expected)
    assert play.items("scars", "number") == [min(hp, 12)]


def test_n5_a_scar_is_for_the_hp_lost_past_armor(ana):
    play = ana("hp=5 armor=2")("hit Ana 7; hit Ana 2; mend Ana --dice 2")
    assert play.items("scars", "number") == [5]
    play.refused("mend Ana --scar 1")


def test_n6_the_three_rests(ana):
    play = ana()("hit Ana 5 --dice 1; correct Ana fatigue=2; rest", hp=3, fatigue=2, str=8)
    play("rest --night", fatigue=0, str=8)("rest --week", str=10)
    assert play.clock == 600 + 8 * 3600 + 7 * 86_400


def test_n7_the_deprived_get_up_and_get_nothing_back(ana):
    play = ana()("deprive Ana; hit Ana 4 --dice 20; stabilize Ana; wait 1439min", fatigue=0)
    play("rest --week", status="ok", hp=0, str=9, fatigue=7)


def test_g5_erasing_a_scar_ends_its_deprivation(ana):
    play = ana()("hit Ana 3; edit Ana --scar 1 place=back", deprived=True)
    assert play.items("scars", "place") == ["back"]
    play("erase Ana --scar 1; wait 2d", deprived=False, fatigue=0, scars=())


def test_g5_correcting_strength_keeps_the_loss_and_cannot_kill(ana):
    play = ana()("lose Ana str 4; correct Ana max-str=13", str=9)
    play.refused("correct Ana max-str=4")
    play.refused("correct Ana str=0")
    play("correct Ana hp=0", scars=())


def test_g7_a_foe_has_no_scar_no_rest_and_no_hour(ana):
    play = ana("--foe")("add Bo; hit Ana 3; rest", hp=0, scars=())
    play("hit Ana 1 --dice 10", status="dead")


def test_g8_a_scar_keeps_its_number_when_an_earlier_one_is_struck(ana):
    play = ana("hp=5")("hit Ana 5; rest; hit Ana 5; mend Ana --scar 2 --dice 9; strike 2", max_hp=9)
    assert play.items("scars", "id") == [2]


def test_g10_fatigue_stops_a_wait(ana):
    assert ana()("deprive Ana; wait 1w --until-worse", fatigue=1).clock == 86_400


def test_the_odds_of_one_blow():
    answer = odds("cairn", {"hp": 2, "str": 4, "play": ["hit 1d6"], "measure": ["max_hp"]})
    # A 6 kills. A 3, 4 or 5 leaves STR 3, 2 or 1 to save with. A 2 is a scar, and a d6 for HP.
    assert answer.outcomes["dead"].p == Fraction(1, 6)
    assert answer.outcomes["critical"].p == Fraction(17 + 18 + 19, 120)
    assert answer.measures["max_hp"].mean == 2 + Fraction(1 + 2 + 3 + 4, 36)
