"""A game's own roll tables, as plain data, so that a game need not load the table tools."""

from msgspec import Struct


class PrintedRow(Struct, frozen=True):
    low: int | None
    high: int | None
    text: str
    place: str = ""
    """How a report on the table points to this row."""
    columns: tuple[tuple[str, str], ...] = ()
    """Its cells as they were written, each after its heading."""


class PrintedTable(Struct, frozen=True):
    title: str
    dice: str
    """Empty if it is looked up."""
    rows: tuple[PrintedRow, ...]
