"""Games that are files, through the public `odds` call, beside the same questions in icepool.

icepool's side is written from the rule pages. It has the least state that each question needs, as
one small number where that is quicker, and builds each transition once.
"""

from collections import Counter
from fractions import Fraction
from functools import cache

from icepool import Die, d

# These are imported on first use, and no import is timed.
import sawbones.asking.enactment
import sawbones.compiler.forgetting  # noqa: F401
from benchmarks.race import Race
from sawbones import odds
from sawbones.catalog.games import find_game

DEAD, STABLE, DYING = -20, -10, 0
"""In `five_e`, hit points are above 0, and the dying are at -(3 * successes + failures)."""


def ours(game, sheet, play):
    answer = odds(game, sheet | {"play": [play]}, only=["outcomes"])
    assert answer.exact
    return {status: outcome.p for status, outcome in answer.outcomes.items()}


def by_status(die, status):
    weights = Counter()
    for state, weight in die.items():
        weights[status(state)] += weight
    return {name: Fraction(weight, die.denominator()) for name, weight in weights.items() if weight}


def five_e(hp=60, rounds=20):
    """No hit here can kill outright, and nobody is stable for long enough to wake."""
    damage = Die({0: 2, 2 @ d(6) + 3: 3})
    save = Die({"twenty": 1, "success": 10, "failure": 8, "one": 1})

    def dying(successes, failures):
        return DEAD if failures >= 3 else STABLE if successes == 3 else -(3 * successes + failures)

    @cache
    def after_wait(state):
        if state > 0 or state <= STABLE:
            return state
        won, lost = divmod(-state, 3)
        ends = {"twenty": 1, "success": dying(won + 1, lost)}
        ends |= {"failure": dying(won, lost + 1), "one": dying(won, lost + 2)}
        return save.map(ends, star=False)

    @cache
    def after_hit(state):
        if state > 0:
            return Die([max(state - each, DYING) for each in damage], times=damage.quantities())
        if state == DEAD:
            return state
        won, lost = (0, 0) if state == STABLE else divmod(-state, 3)
        return Die({state: 2, dying(won, lost + 1): 3})

    @cache
    def after_round(state):
        hit = after_hit(state)
        if state == DEAD or state > damage.max_outcome():
            return hit
        return hit.map(after_wait, star=False)

    end = Die([hp]).map(after_round, repeat=rounds, star=False)
    names = {DEAD: "dead", STABLE: "stable"}
    return by_status(end, lambda state: "ok" if state > 0 else names.get(state, "dying"))


def cairn(hp=2, strength=18, blows=12):
    """A state is HP, STR and whether they are down. No scar for 1 or 2 HP bears on the status."""
    damage, dead = Die([0, d(6)]), (0, 0, True)

    @cache
    def hurt_to(left, down):
        if left <= 0:
            return dead
        if down:
            return 0, left, True
        passes = min(max(left, 1), 19)
        return Die({(0, left, False): passes, (0, left, True): 20 - passes})

    @cache
    def after_blow(state):
        hp, left, down = state

        def take(blow):
            return (hp - blow, left, down) if blow <= hp else hurt_to(left - blow + hp, down)

        return state if state == dead else damage.map(take, star=False)

    end = Die([(hp, strength, False)]).map(after_blow, repeat=blows, star=False)
    return by_status(
        end, lambda state: "dead" if state == dead else "critical" if state[2] else "ok"
    )


def blades(prowess=3, harms=60):
    """A state is 9 for each trauma, and the stress. Every harm is resisted away."""
    highest_two = d(6).pool(prowess).highest(2).expand()
    cost = highest_two.map(lambda dice: -1 if dice == (6, 6) else 6 - dice[-1], star=False)
    retired = 4 * 9

    @cache
    def after_harm(state):
        if state == retired:
            return state
        least = state - state % 9
        ends = [min(max(state + each, least), least + 9) for each in cost]
        return Die(ends, times=cost.quantities())

    end = Die([0]).map(after_harm, repeat=harms, star=False)
    return by_status(end, lambda state: "retired" if state == retired else "ok")


QUESTIONS = [
    ("5e", {"hp": 60}, "20x 60% hit 2d6+3; wait 1r", five_e),
    ("cairn", {"hp": 2, "str": 18}, "12x 50% hit 1d6", cairn),
    ("blades", {"prowess": 3}, "60x harm 1 --resist prowess", blades),
]


def race(id, sheet, play, theirs):
    find_game(id)  # Loading a file stands for importing a game, which is not timed either.
    return Race(f"{id}: {play}", lambda: ours(id, sheet, play), theirs, must=1, aim=3)


RACES = [race(*each) for each in QUESTIONS]
