"""CSV and its kin: cells between tabs, semicolons, commas or bars."""

import csv
import io
import re
from itertools import islice

from sawbones.errors import Refusal
from sawbones.formats.grid import Grid, check_cells
from sawbones.formats.write import GUARDED
from sawbones.tables.spans import is_figure

SEPARATORS = "\t;,|"
SAMPLE_ROWS = 200


def read(text: str) -> Grid:
    """The grid under the separator that sets figures apart in most rows."""

    def merit(separator: str) -> tuple[int, int]:
        sample = _grid(text, separator, SAMPLE_ROWS)
        return rows_with_figures(sample), sum(len(row) > 1 for row in sample.rows)

    text = re.sub(r"(?im)\Asep=.$", "", text)
    return _grid(text, max(SEPARATORS, key=merit))


def read_aligned(text: str) -> Grid:
    """Columns lined up with spaces, as they are when pasted from a PDF or a terminal."""
    return _grid(re.sub(" {2,}", "\t", re.sub("(?m)^ +", "", text)), "\t")


def rows_with_figures(grid: Grid) -> int:
    return sum(len(row) > 1 and any(map(is_figure, row[:12])) for row in grid.rows)


def rows_under_headings(grid: Grid) -> int:
    """The rows with a cell for each of three or more headings, which a list would run together."""
    width = grid.width
    rows = [row for row in grid.rows if len(row) == width > 2]
    return sum(is_figure(row[0]) for row in rows) if rows and not is_figure(rows[0][0]) else 0


def _grid(text: str, separator: str, most: int | None = None, quoted: bool = True) -> Grid:
    reader = csv.reader(
        io.StringIO(f"{text}\n\n"),
        delimiter=separator,
        skipinitialspace=True,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
    )
    rows, places, cells, line = [], [], 0, 1
    try:
        for row in islice(reader, most):
            check_cells(cells := cells + len(row))
            rows.append(tuple(map(_cell, row)))
            places.append(f"line {line}")
            line = reader.line_num + 1
    except csv.Error as error:
        raise Refusal(f"Line {line} cannot be read: {error}. Check its quotes.") from None
    # Only a quote that is never closed swallows the empty line that was added. It is just text.
    if quoted and rows[-1] and len(rows) != most:
        return _grid(text, separator, most, quoted=False)
    while rows and not rows[-1]:
        rows.pop()
    return Grid(tuple(rows), places=tuple(places))


def _cell(text: str) -> str:
    """Without what was added to keep a spreadsheet from changing it."""
    text = " ".join(text.split())
    if text.startswith("'") and GUARDED.match(text):
        return text[1:]
    quoted = text.startswith("=") and re.fullmatch(r'="([^"]*)"', text)
    return quoted[1] if quoted else text
