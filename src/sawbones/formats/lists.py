"""Numbered lists: `1. Bruised`, `2-3) Cut`, `4-6: Broken`."""

import re

from sawbones.tables.grid import Grid
from sawbones.tables.spans import spans

_BULLET = re.compile(r"^\s*(?:[-*•+>] +)?")
_BREAK = re.compile(r"[.):\]]*\s+(?:[-–—:=] +)?|[.):](?=[^\W\d])")


def read(text: str) -> list[Grid]:
    grids: list[Grid] = []
    rows: list[tuple[str, str]] = []
    places: list[str] = []
    above: list[str] = []

    def finish() -> None:
        if len(rows) > 1:
            # Markdown lets every item be numbered 1.
            ones = all(roll == "1" for roll, _ in rows)
            counted = tuple((str(n), row[1]) if ones else row for n, row in enumerate(rows, 1))
            short = [line for line in above if line.startswith(("#", "==")) or len(line) < 60]
            title = "".join(short[-1:]).strip("#=*: ")
            grids.append(Grid(counted, title, " ".join(above[-2:]), tuple(places), listed=True))
        if rows:
            for each in (rows, places, above):
                each.clear()

    for index, line in enumerate(text.split("\n"), start=1):
        if item := _item(line):
            if item[0] == "1" and rows and rows[-1][0] != "1":
                finish()
            rows.append(item)
            places.append(f"line {index}")
        elif rows and line[:1] in (" ", "\t") and line.strip():
            rows[-1] = (rows[-1][0], f"{rows[-1][1]} {line.strip()}".strip())
        elif line.strip():
            finish()
            above.append(line.strip()[-1000:])
    finish()
    return grids


def _item(line: str) -> tuple[str, str] | None:
    """The longest start of the line that names rolls, and the rest."""
    line = " ".join(_BULLET.sub("", line).replace("**", "").split())
    found = None
    if re.match(r"[\W]{0,3}\d", line):
        for gap in _BREAK.finditer(f"{line[:40]} "):
            start = line[: gap.start()].lstrip("([")
            if spans(start) and not re.search(r"\s[-–—]$", start):
                found = start, line[gap.end() :]
                if gap[0][0] in ".):]":
                    break
    return found
