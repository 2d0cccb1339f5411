"""In how many ways dice can show each total."""

from collections import defaultdict
from itertools import accumulate
from math import comb

from sawbones import limits
from sawbones.dice.notation import Dice, Term
from sawbones.errors import Refusal

Ways = dict[int, int]


def ways(dice: Dice) -> Ways:
    """Each possible total, ascending, with the number of equally likely throws that give it."""
    if _work(dice) > limits.DISTRIBUTION_WORK:
        raise Refusal(
            f"{dice} has too many totals to work out exactly, in {limits.DISTRIBUTION_WORK:,} "
            "steps. Use fewer or smaller dice."
        )
    totals = {dice.modifier: 1}
    for term in dice.terms:
        sign = -1 if term.negative else 1
        added: Ways = defaultdict(int)
        for total, weight in _term_ways(term).items():
            for before, throws in totals.items():
                added[before + sign * total] += throws * weight
        totals = added
    return dict(sorted(totals.items()))


def _work(dice: Dice) -> int:
    """A bound on the arithmetic in `ways`, cheap enough to refuse by."""
    work, width = 0, 1
    for term in dice.terms:
        span = term.high - term.low + 1
        work += span * term.count * (term.sides * term.kept // 2 if term.keep else 1) + span * width
        width += span
    return work


def _term_ways(term: Term) -> Ways:
    if term.d66:
        return dict.fromkeys(term.faces, 1)
    if term.success:
        good = sum(face >= term.success for face in term.faces)
        bad, n = term.sides - good, term.count
        binomial = {k: comb(n, k) * good**k * bad ** (n - k) for k in range(n + 1)}
        return {successes: throws for successes, throws in binomial.items() if throws}
    return _kept_ways(term) if term.keep else _sum_ways(term)


def _sum_ways(term: Term) -> Ways:
    # One more die sums a sliding window, which running totals give in one pass.
    weights, padding = [1], [0] * (term.sides - 1)
    for _ in range(term.count):
        running = [0, *accumulate([*padding, *weights, *padding])]
        weights = [end - start for start, end in zip(running, running[term.sides :], strict=False)]
    return dict(enumerate(weights, start=term.count))


def _kept_ways(term: Term) -> Ways:
    # Deal faces from the kept end. Once enough dice are kept, the rest show any face left.
    faces = sorted(term.faces, reverse=term.keep > 0)
    totals: Ways = defaultdict(int)
    unfinished = {(0, 0): 1}
    for place, face in enumerate(faces, start=1):
        after: dict[tuple[int, int], int] = defaultdict(int)
        for (dealt, total), weight in unfinished.items():
            left, wanted = term.count - dealt, term.kept - dealt
            for showing in range(left + 1):
                throws = weight * comb(left, showing)
                if showing < wanted:
                    after[dealt + showing, total + showing * face] += throws
                else:
                    totals[total + wanted * face] += throws * (len(faces) - place) ** (
                        left - showing
                    )
        unfinished = after
    return totals
