from pathlib import Path

import pytest

from sawbones import workshop

HEADER = "Severity,Recover,Continue,Aggravate\n"


def check(text):
    return workshop.check(text.encode())


@pytest.mark.parametrize(
    ("text", "kind", "place", "message", "repair"),
    [
        ("d6,R\n1-2,a\n4-6,b", "gap", "line 2", "No row has 3 on d6 (16.7%)", "widen row 1-2"),
        ("d8,R\n1-2,a\n3-6,b", "gap", "line 3", "7-8 on d8 (25.0%)", "roll a d6"),
        ("d6,R\n1-3,a\n3-6,b", "overlap", "line 3", "1-3 and 3-6 share 3", "3 in one row"),
        ("d6,R\n1-5,a\n6,", "blank", "line 3", "Row 6 is blank", "Give it a result"),
        ("2d6,R\n1,a\n2-12,b", "unreachable", "line 2", "cannot reach row 1", "renumber"),
        ("d6,R\n1-3,a\n4-8,b", "unreachable", "line 3", "only part of row 4-8", "Shorten"),
        ("Chance,R\n60%,a\n35%,b", "sum", "line 1", "add up to 95%", "Add 5 points"),
        (HEADER + "Cut,60%,30%,20%", "sum", "line 2", "add up to 110%", "Take away 10"),
        (HEADER + "Cut (d6),1-2,3,5-6", "gap", "line 2", "No row has 4", "widen row 3"),
        (HEADER + "Cut,0,50,50\nGash,50,50,0", "endless", "line 2", "Cut never recovers", "Gash"),
    ],
)
def test_a_fault_is_found_with_its_place_and_a_repair(text, kind, place, message, repair):
    (finding,) = check(text)
    assert (finding.kind, finding.place) == (kind, place)
    assert message in finding.message
    assert repair in finding.repair


@pytest.mark.parametrize(
    "text",
    [
        "d66,R\n11-16,a\n21-66,b",
        "d20,R\n1 or less,a\n2-19,b\n20+,c",
        "Chance,R\n0.333333333333,a\n0.666666666667,b",
        HEADER + "Cut,50,50,0\nGash,0,50,50",
    ],
)
def test_a_sound_table_has_no_findings(text):
    assert check(text) == []


def test_every_fault_is_reported_at_once():
    kinds = sorted(finding.kind for finding in check("d6,R\n1-2,a\n2,\n4-6,c\n7,d"))
    assert kinds == ["blank", "gap", "overlap", "unreachable"]


def test_ranges_that_a_spreadsheet_made_into_dates_are_named():
    found = check("d6,Result\n3-Jan,a\n5-Apr,b\n6,c")
    assert [(f.kind, f.place) for f in found] == [
        ("unreachable", "line 2"),
        ("unreachable", "line 3"),
        ("gap", "line 4"),
    ]
    assert "'3-Jan'" in found[0].message


def test_three_versions_of_a_row_are_told_with_their_chances_of_death():
    # By gambler's ruin, Mortal dies 9.4 / (9.4 + 2.4r) of the time, where r is its Recover over
    # its Aggravate: 47/49 at 10/60, 47/48 at 5/60 and 611/623 at 5/65.
    text = (
        f"Percent\n{HEADER}Light,60,30,10\nSevere,20,30,50\nMortal,10,30,60\n\n"
        f"Ranges\n{HEADER}Light,1-12,13-18,19-20\nSevere,1-4,5-10,11-20\nMortal,1,2-8,9-20\n\n"
        f"DCs\n{HEADER}Light,9,3,<3\nSevere,17,11,<11\nMortal,20,14,<14\n"
    )
    (finding,) = check(text)
    assert (finding.kind, finding.place) == ("disagree", "line 11 and line 17")
    assert "10/30/60 in Percent, where 95.9% die" in finding.message
    assert "5/35/60 in Ranges, where 97.9% die" in finding.message
    assert "5/30/65 in DCs, where 98.1% die" in finding.message


def test_rounding_to_a_die_is_no_disagreement():
    assert check(f"{HEADER}Cut,60,30,10\n\n{HEADER}Cut,1-7,8-11,12") == []


def test_versions_of_a_roll_table_may_disagree():
    (finding,) = check("d4,R\n1-2,Cut\n3-4,Bruise\n\nd8,R\n1-2,Cut\n3-8,Bruise")
    assert (finding.kind, finding.place) == ("disagree", "line 5")
    assert "'Cut' is 25.0% against 50.0%" in finding.message


@pytest.mark.parametrize(
    ("game", "kinds"), [("ladder", ["disagree"]), ("casus-mus", ["blank"]), ("asmythe", [])]
)
def test_the_built_in_tables_keep_their_printed_faults(game, kinds):
    assert [finding.kind for finding in workshop.check(game)] == kinds


def test_check_exits_1_only_with_findings_and_says_when_it_guessed(sh):
    Path("sound.csv").write_text("Roll,R\n1-3,a\n4-6,b")
    Path("faulty.csv").write_text("d6,R\n1-2,a\n4-6,b")
    assert "d6 was guessed" in sh("table check sound.csv")
    code, out, _ = sh.run("table check faulty.csv")
    assert (code, "Gap, line 2" in out) == (1, True)


def test_a_faulty_table_is_still_shown_and_rolled(sh):
    Path("faulty.csv").write_text("d6,R\n1-2,Cut\n4+,Gash")
    (shown,) = sh.json("table show faulty.csv")["tables"]
    found = [(row["low"], row["high"], row["chance"]) for row in shown["rows"]]
    assert found == [(1, 2, "1/3"), (4, None, "1/2")]
    assert "Gash" in sh("table roll faulty.csv --modifier 3")
