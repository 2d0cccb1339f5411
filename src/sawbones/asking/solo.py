"""A party of one, on whom the game's own actions are played down every branch."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple, TypeVar, cast

from msgspec.structs import replace

from sawbones.asking.scenario import HERO
from sawbones.catalog.games import AnyGame
from sawbones.core.action import Action
from sawbones.core.party import Character, Party
from sawbones.errors import Refusal
from sawbones.probability.chance import Chance, Choice

T = TypeVar("T")
A = TypeVar("A", bound=Hashable)

OUT = "They are out of the game."


class Life(NamedTuple):
    """All that a later command can depend on. The clock is left out, so that equal lives merge."""

    state: Any
    phase: str
    waiting: bool = False
    """Whether a long wait, which not every life need play, is about to begin."""


make_life = partial(tuple.__new__, Life)
"""Twice as quick as the class, and called for every branch."""


class Solo(Party[Any, Any]):
    """It is its own roster and host. One is used for every branch, since making each is slow."""

    def __init__(self, game: AnyGame, rules: Any, foe: bool) -> None:
        super().__init__(game, _Alone(self), Silent(lambda: self.dice), rules, 0, "")
        self.foe, self.resumed = foe, True
        self.hero: Character[Any] | None = None
        self.dice: Chance

    def ages(self, state: Any) -> bool:
        """Whether time does anything to them."""
        return (self.game.timing.foes or not self.foe) and not self.game.out(state)

    def play(self, action: Action[Any, Any], life: Life, chance: Chance) -> Life:
        state, self.phase, _ = life
        self.hero = None if state is None else Character(1, HERO, state, foe=self.foe)
        self.dice, self.clock = chance, 0
        action.play(self)
        return make_life((self.hero and self.hero.state, self.phase, False))

    def pass_time(self, seconds: int, state: Any, chance: Chance) -> Any:
        if not self.ages(state):
            return state
        return self.game.timing.wait(state, seconds, self.rules, chance)

    def find(self, name: str) -> Character[Any]:
        assert self.hero
        return self.hero

    def find_all(self, names: str | Iterable[str], out_too: bool = False) -> list[Character[Any]]:
        return [self.find(HERO)] if names else []

    def targets(self, names: str | Iterable[str]) -> list[Character[Any]]:
        assert self.hero
        return [self.alive(self.hero)]

    def everyone(self) -> list[Character[Any]]:
        return [self.hero] if self.hero else []

    def all_living(self) -> list[Character[Any]]:
        return [self.hero] if self.hero and not self.game.out(self.hero.state) else []

    def alive(self, character: Character[Any]) -> Character[Any]:
        if self.game.out(character.state):
            raise Refusal(OUT)
        return character

    def chance(
        self, character: Character[Any], *, gm_rolls: bool = False, secret: bool = False
    ) -> Chance:
        return self.dice

    def fast_forward(self, seconds: int) -> bool:
        if hero := self.hero:
            self.update(hero, self.pass_time(seconds, hero.state, self.dice))
        self.clock += seconds
        return True

    def update(self, character: Character[Any], state: Any) -> None:
        self.hero = replace(character, state=state)

    def save(self, character: Character[Any]) -> None:
        self.hero = character


class _Alone:
    def __init__(self, solo: Solo) -> None:
        self._solo = solo

    def named(self, name: str) -> Character[Any] | None:
        return self._solo.hero

    def character(self, id: int) -> Character[Any] | None:
        return self._solo.hero

    def everyone(self) -> list[Character[Any]]:
        return [self._solo.hero] if self._solo.hero else []

    def headcount(self) -> int:
        return len(self.everyone())

    def next_id(self) -> int:
        return 1


class Silent:
    """A narrator who tells nothing, and gives everyone the chance of the branch being followed."""

    def __init__(self, chance: Callable[[], Chance]) -> None:
        self._chance = chance

    def chance(self, id: int, name: str, **how: Any) -> Chance:
        return self._chance()

    def announce(self, line: str) -> None:
        pass

    def confirm(self, warning: str) -> None:
        pass

    @property
    def meanings(self) -> dict[str, str]:
        return {}

    def rewrite(self, party: Any, entry: int, values: object) -> None:
        raise Refusal("A question has no past.")


class Choosing:
    """Chance in which one command's choices follow its own policy."""

    def __init__(self, chance: Chance, chooser: "Chooser") -> None:
        self.roll, self.band, self.choose = chance.roll, chance.band, chooser.policy
        self.number, self.tell, self.at = chance.number, chance.tell, chance.at
        self._chance, self._chooser = chance, chooser

    def part(self, rule: Callable[[A, Any], T], given: A) -> T:
        # The engine keeps a part's odds by its rule, so each policy needs a rule of its own.
        result: T = self._chance.part(self._chooser.part, (rule, given))
        return result


class Chooser:
    def __init__(
        self, policy: Callable[[Choice], int], projections: Mapping[Any, Callable[[Any], Any]]
    ) -> None:
        self.policy, self._projections = policy, projections

    def __call__(self, chance: Chance) -> Chance:
        return cast(Chance, Choosing(chance, self))

    def part(self, call: tuple[Callable[[Any, Chance], Any], Hashable], chance: Chance) -> Any:
        rule, given = call
        result = rule(given, self(chance))
        return self._projections[rule](result) if rule in self._projections else result
