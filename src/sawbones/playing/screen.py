"""What the command line and the server need of a campaign, beyond the public library."""

from collections.abc import Callable, Iterable
from copy import copy
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from msgspec.structs import replace

from sawbones.campaign.desk import notice
from sawbones.campaign.journal import Attempt, Done
from sawbones.campaign.pending import Pending
from sawbones.campaign.records import Reversal, Snapshot
from sawbones.campaign.store import END
from sawbones.catalog.games import AnyGame
from sawbones.core.action import Prefill
from sawbones.core.party import Character, Roster, Some
from sawbones.core.plain import Plain
from sawbones.core.status import Card, Status
from sawbones.errors import NotFound, Stale, refusal_of
from sawbones.playing.campaign import Campaign, opened
from sawbones.playing.reports import Outturn, Report, Terms
from sawbones.playing.story import Story, story_of
from sawbones.words import as_saved, spelled_out

if TYPE_CHECKING:
    from sawbones.catalog.bringing import Brought
    from sawbones.playing.revising import Proposal

Standing = Report[Status] | Pending
"""An action is either done, or waiting for an answer."""


class Shown(Plain, frozen=True):
    """A character, with all that is needed to draw them and to offer their actions."""

    status: Status
    card: Card
    forms: dict[str, Prefill]
    """The actions that can be done to them just now, each with what its form starts from."""
    name: str
    """With any invisible characters spelled out. It can be sent back as it is."""
    badge: str
    """Their status in words; nothing if they are well."""
    out: bool
    """Whether they have left the game for good."""
    looks: str
    """How they seem to the rest of the party: in words, with no figure."""

    def __str__(self) -> str:
        return str(self.status)


class Screen(Campaign[Status]):
    """A `player` is the id of their character, or 0 for the GM."""

    _only: Callable[[Character[Any]], bool] | None = None

    @classmethod
    def at(cls, path: Path, patience: float | None = None) -> Self:
        """`patience` is how many seconds to wait for a file that another program holds."""
        return cls(*opened(path, patience))

    @classmethod
    def of(cls, campaign: Campaign[Any]) -> Self:
        screen = cls(campaign._database, campaign._game)
        screen._store, screen._desk = campaign._store, campaign._desk
        return screen

    def narrowed(self, only: Callable[[Character[Any]], bool]) -> Self:
        """For looking at the campaign as if nobody else were in it."""
        screen = copy(self)
        screen._only = only
        return screen

    @property
    def game(self) -> AnyGame:
        """As it is now, whoever has revised it."""
        if not self._game.source:
            return self._game
        with self._database.transaction():
            return self._game

    def cards(self, name: str | None = None) -> tuple[Snapshot[Any, Any], list[Shown]]:
        with self._database.transaction():
            moment, terms = self._store.moment(), Terms.now(self._store)
            characters = self.everyone() if name is None else [self._find(name)]
        return moment, [shown(terms, character) for character in characters]

    def story(self, player: int, before: int = END, after: int = 0) -> Story:
        with self._database.transaction():
            return story_of(self._store, player, before, after)

    def answerers(self, ids: Iterable[int]) -> dict[int, str]:
        """The names of those of them who answer their own questions."""
        with self._database.transaction():
            return {each.id: each.name for each in filter(None, map(self._store.character, ids))}

    def waiting(self) -> tuple[list[Pending], list[Pending]]:
        """The actions that are waiting for an answer, and those that were lately dropped."""
        with self._database.transaction():
            return self._desk.shelf.having("open"), self._desk.dropped()

    def begin(self, attempt: Attempt[Any, Any], player: int = 0) -> Standing:
        """Play an action. If it stops to ask, it waits in the campaign until it is answered."""
        return self._settle(
            lambda: self._desk.begin(
                replace(attempt, action=self._checked(attempt.action)), player
            ),
            player,
            attempt.action.recorded,
        )

    def answer(
        self, id: str, step: int, reply: str, player: int = 0, roll_the_rest: bool = False
    ) -> Standing:
        return self._settle(
            lambda: self._desk.answer(id, step, reply, player, roll_the_rest), player
        )

    def look_in_on(self, id: str) -> Standing:
        """How a waiting action stands, now that someone else may have answered."""
        return self._settle(lambda: self._desk.find(id, 0), 0, write=False)

    def cancel(self, id: str, player: int = 0) -> None:
        with self._database.transaction(write=True):
            self._desk.cancel(id, player)

    def forget_dropped(self) -> None:
        with self._database.transaction(write=True):
            self._desk.forget_dropped()

    def reverse(
        self, kind: Reversal, times: int | str, request: str | None, revision: int | None
    ) -> Report[Status]:
        return self._reverse(kind, times, request, revision)

    def propose(self, game: AnyGame | None, table: "Brought | None") -> "Proposal":
        """What `revise` would change."""
        reviser = self._reviser(game, table)
        with self._database.transaction():
            return reviser().propose()

    def agree(
        self, game: AnyGame | None, table: "Brought | None", request: str | None, revision: int
    ) -> Report[Status]:
        """Revise, if the campaign is still at the `revision` of the proposal."""
        reviser = self._reviser(game, table)
        with self._database.transaction(write=True):
            if revision != self._store.marks().number and not self._store.requested(request):
                raise Stale("The campaign has changed since you looked. Look again.")
            done = reviser().carry_out(request, yes=True)
            assert isinstance(done, Done)
            outturn = Outturn.of(self._store, done)
        return outturn.report()

    def identify(self, name: str | int) -> Character[Any]:
        with self._database.transaction():
            return self._find(name)

    def has(self, name: str) -> bool:
        with self._database.transaction():
            roster = self._roster()
            return bool(roster.named(name) or roster.named(as_saved(name)))

    def everyone(self) -> list[Character[Any]]:
        with self._database.transaction():
            return self._roster().everyone()

    def card(self, character: Character[Any]) -> Card:
        with self._database.transaction():
            if not isinstance(character.state, self._game.state):
                raise Stale("The game has just been revised. Try again.")
            return self._game.card(character.state, self._store.rules())

    def character(self, id: int) -> Character[Any]:
        with self._database.transaction():
            if character := self._store.character(id):
                return character
        raise NotFound(f"There is no character with the id {id}.")

    def _settle(
        self, work: Callable[[], Done[Any, Any] | Pending], player: int, write: bool = True
    ) -> Standing:
        with self._database.transaction(write):
            found = work()
            if isinstance(found, Pending) and found.state == "done":
                found = self._desk.outcome(found)
            settled = Outturn.of(self._store, found) if isinstance(found, Done) else found
        if isinstance(settled, Outturn):
            return settled.report()
        found = settled
        # Raised only now, because a refusal inside the transaction would unsave the drop.
        if found.state != "open":
            own = player in (0, found.begun.starter)
            raise refusal_of(found.code, found.reason) if own else Stale(notice(found, player))
        return found

    def _roster(self) -> Roster[Any]:
        return Some(list(filter(self._only, self._store.everyone()))) if self._only else self._store


def shown(terms: Terms, character: Character[Any]) -> Shown:
    game, rules, out = terms.game, terms.rules, terms.game.out(character.state)
    forms = {
        command: prefill
        for command, action in game.actions.items()
        if "who" in action.__struct_fields__ and not (out and action.needs_living)
        if (prefill := action.prefill(character, rules))
    }
    status, card = terms.status(character), game.card(character.state, rules)
    name, looks = spelled_out(character.name), game.looks(character.state, rules)
    return Shown(status, card, forms, name, game.badge(status), out, looks)
