"""Reading a recovery table's cells, all in the one notation that the table uses."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from sawbones.dice import parse
from sawbones.errors import Refusal
from sawbones.layouts import which_die
from sawbones.tables import build
from sawbones.tables.model import RESULTS, RollTable
from sawbones.tables.spans import Span, is_nothing, number, spans, tidy
from sawbones.words import quote

Check = Sequence[str]
"""The cells under Recover, Continue and Aggravate."""


class Shares(Struct, frozen=True):
    whole: Fraction
    """What a cell with no percent sign is a share of."""
    sides: int

    def read(self, check: Check, title: str, place: str) -> RollTable:
        rows = []
        for cell, label in _given(check, place):
            if (share := _share(cell, self.whole)) is None:
                raise _unreadable(cell, label, "60% or 0.6")
            if share:
                rows.append((share, label))
        shares = build.from_shares(self.sides, rows)
        return RollTable(title, f"d{self.sides}", shares, "guess", "percent", place)


class Ranges(Struct, frozen=True):
    die: str
    guessed: bool

    def read(self, check: Check, title: str, place: str) -> RollTable:
        rows = build.from_spans(self.die, _rolls(check, place, "1-60"))
        return RollTable(title, self.die, rows, "guess" if self.guessed else "header", place=place)


class DCs(Struct, frozen=True):
    def read(self, check: Check, title: str, place: str) -> RollTable:
        rows = _rolls(check, place, "13 or <13")
        lowest = min((span.low or 1 for span, _ in rows), default=1)
        if is_nothing(check[-1]) and lowest > 1:  # Missing every DC aggravates.
            rows.append((Span(None, lowest - 1), build.Wording(RESULTS[-1], place)))
        return RollTable(title, "d20", build.from_dcs(rows), notation="dc", place=place)


def notation_of(
    checks: Sequence[Check], header: str, title: str, prose: str
) -> Shares | Ranges | DCs:
    cells = [cell for check in checks for cell, _ in _given(check, "")]
    named = {cell: spans(cell) for cell in set(cells)}
    rolls = [span for cell in cells for span in named[cell]]
    stated = which_die.in_heading(header)
    if any(map(_is_range, named)):
        die = stated and which_die.as_read(stated, rolls)
        die = die or which_die.in_prose(title, prose, rolls)
        return Ranges(die or which_die.guess(rolls), guessed=not die)
    if any("%" in cell for cell in cells):
        return _shares(cells, Fraction(100))
    if re.search(r"\bdc(s?\b|\d)", tidy(" ".join([header, "" if stated else title, *cells]))):
        return DCs()
    open_ended = any(None in (span.low, span.high) for span in rolls)
    whole = None if open_ended else _whole(checks)
    if stated and stated != "d20" and whole not in (1, 100, parse(stated).high):
        return Ranges(stated, guessed=False)
    return _shares(cells, whole) if whole else DCs()


def without_gloss(cell: str) -> str:
    """`1-12 (60%)` says one thing twice."""
    return re.sub(r"(?<=[\d%+]) ?\([^()]{1,20}\)$", "", cell)


def _is_range(cell: str) -> bool:
    """`0,1` and `1/2` are numbers here, though a roll table would read them as lists."""
    closed = (span for span in spans(cell) if None not in (span.low, span.high))
    return number(cell) is None and any(span.low != span.high for span in closed)


def _whole(checks: Sequence[Check]) -> Fraction | None:
    """What most checks add up to: about 100, about 1, or a count of faces. DCs have no such sum."""
    sums = [sum((number(cell) or Fraction(0) for cell in check), Fraction(0)) for check in checks]
    sums = [total for total in sums if total] or [Fraction(100)]
    usual, times = Counter(sums).most_common(1)[0]
    if usual > 50:
        return Fraction(100)
    if usual < 2:
        return Fraction(1)
    counts_faces = usual in (*which_die.USUAL_SIDES, 36) and 2 * times >= len(sums)
    return usual if counts_faces else None


def _shares(cells: Sequence[str], whole: Fraction) -> Shares:
    return Shares(whole, build.sides_for([_share(cell, whole) or Fraction(0) for cell in cells]))


@lru_cache(maxsize=1024)  # A long table has few different chances.
def _share(cell: str, whole: Fraction) -> Fraction | None:
    value = number(cell)
    if value is None or "/" in cell:
        return value
    return value / (100 if "%" in cell else whole)


def _given(check: Check, place: str) -> list[tuple[str, build.Wording]]:
    cells = zip(check, RESULTS, strict=True)
    return [(cell, build.Wording(result, place)) for cell, result in cells if not is_nothing(cell)]


def _rolls(check: Check, place: str, example: str) -> list[tuple[Span, build.Wording]]:
    rows = []
    for cell, label in _given(check, place):
        if not (named := spans(cell)):
            raise _unreadable(cell, label, example)
        # The zeros that end a percentile row are 100.
        rows += [(span, label) for span in ([Span(100, 100)] if cell == "00" else named)]
    return rows


def _unreadable(cell: str, label: build.Wording, example: str) -> Refusal:
    result, place, _ = label
    return Refusal(
        f"{result} at {place} is {quote(cell)}, which cannot be read. "
        f"Write it as the table's other cells are, such as {example}."
    )
