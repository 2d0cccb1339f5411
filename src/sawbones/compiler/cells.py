"""A table's typed columns: finding them by their headings, and reading their cells."""

import re
from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

from msgspec import Struct

from sawbones import limits
from sawbones.compiler import times
from sawbones.compiler.kinds import DICE, FLAG, NUMBER, ROLLED_TIME, TEXT, Type
from sawbones.dice import parse
from sawbones.errors import Refusal
from sawbones.inputs.reading import whole_number
from sawbones.words import quote

KINDS = {"text": TEXT, "number": NUMBER, "flag": FLAG, "dice": DICE, "time": ROLLED_TIME}
EXAMPLES = {NUMBER: "2 or -1", FLAG: "yes or no", DICE: "2d6 or 3"}
EXAMPLES[ROLLED_TIME] = "D6 hours, 1 round, 2d6 days, permanent or a dash"

_YES = ("yes", "y", "true", "x", "1", "✓", "✔")
_WORD = re.compile(r"[^\W\d_]{2}")
_NO = (*times.NO_TIME, "n", "false")


class Column(Struct, frozen=True):
    name: str
    type: Type
    headings: tuple[str, ...] = ()
    """Besides its name."""
    first: bool = False
    """It is the first column of words, unless that is another's and it has its own heading."""
    rest: bool = False
    """It gathers every column that no other has claimed."""
    unit: str = ""
    missing: str = ""
    """What each cell says if there is no such column."""

    def can_read(self, cell: str, round: int, heading: str) -> bool:
        try:
            self.read(cell, round, heading)
        except Refusal:
            return False
        return True

    def read(self, cell: str, round: int, heading: str = "") -> Any:
        word = cell.strip().lower().rstrip(".")
        if self.type == FLAG:
            if word not in _YES + _NO:
                raise Refusal(f"{quote(cell)} is neither yes nor no.")
            return word in _YES
        if self.type == ROLLED_TIME:
            unit = re.search(r"(?i)\b(round|minute|hour|day|week|month)s?\b", heading)
            return times.rolled_time(cell, round, unit[1].lower() if unit else self.unit)
        if self.type == TEXT:
            return "" if word in ("-", "–", "—") else cell
        amount = "0" if word in times.NO_TIME else cell
        return parse(amount) if self.type == DICE else whole_number(amount, "It", -limits.NUMBER)


def claimed(
    columns: Sequence[Column], headings: Sequence[str], rows: Sequence[Sequence[str]], round: int
) -> dict[str, int]:
    """The place of each column that is there. A closer likeness wins, and claims its heading."""
    from difflib import SequenceMatcher  # slow to import

    def spelled(heading: str, name: str) -> bool:
        return SequenceMatcher(None, heading[:50], _letters(name)).ratio() >= 0.85

    def filled(place: int) -> list[str]:
        cells = (cell for row in rows for cell in row[place : place + 1])
        return [cell for cell in cells if cell.lower() not in times.NO_TIME]

    def suits(column: Column, place: int) -> bool:
        cells = filled(place)
        return not cells or any(column.can_read(cell, round, headings[place]) for cell in cells)

    letters = [_letters(re.sub(r"\(.*", "", heading)) for heading in headings]
    # Any heading but its own name may mean something else, so the cells must bear it out.
    likenesses: tuple[Callable[[Column, int], bool], ...] = (
        lambda column, n: letters[n] == _letters(column.name),
        lambda column, n: spelled(letters[n], column.name) and suits(column, n),
        lambda column, n: letters[n] in map(_letters, column.headings) and suits(column, n),
        lambda column, n: _letters(column.name) in letters[n] and suits(column, n),
    )
    found: dict[str, int] = {}
    for alike, column in product(likenesses, columns):
        if not (column.rest or column.name in found):
            free = (n for n in range(len(headings)) if n not in found.values())
            if (place := next((n for n in free if alike(column, n)), None)) is not None:
                found[column.name] = place
    for column in (each for each in columns if each.first):
        typed = {found.get(each.name) for each in columns if each.type != TEXT}
        texts = [n for n in range(len(headings)) if n not in typed]
        worded = (n for n in texts if any(_WORD.search(cell) for cell in filled(n)))
        place = next(worded, texts[0] if texts else None)
        if place is not None and not (column.name in found and place in found.values()):
            found = {name: n for name, n in found.items() if n != place} | {column.name: place}
    return found


def _letters(heading: str) -> str:
    return "".join(filter(str.isalnum, heading.lower()))
