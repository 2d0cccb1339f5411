"""Which die a table is rolled with: from its header, from the prose, or by a guess."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from sawbones import limits
from sawbones.dice import parse
from sawbones.dice.notation import D66
from sawbones.errors import Refusal
from sawbones.tables.model import totals
from sawbones.tables.spans import Span, tidy

USUAL = (2, 3, 4, 6, 8, 10, 12, 20, 30, 100, 1000)
_TERM = r"\d*[dw](?:\d+|%)(?:k[hl]?\d+)?"
_DICE = re.compile(rf"(?<![a-z0-9]){_TERM}(?: ?[-+] ?(?:{_TERM}|\d+\b))*(?![a-z0-9])")
_D66 = re.compile(r"\(?(?:10 ?[*x×] ?1?d6|1?d6 ?[*x×] ?10)\)? ?\+ ?1?d6")


def dice_in(text: str) -> Iterator[tuple[str, int]]:
    """Each dice expression in some text, as we write it, with its position."""
    text = re.sub(r"\bpercentile\b", "d100", _D66.sub("d66", tidy(text)))
    for found in _DICE.finditer(text):
        with suppress(Refusal):
            yield str(parse(found[0].replace("w", "d"))), found.start()


def stated(header: str, rows: Sequence[Span]) -> str | None:
    die = next((die for die, _ in dice_in(header)), "d100" if header.strip() == "%" else None)
    return die and _as_read(die, rows)


def in_prose(prose: str, rows: Sequence[Span]) -> str | None:
    """The nearest die that fits the rows exactly, or else a rolled one that reaches half."""
    text, ends = tidy(prose), _ends(rows)
    mentions = [(_as_read(die, rows), at) for die, at in dice_in(text)][::-1][:20]
    for die, _ in mentions:
        if (parse(die).low, parse(die).high) == (ends[0], ends[-1]):
            return die
    for die, at in mentions:
        if "roll" in text[max(0, at - 24) : at + 12] and parse(die).high <= 10 * max(ends[-1], 1):
            reached = sum(bool(totals(die).chance(row)) for row in rows)
            if 2 * reached >= len(rows) and (
                parse(die).high <= 2 * ends[-1] or None in (rows[-1].high,)
            ):
                return die
    return None


def guess(rows: Sequence[Span]) -> str:
    low, *_, high = _ends(rows) * 2
    if _is_d66(rows):
        return "d66"
    if low == 0 and high + 1 in USUAL:
        return f"d{high + 1}-1"
    if 1 < low <= 10 and rows[0].low is not None and high % low == 0 and high // low in USUAL[1:]:
        return f"{low}d{high // low}"
    open_ended = any(row.high is None for row in rows)
    near = (sides for sides in USUAL if high <= sides and (open_ended or sides * 0.9 <= high))
    return f"d{next(near, min(max(high, 2), limits.SIDES))}"


def _as_read(die: str, rows: Sequence[Span]) -> str:
    """Dice as such a table reads them: 2d6 as tens and units, or a d100 from 00 to 99."""
    ends = _ends(rows)
    if die == "2d6" and ends[-1] > 12 and _is_d66(rows):
        return "d66"
    if die in ("d10", "d100") and (ends[0], ends[-1] + 1) == (0, parse(die).high):
        return f"{die}-1"
    return die


def _ends(rows: Sequence[Span]) -> list[int]:
    return sorted({end for row in rows for end in (row.low, row.high) if end is not None}) or [1]


def _is_d66(rows: Sequence[Span]) -> bool:
    return set(_ends(rows)) <= set(D66) and _ends(rows)[-1] > 20
