from fractions import Fraction

import pytest

from tests.workshop.samples import read, rows, table


def page(heading, cells, prose=""):
    lines = "".join(f"| {cell} | Wound {chr(65 + n)} |\n" for n, cell in enumerate(cells.split()))
    return f"{prose}\n\n| {heading} | Effect |\n|---|---|\n{lines}\n"


def ends(source):
    return [(row.low, row.high) for row in table(source).rows]


@pytest.mark.parametrize(
    ("heading", "cells", "die"),
    [
        ("1D20", "1-10 11-20", "d20"),
        ("Roll (d8 + Might)", "1-4 5+", "d8"),
        ("d%", "01-50 51-00", "d100"),
        ("%", "01-50 51-00", "d100"),
        ("Percentile", "01-50 51-00", "d100"),
        ("d100", "00-49 50-99", "d100-1"),
        ("2D", "2-7 8-12", "2d6"),
        ("W20", "1-10 11-20", "d20"),
        ("d8 + d12", "2-10 11-20", "d8+d12"),
        ("2d6", "11-36 41-66", "d66"),
        ("dice: 1d6", "1-3 4-6", "d6"),
    ],
)
def test_the_die_is_read_from_the_header(heading, cells, die):
    found = table(page(heading, cells, "Roll a d4 for luck."))
    assert (found.die, found.die_from) == (die, "header")


@pytest.mark.parametrize(
    ("prose", "cells", "die"),
    [
        ("Roll 2d6 and add your armour.", "6- 7-9 10+", "2d6"),
        ("Use a d12 here. A d4 is for later.", "1-6 7-12", "d12"),
        ("Roll a d8, and take 1d6 damage.", "1-3 4-6", "d8"),
        ("## Falls (d6)", "1-3 4-5", "d6"),
    ],
)
def test_the_die_is_read_from_the_prose(prose, cells, die):
    found = table(page("Roll", cells, prose))
    assert (found.die, found.die_from) == (die, "prose")


@pytest.mark.parametrize(
    ("cells", "die"),
    [
        ("1-3 4-6", "d6"),
        ("1-9 10-19", "d20"),
        ("1-3 4-7", "d7"),
        ("2-6 7-12", "2d6"),
        ("3-9 10-18", "3d6"),
        ("11-36 41-66", "d66"),
        ("1-9 10-66", "d100"),
        ("0-4 5-9", "d10-1"),
    ],
)
def test_a_die_that_is_named_nowhere_is_guessed(cells, die):
    found = table(page("Roll", cells))
    assert (found.die, found.die_from) == (die, "guess")


def test_rows_have_their_true_chances():
    assert [row.chance * 36 for row in table(page("2d6", "2 3-6 7 8+")).rows] == [1, 14, 6, 15]
    assert [row.chance * 36 for row in table(page("d66", "11-16 21-51 52-66")).rows] == [6, 19, 11]


def test_zeros_beside_the_highest_row_are_the_top_face():
    assert ends(page("d100", "01-50 51-99 00"))[-1] == (100, 100)
    assert ends(page("d100", "1-50 51-99 0"))[-1] == (100, 100)
    assert ends(page("d10", "0 5-9 1-4"))[0] == (10, 10)
    assert ends(page("d10", "0 1-4 5-9"))[0] == (0, 0)


def test_a_single_percentage_among_ranges_is_a_roll():
    assert ends(page("Roll", "01-99% 100%")) == [(1, 99), (100, 100)]


@pytest.mark.parametrize(
    "text",
    [
        "Chance,Result\n25%,Cut\n75%,Bruise",
        "Result,Probability\nCut,0.25\nBruise,0.75",
        "Result;%\nCut;25\nBruise;75\nTotal;100",
        "Odds,Result\n1/4,Cut\n3/4,Bruise",
        "Result,Weight\nCut,1\nBruise,3",
    ],
)
def test_rows_may_be_shares(text):
    found = [(row.text, row.chance) for row in table(text).rows]
    assert found == [("Cut", Fraction(1, 4)), ("Bruise", Fraction(3, 4))]


def test_rows_may_be_dcs():
    assert ends(page("DC", "19 13 <13")) == [(19, 20), (13, 18), (1, 12)]


@pytest.mark.parametrize(
    "text",
    [
        "Result,d4\nArm,1-2\nLeg,3\nHead,4",
        "Min,Max,Result\n1,2,Arm\n3,3,Leg\n4,,Head",
        "d4,Result,d4,Result\n1-2,Arm,4,Head\n3,Leg,,",
        "1-2,Arm,4,Head\n3,Leg,,",
        "d4,1-2,3,4\nPart,Arm,Leg,Head",
        "d4,Result\nLimbs,\n1-2,Arm\n3,Leg\nThe rest,\n4,Head\nTotal,3 parts",
        "d4,Result\n1-2,Arm\n\nd4,Result\n3,Leg\n4,Head",
        "Author,Me\nVersion,two\n\nd4,Result\n-,\n1-2,Arm\n3,Leg\n4,Head",
        "Author,Me\nVersion,2\n\nd4,Result\n1-2,Arm\n3,Leg\n4,Head",
    ],
)
def test_a_table_may_be_laid_out_in_many_ways(text):
    assert rows(table(text)) == [(1, 2, "Arm"), (3, 3, "Leg"), (4, 4, "Head")]


def test_a_bare_figure_among_several_columns_keeps_its_name():
    text = "d2,Wound,Days,Lethal\n1,Cut,3,no\n2,Stab,a week,yes"
    assert [row.text for row in table(text).rows] == [
        "Cut — Days: 3 — Lethal: no",
        "Stab — a week — Lethal: yes",
    ]


def test_one_sheet_may_hold_tables_below_and_beside_each_other():
    below = "Arms\nd2,Result\n1,a\n2,b\n\nLegs\nd3,Result\n1,c\n2-3,d"
    assert [(t.title, t.die) for t in read(below).tables] == [("Arms", "d2"), ("Legs", "d3")]
    beside = "d2,Arm,d3,Leg\n1,a,1,c\n2,b,2-3,d"
    assert [t.die for t in read(beside).tables] == ["d2", "d3"]


def test_results_that_look_like_rolls_do_not_take_the_rolls_place():
    text = "d20,Days\n1-5,d6\n6-20,none\n\nd20,Days\n1-19,1-3\n20,4-6"
    assert [rows(each)[0] for each in read(text).tables] == [(1, 5, "d6"), (1, 19, "1-3")]


def test_roll_tables_are_picked_out_from_the_other_tables_on_a_page():
    text = "".join(
        [
            page("Level", "1-4 5-8"),
            page("d4", "1-2 3-4"),
            page("Armour", "11 12 14 18", "Roll a d20 to hit."),
            page("Range", "30/120 80/320"),
            page("DC", "5 10 15"),
            page("Spell failure chance", "5% 10%"),
            page("Result", "2-6 7-9 10-12"),
            "Roll a d6 for each wound:\n\n1. Clean it.\n2. Bind it.\n3. Rest.\n\n",
            "Then roll a d2:\n\n1. Scar\n2. No scar\n",
        ]
    )
    assert [each.die for each in read(text).tables] == ["d4", "2d6", "d2"]


def test_a_die_that_rolls_an_amount_is_not_the_tables():
    found = table("#,Wound,Days (1d4)\n1,Cut,2\n2,Gash,1\n3,Stab,3")
    assert (found.die, [row.low for row in found.rows]) == ("d3", [1, 2, 3])


def test_a_row_about_healing_is_not_a_recovery_tables_header():
    text = "d2,Time,Rest,Risk\n1,Heals fast,Stay in bed,Worsens\n2,3,4,5"
    assert ends(text) == [(1, 1), (2, 2)]
