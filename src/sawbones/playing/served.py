"""What a server needs of a campaign: its news, its players' keys, and what they may see."""

import os
from collections.abc import Collection, Iterable
from itertools import islice
from typing import Annotated, Any

from msgspec import Struct, convert, to_builtins

from sawbones.campaign.pending import Pending
from sawbones.campaign.records import Entry, Marks, Snapshot, edited, to_part
from sawbones.catalog.games import AnyGame
from sawbones.core.party import Character
from sawbones.inputs.fields import Input, about
from sawbones.playing.reports import Terms
from sawbones.playing.screen import Screen, Shown, shown
from sawbones.playing.secrets import Mask, Veil, mask_of, veil_of
from sawbones.playing.story import Story

RECENT = 200
"""How many entries a live view keeps."""


class Settings(Input, frozen=True, rename="kebab"):
    """The GM's choices that are no part of the story, so that no undo touches them."""

    show_party: Annotated[bool, about("Players see how the rest of the party look.")] = False


class Place(Struct, frozen=True):
    """An entry, told apart from that of the same number in any other campaign."""

    number: int
    stamp: object


class News(Struct, frozen=True):
    """What has happened since some place in the journal."""

    whole: bool
    """Whether this is everything, to replace what was known."""
    place: Place
    marks: Marks
    moment: Snapshot[Any, Any]
    rules: Any
    characters: dict[int, Shown | None]
    entries: list[Entry]
    player_keys: dict[str, int]
    settings: Settings
    stories: dict[int, Story]
    """The latest of each player's story, where it is new."""
    pending: list[Pending]
    dropped: list[Pending]
    game: AnyGame
    veil: Veil
    mask: Mask


class Served(Screen):
    def news(self, since: Place | None, told: Collection[int] = ()) -> News:
        """Whole if `since` is unknown or long ago, or if the rules or the past have changed.

        The caller has the stories of the players in `told`, as they were at `since`.
        """
        store = self._store
        with self._database.transaction():
            marks, moment, rules = store.marks(), store.moment(), store.rules()
            known = since.number if since and store.stamp(since.number) == since.stamp else 0
            near = known > 0 and marks.number - known <= RECENT
            records = list(store.records(known)) if near else []
            edits = [edit for record in records for edit in record.edits]
            whole = not near or bool(to_part("rules", edits) or to_part("source", edits))
            actions = (store.record(each.entry.of) if each.entry.of else each for each in records)
            whole = whole or any(action.retold for action in actions)
            changed: dict[int, Character[Any] | None]
            if whole:
                changed = {character.id: character for character in store.everyone()}
                entries = list(islice(store.entries(), RECENT))[::-1]
            else:
                changed = {id: store.character(id) for id in edited(edits)}
                if any(edit.at == ("clock",) for edit in edits):  # Notes tick with no edit.
                    changed |= {each.id: each for each in store.everyone() if each.note_ends}
                entries = [record.entry for record in records]
            keys, mentioned = store.player_keys(), {id for r in records for id in r.mentions}
            everyone = whole or 0 in mentioned or any(entry.of for entry in entries)
            stale = (id for id in keys.values() if everyone or id in mentioned or id not in told)
            stories = {id: self.story(id) for id in stale}
            place, waiting = Place(marks.number, store.stamp(marks.number)), self.waiting()
            settings = convert(store.settings(), Settings)
            # With nobody but the GM to tell, there is no need to look far back.
            veil = veil_of(store, 0 if keys else entries[0].number if entries else None)
            mask, terms = mask_of(store, veil) if keys else Mask(), Terms.now(store)
        cards = {id: shown(terms, each) if each else None for id, each in changed.items()}
        return News(
            whole,
            place,
            marks,
            moment,
            rules,
            cards,
            list(map(veil.marked, entries)),
            keys,
            settings,
            stories,
            *waiting,
            terms.game,
            veil,
            mask,
        )

    def answerers(self, ids: Iterable[int]) -> dict[int, str]:
        """The GM answers for anyone who has no key."""
        with self._database.transaction():
            return super().answerers(set(ids) & set(self._store.player_keys().values()))

    def set_settings(self, settings: Settings) -> None:
        with self._database.transaction(write=True):
            self._store.set_settings(to_builtins(settings))

    def player_of(self, key: str) -> int:
        """The character whom a key plays, or 0."""
        with self._database.transaction():
            return self._store.player_keys().get(key, 0)

    def invite(self, id: int) -> str:
        """The key with which someone plays this character. It is made when first asked for."""
        with self._database.transaction(write=True):
            self.character(id)
            keys = {character: key for key, character in self._store.player_keys().items()}
            key = keys.get(id) or os.urandom(16).hex()
            self._store.set_player_key(id, key)
        return key

    def revoke(self, id: int) -> None:
        with self._database.transaction(write=True):
            self._store.set_player_key(id, None)
