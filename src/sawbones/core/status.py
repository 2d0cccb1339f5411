"""How a character is reported: a status for programs, and a card for people."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct, field

from sawbones.core.plain import Plain

WELL = "ok"
"""In every game, the `status` of a character who has none worth showing."""

Danger = Literal["none", "faint", "may-die", "death"]
Tone = Literal["plain", "penalty", "lasting", "detail"]


class Countdown(Struct, frozen=True):
    """Something that is coming: `dies in 1 hour unless treated`."""

    seconds: int | None
    """None if it is not the clock that brings it."""
    text: str
    danger: Danger = "none"


class Status(Plain, frozen=True, kw_only=True):
    """What every game reports about a character. Each game adds its own fields."""

    id: int = 0
    name: str = ""
    status: str
    summary: str
    """The character in a few words."""
    coming: tuple[Countdown, ...] = ()
    forecast: str = ""
    """The odds from here, in one line."""
    hidden: bool = False
    notes: tuple[str, ...] = ()
    """The GM's notes, which no player sees."""
    foe: bool = False
    notes_left: tuple[Countdown | None, ...] = ()
    """For each note, how long it has to run, if it runs out. Empty if none does."""

    def __str__(self) -> str:
        state = [] if self.status in (WELL, self.summary) else [self.status.replace("-", " ")]
        now = ", ".join(filter(None, [self.summary, *state]))
        return f"{self.name}: {'; '.join([now, *(each.text for each in self.coming)])}."


def deadly(status: Status) -> list[tuple[int, Countdown]]:
    """What the clock will bring that could kill, each with its seconds."""
    timed = ((each.seconds, each) for each in status.coming if each.seconds)
    return [(seconds, each) for seconds, each in timed if each.danger in ("may-die", "death")]


class Bar(Struct, frozen=True, tag="bar"):
    """A pool that drains, with named thresholds."""

    label: str
    value: int
    full: int
    marks: tuple[tuple[int, str], ...] = ()


class Pips(Struct, frozen=True, tag="pips"):
    """Things that are counted out on the table: dice, points, levels."""

    label: str
    value: int
    slots: int = 0
    shape: Literal["point", "die", "box", "clock"] = "point"
    note: str = ""
    tone: Tone = "plain"


class Track(Struct, frozen=True, tag="track"):
    """A place on a row of named steps."""

    label: str
    steps: tuple[str, ...]
    at: int
    note: str = ""


class Fact(Struct, frozen=True, tag="fact"):
    """A line of text. `detail` is left out of the view of the whole party."""

    label: str
    text: str
    tone: Tone = "plain"


Widget = Bar | Pips | Track | Fact


def brief(widgets: Iterable[Widget]) -> tuple[Widget, ...]:
    """Without the details, as for a foe."""
    return tuple(each for each in widgets if not (isinstance(each, Fact) and each.tone == "detail"))


class Card(Struct, frozen=True):
    """A character as the terminal and the browser draw it, without knowing the game."""

    widgets: tuple[Widget, ...]
    offers: dict[str, dict[str, str]] = field(default_factory=dict)
    """For each `Offer` source, the values that a form can offer, with their labels."""
