"""Making a roll table's rows from spans, from shares or from DCs."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from sawbones import limits
from sawbones.tables.model import Row, totals
from sawbones.tables.spans import Span


class Wording(NamedTuple):
    """What a row says, and where."""

    text: str
    place: str = ""
    columns: Mapping[str, str] = {}

    def row(self, span: Span, chance: Fraction) -> Row:
        return Row(span.low, span.high, self.text, chance, self.place, dict(self.columns))


def from_spans(die: str, rows: Sequence[tuple[Span, Wording]]) -> tuple[Row, ...]:
    """With no die, the rows are those of a table that is looked up."""
    return tuple(label.row(s, totals(die).chance(s) if die else Fraction(0)) for s, label in rows)


def sides_for(shares: Sequence[Fraction]) -> int:
    """A d100 if it fits the shares, or else the smallest die that does."""
    sides = 1
    for share in shares:
        if (sides := lcm(sides, share.denominator)) > limits.SIDES:
            return limits.SIDES
    if sides == 66:  # A d66 has only 36 faces.
        return 132
    return next((size for size in (100, 1000) if size % sides == 0), sides)


def from_shares(sides: int, rows: Sequence[tuple[Fraction, Wording]]) -> tuple[Row, ...]:
    """Each share takes the next faces. A share of nothing gets the empty span after them."""
    found, below, last = [], Fraction(0), 0
    for share, label in rows:
        first, below = last + 1, below + share
        last = round(below * sides)
        found.append(label.row(Span(first, last), share))
    return tuple(found)


def from_dcs(rows: Sequence[tuple[Span, Wording]]) -> tuple[Row, ...]:
    """A d20 takes the highest DC that it meets. A row such as `<13` takes the rolls below."""
    dcs = sorted({21, *(span.low for span, _ in rows if span.low is not None)})

    def faces(span: Span) -> Span:
        if span.low is None:
            return Span(min(1, span.high or 0), span.high)
        if span.low > 20:
            return Span(span.low, span.low)
        return Span(span.low, dcs[bisect_right(dcs, span.low)] - 1)

    return from_spans("d20", [(faces(span), label) for span, label in rows])
