"""In how many ways dice can show each total. Weights are whole, and none is ever dropped."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from functools import lru_cache, reduce
from itertools import accumulate
from math import comb, floor
from typing import Any, TypeVar

from sawbones import limits
from sawbones.dice.term import Term, within
from sawbones.dice.tree import Best, Branch, Dice, Node, Number, Product, Sum, combine
from sawbones.errors import PastLimit, Refusal

K = TypeVar("K", bound=Hashable)
Ways = dict[int, int]

SLOW = 20
"""About how many additions of whole numbers a step with fractions or tuples takes."""


def ways(dice: Dice) -> Ways:
    """Each possible total, ascending, with the number of equally likely throws that give it."""
    return dict(sorted(_mapped(_Reckoning(dice).of(dice.tree), floor).items()))


def values(node: Node) -> list[Number]:
    return list(_Reckoning(Dice(node)).of(node))


@lru_cache(maxsize=256)
def possible(term: Term, total: int) -> bool:
    """Dice too many to work out have the benefit of the doubt."""
    with suppress(Refusal):
        return total in _Reckoning(Dice(term), limits.DISTRIBUTION_WORK // 100).term(term)
    return True


def _mapped(weights: Mapping[Any, int], change: Callable[[Any], K]) -> dict[K, int]:
    found: dict[K, int] = defaultdict(int)
    for value, weight in weights.items():
        found[change(value)] += weight
    return found


class _Reckoning:
    """Each step's work is charged before it is done, so that a refusal comes quickly."""

    def __init__(self, dice: Dice, work: int = limits.DISTRIBUTION_WORK) -> None:
        self.dice, self.left = dice, work

    def of(self, node: Node) -> Mapping[Any, int]:
        if isinstance(node, Term):
            totals = self.term(node)
            return {-total: weight for total, weight in totals.items()} if node.negative else totals
        if not isinstance(node, Branch):
            return {node: 1}
        parts = map(self.of, node.parts)
        if isinstance(node, Sum | Product):
            slow = isinstance(node, Product) and node.divide
            return reduce(lambda one, other: self._joint(one, other, node.step, slow), parts)
        if isinstance(node, Best):
            best: Mapping[Any, int] = {(): 1}
            for part in parts:
                best = self._joint(best, part, lambda kept, new: node.kept((*kept, new)), True)
            return _mapped(best, sum)
        return _mapped(next(parts), lambda value: combine(node, [value]))

    def term(self, term: Term) -> Ways:
        if not (term.keep or term.success or term.reroll or term.explode or term.d66):
            return self._plain(term)
        die = self._one_die(term)
        if term.keep:
            return self._kept(term, die)
        die = _mapped(die, term.score) if term.compound or not term.explode else die
        return reduce(self._added, [die] * term.count)

    def _spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise PastLimit(
                f"{self.dice} has too many totals to work out exactly, in "
                f"{limits.DISTRIBUTION_WORK:,} steps. Use fewer or smaller dice."
            )

    def _joint(
        self, one: Mapping[Any, int], other: Mapping[Any, int], step: Callable[..., K], slow: bool
    ) -> dict[K, int]:
        slow = slow or not all(isinstance(value, int) for value in (*one, *other))
        self._spend(len(one) * len(other) * (SLOW if slow else 1))
        found: dict[K, int] = defaultdict(int)
        for first, weight in one.items():
            for second, throws in other.items():
                found[step(first, second)] += weight * throws
        return found

    def _added(self, one: Ways, other: Ways) -> Ways:
        return self._joint(one, other, int.__add__, False)

    def _plain(self, term: Term) -> Ways:
        # One more die sums a sliding window, which running totals give in one pass.
        self._spend((term.high - term.low + 1) * term.count)
        weights, padding = [1], [0] * (term.sides - 1)
        for _ in range(term.count):
            running = [0, *accumulate([*padding, *weights, *padding])]
            ends = running[term.sides :]
            weights = [end - start for start, end in zip(running, ends, strict=False)]
        return dict(enumerate(weights, start=term.low))

    def _one_die(self, term: Term) -> Ways:
        """Its face with any explosions added; or their successes, if each is a die of its own."""
        faces = dict.fromkeys(term.faces, 1)
        if term.reroll and not term.until:
            again = term.reroll[1] - term.reroll[0] + 1
            faces = {f: again + (0 if within(term.reroll, f) else term.sides) for f in faces}
        if not term.explode:
            return faces
        score = (lambda face: face) if term.compound else term.score
        ends = _mapped({f: w for f, w in faces.items() if not term.explodes(f)}, score)
        goes_on = _mapped({f: w for f, w in faces.items() if term.explodes(f)}, score)
        die = _mapped(faces, score)  # The last of a chain counts as it falls.
        for _ in range(limits.EXPLOSIONS):
            throws, die = sum(die.values()), self._added(goes_on, die)
            for value, weight in ends.items():
                die[value] = die.get(value, 0) + weight * throws
        return die

    def _kept(self, term: Term, die: Ways) -> Ways:
        # Deal faces from the kept end. Once enough dice are kept, the rest show any face left.
        span = term.high - term.low + 1
        self._spend(span * term.count * len(die) * term.kept // 2)
        totals: Ways = defaultdict(int)
        unfinished, rest = {(0, 0): 1}, sum(die.values())
        for face in sorted(die, reverse=term.keep > 0):
            after: dict[tuple[int, int], int] = defaultdict(int)
            rest, score = rest - die[face], term.score(face)
            for (dealt, total), weight in unfinished.items():
                left, wanted = term.count - dealt, term.kept - dealt
                for showing in range(left + 1):
                    throws = weight * comb(left, showing) * die[face] ** showing
                    if showing < wanted:
                        after[dealt + showing, total + showing * score] += throws
                    else:
                        totals[total + wanted * score] += throws * rest ** (left - showing)
            unfinished = after
        return {total: weight for total, weight in totals.items() if weight}
