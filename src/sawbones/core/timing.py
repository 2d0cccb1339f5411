"""How time passes for one character, and for a party on one clock (G1)."""

from collections.abc import Callable, Sequence
from heapq import heappop, heappush
from typing import Generic, TypeVar

from msgspec import Struct

from sawbones import limits
from sawbones.core.durations import ROUND
from sawbones.errors import PastLimit, Refusal
from sawbones.probability.chance import Chance

S = TypeVar("S")
R = TypeVar("R")


class Timing(Struct, Generic[S, R], frozen=True):
    """A game's countdowns. State holds no absolute time, so that equal situations are equal."""

    due_in: Callable[[S, R], int | None]
    """Seconds until something happens, or None if nothing will."""
    elapse: Callable[[S, int, R], S]
    """Run the countdowns down, by no more than `due_in`."""
    fall_due: tuple[Callable[[S, R, Chance], S], ...]
    """What happens at zero. At one moment the whole party goes through each before the next."""
    round: int = ROUND
    """The seconds in a round, from one to an hour's."""
    foes: bool = False
    """Whether time touches foes too. Its rules then tell them from others for themselves."""

    def wait(self, state: S, seconds: int, rules: R, chance: Chance) -> S:
        """For one character, who needs no queue. The odds call it on every branch."""
        left = seconds
        for _ in range(limits.WAIT_EVENTS + 1):
            due = self.due_in(state, rules)
            if due is None or due > left:
                return self.elapse(state, left, rules) if left else state
            if due > 0:
                state, left = self.elapse(state, due, rules), left - due
            chance.at(seconds - left)
            for stage in self.fall_due:
                state = stage(state, rules, chance)
        raise _too_busy()

    def wait_together(
        self, party: Sequence[S], seconds: int, rules: R, chances: Sequence[Chance]
    ) -> list[S]:
        return Stretch(self, party, rules, chances).finish(seconds)


def _too_busy() -> Refusal:
    most = limits.WAIT_EVENTS
    return PastLimit(f"More than {most:,} things happen in that wait. Wait in shorter steps.")


class Stretch(Generic[S, R]):
    """One wait. It jumps from event to event, touching only the character whom each concerns."""

    def __init__(
        self, timing: Timing[S, R], party: Sequence[S], rules: R, chances: Sequence[Chance]
    ) -> None:
        self._timing, self._rules, self._chances = timing, rules, chances
        self._states = list(party)
        self._reached = [0] * len(party)
        self._queue: list[tuple[int, int, int]] = []  # Moment, stage and character: G1's order.
        self._events = 0
        for who in range(len(party)):
            self._schedule(who)

    @property
    def next_moment(self) -> int | None:
        """Like every moment here, in seconds from the start of the wait."""
        return self._queue[0][0] if self._queue else None

    def due_at(self, moment: int) -> list[int]:
        return sorted(who for due, _, who in self._queue if due == moment)

    def last_seen(self, who: int) -> tuple[S, int]:
        """A character's state, and the moment at which it was so."""
        return self._states[who], self._reached[who]

    def run(self, until: int) -> None:
        """Play all that falls due up to a moment, and at it."""
        queue, states, stages = self._queue, self._states, self._timing.fall_due
        while queue and queue[0][0] <= until:
            moment, stage, who = heappop(queue)
            self._catch_up(who, moment)
            self._chances[who].at(moment)
            states[who] = stages[stage](states[who], self._rules, self._chances[who])
            if stage + 1 < len(stages):
                heappush(queue, (moment, stage + 1, who))
                continue
            self._schedule(who)
            self._events += 1
            if self._events > limits.WAIT_EVENTS:
                raise _too_busy()

    def finish(self, moment: int) -> list[S]:
        self.run(moment)
        for who in range(len(self._states)):
            self._catch_up(who, moment)
        return self._states

    def _schedule(self, who: int) -> None:
        due = self._timing.due_in(self._states[who], self._rules)
        if due is not None:
            heappush(self._queue, (self._reached[who] + due, 0, who))

    def _catch_up(self, who: int, moment: int) -> None:
        if (seconds := moment - self._reached[who]) > 0:
            self._states[who] = self._timing.elapse(self._states[who], seconds, self._rules)
            self._reached[who] = moment
