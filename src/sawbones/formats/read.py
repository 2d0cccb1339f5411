"""From a file's bytes to grids. Content picks the reader, since pasted text has no file name."""

import re

from sawbones import limits
from sawbones.errors import Refusal
from sawbones.formats import delimited, dokuwiki, foundry, lists, markup, workbook
from sawbones.tables.grid import Grid, check_cells


def as_text(data: bytes) -> str:
    try:
        return re.sub(r"\r+\n?", "\n", data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise Refusal(
            "That is not UTF-8 text. Save it as UTF-8; from a spreadsheet, as CSV UTF-8 or xlsx."
        ) from None


def check_size(data: bytes) -> None:
    if len(data) > limits.TABLE_BYTES:
        raise Refusal(
            f"A table's file can be at most {limits.TABLE_BYTES // 2**20} MB. Cut it down."
        )


def read_grids(data: bytes) -> list[Grid]:
    grids = workbook.read(data) if workbook.recognises(data) else _from_text(as_text(data))
    check_cells(sum(len(grid.rows) * max(map(len, grid.rows), default=0) for grid in grids))
    return grids


def _from_text(text: str) -> list[Grid]:
    check_cells(text.count("\n"))
    if foundry.recognises(text):
        return foundry.read(text)
    if markup.is_html(text):
        return markup.read_html(text)
    numbered = lists.read(text)
    if markup.is_markdown(text):
        return markup.read_markdown(text) + numbered
    if dokuwiki.recognises(text):
        return dokuwiki.read(text) + numbered
    grid, rows = delimited.read(text)
    return [grid] if rows >= sum(len(each.rows) for each in numbered) else numbered
