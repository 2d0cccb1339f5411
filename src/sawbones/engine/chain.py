"""A step of play as a Markov chain, discovered as far as it is needed."""

from collections.abc import Callable, Sequence
from functools import partial
from math import lcm
from typing import Generic, TypeVar

from sawbones import limits
from sawbones.engine.branches import Branches, Weighted, in_lowest_terms
from sawbones.engine.budget import Budget, TooBig
from sawbones.probability.chance import Chance
from sawbones.probability.distribution import Distribution
from sawbones.probability.lab import Sometimes, Step

S = TypeVar("S")
Weights = dict[int, int]

FEW_STATES = 16


class Transitions(dict[int, Weighted[int]]):
    """Where each state leads, worked out when it is first needed."""

    def __init__(self, discover: Callable[[int], Weighted[int]]) -> None:
        self.discover = discover
        self.scale = 1
        self._scaled: dict[int, Sequence[tuple[int, int]]] = {}
        """The rows over one denominator, `scale`."""

    def __missing__(self, number: int) -> Weighted[int]:
        row = self[number] = self.discover(number)
        return row

    def push(self, weights: Weights, total: int) -> tuple[Weights, int]:
        if not weights.keys() <= self._scaled.keys():
            self._rescale([number for number in weights if number not in self._scaled])
        rows = self._scaled
        after: Weights = {}
        for number, weight in weights.items():
            for target, share in rows[number]:
                if target in after:
                    after[target] += weight * share
                else:
                    after[target] = weight * share
        return after, total * self.scale

    def _rescale(self, new: list[int]) -> None:
        scale = lcm(self.scale, *[self[number][1] for number in new])
        for number in new if scale == self.scale else [*self._scaled, *new]:
            row, total = self[number]
            by = scale // total
            self._scaled[number] = [(to, share * by) for to, share in row] if by > 1 else row
        self.scale = scale


class Chain(Generic[S]):
    """States go by number, which is cheaper to hash, and each rule runs once for each state."""

    def __init__(self, step: Step[S], budget: Budget) -> None:
        self.step, self.budget = step, budget
        self.states: list[S] = []
        self.over: list[bool] = []
        self._numbers: dict[S, int] = {}
        self._branches = Branches(step, budget)
        self._stages = [Transitions(partial(self._explore, rule)) for rule in step.rules]
        self._whole = Transitions(self.row)
        self._last: set[int] = set()

    def number(self, state: S) -> int:
        number = self._numbers.setdefault(state, len(self.states))
        if number == len(self.states):
            if number == limits.ODDS_STATES:
                raise TooBig
            self.states.append(state)
            self.over.append(self.step.over(state))
        return number

    def numbered(self, distribution: Distribution[S]) -> Weights:
        return {self.number(state): weight for state, weight in distribution.weights.items()}

    def distribution(self, weights: Weights, total: int) -> Distribution[S]:
        states = self.states
        return Distribution({states[number]: weight for number, weight in weights.items()}, total)

    def advance(self, weights: Weights, total: int) -> tuple[Weights, int]:
        """Take everyone through one whole step."""
        if len(self._stages) > 1 and len(weights) <= FEW_STATES:
            # A few states that keep coming round are worth multiplying the stages out for.
            recurring, self._last = weights.keys() == self._last, set(weights)
            if recurring:
                return self._whole.push(weights, total)
        for stage in self._stages:
            weights, total = stage.push(weights, total)
        return weights, total

    def row(self, number: int) -> Weighted[int]:
        """Where one whole step leads from one state."""
        row, total = self._stages[0][number]
        for stage in self._stages[1:]:
            weights, total = stage.push(dict(row), total)
            row = list(weights.items())
        return row, total

    def _explore(self, rule: Callable[[S, Chance], S], number: int) -> Weighted[int]:
        state, times, out_of = self.states[number], int(not self.over[number]), 1
        if times and isinstance(rule, Sometimes):
            (times, out_of), rule = rule.odds(state), rule.rule
        if not times:
            return [(number, 1)], 1
        row, total = self._branches.explore(rule, state, self._place)
        if times == out_of:
            return row, total
        mixed = {target: share * times for target, share in row}
        mixed[number] = mixed.get(number, 0) + (out_of - times) * total
        return in_lowest_terms(mixed, total * out_of)

    def _place(self, state: S) -> int:
        state = self.step.projection(state)
        number = self._numbers.get(state)
        return self.number(state) if number is None else number
