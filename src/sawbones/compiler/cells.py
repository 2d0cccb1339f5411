"""A table's typed columns, and reading their cells."""

import re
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
_UNITS = "round|minute|hour|day|week|month"
UNIT = re.compile(rf"(?i)\b({_UNITS})s?\b")
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_QUALIFIED = re.compile(r"(?i)(yes|no)\s*[,;:(]?\s*[-+–−]\s*\d+\)?")
"""`Yes, -1`: a flag, and a modifier for the table to apply."""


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

    def says_more(self, cell: str) -> bool:
        """Whether reading it leaves something out."""
        return self.type == FLAG and bool(_QUALIFIED.fullmatch(cell.strip().rstrip(".")))

    def read(self, cell: str, round: int, heading: str = "") -> Any:
        word = cell.strip().lower().rstrip(".")
        if self.type == FLAG:
            word = found[1] if (found := _QUALIFIED.fullmatch(word)) else word
            if word not in _YES + _NO:
                raise Refusal(f"{quote(cell)} is neither yes nor no.")
            return word in _YES
        if self.type == ROLLED_TIME:
            unit = UNIT.search(heading)
            return times.rolled_time(
                _in_figures(cell), round, unit[1].lower() if unit else self.unit
            )
        if self.type == TEXT:
            return "" if word in ("-", "–", "—") else cell
        amount = "0" if word in times.NO_TIME else cell
        return parse(amount) if self.type == DICE else whole_number(amount, "It", -limits.NUMBER)


def _in_figures(time: str) -> str:
    """As books print times: `One day`, `Round`, `Instant`, `Permanent.`"""
    text = time.strip().removesuffix(".")
    if re.fullmatch(r"(?i)(instant|immediate)(ly)?( death)?", text):
        return "0"
    found = re.fullmatch(rf"(?i)(?:(an?|{'|'.join(_COUNTS)}) +)?((?:{_UNITS}|year)s?)", text)
    if not found or (found[2].lower().endswith("s") and not found[1]):
        return text
    number = (found[1] or "").lower()
    return f"{_COUNTS.index(number) + 1 if number in _COUNTS else 1} {found[2]}"
