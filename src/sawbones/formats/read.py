"""From a file's bytes to grids. Content picks the reader, since pasted text has no file name."""

import re

from msgspec.structs import replace

from sawbones import limits
from sawbones.errors import PastLimit, Refusal
from sawbones.formats import (
    delimited,
    dokuwiki,
    foundry,
    lists,
    markdown,
    markup,
    obsidian,
)
from sawbones.formats.grid import Grid, check_cells
from sawbones.formats.write import as_markdown

_FENCE = re.compile(r"(?m)^(```|~~~)\w*[ \t]*$")


def as_text(data: bytes) -> str:
    """With one kind of line end, and without the code fences that pasted text brings."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(
            "That is not UTF-8 text. Save it as UTF-8; from a spreadsheet, as CSV UTF-8 or xlsx."
        ) from None
    return _FENCE.sub("", re.sub(r"\r{0,2}\n|\r", "\n", text))


def check_size(data: bytes) -> None:
    if len(data) > limits.TABLE_BYTES:
        raise PastLimit(
            f"A table's file can be at most {limits.TABLE_BYTES // 2**20} MB. Cut it down."
        )


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_grids(data: bytes) -> list[Grid]:
    grids = _from_workbook(data) if is_workbook(data) else _from_text(as_text(data))
    check_cells(sum(grid.area for grid in grids))
    # A cell that spans many is repeated in each, and so is its text.
    if (
        sum(len(cell) for grid in grids for row in grid.rows for cell in row)
        > limits.UNPACKED_BYTES
    ):
        raise PastLimit(
            f"A file's cells can hold {limits.UNPACKED_BYTES // 2**20} MB. Copy out just the table."
        )
    return grids


def workbook_cells(data: bytes) -> str | None:
    """A workbook's cells as text to read or edit, faults and all; None for any other file."""
    if not is_workbook(data):
        return None
    return as_markdown(grid for grid in read_grids(data) if grid.rows)


def _from_workbook(data: bytes) -> list[Grid]:
    from sawbones.formats import workbook  # slow to import

    return workbook.read(data)


def _from_text(text: str) -> list[Grid]:
    if foundry.recognises(text):
        return foundry.read(text)
    if markup.recognises(text) and not markdown.has_pipe_table(text):
        return markup.read(text)
    check_cells(text.count("\n"))
    title, text = obsidian.front_matter(text)
    return [replace(grid, title=grid.title or title) for grid in _from_typed_text(text)]


def _from_typed_text(text: str) -> list[Grid]:
    if markdown.recognises(text):
        return markdown.read(text) + lists.read(text)
    if dokuwiki.recognises(text):
        return dokuwiki.read(text) + lists.read(text)
    grid, numbered = delimited.read(text), lists.read(text)
    items = sum(len(each.rows) for each in numbered)
    if delimited.rows_with_figures(grid) >= max(items, 1):
        return [grid]
    aligned = delimited.read_aligned(text)
    if not items or delimited.rows_under_headings(aligned) >= items:
        return [aligned] if aligned.width > 1 else numbered
    return numbered
