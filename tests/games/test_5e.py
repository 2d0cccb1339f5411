"""Fifth edition, clause by clause. Random evenings are in test_against_oracles.py."""

from fractions import Fraction

import pytest

from sawbones import odds

TABLE = """d4,Injury,Lethal,Time limit,Healing time
1,Limp,no,,d6 days
2,Bleeding,yes,2 rounds,1 week
3,Lost ear,no,,permanent
4,Beheaded,yes,,
"""


@pytest.fixture
def ana(start):
    return lambda sheet="hp=12", *table, **rules: start("5e", f"add Ana {sheet}", *table, **rules)


@pytest.mark.parametrize(
    ("sheet", "hit", "lost"),
    [
        ("resist=all vulnerable=fire", "23 fire", 22),
        ("resist=fire vulnerable=fire", "7 --type FIRE --half", 2),
        ("resist=all,necrotic", "9 necrotic", 4),
        ("resist=all", "9", 4),
        ("resist=fire", "9", 9),
        ("immune=fire vulnerable=all", "9 fire", 0),
        ("", "1d8+3 --critical --dice 16", 19),
        ("", "1d8+1d6+3 --critical --dice 16,12", 31),
        ("", "5 --critical", 5),
        ("", "1d4-3 --dice 1", 0),
    ],
)
def test_f1_damage(ana, sheet, hit, lost):
    ana(f"hp=60 {sheet}")(f"hit Ana {hit}", hp=60 - lost)


def test_f1_one_roll_serves_every_target(ana):
    play = ana()("add Bo hp=12 resist=fire; hit party 2d6 fire --dice 9")
    assert play.each("hp") == [3, 8]


def test_f2_temporary_hit_points(ana):
    play = ana()("temp-hp Ana 10; temp-hp Ana 12; temp-hp Ana 5", temp_hp=12)
    play("hit Ana 14", temp_hp=0, hp=10)
    play("hit Ana 10; temp-hp Ana 3", status="dying")


@pytest.mark.parametrize(("damage", "status"), [(17, "dying"), (18, "dead")])
def test_f3_massive_damage(ana, damage, status):
    ana()(f"hit Ana 6; hit Ana {damage}", status=status, hp=0)


def test_f3_bloodied_is_half_or_less(ana):
    ana("hp=11")("hit Ana 5", bloodied=False)("hit Ana 1", bloodied=True)


def test_f4_exhaustion_lowers_the_total_and_not_the_face(ana):
    play = ana()("exhaust Ana 5; hit Ana 12; death-save Ana --dice 19", failures=1)
    play("death-save Ana --dice 20", status="ok", hp=1, failures=0)


def test_f4_two_saves_by_hand_replace_one_round(ana):
    play = ana()("hit Ana 12; death-save Ana --dice 10; death-save Ana --dice 9; wait 1r")
    play("wait 1r --dice 10", successes=2, failures=1)


def test_f4_each_round_goes_through_the_party_in_order(ana):
    play = ana()("add Bo; hit Bo 10; hit Ana 12; wait 2r --dice 10,2,11,12")
    assert (play.each("successes"), play.each("failures")) == ([2, 1], [0, 1])


def test_f5_only_what_passes_temporary_hit_points_counts(ana):
    play = ana()("hit Ana 12; stabilize Ana --dice 1; temp-hp Ana 5")
    play("hit Ana 2 --critical", status="stable")
    play("hit Ana 14", status="dying", failures=1)("hit Ana 12", status="dead")


def test_f6_the_stable_wake_unless_they_are_hurt_again(ana):
    play = ana()("hit Ana 12; stabilize Ana --dice 1; wait 59min; hit Ana 1")
    play("stabilize Ana --dice 2; wait 119min", hp=0)("wait 1min", status="ok", hp=1)


def test_f7_only_reviving_helps_the_dead(ana):
    play = ana()("exhaust Ana 2; drain Ana 20", status="dead")
    play.refused("heal Ana 5")
    play("revive Ana 9", status="ok", hp=1, max_hp=1, exhaustion=1)("long-rest", max_hp=12)
    play.refused("revive Ana")


def test_f8_the_largest_hit_dice_go_first_and_heal_at_least_1(ana):
    play = ana("hp=40 con=6 hit-dice=2d6+1d10")("hit Ana 30")
    play("short-rest --spend Ana=2 --dice 10,1", hp=19, hit_dice=1)
    play.refused("short-rest --spend Ana=1 --dice 7")


def test_f8_too_many_hit_dice_are_refused_before_the_hour_is_rolled(ana):
    play = ana()("add Bo; hit Bo 10")
    assert "1 hit die left" in play.refused("short-rest --spend Ana=2")
    assert "0 HP" in play.refused("short-rest --spend Bo=1")


def test_f9_a_long_rest_is_for_those_who_began_it_awake(ana):
    play = ana()("exhaust Ana; hit Ana 12; stabilize Ana --dice 1; long-rest", hp=1, exhaustion=1)
    play("long-rest", hp=12, exhaustion=0)


@pytest.mark.parametrize(("gap", "remark"), [("959min", True), ("16h", False)])
def test_f9_resting_again_too_soon_gets_a_remark(ana, gap, remark):
    play = ana()(f"long-rest; hit Ana 3; wait {gap}; long-rest", hp=12)
    assert ("within 16 hours" in play.story) is remark


def test_f10_draining_takes_hit_points_only_if_it_must(ana):
    ana()("hit Ana 4; drain Ana 3", hp=8, max_hp=9)("drain Ana 3", hp=6, max_hp=6)


@pytest.mark.parametrize(
    ("rule", "by_critical", "by_zero", "by_both"),
    [("zero", 0, 1, 1), ("critical", 1, 0, 1), ("either", 1, 1, 1), ("never", 0, 0, 0)],
)
def test_f11_when_the_table_is_rolled(ana, rule, by_critical, by_zero, by_both):
    play = ana("hp=12", TABLE, **{"injure-on": rule})
    for hit, rolls in (("1 --critical", by_critical), ("12", by_zero), ("12 --critical", by_both)):
        assert len(play(f"hit Ana {hit}" + " --dice 3" * rolls).first["injuries"]) == rolls
        play("undo")
    play("hit Ana 24 --critical", status="dead", injuries=())


def test_f11_a_lethal_injury_is_saved_against_with_no_special_faces(ana):
    play = ana("hp=12", TABLE)("exhaust Ana; injure Ana --dice 2; hit Ana 3")
    play("wait 4r --dice 12,20", status="ok", hp=9)("wait 2r --dice 11", status="dead")


def test_f11_there_is_nothing_to_roll_without_a_table(ana):
    assert "--table" in ana().refused("injure Ana")


def test_g5_correcting_the_maximum_keeps_the_damage(ana):
    play = ana()("hit Ana 5; correct Ana max-hp=+8", hp=15, max_hp=20)
    play("correct Ana max-hp=-8", hp=7, max_hp=12)
    for fatal in ("exhaustion=6", "hp=0 failures=3"):
        assert "dead" in play.refused(f"correct Ana {fatal}")


def test_g5_corrected_hit_points_start_and_end_dying_and_roll_no_injury(ana):
    play = ana("hp=12", TABLE)("correct Ana hp=0", status="dying", injuries=())
    play("wait 1r --dice 2; correct Ana hp=3", status="ok", failures=0)
    assert '"1 round"' in play.story


def test_g7_a_foe_gains_nothing_from_rest_and_takes_no_injury(ana):
    play = ana("hp=12 --foe", TABLE, **{"injure-on": "either"})
    play("add Bo; hit Ana 5 --critical; long-rest", hp=7, injuries=())
    play("hit Ana 7", status="dead")


def test_g8_amending_a_hit_drops_the_saves_that_it_caused(ana):
    play = ana()("hit Ana 12; wait 2r --dice 1,5", status="dead")
    play("amend 2 damage=11", status="ok", hp=1)("undo", status="dead")
    play("strike 2", hp=12)


def test_g9_g10_notes_and_waits_go_by_rounds_of_six_seconds(ana):
    play = ana()("note Ana Blessed --for 3r; hit Ana 12; wait 1min --until-worse --dice 15,4")
    assert (play.clock, len(play.first["notes"])) == (12, 1)
    assert not play("wait 1r --dice 15").first["notes"]


def test_the_odds_of_two_death_saves():
    answer = odds("5e", {"hp": 10, "play": ["hit 10; wait 2r"]}).outcomes
    # A 1 and then 1 to 9, or 2 to 9 and then a 1. A 20 on either wakes them.
    assert answer["dead"].p == Fraction(9 + 8, 400)
    assert answer["ok"].p == Fraction(20 + 19, 400)


def test_the_odds_say_when_nobody_takes_part_in_a_rest():
    (note,) = odds("5e", {"hp": 20, "play": ["hit 15; short-rest --spend 2"]}).notes
    assert note.endswith("has 1 hit die left, so cannot spend 2.")
    assert not odds("5e", {"hp": 20, "play": ["hit 15; short-rest --spend 1"]}).notes
