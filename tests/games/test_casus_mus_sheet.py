import pytest
from msgspec.structs import astuple

from sawbones.games.casus_mus import Add, Hit, NewSession, Sheet, SpendLuck


@pytest.mark.parametrize(("con", "siz", "hp"), [(13, 8, 11), (10, 10, 10), (3, 8, 6), (1, 0, 1)])
def test_c1_hit_points_are_the_average_of_con_and_siz_rounded_up(roo, con, siz, hp):
    mouse = roo({"CON": con, "SIZ": siz}).first
    assert (mouse.hp, mouse.max_hp) == (hp, hp)


def test_c1_a_characteristic_that_is_not_given_is_ten(seat):
    assert astuple(seat("casus-mus", Add("Pip"), {}).first.characteristics) == (10,) * 7


def test_c1_a_creature_has_its_hit_points_and_luck_outright(roo):
    t = roo({"hp": 8, "luck": 0})
    rat = t.do(NewSession())
    assert (rat.hp, rat.max_hp, rat.luck) == (8, 8, 0)


def test_c1_a_rolled_character_adds_six_to_siz_and_int_and_keeps_what_is_given(roo):
    t = roo()
    t.do(Add("Pip", sheet=Sheet(rolled=True, DEX=17)), 3, 18, 2, 12, 13, 7)
    assert astuple(t["Pip"].characteristics) == (3, 18, 8, 17, 18, 13, 7)
    assert (t["Pip"].max_hp, t["Pip"].luck) == (13, 3)


def test_c1_rolling_keeps_the_best_three_of_4d6_or_two_of_3d6(roo):
    t = roo()
    for number in range(10):
        report = t.campaign.do(Add(f"Pip {number}", sheet=Sheet(rolled=True)))
        thrown = [sorted(roll.faces) for line in report.entry.lines for roll in line.rolls]
        assert [len(faces) for faces in thrown] == [4, 4, 3, 4, 3, 4, 4]
        assert all(1 <= face <= 6 for faces in thrown for face in faces)
        expected = tuple(sum(faces[1:]) + 6 * (len(faces) == 3) for faces in thrown)
        assert astuple(report.characters[0].characteristics) == expected


@pytest.mark.parametrize(
    ("score", "sixth"), [(1, 1), (6, 1), (7, 2), (12, 2), (13, 3), (18, 3), (19, 4)]
)
def test_c2_three_attributes_go_by_sixes(roo, score, sixth):
    assert roo({"CON": score}).first.healing_rate == sixth
    assert roo({"POW": score}).first.luck == sixth
    assert roo({"CHA": score}).first.experience_modifier == sixth - 2


def test_c2_initiative_is_the_average_of_dex_and_int_rounded_up(roo):
    assert roo({"DEX": 15, "INT": 12}).first.initiative == 14


@pytest.mark.parametrize(
    ("low", "high", "dice"),
    [
        (1, 5, "-1d8"),
        (6, 10, "-1d6"),
        (11, 15, "-1d4"),
        (16, 20, "-1d2"),
        (21, 25, "+0"),
        (26, 30, "+1d3"),
        (31, 35, "+1d4"),
        (36, 40, "+1d6"),
        (41, 45, "+1d8"),
        (46, 50, "+1d10"),
        (51, 60, "+1d12"),
        (61, 70, "+2d6"),
        (71, 80, "+1d8+1d6"),
        (81, 90, "+2d8"),
        (91, 100, "+1d10+1d8"),
        (101, 110, "+2d10"),
        (111, 200, "+2d10+1d2"),
    ],
)
def test_c2_the_damage_modifier_goes_by_str_and_siz(roo, low, high, dice):
    assert [roo({"STR": n - 1, "SIZ": 1}).first.damage_modifier for n in (low, high)] == [dice] * 2


def test_c2_luck_is_spent_on_anything_and_comes_back_each_session(roo):
    t = roo()
    assert t.do(SpendLuck("Roo", "a leap")).luck == 1
    assert t.do(Hit("Roo", 6, luck=1)).luck == 0
    assert "no Luck" in t.refused(SpendLuck("Roo"))
    assert [t.do(NewSession()).luck for _ in range(2)] == [2, 2]
