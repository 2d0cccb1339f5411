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
_NO = (*times.NO_TIME, "n", "false")


class Column(Struct, frozen=True):
    name: str
    type: Type
    headings: tuple[str, ...] = ()
    """Besides its name."""
    first: bool = False
    """It is the first column of text, whatever its heading."""
    rest: bool = False
    """It gathers every column that no other has claimed."""
    unit: str = ""
    missing: str = ""
    """What each cell says if there is no such column."""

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


def claimed(columns: Sequence[Column], headings: Sequence[str]) -> dict[str, int]:
    """The place of each column that is there. A closer likeness wins, and claims its heading."""
    from difflib import SequenceMatcher  # slow to import

    likenesses: tuple[Callable[[str, str], bool], ...] = (
        str.__eq__,
        lambda heading, name: SequenceMatcher(None, heading[:50], name).ratio() >= 0.85,
        str.startswith,
        str.__contains__,
    )
    letters = [_letters(re.sub(r"\(.*", "", heading)) for heading in headings]
    found: dict[str, int] = {}
    for alike, column in product(likenesses, columns):
        if not (column.first or column.rest or column.name in found):
            names = [_letters(name) for name in (column.name, *column.headings)]
            free = (n for n in range(len(headings)) if n not in found.values())
            places = [n for n in free if any(alike(letters[n], name) for name in names)]
            found |= {column.name: places[0]} if places else {}
    typed = {found.get(each.name) for each in columns if each.type != TEXT}
    for column in columns:
        if column.first and (texts := [n for n in range(len(headings)) if n not in typed]):
            found = {name: n for name, n in found.items() if n != texts[0]}
            found[column.name] = texts[0]
    return found


def _letters(heading: str) -> str:
    return "".join(filter(str.isalnum, heading.lower()))
