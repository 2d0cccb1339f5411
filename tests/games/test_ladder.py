import pytest

from sawbones.games.ladder import Care, HouseRules, Injure, Wait

STEPS = ["none", "light", "severe", "mortal", "death"]

# The last face that recovers and the last that continues; for the DCs, the first of each.
PRINTED = {
    ("d100", "none"): {"light": (60, 90), "severe": (20, 50), "mortal": (10, 40)},
    ("d100", "facility"): {"light": (70, 100), "severe": (60, 90), "mortal": (40, 70)},
    ("d20", "none"): {"light": (12, 18), "severe": (4, 10), "mortal": (1, 8)},
    ("d20", "facility"): {"light": (14, 20), "severe": (12, 18), "mortal": (8, 14)},
    ("dc", "none"): {"light": (9, 3), "severe": (17, 11), "mortal": (20, 14)},
    ("dc", "facility"): {"light": (7, 1), "severe": (9, 3), "mortal": (13, 7)},
}


def severities(patient):
    return [injury.severity for injury in patient.injuries]


def step(patient):
    return "death" if patient.status == "dead" else (*severities(patient), "none")[0]


@pytest.mark.parametrize("number", range(5))
def test_l1_a_severity_is_dealt_by_name_or_by_number(ana, number):
    assert step(ana().do(Injure("Ana", STEPS[number].upper()))) == STEPS[number]
    assert step(ana().do(Injure("Ana", str(number)))) == STEPS[number]


@pytest.mark.parametrize("end", ["none", "death"])
def test_l1_none_and_death_never_change(ana, end):
    t = ana()
    t.do(Injure("Ana", end))
    assert step(t.do(Wait("12mo"))) == end


@pytest.mark.parametrize("severity", ["light", "severe", "mortal"])
@pytest.mark.parametrize(("table", "care"), PRINTED)
def test_l2_l3_every_face_of_every_table_is_as_printed(ana, table, care, severity):
    t = ana(table=table)
    t.do(Injure("Ana", severity))
    t.do(Care("Ana", care))
    recover, carry_on = PRINTED[table, care][severity]
    for face in range(1, 101 if table == "d100" else 21):
        if table == "dc":
            change = -1 if face >= recover else 0 if face >= carry_on else +1
        else:
            change = -1 if face <= recover else 0 if face <= carry_on else +1
        assert step(t.do(Wait("1d"), face)) == STEPS[STEPS.index(severity) + change], face
        t.campaign.undo()


@pytest.mark.parametrize(("table", "face"), [("d100", 101), ("d20", 21), ("dc", 21)])
def test_l2_each_table_has_its_own_die(ana, table, face):
    t = ana(table=table)
    t.do(Injure("Ana", "light"))
    assert str(face) in t.refused(Wait("1d"), face)


@pytest.mark.parametrize(("table", "row"), [("d20", "5/35/60"), ("dc", "5/30/65")])
def test_l3_whoever_picks_a_table_that_disagrees_is_told(sh, table, row):
    assert row in "".join(sh.run(f"new --game ladder --rule table={table}")[1:])


def test_l3_so_is_whoever_changes_to_one(sh):
    assert "5/30/65" not in "".join(sh.run("new --game ladder")[1:])
    assert "5/30/65" in "".join(sh.run("house-rules table=dc")[1:])


def test_l4_each_injury_is_checked_at_its_own_full_day(ana):
    t = ana()
    t.do(Injure("Ana", "severe"))
    t.do(Wait("6h"))
    t.do(Injure("Ana", "severe"))
    assert severities(t.do(Wait("17h 59min 11r"))) == ["severe", "severe"]
    assert severities(t.do(Wait("1r"), 1)) == ["light", "severe"]
    assert severities(t.do(Wait("6h"), 100)) == ["light", "mortal"]
    assert severities(t.do(Wait("18h"), 1)) == ["mortal"]


@pytest.mark.parametrize(("recover", "after"), [("step", "severe"), ("cure", "none")])
def test_l5_recover_is_a_step_or_a_cure(ana, recover, after):
    t = ana(recover=recover)
    t.do(Injure("Ana", "mortal"))
    assert step(t.do(Wait("1d"), 10)) == after


def test_l5_aggravate_is_one_step_even_when_recover_cures(ana):
    t = ana(recover="cure")
    t.do(Injure("Ana", "light"))
    assert [step(t.do(Wait("1d"), 100)) for _ in range(3)] == ["severe", "mortal", "death"]


@pytest.mark.parametrize(
    ("severity", "face", "care", "needs_facility", "after"),
    [
        ("light", 70, "none", True, "light"),
        ("light", 70, "skilled", True, "none"),
        ("severe", 60, "none", True, "mortal"),
        ("severe", 60, "skilled", True, "light"),
        ("mortal", 41, "skilled", True, "death"),
        ("mortal", 41, "facility", True, "mortal"),
        ("mortal", 41, "skilled", False, "mortal"),
        ("mortal", 41, "none", False, "death"),
    ],
)
def test_l6_what_counts_as_intervention(ana, severity, face, care, needs_facility, after):
    t = ana(mortal_needs_facility=needs_facility)
    t.do(Injure("Ana", severity))
    t.do(Care("Ana", care))
    assert step(t.do(Wait("1d"), face)) == after


def test_l6_care_covers_later_injuries_until_it_is_changed(ana):
    t = ana()
    t.do(Care("Ana", "skilled"))
    t.do(Wait("1mo"))
    t.do(Injure("Ana", "severe"))
    assert step(t.do(Wait("2d"), 90, 90)) == "severe"
    t.do(Care("Ana", "none"))
    assert step(t.do(Wait("1d"), 90)) == "mortal"


def test_l7_injuries_are_checked_separately_and_oldest_first(ana):
    t = ana()
    for _ in range(3):
        t.do(Injure("Ana", "light"))
    after = t.do(Wait("1d"), 91, 60, 61)
    assert [(i.id, i.severity) for i in after.injuries] == [(1, "severe"), (3, "light")]


def test_l7_nothing_is_rolled_after_one_injury_kills(ana):
    t = ana()
    t.do(Injure("Ana", "mortal"))
    t.do(Injure("Ana", "light"))
    assert t.do(Wait("1w"), 41).status == "dead"


def test_l7_an_injury_keeps_a_number_that_is_never_reused(ana):
    t = ana()
    t.do(Injure("Ana", "light"))
    t.do(Wait("1d"), 1)
    assert [injury.id for injury in t.do(Injure("Ana", "light")).injuries] == [2]


def test_l2_a_new_table_applies_to_open_injuries(ana):
    t = ana()
    t.do(Injure("Ana", "severe"))
    t.do(HouseRules({"table": "dc"}))
    assert step(t.do(Wait("1d"), 10)) == "mortal"
