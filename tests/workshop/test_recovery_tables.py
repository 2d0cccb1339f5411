import pytest

from sawbones.errors import Refusal
from tests.workshop.samples import ladder, percents, read

RESULTS = "Recover,Continue,Aggravate"
HEADER = f"Severity,{RESULTS}\n"
BODY = "Cut,60%,30%,10%\nGash,10%,30%,60%\n"
UNTREATED = {"Cut": (60, 30, 10), "Gash": (10, 30, 60)}
TREATED = {"Cut": (70, 30, 0), "Gash": (40, 30, 30)}


@pytest.mark.parametrize(
    "text",
    [
        HEADER + BODY,
        HEADER + "Cut,60,30,10\nGash,10,30,60",
        HEADER + "Cut,0.6,0.3,0.1\nGash,0.1,0.3,0.6",
        "Severity;Recover;Continue;Aggravate\nCut;0,6;0,3;0,1\nGash;0,1;0,3;0,6",
        HEADER + "Cut,3/5,3/10,1/10\nGash,1/10,3/10,3/5",
        HEADER + "Cut,12,6,2\nGash,2,6,12",
        HEADER + "Cut,01-60,61-90,91-00\nGash,01-10,11-40,41-00",
        HEADER + "Cut,1-6,7-9,10\nGash,1,2-4,5-10",
        HEADER + "Cut,9+,3-8,2 or less\nGash,19+,13-18,12 or less",
        HEADER + "Cut,1-12 (60%),13-18 (30%),19-20 (10%)\nGash,1-2,3-8,9-20",
        HEADER + "Cut,9,3,<3\nGash,19,13,<13",
        HEADER + "Cut,DC 9,DC 3,-\nGash,DC 19,DC 13,-",
        HEADER + "Cut,9,3,1\nGash,19,13,1",
        HEADER + BODY + "Total,70%,60%,70%",
        HEADER + "Dead,,,\nGash,10%,30%,60%\nCut,60%,30%,10%\nHealed,,,",
        HEADER + BODY + "\nLevel,XP\n1,0\n2,300",
        ",Cut,Gash\nRecover,60%,10%\nContinue,30%,30%\nAggravate,10%,60%",
        "Healing stage,Heals,Lingers,Worsens\n" + BODY,
        "Worse,Same,Better,Health\n10,30,60,Cut\n60,30,10,Gash",
        "Severity  Recover  Continue  Aggravate\nCut    60%  30%  10%\nGash   10%  30%  60%",
    ],
)
def test_a_recovery_table_reads_alike_however_it_is_written(text):
    found = ladder(text)
    assert percents(found) == percents(found, "treated") == UNTREATED
    assert found.step_names == ("cut", "gash")


@pytest.mark.parametrize(
    "text",
    [
        "| ^ Without care ^^^ With care ^^^\n"
        "^ Severity ^ Recover ^ Continue ^ Aggravate ^ Recover ^ Continue ^ Aggravate ^\n"
        "| Cut | 60% | 30% | 10% | 70% | 30% | - |\n| Gash | 10% | 30% | 60% | 40% | 30% | 30% |",
        "<table><tr><th rowspan=2>Severity<th colspan=3>Treated<th colspan=3>Untreated<tr>"
        + "<th>Recover<th>Continue<th>Aggravate" * 2
        + "<tr><td>Cut<td>70<td>30<td>0<td>60<td>30<td>10"
        + "<tr><td>Gash<td>40<td>30<td>30<td>10<td>30<td>60</table>",
        f",In bed,,,No care,,\n,{RESULTS},{RESULTS}\nCut,70,30,0,60,30,10\nGash,40,30,30,10,30,60",
        f"Severity,Treated?,{RESULTS}\n"
        "Cut,no,60,30,10\n,yes,70,30,0\nGash,no,10,30,60\n,yes,40,30,30",
        f",Severity,{RESULTS}\n"
        "Untreated,Cut,60,30,10\n,Gash,10,30,60\nTreated,Cut,70,30,0\n,Gash,40,30,30",
        HEADER + BODY + "Cut (treated),70%,30%,0%\nGash (treated),40%,30%,30%",
        f"{HEADER}Without care\n{BODY}With care\nCut,70%,30%,0%\nGash,40%,30%,30%",
        f"Untreated\n{HEADER}{BODY}\nWith a healer\n{HEADER}Cut,70,30,0\nGash,40,30,30",
    ],
    ids=range(8),
)
def test_care_may_be_told_in_columns_rows_or_titles(text):
    found = ladder(text)
    assert (percents(found), percents(found, "treated")) == (UNTREATED, TREATED)


@pytest.mark.parametrize(
    ("first", "last", "names"),
    [
        ("", "", ("Healed", "Dead")),
        ("Hale,0%,100%,0%\n", "Gone,0%,100%,0%", ("Hale", "Gone")),
        ("Hale,-,-,-\n", "Gone,-,-,-", ("Hale", "Gone")),
        ("Well,,,\n", "Death,No more checks,,", ("Well", "Death")),
        ("", "Check every dawn.", ("Healed", "Dead")),
    ],
)
def test_the_ends_may_have_any_names_or_be_left_out(first, last, names):
    found = ladder(HEADER + first + BODY + last)
    assert ((found.healed, found.dead), percents(found)) == (names, UNTREATED)


def test_a_severitys_name_may_sound_like_care():
    found = ladder(HEADER + "Withered,60,30,10\nCritical care,10,30,60")
    assert list(percents(found)) == ["Withered", "Critical care"]


def test_single_faces_of_a_small_die_are_not_dcs():
    assert percents(ladder(f"Severity (d4),{RESULTS}\nCut,3+,2,1")) == {"Cut": (50, 25, 25)}


def test_roll_tables_may_share_its_sheet():
    rolls = "d2,Scar\n1,Thin\n2,Wide\n\n"
    document = read(f"{rolls}{HEADER}{BODY}\n{rolls}")
    assert [each.die for each in document.tables] == ["d2", "d2"]
    assert [percents(each) for each in document.ladders] == [UNTREATED]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (HEADER + "Cut,most,30%,10%", "Recover at line 2 is 'most'"),
        (f"{RESULTS}\n60,30,10", "line 2 have no severity"),
        (f",{RESULTS},{RESULTS},{RESULTS}\nCut{',60,30,10' * 3}", "3 sets of results"),
    ],
)
def test_what_would_have_to_be_guessed_is_refused(text, reason):
    with pytest.raises(Refusal, match=reason):
        read(text)


@pytest.mark.parametrize(("grave", "mild"), [("Mortal", "Light"), ("CRITICAL", "minor")])
def test_severities_listed_worst_first_need_no_ends(grave, mild):
    found = ladder(f"{HEADER}{grave},10%,30%,60%\n{mild},60%,30%,10%")
    assert list(percents(found).items()) == [(mild, (60, 30, 10)), (grave, (10, 30, 60))]
