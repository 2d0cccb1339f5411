"""Reading the values of a sweep: `6..18`, `6..18 by 3`, `0.1..0.9`, `10%..90%` or a list."""

import re
from collections.abc import Iterable
from decimal import Decimal
from itertools import islice

from sawbones import limits
from sawbones.errors import PastLimit, Refusal
from sawbones.inputs.reading import expect
from sawbones.words import quote

_NUMBER = r"(-?(?:\d{1,9}(?:\.\d{1,9})?|\.\d{1,9}))(%?)"
_RANGE = rf"{_NUMBER} ?(?:\.\.|-|to) ?{_NUMBER}(?: ?(?:by|step|:) ?{_NUMBER})?"


def swept(values: str | Iterable[object]) -> list[object]:
    """A program's own values are taken as they are. In a list, `|` parts those with commas."""
    if not isinstance(values, str):
        expect(values, Iterable, "What is swept", "a range as text, or a list")
        return list(islice(values, limits.ODDS_VARIANTS + 1))  # They may never end.
    if found := re.fullmatch(_RANGE, " ".join(values.split())):
        return _range(found)
    if re.match(r"\s*[-\d./%]{1,30}\s*\.\.", values):
        raise Refusal(f"{quote(values)} is no range. Write 6..18, 6..18 by 3 or 0.1..0.9.")
    return [each.strip() for each in values.split("|" if "|" in values else ",") if each.strip()]


def _range(found: re.Match[str]) -> list[object]:
    first, last, by = found.groups()[::2]
    sign = "%" if "%" in found[0] else ""
    low, high = sorted(map(Decimal, (first, last)))
    step = Decimal(by) if by else _usual_step(high - low, bool(sign), "." in first + last)
    if step <= 0:
        raise Refusal(f"{quote(found[0])} never gets there. Give a step above 0.")
    steps = int((high - low) / step)
    if steps >= limits.ODDS_VARIANTS:
        raise PastLimit(f"{quote(found[0])} is over {limits.ODDS_VARIANTS} values. Sweep fewer.")
    return [f"{(low + n * step).normalize():f}{sign}" for n in range(steps + 1)]


def _usual_step(span: Decimal, percent: bool, decimals: bool) -> Decimal:
    """One for whole numbers. For chances, the roundest step that lands on the last."""
    if not percent and not decimals:
        return Decimal(1)
    steps = (Decimal(points) / (1 if percent else 100) for points in (10, 5, 1))
    return next((step for step in steps if not span % step), span / 10)
