"""DokuWiki's tables, in which `^` starts a header cell and an empty cell widens the one before."""

import re
from collections.abc import Iterable

from sawbones.tables.grid import Grid, check_cells
from sawbones.tables.spans import spans

_ROW = re.compile(r"[ \t]*[|^].*[|^][ \t]*")
_PIECE = re.compile(
    r"%%(?P<kept>.{0,4000}?)%%|<nowiki>(?P<too>.{0,4000}?)</nowiki>"
    r"|\[\[(?:[^\]|]{0,300}\|)?(?P<link>[^\]]{0,300})\]\]"
    r"|(?P<dropped>\*\*|(?<!:)//|__|''|\\\\(?=\s)|\{\{[^}]{0,300}\}\}|</?(?:del|sub|sup)>)"
    r"|(?P<bar>[|^])|(?P<plain>[\w ]+|.)"
)


def recognises(text: str) -> bool:
    return sum(bool(_ROW.fullmatch(line)) for line in text.split("\n")) > 1


def read(text: str) -> list[Grid]:
    check_cells((text.count("|") + text.count("^")) // 2)
    grids: list[Grid] = []
    rows: list[tuple[str, ...]] = []
    places: list[str] = []
    title, prose = "", [""]
    for index, line in enumerate([*text.split("\n"), "."], start=1):
        if _ROW.fullmatch(line):
            row = _cells(line.strip(), rows[-1] if rows else ())
            rows.append(row)
            places.append(f"line {index}")
        elif line.strip():
            if rows:
                grids.append(
                    Grid(tuple(rows), title, " ".join([title, *prose[-3:]]), tuple(places))
                )
                rows, places, prose = [], [], [""]
            if line.lstrip().startswith(("==", "#")):
                title, prose = line.strip().strip("=# "), [""]
            else:
                prose.append(line[-1000:])
    return grids


def _cells(line: str, above: tuple[str, ...]) -> tuple[str, ...]:
    cells: list[str] = []
    pieces: list[str] = []
    for piece in _PIECE.finditer(line[1:]):
        if not piece["bar"]:
            pieces.append("" if piece["dropped"] else piece[piece.lastgroup or 0])
            continue
        cell, spanned = " ".join("".join(pieces).split()), None
        if not pieces and cells:
            spanned = cells[-1]
        elif cell == ":::" and "" not in pieces and len(cells) < len(above):
            spanned = above[len(cells)]
        cells.append(cell if spanned is None else "" if spans(spanned) else spanned)
        pieces = []
    return tuple(cells)


def write(grids: Iterable[Grid]) -> str:
    blocks = []
    for grid in grids:
        header, *rows = [[_escaped(cell) for cell in row] for row in grid.rows]
        lines = [f"^ {' ^ '.join(header)} ^", *(f"| {' | '.join(row)} |" for row in rows)]
        blocks += [f"==== {grid.title} ===="] * bool(grid.title) + ["\n".join(lines)]
    return "\n\n".join(blocks) + "\n"


def _escaped(text: str) -> str:
    if not re.search(r"[|^]|<[a-zA-Z/]|([*/_'\\\[{(%:~])\1", text):
        return text
    # Each kind of quoting can hold what would end the other.
    return "<nowiki>%</nowiki>".join(f"%%{part}%%" if part else "" for part in text.split("%"))
