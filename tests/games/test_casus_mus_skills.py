import pytest

from sawbones.games.casus_mus import Hit, Skill, Treat, Wait

# No two pairs of these have the same sum.
DISTINCT = {"STR": 1, "CON": 2, "SIZ": 64, "DEX": 4, "INT": 8, "POW": 16, "CHA": 32}
BASES = {
    2 + 2: ["Endurance"],
    1 + 4: ["Athletics", "Combat Styles", "Acrobatics"],
    1 + 2: ["Swim"],
    4 + 4: ["Evade", "Lockpicking"],
    32 + 32: ["Acting"],
    4 + 32: ["Dance", "Musicianship", "Sleight"],
    4 + 8: ["First Aid", "Craft", "Mechanisms", "Pilot"],
    4 + 16: ["Ride"],
    8 + 16: ["Insight", "Perception", "Healing"],
    8 + 32: ["Commerce", "Disguise", "Language", "Seduction"],
    8 + 32 + 40: ["Native Tongue"],
    8 + 2: ["Track"],
    16 + 32: ["Sing"],
}
GRADES = ["very easy", "easy", "standard", "hard", "formidable", "herculean"]


@pytest.mark.parametrize(("base", "names"), BASES.items())
def test_c3_a_skill_that_is_not_given_has_its_base(roo, base, names):
    t = roo(DISTINCT)
    assert {name: t.skill(name)["value"] for name in names} == dict.fromkeys(names, base)


def test_c3_skills_are_given_by_name_and_others_with_a_prefix(sh):
    sh("new --game casus-mus", "add Roo first-aid=65 skill.Lore=40 'Craft (Weaving)=55'")
    names = ["first aid", "lore", "craft (weaving)", "Craft (Pots)", "Combat Style (Guard)"]
    assert [sh.json(f"skill Roo '{name}'")["value"] for name in names] == [65, 40, 55, 20, 20]


def test_c3_a_misspelt_key_or_skill_is_refused(sh):
    sh("new --game casus-mus", "add Roo")
    assert "con" in sh.refused("add Pip cno=13")
    assert "skill.NAME" in sh.refused("add Pip lore=40")
    assert "Athletics" in sh.refused("skill Roo Athletcs")


@pytest.mark.parametrize(
    ("grades", "value", "targets"),
    [
        ("multiply", 61, [122, 92, 61, 41, 31, 13]),
        ("multiply", 60, [120, 90, 60, 40, 30, 12]),
        ("simple", 90, [130, 110, 90, 70, 50, 10]),
        ("simple", 30, [70, 50, 30, 10, 0, 0]),
    ],
)
def test_c4_a_grade_sets_the_target(roo, grades, value, targets):
    t = roo({"skills": {"Swim": value}}, grades=grades)
    assert [t.skill("Swim", grade=grade)["target"] for grade in GRADES] == targets


@pytest.mark.parametrize(
    ("target", "last_critical", "last_success", "first_fumble"),
    [
        (0, 0, 5, 99),
        (2, 1, 5, 99),
        (50, 5, 50, 99),
        (51, 6, 51, 99),
        (99, 10, 95, 99),
        (100, 10, 95, 100),
        (130, 13, 95, 100),
    ],
)
def test_c4_every_face_of_a_check(roo, target, last_critical, last_success, first_fumble):
    t = roo({"skills": {"Swim": target}})
    expected = (
        ["critical"] * last_critical
        + ["success"] * (last_success - last_critical)
        + ["failure"] * (first_fumble - 1 - last_success)
        + ["fumble"] * (101 - first_fumble)
    )
    assert [t.skill("Swim", face)["result"] for face in range(1, 101)] == expected


def test_c4_a_critical_is_a_tenth_of_the_graded_target(roo):
    t = roo({"skills": {"Swim": 60}})
    results = [t.skill("Swim", face, grade="formidable")["result"] for face in (3, 4)]
    assert results == ["critical", "success"]


def test_c4_nobody_attempts_the_hopeless(roo):
    assert "no attempt" in roo().refused(Skill("Roo", "Swim", "hopeless", roll=True))


def test_c4_c7_wounds_shift_the_grade_of_the_task(roo):
    t = roo()
    t.do(Hit("Roo", 6), 1, 1)
    shifted = [t.skill("Swim", grade=grade)["grade"] for grade in GRADES]
    assert shifted == ["standard", "hard", "formidable", "herculean", "hopeless", "hopeless"]


@pytest.mark.parametrize(
    ("penalties", "everything", "swim", "track"),
    [("add", 3, "herculean", "hopeless"), ("worst", 2, "formidable", "formidable")],
)
def test_c11_penalties_add_up_or_the_worst_counts(roo, penalties, everything, swim, track):
    t = roo({"hp": 20}, penalties=penalties)
    t.do(Hit("Roo", 5))
    t.do(Hit("Roo", 5))
    t.do(Hit("Roo", 10, luck=1), 1)
    assert t.do(Treat("Roo")).penalty == everything
    assert (t.skill("Swim")["grade"], t.skill("Track")["grade"]) == (swim, track)
    causes = [(each["cause"], each["grades"]) for each in t.skill("Track")["causes"]]
    assert causes == [("Minor Wounds", 1), ("Major Wound", 2), ("left eye lost", 1)]


def test_c11_two_major_wounds_cost_two_grades_once(roo):
    t = roo()
    t.do(Hit("Roo", 6), 1, 1)
    assert t.do(Hit("Roo", 6, luck=1), 1).penalty == 2


@pytest.mark.parametrize(
    ("penalties", "rows", "grade"),
    [
        ("add", [1, 1], "hard"),
        ("add", [1, 2], "formidable"),
        ("add", [1, 2, 5], "herculean"),
        ("add", [1, 2, 5, 6], "hopeless"),
        ("worst", [1, 2, 5, 6], "hard"),
    ],
)
def test_c11_each_different_row_that_lists_a_skill_is_a_grade(roo, penalties, rows, grade):
    t = roo(penalties=penalties)
    for row in rows:
        t.do(Hit("Roo", 6), 1, row)
        t.do(Treat("Roo"))
        t.do(Wait("2w"))
    assert t.skill("Perception")["grade"] == grade
