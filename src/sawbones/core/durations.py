"""Lengths of game time, in seconds (G2)."""

import re

from sawbones import limits
from sawbones.errors import Refusal
from sawbones.words import count, quote

ROUND = 5
MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
MONTH = 30 * DAY
LONGEST = limits.WAIT_YEARS * 365 * DAY

_UNITS = {
    spelling: seconds
    for seconds, spellings in {
        ROUND: "r round rounds",
        MINUTE: "min mins minute minutes",
        HOUR: "h hr hrs hour hours",
        DAY: "d day days",
        WEEK: "w wk wks week weeks",
        MONTH: "mo month months",
    }.items()
    for spelling in spellings.split()
}
_PART = r"(\d{1,12}) *([a-z]+)[ ,]*"


def parse_duration(text: str) -> int:
    """Read `7r`, `10min`, `1h`, `3d`, `2w`, `1mo`, or a sum such as `1 day 6 hours`."""
    typed = text.strip().lower()
    parts = re.findall(_PART, typed) if re.fullmatch(f"(?:{_PART}){{1,6}}", typed) else []
    if not parts or any(unit not in _UNITS for _, unit in parts):
        raise Refusal(
            f"Cannot read {quote(text)} as a length of time. "
            "Write a whole number and a unit: 7r, 10min, 1h, 3d, 2w or 1mo."
        )
    seconds = sum(int(number) * _UNITS[unit] for number, unit in parts)
    if not 0 < seconds <= LONGEST:
        raise Refusal(f"A length of time runs from 1 round to {limits.WAIT_YEARS} years.")
    return seconds


def span(seconds: int) -> str:
    """`7 rounds`, `1 hour`, `2 days 3 hours`: the largest unit and the next."""
    units = [(DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"), (ROUND, "round")]
    while len(units) > 1 and seconds < units[0][0]:
        del units[0]
    if 10 * MINUTE <= seconds < HOUR:
        del units[1:]  # Nobody counts rounds by then.
    parts = []
    for size, unit in units[:2]:
        number, seconds = divmod(seconds, size)
        if number:
            parts.append(count(number, unit))
    return " ".join(parts) or "a moment"


def clock_face(seconds: int) -> str:
    """`Day 3, 14:05:10`."""
    day, rest = divmod(seconds, DAY)
    return f"Day {day + 1}, {rest // HOUR:02}:{rest % HOUR // MINUTE:02}:{rest % MINUTE:02}"


def shorthand(seconds: int) -> str:
    """`3d`: a length of time as it is typed."""
    units = {WEEK: "w", DAY: "d", HOUR: "h", MINUTE: "min", ROUND: "r"}
    return next(f"{seconds // size}{unit}" for size, unit in units.items() if seconds % size == 0)
