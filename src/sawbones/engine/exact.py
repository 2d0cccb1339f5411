"""The exact lab. No probability is ever dropped or rounded."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import count, islice
from math import isclose, lcm
from typing import Generic, TypeVar

from sawbones import limits
from sawbones.core.crowd import Crowd
from sawbones.core.lab import Course, Step
from sawbones.engine.branches import Odds
from sawbones.engine.budget import Budget, TooBig
from sawbones.engine.chain import Chain
from sawbones.engine.solve import Flow, Solver

S = TypeVar("S")


class ExactLab:
    def __init__(self, budget: Budget | None = None) -> None:
        self.budget = budget or Budget(limits.EXACT_ROLLS)

    def crowd(self, state: S) -> Crowd[S]:
        return Crowd({state: 1}, 1)

    def run(self, crowd: Crowd[S], step: Step[S], times: int) -> list[Crowd[S]]:
        return [crowd, *islice(_steps(Chain(step, self.budget), crowd), times)]

    def follow(self, history: Sequence[Crowd[S]], step: Step[S]) -> Course[S]:
        return ExactCourse(history, Chain(step, self.budget))


def _steps(chain: Chain[S], crowd: Crowd[S]) -> Iterator[Crowd[S]]:
    weights, total, bits = chain.numbered(crowd), crowd.total, 0
    while True:
        weights, total = chain.advance(weights, total)
        chain.budget.spend(len(weights) // 8)
        bits += len(weights) * total.bit_length()
        if bits > limits.EXACT_BITS:
            raise TooBig
        yield chain.crowd(weights, total)


class ExactCourse(Generic[S]):
    """Each figure is worked out only when it is asked for."""

    def __init__(self, history: Sequence[Crowd[S]], chain: Chain[S]) -> None:
        self.history, self.chain = list(history), chain
        self.lead_in, self.start = history[:-1], history[-1]
        self._later = _steps(chain, self.start)
        self._rough = self._rough_steps()
        self._arrived: list[dict[int, float]] = []

    @cached_property
    def ends(self) -> Crowd[S]:
        resting = self._settled[0]
        total = lcm(*(share.denominator for share in resting.values()))
        return self.chain.crowd({n: int(share * total) for n, share in resting.items()}, total)

    def after(self, steps: int) -> Crowd[S]:
        self.history += islice(self._later, max(0, steps + 1 - len(self.history)))
        return self.history[steps]

    def mean_time(self, end: Callable[[S], bool], step_length: Fraction) -> Fraction:
        share = self.ends.share(end)
        steps = sum((share - crowd.share(end) for crowd in self.lead_in), Fraction(0))
        steps += sum(time for n, time in self._timed.items() if end(self.chain.states[n]))
        return steps / share * step_length

    def steps_until(self, share: Fraction, end: Callable[[S], bool]) -> int | None:
        """Floats find the step quickly, and whole numbers settle any close call."""
        target = share * self.ends.share(end)
        for steps, crowd in enumerate(self.lead_in):
            if crowd.share(end) >= target:
                return steps
        ends = {n for n, state in enumerate(self.chain.states) if self.chain.over[n] and end(state)}
        rough_target, reached = float(target), 0.0
        for steps, arrived in enumerate(self._arrivals(), start=len(self.lead_in)):
            reached += sum(part for number, part in arrived.items() if number in ends)
            if not isclose(reached, rough_target, rel_tol=1e-9):
                if reached > rough_target:
                    return steps
            elif steps > limits.ODDS_DAYS:
                break
            elif self.after(steps).share(end) >= target:
                return steps
        return None

    @cached_property
    def _opening(self) -> Flow:
        weights = self.chain.numbered(self.start)
        return {number: Fraction(weight, self.start.total) for number, weight in weights.items()}

    @cached_property
    def _rows(self) -> dict[int, Odds[int]]:
        chain, rows = self.chain, {}
        chain.numbered(self.start)
        # Each row may number more states, which this loop then comes to.
        for number, over in enumerate(chain.over):
            if not over:
                rows[number] = chain.row(number)
        return rows

    @cached_property
    def _solver(self) -> Solver:
        return Solver(self._rows)

    @cached_property
    def _settled(self) -> tuple[Flow, Flow]:
        return self._solver.settle(self._opening)

    @cached_property
    def _timed(self) -> Flow:
        """Each end's chance times its mean steps: every visit is a step, and is settled in turn."""
        return self._solver.settle(self._settled[1])[0]

    def _arrivals(self) -> Iterator[dict[int, float]]:
        for step in count():
            self._arrived += islice(self._rough, max(0, step + 1 - len(self._arrived)))
            if step == len(self._arrived):
                return
            yield self._arrived[step]

    def _rough_steps(self) -> Iterator[dict[int, float]]:
        """The shares whose story ends at each step, for as long as that is cheap to say."""
        rows = {n: [(to, w / total) for to, w in row] for n, (row, total) in self._rows.items()}
        shares = {number: float(share) for number, share in self._opening.items()}
        work = 0
        while shares and work < limits.PERCENTILE_WORK:
            yield {number: share for number, share in shares.items() if number not in rows}
            after: dict[int, float] = {}
            for number, share in shares.items():
                for target, chance in rows.get(number, ()):
                    after[target] = after.get(target, 0.0) + share * chance
            shares = after
            work += len(shares) + 20
