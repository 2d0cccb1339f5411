"""Running a rule down each of its branches."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from math import gcd, lcm
from typing import Any, TypeVar

from sawbones import limits
from sawbones.dice import Dice
from sawbones.dice.bands import Bands
from sawbones.dice.distribution import ways
from sawbones.engine.budget import Budget
from sawbones.probability.chance import Chance, Choice, Trend
from sawbones.probability.lab import Step

T = TypeVar("T")
A = TypeVar("A", bound=Hashable)
K = TypeVar("K")

BATCH = 1000
"""Rolls are charged to the budget this many at a time, to keep the inner loop short."""

Weighted = tuple[Sequence[tuple[T, int]], int]
"""Results with their weights, and the sum of the weights."""


# Only enough for one question, since the widest dice take 20 MB each.
@lru_cache(maxsize=limits.ODDS_SOURCES + 1)
def dice_odds(dice: Dice) -> Weighted[int]:
    totals = ways(dice)
    return list(totals.items()), sum(totals.values())


def in_lowest_terms(weights: dict[K, int], total: int) -> Weighted[K]:
    common = gcd(total, *weights.values())
    if common > 1:
        return [(k, w // common) for k, w in weights.items()], total // common
    return list(weights.items()), total


class Branches:
    """Chance that gives every answer in turn.

    A rule is replayed with the answers so far. At its first new roll it goes on with one answer,
    and the others wait for replays of their own. So a rule runs once for each branch.
    """

    def __init__(self, step: Step[Any], budget: Budget) -> None:
        self.step, self.budget = step, budget
        self._parts: dict[tuple[Any, Any], Weighted[Any]] = {}
        self._waiting: list[tuple[tuple[Any, ...], int, int]] = []
        self._answers: tuple[Any, ...] = ()
        self._replay: Iterator[Any] = iter(())
        self._weight = self._out_of = 1
        self._rolls = 0

    def explore(
        self, rule: Callable[[A, Chance], T], given: A, key: Callable[[T], K], weight: int = 1
    ) -> Weighted[K]:
        """The odds of each `key` of the rule's result."""
        found: dict[K, int] = {}
        total = 0
        waiting = self._waiting = [((), weight, 1)]
        while waiting:
            self._answers, self._weight, self._out_of = waiting.pop()
            self._replay = iter(self._answers)
            result = key(rule(given, self))
            out_of = self._out_of
            total = total or out_of
            if total % out_of:
                growth = lcm(total, out_of) // total
                found, total = {k: w * growth for k, w in found.items()}, total * growth
            found[result] = found.get(result, 0) + self._weight * (total // out_of)
            self._rolls += 1
        self._charge()
        return in_lowest_terms(found, total)

    def roll(self, dice: Dice, why: str) -> int:
        for total in self._replay:
            return total  # type: ignore[no-any-return]
        return self._fork(*dice_odds(dice))

    def band(self, bands: Bands[T], why: str) -> T:
        for result in self._replay:
            return result  # type: ignore[no-any-return]
        return self._fork(bands.widths, bands.covered)

    def part(self, rule: Callable[[A, Chance], T], given: A) -> T:
        for result in self._replay:
            return result  # type: ignore[no-any-return]
        odds: Weighted[T] | None = self._parts.get((rule, given))
        if odds is None:
            projection = self.step.part_projections.get(rule, lambda result: result)
            inner = Branches(self.step, self.budget)
            inner._parts = self._parts  # So that a part of many parts is worked out only once.
            odds = self._parts[rule, given] = inner.explore(rule, given, projection)
        if len(results := odds[0]) > 1:
            return self._fork(*odds)
        self._answers += (results[0][0],)
        return results[0][0]

    def choose(self, choice: Choice) -> int:
        return self.step.policy(choice)

    def number(self, last: int) -> int:
        return last + 1

    def tell(self, line: str, trend: Trend = "") -> None:
        pass

    def at(self, seconds: int) -> None:
        pass

    def divide(self, results: Sequence[tuple[T, int]], total: int, weight: int) -> Weighted[T]:
        """Share a branch's weight among the results of its next roll."""
        return (results if weight == 1 else [(r, w * weight) for r, w in results]), total

    def _charge(self) -> None:
        rolls, self._rolls = self._rolls, 0
        self.budget.spend(rolls)

    def _fork(self, results: Sequence[tuple[T, int]], total: int) -> T:
        (first, *others), total = self.divide(results, total, self._weight)
        answers, out_of = self._answers, self._out_of * total
        # Replays are paid for in advance, since one long run can queue any number of them.
        self._rolls += 1 + len(others) * (len(answers) + 1)
        if self._rolls > BATCH:
            self._charge()
        self._waiting += [((*answers, result), weight, out_of) for result, weight in others]
        self._answers, self._weight, self._out_of = (*answers, first[0]), first[1], out_of
        return first[0]
