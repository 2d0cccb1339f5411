"""Lengths of time in a game file: fixed or rolled, and counted down by timers."""

import re
from typing import Annotated, Any

from msgspec import Meta, Struct, structs

from sawbones.core.durations import LONGEST, parse_duration, shorthand, span
from sawbones.dice import Dice, parse
from sawbones.errors import Refusal
from sawbones.words import quote

NEVER = 10**15
"""So far beyond `LONGEST` that halving it, or taking time off it, still leaves never."""
SPENT = -1
"""A timer that will not go off, and is not wound again until it has been stopped."""
Saved = Annotated[int, Meta(ge=SPENT, le=LONGEST)] | None
NO_TIME = ("", "-", "–", "—", "0", "no", "none", "n/a")
FOR_EVER = ("never", "permanent", "permanently", "forever", "for ever")

_ROLLED = re.compile(r"(.*?[\d)%])\s*([a-z]*)\.?")


class RolledTime(Struct, frozen=True):
    seconds: int
    dice: Dice | None = None
    """If there are any, so many times `seconds`."""
    text: str = ""

    def __bool__(self) -> bool:
        return bool(self.seconds)


def rolled_time(text: str, round: int, unit: str = "") -> RolledTime:
    """Read `D6 hours`, `1 round`, `-` or `permanent`. A bare number or dice is in `unit`."""
    typed = " ".join(text.lower().split())
    if typed in NO_TIME or typed in FOR_EVER:
        return RolledTime(NEVER if typed in FOR_EVER else 0, text=text)
    if not (found := _ROLLED.fullmatch(typed)):
        raise Refusal(f"Cannot read {quote(text)} as a length of time.")
    amount, unit = found[1], found[2] or unit
    if not unit:
        raise Refusal(f"{quote(text)} has no unit, such as rounds, hours or days.")
    if not re.search(r"(?<![a-z])d[\d%]", amount):
        seconds = 0 if amount == "0" else parse_duration(f"{amount} {unit}", round)
        return RolledTime(seconds, text=text)
    try:
        seconds = parse_duration(f"60 {unit}", round) // 60  # One second may be under a round.
    except Refusal:
        raise Refusal(f"{quote(unit)} is no unit of time that Sawbones knows.") from None
    return RolledTime(seconds, parse(amount), text)


def fixed_time(text: str, round: int) -> int:
    if (time := rolled_time(text, round)).dice:
        raise Refusal(f"{quote(text)} has dice in it, and a fixed time is wanted here.")
    return time.seconds


def held(seconds: int) -> int | None:
    """As a time is saved and reported: None for never."""
    return None if seconds > LONGEST else max(0, seconds)


def left(saved: int | None) -> int:
    return NEVER if saved is None or saved == SPENT else saved


def typed(seconds: int, round: int) -> str:
    """As a command would give it."""
    return "never" if seconds > LONGEST else shorthand(seconds, round) if seconds else "0"


def in_words(seconds: int, round: int) -> str:
    return "never" if seconds > LONGEST else span(seconds, round) if seconds > 0 else "no time"


def readable(saved: Struct, round: int) -> dict[str, Any]:
    """A character's state or one of their items, as it is saved but with its times in words."""
    found = {}
    for field in structs.fields(saved):
        value = getattr(saved, field.name)
        if field.type == Saved:
            value = None if value in (None, SPENT) else value and in_words(value, round)
        elif isinstance(value, tuple):
            value = [readable(each, round) if isinstance(each, Struct) else each for each in value]
        found[field.name] = value
    return found
