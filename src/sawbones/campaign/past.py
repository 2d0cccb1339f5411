"""The campaign as it stood earlier, in memory, for playing entries again."""

from collections.abc import Iterable
from typing import Generic, TypeVar, cast

from sawbones.campaign.dealer import Dealer
from sawbones.campaign.records import Snapshot
from sawbones.campaign.revising import carried_over, with_switches, with_tables
from sawbones.campaign.store import Store
from sawbones.core.action import Action
from sawbones.core.options import Options
from sawbones.core.party import Character, Party
from sawbones.words import fold

S = TypeVar("S")
R = TypeVar("R", bound=Options)


class Past(Generic[S, R]):
    """A `Roster`. It holds those who differ from the store, and reads the rest from there."""

    def __init__(self, store: Store[S, R], then: Snapshot[S, R]) -> None:
        self.store, self.clock, self.phase = store, then.clock, then.phase
        self.game = store.game_at(then)
        self.rules = then.rules or store.rules()
        self.characters = dict(then.characters)
        self._saved: list[Character[S]] | None = None

    def rehearse(self, action: Action[S, R], dealer: Dealer) -> Party[S, R]:
        named = dict(dealer.script.cast)
        party = Party(self.game, self, dealer, self.rules, self.clock, self.phase, named)
        party.replayed = True
        action.play(party)
        return party

    def play(self, action: Action[S, R], dealer: Dealer) -> Party[S, R]:
        party = self.rehearse(action, dealer)
        self.rules, self.clock, self.phase = party.rules, party.clock, party.phase
        self.characters |= party.changed
        return party

    def revise(self, to: Snapshot[S, R]) -> None:
        """Take the game and the table of a later time, as `revise` did."""
        game = self.store.game_at(to)
        rules = with_switches(with_tables(game, to.rules or self.rules), self.rules)
        self.characters |= carried_over(game, rules, self.everyone())
        self.game, self.rules = game, cast(R, rules)

    def named(self, name: str) -> Character[S] | None:
        key, saved = fold(name), self.store.named(name)
        if saved and saved.id not in self.characters:
            return saved
        return next((each for each in self._own() if fold(each.name) == key), None)

    def character(self, id: int) -> Character[S] | None:
        return self.characters[id] if id in self.characters else self.store.character(id)

    def everyone(self) -> list[Character[S]]:
        if self._saved is None:
            self._saved = self.store.everyone()
        untouched = (each for each in self._saved if each.id not in self.characters)
        return sorted([*untouched, *self._own()], key=lambda each: each.id)

    def headcount(self) -> int:
        return len(self.everyone())

    def next_id(self) -> int:
        return self.store.next_id()

    def _own(self) -> Iterable[Character[S]]:
        return filter(None, self.characters.values())
