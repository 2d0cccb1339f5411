import pytest

from sawbones.games.asmythe import (
    Add,
    Correct,
    Describe,
    Ease,
    EndAdventure,
    Exit,
    Heal,
    Interlude,
    Sheet,
    Stress,
    Values,
    Wait,
)


def levels(hero):
    return [injury.level for injury in hero.injuries]


def gather(t, physical=0, mental=0):
    """Stress in sources too small to injure at once."""
    for total, is_mental in ((physical, False), (mental, True)):
        for done in range(0, total, 3):
            t.do(Stress("Kit", min(3, total - done), mental=is_mental))
    return t


def test_a1_a_sheet_has_defaults(seat):
    hero = seat("asmythe", Add("Kit"), {}).first
    assert (hero.tenacity, hero.intellect, hero.medical, hero.lifestyle) == (2, 2, 0, "ordinary")


def test_a1_stress_of_both_kinds_gathers(kit):
    hero = gather(kit(), physical=5, mental=4).first
    assert (hero.stress, hero.injuries) == (9, ())


def test_a1_a_roll_below_zero_takes_no_stress_away(kit):
    assert gather(kit(), 2).do(Stress("Kit", "1d4-3"), 1).stress == 2


@pytest.mark.parametrize(
    ("amount", "injuries"),
    [
        (3, []),
        (4, [(1, "minor")]),
        (5, [(2, "major")]),
        (6, [(3, "major")]),
        (7, [(4, "serious")]),
        (8, [(5, "serious")]),
    ],
)
def test_a2_a3_the_excess_over_tenacity_is_one_injury_at_once(kit, amount, injuries):
    hero = kit().do(Stress("Kit", amount))
    assert [(injury.level, injury.grade) for injury in hero.injuries] == injuries


@pytest.mark.parametrize(("immediate", "expected"), [("single", [7]), ("split", [4, 2, 1])])
def test_a2_the_excess_can_be_split(kit, immediate, expected):
    assert levels(kit(immediate=immediate).do(Stress("Kit", 10))) == expected


@pytest.mark.parametrize(("excess", "pool", "after"), [("converted", 3, [2]), ("kept", 5, [2, 2])])
def test_a2_the_excess_can_stay_in_the_pool(kit, excess, pool, after):
    t = kit(excess=excess)
    assert t.do(Stress("Kit", 5)).stress == pool
    assert levels(t.do(Interlude())) == after


@pytest.mark.parametrize(
    ("mental", "level", "number", "first", "last"),
    [
        (False, 1, 9, "split lip", "ringing ears"),
        (False, 2, 8, "deep cut", "torn muscle"),
        (False, 3, 8, "deep cut", "torn muscle"),
        (False, 4, 8, "broken limb", "serious organ injury"),
        (True, 1, 7, "shaken nerves", "loss of confidence"),
        (True, 2, 7, "persistent anxiety", "impaired concentration"),
        (True, 4, 7, "debilitating terror", "major memory loss"),
    ],
)
def test_a3_examples_are_offered_by_grade_and_kind(kit, mental, level, number, first, last):
    (injury,) = kit().do(Stress("Kit", 3 + level, mental=mental)).injuries
    assert injury.description == ""
    assert (len(injury.examples), injury.examples[0], injury.examples[-1]) == (number, first, last)


def test_a3_a_description_can_wait_until_after_the_scene(kit):
    t = kit()
    t.do(Stress("Kit", 4))
    t.do(Describe("Kit", "a nick"))
    t.do(Stress("Kit", 5))
    t.do(Interlude(aid={"Kit": 3}))
    hero = t.do(Describe("Kit", "a gash"))
    assert [(i.description, i.examples) for i in hero.injuries] == [("a nick", ()), ("a gash", ())]


def test_a4_a6_injury_dice_stand_apart_and_are_never_gathered(kit):
    t = kit()
    hero = t.do(Stress("Kit", 8))
    assert (hero.stress, hero.injury_dice) == (3, 5)
    hero = t.do(Interlude())
    assert (hero.stress, hero.injury_dice, levels(hero)) == (0, 5, [5])


@pytest.mark.parametrize(
    ("physical", "mental", "source_is_mental", "critical"),
    [
        (0, 0, False, True),
        (0, 0, True, False),
        (0, 6, False, True),
        (0, 7, False, False),
        (7, 0, True, False),
        (8, 0, True, True),
    ],
)
def test_a5_a_critical_needs_over_half_physical_counting_the_whole_source(
    kit, physical, mental, source_is_mental, critical
):
    hero = gather(kit(), physical, mental).do(Stress("Kit", 7, mental=source_is_mental))
    assert [injury.critical for injury in hero.injuries] == [critical]


@pytest.mark.parametrize(
    ("rules", "level", "mental", "critical"),
    [
        ({}, 3, False, False),
        ({"critical_at": 3}, 3, False, True),
        ({"critical_at": 5}, 4, False, False),
        ({"mental_criticals": True}, 4, True, True),
        ({"mental_criticals": True}, 3, True, False),
    ],
)
def test_a5_house_rules_set_what_is_critical(kit, rules, level, mental, critical):
    assert kit(**rules).do(Stress("Kit", 3 + level, mental=mental)).injuries[0].critical is critical


def test_a5_the_gm_can_set_or_clear_the_mark(kit):
    t = kit(immediate="split")
    t.do(Stress("Kit", 8))
    t.do(Correct("Kit", Values(critical=False), injury=1))
    hero = t.do(Correct("Kit", Values(critical=True), injury=2))
    assert [injury.critical for injury in hero.injuries] == [False, True]


@pytest.mark.parametrize(
    ("pool", "expected"),
    [
        (2, []),
        (3, []),
        (4, [1]),
        (5, [2]),
        (6, [2, 1]),
        (7, [4]),
        (8, [4, 1]),
        (9, [4, 2]),
        (10, [4, 2, 1]),
        (11, [4, 4]),
    ],
)
def test_a6_a7_what_tenacity_leaves_is_split_into_injuries(kit, pool, expected):
    hero = gather(kit(), pool).do(Interlude())
    assert (hero.stress, levels(hero)) == (0, expected)


@pytest.mark.parametrize(("aid", "other", "left"), [(2, 0, 4), (0, 2, 4), (2, 3, 1), (9, 9, 0)])
def test_a6_first_aid_and_other_healing_both_come_off(kit, aid, other, left):
    hero = gather(kit(), 9).do(Interlude(aid={"Kit": aid}, healing={"Kit": other}))
    assert (hero.stress, hero.injury_total) == (0, left)


def test_a6_an_interlude_cannot_leave_more_injuries_than_a_character_holds(kit):
    t = kit(immediate="split")
    t.do(Stress("Kit", 403))
    t.do(Stress("Kit", 1))
    assert "100 open wounds" in t.refused(Interlude())


@pytest.mark.parametrize(
    ("physical", "mental", "kind", "critical"),
    [(4, 3, "physical", True), (4, 4, "physical", False), (3, 4, "mental", False)],
)
def test_a5_a7_the_pool_decides_the_kind_and_a_tie_is_physical_but_not_critical(
    kit, physical, mental, kind, critical
):
    serious = gather(kit(), physical, mental).do(Interlude()).injuries[0]
    assert (serious.level, serious.kind, serious.critical) == (4, kind, critical)


def with_doc(t):
    t.do(Add("Doc", sheet=Sheet(intellect=3, medical=2)))
    return gather(t, 9)


@pytest.mark.parametrize(
    ("difficulty", "successes", "removed"),
    [(2, 0, 0), (2, 1, 0), (2, 2, 1), (2, 3, 2), (2, 5, 4), (3, 2, 0), (3, 3, 1), (1, 1, 1)],
)
def test_a8_each_success_from_the_difficulty_up_removes_stress(kit, difficulty, successes, removed):
    t = with_doc(kit(aid_difficulty=difficulty))
    assert t.do(Interlude(medic={"Kit": "Doc"}), successes).injury_total == 6 - removed


@pytest.mark.parametrize(
    ("rules", "sides", "success"), [({}, 6, 4), ({"aid_die": 10, "aid_success": 8}, 10, 8)]
)
def test_a8_the_program_rolls_a_die_for_each_point_of_intellect_and_medical(
    kit, rules, sides, success
):
    t = with_doc(kit(**rules))
    seen = set()
    for _ in range(80):
        entry = t.campaign.do(Interlude(medic={"Kit": "Doc"})).entry
        (roll,) = [roll for line in entry.lines for roll in line.rolls]
        successes = sum(face >= success for face in roll.faces)
        assert (len(roll.faces), t.first.injury_total) == (5, 6 - max(0, successes - 1))
        seen.update(roll.faces)
        t.campaign.undo()
    assert seen == set(range(1, sides + 1))


def test_a8_a_pool_cannot_show_more_successes_than_dice(kit):
    assert "6" in with_doc(kit()).refused(Interlude(medic={"Kit": "Doc"}), 6)


def test_a8_a_patient_gets_first_aid_once_in_an_interlude(kit):
    assert "once" in with_doc(kit()).refused(Interlude(aid={"Kit": 1}, medic={"Kit": "Doc"}))


def test_a8_g1_patients_are_rolled_for_in_the_order_that_they_joined(kit):
    t = with_doc(kit())
    t.do(Add("Juno"))
    for _ in range(3):
        t.do(Stress("Juno", 2))
    t.do(Interlude(medic={"Juno": "Doc", "Kit": "Doc"}), 5, 0)
    assert (t["Kit"].injury_total, t["Juno"].injury_total) == (2, 4)


def test_a9_easing_takes_off_one_die_once_and_heals_nothing(kit):
    t = kit()
    t.do(Stress("Kit", 4))
    t.do(Stress("Kit", 6))
    t.do(Ease("Kit", 1))
    hero = t.do(Ease("Kit", 2))
    assert (hero.injury_dice, hero.injury_total, levels(hero)) == (2, 4, [1, 3])
    assert "already eased" in t.refused(Ease("Kit", 2))


def test_a10_ten_levels_of_any_kind_are_deaths_door_even_if_eased(kit):
    t = kit()
    assert t.do(Stress("Kit", 12)).status == "ok"
    t.do(Ease("Kit"))
    assert t.do(Stress("Kit", 4, mental=True)).status == "deaths-door"


@pytest.mark.parametrize(("pool", "status"), [(12, "ok"), (13, "deaths-door")])
def test_a10_an_interlude_can_lead_there(kit, pool, status):
    assert gather(kit(), pool).do(Interlude()).status == status


@pytest.fixture
def doomed(kit):
    t = kit()
    t.do(Stress("Kit", 13))
    t.do(Interlude())
    return t


def test_a10_the_doomed_play_on_and_neither_time_nor_healing_saves_them(doomed):
    doomed.do(Heal("Kit"))
    doomed.do(Wait("12mo"))
    hero = doomed.do(Stress("Kit", 2))
    assert (hero.status, hero.injury_total, hero.stress) == ("deaths-door", 0, 2)


@pytest.mark.parametrize(
    ("how", "status"), [("death", "dead"), ("insanity", "gone"), ("other", "gone")]
)
def test_a10_the_player_narrates_an_exit_for_good(doomed, how, status):
    hero = doomed.do(Exit("Kit", how, "I hold the bridge."))
    assert (hero.status, hero.last_scene) == (status, "I hold the bridge.")
    assert "I hold the bridge." in doomed.story
    assert "new character" in doomed.story
    assert status in doomed.refused(Correct("Kit", Values(deaths_door=False)))


def test_a10_an_adventure_cannot_end_until_the_exit(doomed):
    assert "death's door" in doomed.refused(EndAdventure())
    doomed.do(Stress("Kit", 2))
    doomed.do(Exit("Kit", "death"))
    doomed.do(EndAdventure())
    assert doomed.campaign.overview().phase == "downtime"


def test_a10_only_the_doomed_have_a_death_scene(kit):
    assert "not on death's door" in kit().refused(Exit("Kit", "death"))
