"""Spreadsheets: xlsx and ods."""

import io
import re
import zipfile
import zlib

from python_calamine import CalamineError, CalamineWorkbook

from sawbones import limits
from sawbones.errors import Refusal
from sawbones.tables.grid import Grid, check_cells


def recognises(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read(data: bytes) -> list[Grid]:
    try:
        _check_size(zipfile.ZipFile(io.BytesIO(data)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return [_grid(book, name) for name in book.sheet_names]
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        OSError,
        EOFError,
        RuntimeError,
        ValueError,
    ) as error:
        raise Refusal(
            f"That workbook cannot be read: {error}. Save it again as xlsx or ods."
        ) from None


def _grid(book: CalamineWorkbook, name: str) -> Grid:
    values = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
    rows = tuple(tuple(map(_cell, row)) for row in values)
    places = tuple(f"{name}, row {number}" for number in range(1, len(rows) + 1))
    return Grid(rows, "" if re.fullmatch(r"(?i)sheet ?\d*", name) else name, places=places)


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.12g}"
    return " ".join(str(value).split())


def _check_size(archive: zipfile.ZipFile) -> None:
    """A sheet is read as a full rectangle, so one far-off cell in a tiny file could fill memory."""
    if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
        raise Refusal(
            f"A workbook can unpack to {limits.UNPACKED_BYTES // 2**20} MB. Copy out one sheet."
        )
    for member in archive.infolist():
        xml = archive.read(member)
        check_cells(_ods_area(xml) if member.filename == "content.xml" else _xlsx_area(xml))


def _xlsx_area(xml: bytes) -> int:
    rows = columns = 0
    for cell in re.finditer(
        rb'<(?:\w+:)?c [^>]{0,200}?\br=["\']([A-Za-z]{1,9})(\d{1,12})[^>]{0,200}(?<!/)>', xml
    ):
        column = sum(
            26**place * (letter - 64) for place, letter in enumerate(cell[1].upper()[::-1])
        )
        rows, columns = max(rows, int(cell[2])), max(columns, column)
        check_cells(rows * columns)
    return rows * columns


def _ods_area(xml: bytes) -> int:
    """Rows and cells may be repeated. Only those up to the last value count."""
    area = row = column = rows = columns = 0
    for tag in re.finditer(rb"<table:(?:covered-)?table(-row|-cell|)\b(?!-)([^>]{0,2000})>", xml):
        repeats = re.search(rb'-repeated=["\'](\d{1,12})', tag[2])
        times = int(repeats[1]) if repeats else 1
        if not tag[1]:
            area, row, rows, columns = area + rows * columns, 0, 0, 0
        elif tag[1] == b"-row":
            row, column = row + times, 0
        else:
            column += times
            if b"office:" in tag[2]:
                rows, columns = row, max(columns, column)
                check_cells(area + rows * columns)
    return area + rows * columns
