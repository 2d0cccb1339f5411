"""The cells that say which rolls a row takes: `01-05`, `96-00`, `5, 6`, `20+`, `1 or less`."""

import re
import unicodedata
from fractions import Fraction

from msgspec import Struct


class Span(Struct, frozen=True):
    low: int | None
    """None for an open end."""
    high: int | None

    def __contains__(self, total: int) -> bool:
        return (self.low is None or self.low <= total) and (self.high is None or total <= self.high)

    def written(self, dash: str = "-") -> str:
        if self.low is None:
            return f"{self.high} or less"
        if self.high is None:
            return f"{self.low}+"
        if self.low == self.high:
            return str(self.low)
        return f"{self.low}{' to ' if self.low < 0 else dash}{self.high}"


_SIGNS = str.maketrans(dict.fromkeys("−–—‑‒‐―", "-") | {"≤": "<=", "≥": ">=", "〜": "~"})
_N = r"([-+]?\d{1,7})(?:[.,]0{1,2}(?!\d))??"
_MORE = "(?:more|higher|above|over|greater|up|better)"
_FORMS = {
    "one": _N,
    "range": rf"{_N} ?(?:--??|~|to|thru|through|\.\.\.?) ?{_N}",
    "up to": rf"{_N} ?(?:-|(?:or|and|&) (?:less|lower|below|under|fewer))|(?:<=|=<|up to) ?{_N}",
    "from": rf"{_N} ?(?:\+|(?:or|and|&) {_MORE})|(?:>=|=>) ?{_N}",
    "under": rf"(?:<|under|below|less than) ?{_N}",
    "over": rf"(?:>|over|above|more than) ?{_N}",
}
_PATTERNS = {form: re.compile(pattern) for form, pattern in _FORMS.items()}


def tidy(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", cell).translate(_SIGNS).lower().split())


def spans(cell: str) -> list[Span]:
    """The rolls that a cell names, with neighbours joined; none if it is not that kind of cell."""
    if len(cell) > 80:
        return []
    text = tidy(cell).strip("()[]").rstrip(".:")
    whole = _span(text)
    parts = (
        [whole] if whole else [_span(p) for p in re.split(r" ?(?:,(?: or)?|/|&|or|and) ?", text)]
    )
    found: list[Span] = []
    for part in parts:
        if not part:
            return []
        if found and found[-1].high is not None and part.low == found[-1].high + 1:
            part = Span(found.pop().low, part.high)
        found.append(part)
    return found


def _span(text: str) -> Span | None:
    for form, pattern in _PATTERNS.items():
        if match := pattern.fullmatch(text):
            typed = [group for group in match.groups() if group]
            first, last = int(typed[0]), int(typed[-1])
            if first > 0 and typed[-1] in ("0", "00", "000"):
                last = 10 ** len(typed[-1])  # The die's zeros are its highest face.
            ends = {
                "up to": (None, first),
                "from": (first, None),
                "under": (None, first - 1),
                "over": (first + 1, None),
            }
            return Span(*ends.get(form, (min(first, last), max(first, last))))
    return None


def number(cell: str) -> Fraction | None:
    """The number in `60%`, `0.6`, `0,6` or `3/5`, before any percent sign is applied."""
    text = tidy(cell).removesuffix("%").strip().replace(",", ".")
    if re.fullmatch(r"\d{1,6}\.?\d{0,20}|\.\d{1,20}|\d{1,6}/0*[1-9]\d{0,5}", text):
        return Fraction(text)
    return None
