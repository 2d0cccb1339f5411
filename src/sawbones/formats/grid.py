"""Rows of text: what every table format is read into and written from."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct

from sawbones import limits
from sawbones.errors import PastLimit
from sawbones.tables.model import Unread


class GridRow(NamedTuple):
    place: str
    cells: tuple[str, ...]

    @property
    def lone_text(self) -> str:
        """The text of a line that has only one, as a title or a note has."""
        texts = set(self.cells) - {""}
        return texts.pop() if len(texts) == 1 else ""


class Grid(Struct, frozen=True, omit_defaults=True):
    rows: tuple[tuple[str, ...], ...]
    """The header, if there is one, comes first."""
    title: str = ""
    prose: str = ""
    """The text just above it, which may name its die. Each paragraph is one line."""
    places: tuple[str, ...] = ()
    """Where each row is in its file, such as `line 12`."""
    listed: bool = False
    """It was a numbered list, which is as likely to be instructions as a table."""
    literal: bool = False
    """A program rolls it, so 0 is never 10 and 2d6 is never d66."""
    die: str = ""
    """Its dice in our notation, where the format has a field for them. No heading overrules it."""
    modifier: str = ""
    """The name of what that field adds to the dice, after a `-` if it is taken off."""
    unread: tuple[Unread, ...] = ()
    """What its reader could not make out. There may be nothing else in the grid."""

    @property
    def width(self) -> int:
        return max(map(len, self.rows), default=0)

    @property
    def area(self) -> int:
        return self.width * len(self.rows)

    def place(self, row: int) -> str:
        return self.places[row] if self.places else f"row {row + 1}"

    def lines(self) -> list[GridRow]:
        """The rows, all of one width."""
        width = self.width
        padded = (row + ("",) * (width - len(row)) for row in self.rows)
        return [GridRow(self.place(index), cells) for index, cells in enumerate(padded)]


def transposed(lines: Sequence[GridRow]) -> list[GridRow]:
    columns = zip(*(line.cells for line in lines), strict=True)
    return [GridRow(f"{lines[0].place}, column {n}", cells) for n, cells in enumerate(columns, 1)]


def title_among(lines: Iterable[GridRow]) -> str:
    return next((line.lone_text for line in lines if line.lone_text), "")


def check_tables(tables: int) -> None:
    if tables > limits.TABLES:
        raise PastLimit(f"A file can hold {limits.TABLES:,} tables. Copy out the ones you need.")


def check_cells(cells: int) -> None:
    if cells > limits.TABLE_CELLS:
        raise PastLimit(
            f"A file can hold {limits.TABLE_CELLS:,} cells. Copy out the tables you need."
        )
