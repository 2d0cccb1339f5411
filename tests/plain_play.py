"""Every branch of plain play, with whole states. `play` shares no code with the engine."""

from collections import Counter
from fractions import Fraction

from sawbones.asking.enactment import enactment
from sawbones.dice.distribution import ways
from sawbones.engine.exact import ExactLab
from sawbones.probability.lab import Lab


class Fork(Exception):
    pass


class Script:
    def __init__(self, answers, policy):
        self.answers, self.choose = iter(answers), policy

    def next(self, weights):
        for answer in self.answers:
            return answer
        raise Fork(weights)

    def roll(self, dice, why):
        return self.next(ways(dice).items())

    def band(self, bands, why):
        return self.next(bands.widths)

    def part(self, rule, given):
        return rule(given, self)

    def number(self, last):
        return last + 1

    def tell(self, *line):
        pass

    at = tell


def play(shares, rule, policy=None):
    """The chance of each state after `rule(state, chance)`."""
    after = Counter()
    waiting = [(state, (), Fraction(share)) for state, share in shares.items()]
    while waiting:
        state, answers, share = waiting.pop()
        try:
            after[rule(state, Script(answers, policy))] += share
        except Fork as fork:
            (weights,) = fork.args
            total = sum(weight for _, weight in weights)
            waiting += [(state, (*answers, a), share * w / total) for a, w in weights if w]
    return after


def mean(shares, measure, among=lambda state: True):
    kept = {state: share for state, share in shares.items() if among(state)}
    return sum(share * measure(state) for state, share in kept.items()) / sum(kept.values())


def whole_lives(game, given, rules, **how):
    """A question played with nothing forgotten: the states at each step of its last passage."""

    class Remembering(ExactLab):
        def run(self, *asked):
            self.last = super().run(*asked)
            return self.last

        after = Lab.after

    lab = Remembering()
    enactment(game, given, forget=False, **how).answer(rules, lab, frozenset({"outcomes", "curve"}))
    return [each.map(lambda life: life.state) for each in lab.last]
