"""Letting time pass (G1), for a while or until someone gets worse (G10)."""

import re
from functools import lru_cache
from typing import Annotated, TypeVar

from msgspec import field

from sawbones.core.action import Action
from sawbones.core.durations import DAY, ROUND, parse_duration, time_of_day
from sawbones.core.party import Party
from sawbones.core.vigil import Vigil
from sawbones.errors import BadInput, Refusal
from sawbones.inputs.fields import Text, about
from sawbones.words import fold, quote

S = TypeVar("S")
R = TypeVar("R")
Careful = Annotated[bool, about("Ask first if the dice could kill someone.")]


class _Stops(Action[S, R], frozen=True, kw_only=True):
    """Keyword-only fields, which come after those of any game's own wait."""

    until_worse: Annotated[bool, about("Stop as soon as anyone but a foe gets worse.")] = field(
        default=False, name="until-worse"
    )


class Wait(_Stops[S, R], frozen=True):
    """Let time pass for everyone."""

    command = "wait"
    example = "3d"
    arguments = ("duration",)
    duration: Annotated[
        Text,
        about("7r, 10min, 1.5h, 3 days, 2w, 1mo or 1y; until 6pm or dawn; or next, for any event."),
    ] = ""
    careful: Careful = False

    @property
    def seconds(self) -> int:
        """Its `length` in a game whose round is the usual one."""
        return self.length(ROUND)

    def length(self, round: int) -> int:
        """In seconds, if that depends on neither the clock nor what happens; otherwise 0."""
        return 0 if self.until_worse else _set_length(self.duration, round)

    def play(self, party: Party[S, R]) -> None:
        seconds = self.length(party.game.timing.round)
        if seconds and party.fast_forward(seconds):
            return
        vigil = Vigil(party, self.careful)
        worded = fold(self.duration) == "untilworse"
        if worded or (self.until_worse and not self.duration):
            vigil.until_worse(None)
        elif self.until_worse:
            vigil.until_worse(self._seconds(party.clock, vigil))
        else:
            vigil.sit_out(self._seconds(party.clock, vigil))

    def _seconds(self, clock: int, vigil: Vigil[S, R]) -> int:
        if not self.duration:
            raise BadInput("Say how long to wait, as in: wait 3d, wait until dawn or wait next.")
        if fold(self.duration) == "next":
            return vigil.first_moment()
        when = re.sub(r"(?i)^(until|till)\b", "", self.duration)
        if (time := time_of_day(when)) is not None:
            return (time - clock) % DAY or DAY
        if when != self.duration:
            raise BadInput(
                f"Cannot read {quote(when.strip())} as a time of day. "
                "Write 6:00, 18:30, 6pm, dawn, noon, dusk or midnight."
            )
        return parse_duration(self.duration, vigil.round)


@lru_cache(maxsize=256)
def _set_length(duration: str, round: int) -> int:
    try:
        return 0 if time_of_day(duration) is not None else parse_duration(duration, round)
    except Refusal:
        return 0
