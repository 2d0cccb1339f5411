"""CSV and its kin: cells between tabs, semicolons, commas or bars."""

import csv
import io
import re
from itertools import islice

from sawbones.errors import Refusal
from sawbones.formats.write import FORMULA
from sawbones.tables.grid import Grid, check_cells
from sawbones.tables.spans import number, spans

SEPARATORS = "\t;,|"


def read(text: str) -> tuple[Grid, int]:
    """The grid under the separator that sets numbers apart in most rows, and how many those are."""
    text = re.sub(r"(?i)\Asep=.$", "", text, flags=re.MULTILINE)
    best = max(SEPARATORS, key=lambda each: _score(_grid(text, each, 200)))
    grid = _grid(text, best)
    return grid, _score(grid)


def _grid(text: str, separator: str, most: int | None = None) -> Grid:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows, places, cells = [], [], 0
    try:
        for row in islice(reader, most):
            check_cells(cells := cells + len(row))
            rows.append(tuple(map(_cell, row)))
            places.append(f"line {reader.line_num}")
    except csv.Error as error:
        raise Refusal(
            f"Line {reader.line_num} cannot be read: {error}. Check its quotes."
        ) from None
    return Grid(tuple(rows), places=tuple(places))


def _cell(text: str) -> str:
    """Without what was added to keep a spreadsheet from changing it."""
    text = " ".join(text.split())
    if text.startswith("'") and (FORMULA.match(text) or spans(text[1:])):
        return text[1:]
    quoted = re.fullmatch(r'="([^"]*)"', text)
    return quoted[1] if quoted else text


def _score(grid: Grid) -> int:
    return sum(len(row) > 1 and any(spans(c) or number(c) for c in row[:12]) for row in grid.rows)
