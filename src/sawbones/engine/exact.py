"""The exact lab. No probability is ever dropped or rounded."""

from collections import Counter
from collections.abc import Callable, Sequence
from copy import copy
from functools import partial, reduce
from itertools import islice, product, starmap
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from sawbones import limits
from sawbones.engine.budget import Budget
from sawbones.engine.chain import Chain
from sawbones.engine.course import ExactCourse, stepping
from sawbones.engine.parts import SQUARED_BITS_PER_ROLL, ExactWhole, unlike_parts
from sawbones.probability.distribution import Distribution
from sawbones.probability.lab import Course, Fate, Lab, Step

S = TypeVar("S")


class ExactLab(Lab):
    def __init__(self, budget: Budget | None = None) -> None:
        self.budget = budget or Budget(limits.EXACT_ROLLS)
        self._chains: WeakKeyDictionary[Step[Any], Chain[Any]] = WeakKeyDictionary()

    def certain(self, state: S) -> Distribution[S]:
        return Distribution({state: 1}, 1)

    def charge(self, rolls: int) -> None:
        self.budget.spend(rolls)

    def run(self, crowd: Distribution[S], step: Step[S], times: int) -> list[Distribution[S]]:
        chain = self._chain(step)
        return [crowd, *starmap(chain.distribution, islice(stepping(chain, crowd), times))]

    def after(self, crowd: Distribution[S], step: Step[S], times: int) -> Distribution[S]:
        if not times:
            return crowd
        chain = self._chain(step)
        return chain.distribution(*next(islice(stepping(chain, crowd), times - 1, None)))

    def follow(self, history: Sequence[Distribution[S]], step: Step[S]) -> Course[S]:
        return ExactCourse(history, Chain(step, self.budget))

    def follow_parts(
        self,
        histories: Sequence[Sequence[Distribution[S]]],
        step: Step[S],
        failed: Callable[[S], bool],
    ) -> Course[Fate]:
        return ExactWhole(histories, Chain(step, self.budget), failed)

    def ends_of_parts(
        self,
        histories: Sequence[Sequence[Distribution[S]]],
        step: Step[S],
        merge: Callable[[S, S], S],
    ) -> Distribution[S]:
        parts, counts = unlike_parts(histories, Chain(step, self.budget))
        ends = (part.ends for part, count in zip(parts, counts, strict=True) for _ in range(count))
        return reduce(partial(self._pair, merge=merge), ends)

    def _chain(self, step: Step[S]) -> Chain[S]:
        """A step that is run again keeps the transitions that it has already found."""
        chain = self._chains[step] = self._chains.get(step) or Chain(copy(step), self.budget)
        return chain

    def _pair(
        self, one: Distribution[S], other: Distribution[S], merge: Callable[[S, S], S]
    ) -> Distribution[S]:
        length = one.total.bit_length() * other.total.bit_length() // SQUARED_BITS_PER_ROLL
        self.budget.spend(len(one.weights) * len(other.weights) * (1 + length))
        merged: Counter[S] = Counter()
        for (a, x), (b, y) in product(one.weights.items(), other.weights.items()):
            merged[merge(a, b)] += x * y
        return Distribution(dict(merged), one.total * other.total)
