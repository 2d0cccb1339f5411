"""Making a roll table's rows from spans, from shares or from DCs."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm

from sawbones import limits
from sawbones.tables.model import Row, totals
from sawbones.tables.spans import Span

Label = tuple[str, str]
"""A row's text and its place."""


def from_spans(die: str, rows: Sequence[tuple[Span, Label]]) -> tuple[Row, ...]:
    return tuple(Row(s.low, s.high, text, totals(die).chance(s), at) for s, (text, at) in rows)


def sides_for(shares: Sequence[Fraction]) -> int:
    """A d100 if it fits the shares, or else the smallest die that does."""
    sides = lcm(*(share.denominator for share in shares))
    if sides > limits.SIDES:
        return limits.SIDES
    return next((size for size in (100, 1000) if size % sides == 0), sides)


def from_shares(sides: int, rows: Sequence[tuple[Fraction, Label]]) -> tuple[Row, ...]:
    """Each share takes the next faces. A share of nothing gets the empty span after them."""
    found, below = [], Fraction(0)
    for share, (text, place) in rows:
        found.append(
            Row(round(below * sides) + 1, round((below + share) * sides), text, share, place)
        )
        below += share
    return tuple(found)


def from_dcs(rows: Sequence[tuple[Span | None, Label]], sides: int = 20) -> tuple[Row, ...]:
    """A roll takes the highest DC that it meets. A row with no DC takes what is left."""
    dcs = sorted({span.low for span, _ in rows if span and span.low is not None})
    found = []
    for span, label in rows:
        if span is None or span.low is None:
            high = span.high if span and span.high is not None else min([*dcs, sides + 1]) - 1
            found.append((Span(min(1, high), high), label))
        else:
            above = next((dc for dc in dcs if dc > span.low), max(sides, span.low) + 1)
            found.append((Span(span.low, above - 1), label))
    return from_spans(f"d{sides}", found)
