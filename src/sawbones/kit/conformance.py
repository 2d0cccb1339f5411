"""Running the checks on a game, and saying what they found."""

from collections.abc import Iterable

from msgspec import Struct

from sawbones import limits
from sawbones.catalog.games import AnyGame, find_game
from sawbones.core import common
from sawbones.core.corrections import Correction
from sawbones.errors import Refusal
from sawbones.inputs.reading import whole_number
from sawbones.kit.checks import CHECKS, WITNESSES
from sawbones.kit.random_play import typeable
from sawbones.kit.trial import Broken, Coverage, Trial
from sawbones.words import count, match, series

SEEDS = range(6)


class Failure(Struct, frozen=True):
    """One promise that a game broke, and how to see it again."""

    check: str
    problem: str
    seed: int
    actions: tuple[str, ...]
    """All that was done, in order. An action is its command and its input as JSON."""
    error: Refusal | None = None
    """The refusal, if that is what stopped play. A game file's says where its rule failed."""

    def __str__(self) -> str:
        lines = [self.problem, f"With the seed {self.seed}:", *(f"  {a}" for a in self.actions)]
        return "\n  ".join([f"{self.check}: {CHECKS[self.check].__doc__}", *lines])


class Conformance(Struct, frozen=True):
    """What the suite found. It is true if the game passed, and prints as a report."""

    game: str
    checks: tuple[str, ...]
    failures: tuple[Failure, ...]
    """The first for each check that failed."""
    coverage: Coverage
    unplayed: tuple[str, ...]
    """The actions that random play never got accepted."""

    def __bool__(self) -> bool:
        return not self.failures

    def __str__(self) -> str:
        passed = len(self.checks) - len(self.failures)
        lines = [f"{self.game} passes {passed} of {count(len(self.checks), 'check')}."]
        if self.unplayed:
            lines.append(f"Random play never managed {series(self.unplayed, 'or')}.")
        if not self.coverage.went_out:
            lines.append("Nobody went out of the game in random play.")
        return "\n\n".join([*map(str, self.failures), "\n".join(lines)])

    __repr__ = __str__  # So that a failed `assert check_game(...)` can be read.


def check_game(
    game: str | AnyGame, *, seeds: Iterable[int] = SEEDS, checks: Iterable[str] = CHECKS
) -> Conformance:
    """Play a game at random, once for each seed and check. It need not be installed."""
    game, coverage = find_game(game), Coverage()
    seeds = [whole_number(seed, "The seed", 0, limits.SEED) for seed in seeds]
    names = tuple(dict.fromkeys(match(name, CHECKS, "check") for name in checks))
    if not seeds or not names:
        raise Refusal("Give at least one seed and one check.")
    if not any(issubclass(action, common.Add) for action in game.own_actions):
        raise Refusal(f"{game.id} cannot add a character. Put a subclass of Add in own_actions.")
    if not issubclass(game.actions[Correction.command], Correction):
        raise Refusal(f"{game.id} cannot correct foe. Make its correct a subclass of Correction.")
    # Those that can are tried together, and apart only in order to tell which of them fail.
    together = [name for name in WITNESSES if name in names]
    passed = (
        together if together[1:] and not _first_failure(game, together, seeds, coverage) else []
    )
    found = (_first_failure(game, [name], seeds, coverage) for name in names if name not in passed)
    failures = tuple(filter(None, found))
    unplayed = tuple(each.command for each in typeable(game) if not coverage.played[each.command])
    return Conformance(game.id, names, failures, coverage, unplayed)


def _first_failure(
    game: AnyGame, checks: list[str], seeds: list[int], coverage: Coverage
) -> Failure | None:
    check = checks[0]
    for seed in seeds:
        record: list[str] = []
        try:
            trial = Trial(game, seed, coverage, record)
            with trial.campaign:
                trial.seat()
                for check in checks:
                    CHECKS[check](trial)
        except Exception as error:  # A crash in a game's code is a finding like any other.
            refusal = error if isinstance(error, Refusal) else None
            return Failure(check, _in_words(error), seed, tuple(record), refusal)
    return None


def _in_words(error: Exception) -> str:
    from traceback import extract_tb  # slow to import

    if isinstance(error, Broken):
        return str(error)
    if isinstance(error, Refusal):
        return f"It was refused: {error}"
    at = extract_tb(error.__traceback__)[-1]
    return f"{at.name} ({at.filename}, line {at.lineno}) raised {type(error).__name__}: {error}"
