"""Lengths of game time, in seconds (G2)."""

import re
from fractions import Fraction
from math import gcd

from sawbones import limits
from sawbones.errors import BadInput
from sawbones.words import GROUPED, count, quote

ROUND = 5
"""Unless a game's `Timing` has another."""
MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
MONTH = 30 * DAY
YEAR = 365 * DAY
LONGEST = limits.WAIT_YEARS * YEAR

_UNITS = {
    spelling: seconds
    for seconds, spellings in {
        1: "s sec secs second seconds",
        MINUTE: "min mins minute minutes",
        HOUR: "h hr hrs hour hours",
        DAY: "d day days",
        WEEK: "w wk wks week weeks",
        MONTH: "mo mos month months",
        YEAR: "y yr yrs year years",
    }.items()
    for spelling in spellings.split()
}
_ROUNDS = ("r", "round", "rounds")
_HOURS = {"midnight": 0, "dawn": 6, "noon": 12, "dusk": 18}
_PART = rf"((?:{GROUPED}|\d{{1,12}})(?:\.\d{{1,9}})?|\.\d{{1,9}}) ?([a-z]+)[ ,]*(?:and )?"


def tick(round: int) -> int:
    """The shortest wait. Rounds and minutes are both whole numbers of it."""
    return gcd(round, MINUTE)


def parse_duration(text: str, round: int = ROUND) -> int:
    """Read `7r`, `10min`, `1.5h`, `3d`, `2w`, `1mo`, `1y`, or a sum such as `1 day 6 hours`."""
    typed, units = " ".join(text.lower().split()), _UNITS | dict.fromkeys(_ROUNDS, round)
    parts = re.findall(_PART, typed) if re.fullmatch(f"(?:{_PART}){{1,8}}", typed) else []
    if not parts or any(unit not in units for _, unit in parts):
        raise BadInput(
            f"Cannot read {quote(text)} as a length of time. "
            "Write a number and a unit: 7r, 10min, 1.5h, 3 days, 2w, 1mo or 1y."
        )
    seconds = sum(Fraction(number.replace(",", "")) * units[unit] for number, unit in parts)
    least = tick(round)
    if not least <= seconds <= LONGEST:
        shortest = span(least, round)
        raise BadInput(f"A length of time runs from {shortest} to {limits.WAIT_YEARS} years.")
    if seconds % least:
        below, steps = seconds // least * least, "rounds" if least == round else "steps"
        raise BadInput(
            f"Time passes in {steps} of {count(least, 'second')}, and {quote(text)} ends in the "
            f"middle of one. Write {_in_parts(below, round)} or {_in_parts(below + least, round)}."
        )
    return int(seconds)


def time_of_day(text: str) -> int | None:
    """Read `6:00`, `18:30`, `6pm` or `dawn`, as seconds after midnight. None if it is not one."""
    typed = "".join(text.lower().split())
    if typed in _HOURS:
        return _HOURS[typed] * HOUR
    found = re.fullmatch(r"([0-9]{1,2})(?::([0-5][0-9]))?(am|pm)?", typed)
    if not found or not (found[2] or found[3]):
        return None
    hour, half = int(found[1]), found[3]
    if hour not in (range(1, 13) if half else range(25)):
        return None
    hour = hour % 12 + 12 * (half == "pm") if half else hour % 24
    return hour * HOUR + int(found[2] or 0) * MINUTE


def _units(seconds: int, round: int) -> list[tuple[int, str, str]]:
    """Each with its name and its sign. Part of a minute is counted in rounds, if they are whole."""
    last = (1, "second", "s") if seconds % MINUTE % round else (round, "round", "r")
    return [(DAY, "day", "d"), (HOUR, "hour", "h"), (MINUTE, "minute", "min"), last]


def _in_parts(seconds: int, round: int) -> str:
    """`1h 19min 9r`."""
    parts = []
    for size, _, unit in _units(seconds, round):
        number, seconds = divmod(seconds, size)
        if number:
            parts.append(f"{number}{unit}")
    return " ".join(parts)


def span(seconds: int, round: int = ROUND) -> str:
    """`7 rounds`, `1 hour`, `2 days 3 hours`: the largest unit and the next."""
    units = _units(seconds, round)
    while len(units) > 1 and seconds < units[0][0]:
        del units[0]
    if 10 * MINUTE <= seconds < HOUR:
        del units[1:]  # Nobody counts rounds by then.
    parts = []
    for size, unit, _ in units[:2]:
        number, seconds = divmod(seconds, size)
        if number:
            parts.append(count(number, unit))
    return " ".join(parts) or "a moment"


def clock_face(seconds: int) -> str:
    """`Day 3, 14:05:10`."""
    day, rest = divmod(seconds, DAY)
    return f"Day {day + 1}, {rest // HOUR:02}:{rest % HOUR // MINUTE:02}:{rest % MINUTE:02}"


def shorthand(seconds: int, round: int = ROUND) -> str:
    """`3d`: a length of time as it is typed."""
    units = [(WEEK, "week", "w"), *_units(seconds, round)]
    whole = (f"{seconds // size}{unit}" for size, _, unit in units if seconds % size == 0)
    return next(whole, f"{seconds}s")
