"""Picking one column out of a table."""

from collections.abc import Sequence

from msgspec.structs import replace

from sawbones.catalog.document import Document
from sawbones.errors import NotFound
from sawbones.tables.model import RollTable
from sawbones.words import expand, fold, quote


def one_column(table: RollTable, column: str) -> RollTable:
    """The table with that column as each row's text."""
    heading = _heading(column, table.headings)
    cells = ((row, row.columns.get(heading, "")) for row in table.rows)
    rows = (replace(row, text=cell, columns={heading: cell}) for row, cell in cells)
    return replace(table, rows=tuple(rows))


def narrowed(document: Document, column: str | None) -> Document:
    """Each table that has the column is cut down to it. The others stay whole."""
    if not column:
        return document
    heading = _heading(column, [each for table in document.tables for each in table.headings])
    tables = (
        one_column(table, heading) if fold(heading) in map(fold, table.headings) else table
        for table in document.tables
    )
    return replace(document, tables=tuple(tables))


def _heading(column: str, headings: Sequence[str]) -> str:
    if not headings:
        raise NotFound(f"There is no column {quote(column)}: that table has no headings.")
    return expand(column, dict.fromkeys(headings), "column")
