"""Rows of text: what every table format is read into and written from."""

from msgspec import Struct

from sawbones import limits
from sawbones.errors import Refusal


class Grid(Struct, frozen=True, omit_defaults=True):
    rows: tuple[tuple[str, ...], ...]
    """The header, if there is one, comes first."""
    title: str = ""
    prose: str = ""
    """The text just above it, which may name its die."""
    places: tuple[str, ...] = ()
    """Where each row is in its file, such as `line 12`."""
    listed: bool = False
    """It was a numbered list, which is as likely to be instructions as a table."""

    def place(self, row: int) -> str:
        return self.places[row] if self.places else f"row {row + 1}"


def check_cells(cells: int) -> None:
    if cells > limits.TABLE_CELLS:
        raise Refusal(
            f"A file can hold {limits.TABLE_CELLS:,} cells. Copy out the tables you need."
        )
