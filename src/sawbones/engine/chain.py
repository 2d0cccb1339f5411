"""A step of play as a Markov chain, discovered as far as it is needed."""

from math import lcm
from typing import Generic, TypeVar

from sawbones.core.crowd import Crowd
from sawbones.core.lab import Step
from sawbones.engine.branches import Branches, Odds
from sawbones.engine.budget import Budget

S = TypeVar("S")
Weights = dict[int, int]


class Chain(Generic[S]):
    """States go by number, which is cheaper to hash, and each rule runs once for each state."""

    def __init__(self, step: Step[S], budget: Budget) -> None:
        self.step, self.budget = step, budget
        self.states: list[S] = []
        self.over: list[bool] = []
        self._numbers: dict[S, int] = {}
        self._branches = Branches(step, budget)
        self._rows: list[dict[int, Odds[int]]] = [{} for _ in step.rules]

    def number(self, state: S) -> int:
        number = self._numbers.setdefault(state, len(self.states))
        if number == len(self.states):
            self.states.append(state)
            self.over.append(self.step.over(state))
        return number

    def numbered(self, crowd: Crowd[S]) -> Weights:
        return {self.number(state): weight for state, weight in crowd.weights.items()}

    def crowd(self, weights: Weights, total: int) -> Crowd[S]:
        states = self.states
        return Crowd({states[number]: weight for number, weight in weights.items()}, total)

    def advance(self, weights: Weights, total: int) -> tuple[Weights, int]:
        """Take everyone through one whole step."""
        for stage, rows in enumerate(self._rows):
            moves = [rows.get(number) or self._discover(stage, number) for number in weights]
            scale = lcm(*{out_of for _, out_of in moves})
            after: Weights = {}
            for weight, (row, out_of) in zip(weights.values(), moves, strict=True):
                if out_of != scale:
                    weight *= scale // out_of
                for target, share in row:
                    after[target] = after.get(target, 0) + weight * share
            weights, total = after, total * scale
        return weights, total

    def row(self, number: int) -> Odds[int]:
        """Where one whole step leads from one state."""
        weights, total = self.advance({number: 1}, 1)
        return list(weights.items()), total

    def _discover(self, stage: int, number: int) -> Odds[int]:
        row: Odds[int] = [(number, 1)], 1
        if not self.over[number]:
            row = self._branches.explore(self.step.rules[stage], self.states[number], self._place)
        self._rows[stage][number] = row
        return row

    def _place(self, state: S) -> int:
        return self.number(self.step.cut(state))
