"""The campaign as one action sees it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from sawbones.core import naming
from sawbones.core.status import Status
from sawbones.core.timing import Timing
from sawbones.errors import BadInput, NotFound, Refusal
from sawbones.inputs.fields import Whole
from sawbones.inputs.reading import expect
from sawbones.probability.chance import Chance
from sawbones.words import as_saved, by_id, fold, id_in, may_be_a_name, quote

S = TypeVar("S")
R = TypeVar("R")


class Character(Struct, Generic[S], frozen=True, forbid_unknown_fields=True):
    """Who someone is, around the state that their game keeps."""

    id: int
    name: str
    state: S
    hidden: bool = False
    notes: tuple[str, ...] = ()
    foe: bool = False
    last_number: Whole = 0
    """After a rewrite, the highest that a wound of theirs has had, so that none is used twice."""
    note_ends: tuple[Whole, ...] = ()
    """The clock at which each note runs out, or 0 if it never does. Empty if none does (G9)."""


class Nobody(Refusal):
    """A group has no one in it."""

    code = "not-found"


class Roster(Protocol[S]):
    """The saved characters, fetched only when an action asks for them."""

    def named(self, name: str) -> Character[S] | None: ...

    def character(self, id: int) -> Character[S] | None: ...

    def everyone(self) -> list[Character[S]]: ...

    def headcount(self) -> int: ...

    def next_id(self) -> int: ...


class Some(Struct, Generic[S], frozen=True):
    """A `Roster` in which there is nobody but these."""

    characters: list[Character[S]]

    def named(self, name: str) -> Character[S] | None:
        return next((each for each in self.characters if fold(each.name) == fold(name)), None)

    def character(self, id: int) -> Character[S] | None:
        return next((each for each in self.characters if each.id == id), None)

    def everyone(self) -> list[Character[S]]:
        return self.characters

    def headcount(self) -> int:
        return len(self.characters)

    def next_id(self) -> int:
        return max((each.id for each in self.characters), default=0) + 1


def called(roster: Roster[S], typed: str | int) -> Character[S]:
    """The character whose id this is, or whose name, in full or shortened."""
    typed = by_id(expect(typed, (str, int), "A character", "a name or an id"))
    if found := in_full(roster, typed):
        return found
    if (id := id_in(typed)) is not None:
        raise NotFound(f"There is no character with the id {id}.")
    return naming.only(typed, roster.everyone())


def in_full(roster: Roster[S], typed: str) -> Character[S] | None:
    found = roster.named(typed) or roster.named(as_saved(typed))
    if not found and (id := id_in(typed)):
        found, named = roster.character(id), may_be_a_name(typed) and roster.named(str(id))
        if found and named and found.id != named.id:
            hint = f'Give "{id}" or "id:{id}", as text.'
            raise BadInput(f"{id} is one character's name, and another's id. {hint}")
        return found or named or None
    return found if found and naming.is_range(typed) <= naming.is_range(found.name) else None


class Narrator(Protocol):
    """Deals one action's dice, puts its questions and keeps its story."""

    def chance(
        self,
        id: int,
        name: str,
        *,
        gm_rolls: bool = False,
        secret: bool = False,
        foe: bool = False,
        last_number: int = 0,
    ) -> Chance:
        """Chance for one character. Their player reads it unless secret, and may roll for it."""

    def announce(self, line: str) -> None:
        """Narrate something that concerns everybody."""

    def confirm(self, warning: str) -> None:
        """Go on only if the GM agrees."""

    @property
    def meanings(self) -> dict[str, str]:
        """What things that were given by their place meant, kept for when it is played again."""

    def rewrite(self, party: Any, entry: int, values: Mapping[str, str] | None) -> None:
        """Bring the party to where it would be with an entry amended, or without it (G8)."""


class Lifecycle(Protocol[S, R]):
    """The parts of a game that common actions need."""

    @property
    def timing(self) -> Timing[S, R]: ...

    @property
    def out(self) -> Callable[[S], bool]: ...

    @property
    def status(self) -> Callable[[S, R], Status]: ...


class Party(Generic[S, R]):
    """A working copy that an action changes. The campaign then saves all of it or none."""

    def __init__(
        self,
        game: Lifecycle[S, R],
        roster: Roster[S],
        dealer: Narrator,
        rules: R,
        clock: int,
        phase: str,
        cast: dict[str, int] | None = None,
    ) -> None:
        self.game, self.roster, self.dealer = game, roster, dealer
        self.rules, self.clock, self.phase = rules, clock, phase
        self.changed: dict[int, Character[S] | None] = {}
        self.cast = cast or {}
        """Whom each typed name means. It is settled once, so that a rename cannot change it."""
        self.resumed = False
        """Whether it was ordered for another state than it meets, so is to do what it still can."""
        self.replayed = False
        """Whether it is a past entry that is being played again (G8)."""

    def find(self, name: str) -> Character[S]:
        id = self.cast.get(name.casefold())
        saved = self.roster.character(id) if id else called(self.roster, name)
        if not saved or not (found := self._current(saved)):
            # No other name is suggested, since a player may be told why their action was dropped.
            raise NotFound(f"There is no character {quote(name)} in the campaign now.")
        self.cast[name.casefold()] = found.id
        return found

    def find_all(self, names: str | Iterable[str], out_too: bool = False) -> list[Character[S]]:
        """Characters and groups (G6). `Roo,Pip` is two unless someone has that name.

        A group passes over those who are out of the game, unless `out_too`.
        """
        found: dict[int, Character[S]] = {}
        singled: set[int] = set()
        for name in [names] if isinstance(names, str) else names:
            for part in [name] if self._is_someone(name) else filter(fold, name.split(",")):
                if group := self._group(part.strip(), out_too):
                    found |= {each.id: each for each in group}
                    continue
                if self.resumed and self._has_left(part.strip()):
                    continue
                character = self.find(part.strip())
                if character.id in singled:
                    raise BadInput(f"{character.name} is named twice. Name each character once.")
                singled.add(character.id)
                found[character.id] = character
        return list(found.values())

    def targets(self, names: str | Iterable[str]) -> list[Character[S]]:
        """One or more characters who are still in the game."""
        if not (found := self.find_all(names)):
            raise BadInput("Name at least one character, who is in the campaign.")
        living = [each for each in found if not self.game.out(each.state)]
        return living if living and self.resumed else list(map(self.alive, found))

    def living(self, name: str) -> Character[S]:
        return self.alive(self.find(name))

    def alive(self, character: Character[S]) -> Character[S]:
        if self.game.out(character.state):
            status = self.game.status(character.state, self.rules).status
            raise Refusal(f"{character.name} is {status}. If that was a mistake, undo it.")
        return character

    def everyone(self) -> list[Character[S]]:
        return list(filter(None, map(self._current, self.roster.everyone())))

    def all_living(self) -> list[Character[S]]:
        return [each for each in self.everyone() if not self.game.out(each.state)]

    def chance(
        self, character: Character[S], *, gm_rolls: bool = False, secret: bool = False
    ) -> Chance:
        return self.dealer.chance(
            character.id,
            character.name,
            gm_rolls=gm_rolls or character.foe,
            secret=secret,
            foe=character.foe,
            last_number=character.last_number,
        )

    def new_id(self) -> int:
        """For a character who is joining. One who joins again in a rewrite keeps theirs."""
        last = max(self.roster.next_id() - 1, *self.changed, 0)
        return self.dealer.chance(0, "").number(last)

    def save(self, character: Character[S]) -> None:
        self.changed[character.id] = character

    def update(self, character: Character[S], state: S) -> None:
        if state != character.state:
            self.save(replace(character, state=state))

    def fast_forward(self, seconds: int) -> bool:
        """Let time pass with no warnings or story, if this party has nobody to hear them."""
        return False

    def _has_left(self, name: str) -> bool:
        return bool(id := self.cast.get(name.casefold())) and not self.roster.character(id or 0)

    def _is_someone(self, name: str) -> bool:
        return name.casefold() in self.cast or bool(in_full(self.roster, name))

    def _group(self, name: str, out_too: bool) -> list[Character[S]]:
        """Nobody, if that is no group."""

        def out(character: Character[S]) -> bool:
            return self.game.out(character.state)

        if self._is_someone(name):
            return []
        if (group := naming.members(name, self.everyone(), out)) is None:
            return []
        if found := [each for each in group if out_too or not out(each)]:
            return found
        raise Nobody(f"{quote(name)} names nobody{' who is still in the game' if group else ''}.")

    def _current(self, saved: Character[S]) -> Character[S] | None:
        return self.changed.get(saved.id, saved)
