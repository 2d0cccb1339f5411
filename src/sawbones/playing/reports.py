"""What a campaign reports. It is read under the file's lock, and worked out after."""

from typing import Any, Generic, TypeVar

from msgspec import Struct

from sawbones.campaign.journal import Done
from sawbones.campaign.records import Entry
from sawbones.campaign.store import Store
from sawbones.catalog.games import AnyGame
from sawbones.core.durations import clock_face
from sawbones.core.party import Character
from sawbones.core.plain import Plain
from sawbones.core.status import Status
from sawbones.playing.characters import status_of
from sawbones.playing.secrets import veil_of

V = TypeVar("V", bound=Status)


class Report(Plain, Generic[V], frozen=True):
    """What an action did."""

    entry: Entry
    clock: int
    characters: tuple[V, ...]
    """Everyone whom it changed, as they are afterwards."""
    result: dict[str, Any] | None = None
    """What an action that asks something, such as `skill`, found."""

    def __str__(self) -> str:
        return "\n".join(map(str, [*self.entry.lines, *self.characters]))


class Overview(Plain, Generic[V], frozen=True):
    """The whole campaign as it stands."""

    game: str
    revision: int
    """The number of the latest journal entry."""
    clock: int
    """Seconds since the campaign began."""
    phase: str
    rules: dict[str, str]
    characters: tuple[V, ...]

    @property
    def time(self) -> str:
        """The clock in words."""
        return clock_face(self.clock)

    def __str__(self) -> str:
        return "\n".join([f"It is {self.time}.", *map(str, self.characters)])


class Terms(Struct, frozen=True):
    """The game as it was when characters were read, though someone has since revised it."""

    game: AnyGame
    rules: Any
    clock: int

    @staticmethod
    def now(store: Store[Any, Any]) -> "Terms":
        return Terms(store.game, store.rules(), store.moment().clock)

    def status(self, character: Character[Any]) -> Any:
        """Its line of forecast takes time, so no lock should be held."""
        return status_of(self.game, character, self.rules, self.clock)


class Outturn(Struct, frozen=True):
    """All that a `Report` needs of the file."""

    done: Done[Any, Any]
    entry: Entry
    terms: Terms

    @staticmethod
    def of(store: Store[Any, Any], done: Done[Any, Any]) -> "Outturn":
        after = done.after  # A repeated request may be from before the game was revised.
        terms = Terms(store.game_at(after), after.rules or store.rules(), after.clock)
        entry = done.record.entry
        veil = veil_of(store, entry.number or None, over=entry.lines)
        return Outturn(done, veil.marked(entry), terms)

    def report(self) -> Report[Any]:
        changed = map(self.terms.status, filter(None, self.done.after.characters.values()))
        return Report(self.entry, self.terms.clock, tuple(changed), self.done.result)
