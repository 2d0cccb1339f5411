"""Spreadsheets: xlsx and ods."""

import io
import re
import zipfile
import zlib
from functools import reduce

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

from sawbones import limits
from sawbones.errors import PastLimit, Refusal
from sawbones.formats import formulas
from sawbones.formats.grid import Grid, check_cells

_XLSX_TAG = re.compile(rb"<(?:\w+:)?(row|c|v|is)(?=[\s/>])([^<>]*)>")
_XLSX_PLACE = re.compile(rb"""\br=["']([A-Za-z]{0,9})(\d{1,12})""")
_ODS_TAG = re.compile(rb"<table:(?:covered-)?table(-row|-cell|)(?=[\s/>])([^<>]*)>")
_DAMAGED = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    OSError,
    EOFError,
    RuntimeError,
    ValueError,
)


def read(data: bytes) -> list[Grid]:
    try:
        members = {name: formulas.marked(xml) for name, xml in _unpacked(data).items()}
        _check_size(members)
        book = CalamineWorkbook.from_filelike(_packed(members))
        sheets = (each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet)
        return [formulas.named(_grid(book, sheet.name)) for sheet in sheets]
    except _DAMAGED as error:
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


def _unpacked(data: bytes) -> dict[str, bytes]:
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
        raise PastLimit(
            f"A workbook can unpack to {limits.UNPACKED_BYTES // 2**20} MB. Copy out one sheet."
        )
    if not {"xl/workbook.xml", "content.xml"} & set(archive.namelist()):
        raise ValueError("it is some other kind of zip file")
    return {member.filename: archive.read(member) for member in archive.infolist()}


def _packed(members: dict[str, bytes]) -> io.BytesIO:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    data.seek(0)
    return data


def _check_size(members: dict[str, bytes]) -> None:
    """A sheet is read as a full rectangle, so one far-off cell in a tiny file could fill memory."""
    area = longest = 0
    for name, xml in members.items():
        measure = _ods_area if name == "content.xml" else _xlsx_area
        check_cells(area := area + measure(xml))
        longest = max(longest, _longest_text(xml))
    # One text can be shared by every cell, and is copied into each as it is read.
    if longest * area > 5 * limits.UNPACKED_BYTES:
        raise PastLimit("That workbook has too much text in its cells. Copy out just the table.")


def _longest_text(xml: bytes) -> int:
    starts = {b"</si>": b"<si", b"</table:table-cell>": b"<table:table-cell"}
    texts = (
        piece.rpartition(start)[2] for end, start in starts.items() for piece in xml.split(end)[:-1]
    )
    spaces = sum(map(int, re.findall(rb"text:c=.(\d{1,12})", xml)))
    return max(map(len, texts), default=0) + spaces


def _xlsx_area(xml: bytes) -> int:
    """A row or cell that does not give its place follows the last. Only those with values count."""
    row = column = rows = columns = 0
    for tag in _XLSX_TAG.finditer(xml if b"sheetData" in xml else b""):
        place = _XLSX_PLACE.search(tag[2])
        if tag[1] == b"row":
            row, column = int(place[2]) if place else row + 1, 0
        elif tag[1] == b"c":
            row, column = (int(place[2]), _column(place[1])) if place else (row, column + 1)
        else:
            rows, columns = max(rows, row), max(columns, column)
            check_cells(rows * columns)
    return rows * columns


def _column(letters: bytes) -> int:
    return reduce(lambda number, letter: 26 * number + letter - ord("A") + 1, letters.upper(), 0)


def _ods_area(xml: bytes) -> int:
    """Rows and cells may be repeated. Only those up to the last value count."""
    area = row = column = rows = columns = 0
    for tag in _ODS_TAG.finditer(xml):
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
