"""The exact lab. No probability is ever dropped or rounded."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import count, islice, starmap
from math import isclose, lcm
from typing import Generic, TypeVar

from sawbones import limits
from sawbones.core.crowd import Crowd, curves
from sawbones.core.lab import Course, Step
from sawbones.engine.branches import Odds
from sawbones.engine.budget import Budget, TooBig
from sawbones.engine.chain import Chain, Weights
from sawbones.engine.solve import Flow, Solution

S = TypeVar("S")


class ExactLab:
    def __init__(self, budget: Budget | None = None) -> None:
        self.budget = budget or Budget(limits.EXACT_ROLLS)

    def crowd(self, state: S) -> Crowd[S]:
        return Crowd({state: 1}, 1)

    def run(self, crowd: Crowd[S], step: Step[S], times: int) -> list[Crowd[S]]:
        chain = Chain(step, self.budget)
        return [crowd, *starmap(chain.crowd, islice(_steps(chain, crowd), times))]

    def follow(self, history: Sequence[Crowd[S]], step: Step[S]) -> Course[S]:
        return ExactCourse(history, Chain(step, self.budget))


def _steps(chain: Chain[S], crowd: Crowd[S]) -> Iterator[tuple[Weights, int]]:
    weights, total, bits = chain.numbered(crowd), crowd.total, 0
    while True:
        weights, total = chain.advance(weights, total)
        if len(weights) >= 8:
            chain.budget.spend(len(weights) // 8)
            bits += len(weights) * total.bit_length()
            if bits > limits.EXACT_BITS:
                raise TooBig
        yield weights, total


class ExactCourse(Generic[S]):
    """Each figure is worked out only when it is asked for."""

    def __init__(self, history: Sequence[Crowd[S]], chain: Chain[S]) -> None:
        self.chain = chain
        self.lead_in, self.start = history[:-1], history[-1]
        self._later = _steps(chain, self.start)
        self._stepped: list[tuple[Weights, int]] = []
        self._rough = self._rough_steps()
        self._arrived: list[dict[int, float]] = []

    @cached_property
    def ends(self) -> Crowd[S]:
        resting = self._solution.ends
        total = lcm(*(share.denominator for share in resting.values()))
        return self.chain.crowd({n: int(share * total) for n, share in resting.items()}, total)

    def after(self, steps: int) -> Crowd[S]:
        if steps <= len(self.lead_in):
            return [*self.lead_in, self.start][steps]
        return self.chain.crowd(*self._up_to(steps)[-1])

    def curves(
        self, steps: int, tests: Mapping[str, Callable[[S], bool]]
    ) -> dict[str, tuple[Fraction, ...]]:
        found = curves([*self.lead_in, self.start][: steps + 1], tests)
        stepped = self._up_to(steps)
        for name, test in tests.items():
            meets = [test(state) for state in self.chain.states]
            found[name] += tuple(
                Fraction(sum([weights[number] for number in weights if meets[number]]), total)
                for weights, total in stepped
            )
        return found

    def mean_time(self, end: Callable[[S], bool], step_length: Fraction) -> Fraction:
        share = self.ends.share(end)
        steps = sum((share - crowd.share(end) for crowd in self.lead_in), Fraction(0))
        steps += sum(time for n, time in self._solution.steps.items() if end(self.chain.states[n]))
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

    def _up_to(self, steps: int) -> list[tuple[Weights, int]]:
        """Everyone after each step beyond the start."""
        wanted = max(0, steps - len(self.lead_in))
        self._stepped += islice(self._later, max(0, wanted - len(self._stepped)))
        return self._stepped[:wanted]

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
    def _solution(self) -> Solution:
        return Solution(self._rows, self._opening)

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
