from fractions import Fraction

import pytest

from sawbones.tables.spans import number, spans

ROLLS = {
    (7, 7): ["7", "07", "7.", "7.0", "(7)", "7*", "\uff17", "7\u200b", "Nat 7", "DC 7"],
    (1, 5): ["01-05", "1 - 5", "1–5", "1—5", "1--5", "1~5", "1 to 5", "1..5", "5-1", "01-05%"],
    (5, 6): ["5, 6", "5,6", "5 or 6", "5/6", "5 & 6"],
    (96, 100): ["96-00", "96-100", "96-0"],
    (99, 100): ["99, 00"],
    (9, 10): ["9-0"],
    (901, 1000): ["901-000", "901-1,000"],
    (0, 4): ["00-04"],
    (20, None): ["20+", "20 or more", "20 and up", "≥20", ">= 20", ">19", "over 19"],
    (None, 1): ["1 or less", "1 or Lower", "1-", "≤ 1", "<2", "up to 1"],
    (-5, -3): ["-5 to -3", "−5–−3", "-5--3"],
    (-2, 0): ["-2 to 0", "-2-0"],
    (None, -3): ["−3 or less"],
}


@pytest.mark.parametrize(("cell", "ends"), [(c, e) for e, cells in ROLLS.items() for c in cells])
def test_a_cell_names_its_rolls(cell, ends):
    assert [(span.low, span.high) for span in spans(cell)] == [ends]


def test_a_list_keeps_apart_the_rolls_that_do_not_touch():
    assert [(span.low, span.high) for span in spans("1, 2, 5-6, or 9")] == [(1, 2), (5, 6), (9, 9)]


@pytest.mark.parametrize("cell", ["", "-", "d6", "2 days", "5-Jan", "2024-01-05", "0.6", "60%"])
def test_other_cells_name_no_rolls(cell):
    assert spans(cell) == []


@pytest.mark.parametrize("cell", ["0.6", ".6", "0,6", "3/5", "6E-01", "0.6 %"])
def test_a_number_is_read_exactly(cell):
    assert number(cell) == Fraction(3, 5)


def test_a_spreadsheets_third_is_a_third_but_a_typed_one_is_not():
    assert number("0.333333333333") == Fraction(1, 3)
    assert number("0.333") == Fraction(333, 1000)


@pytest.mark.parametrize("cell", ["", "1/0", "NaN", "about 3", "1e999"])
def test_other_cells_hold_no_number(cell):
    assert number(cell) is None
