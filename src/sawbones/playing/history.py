"""Finding things in the journal without reading all of it. Callers hold a transaction."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from msgspec import convert
from msgspec.structs import replace

from sawbones.campaign.edits import inverse
from sawbones.campaign.records import Entry, to_part
from sawbones.campaign.revising import REVISE
from sawbones.campaign.store import END, Store
from sawbones.core.party import Character, called
from sawbones.core.sessions import NewSession
from sawbones.errors import NotFound, Refusal
from sawbones.inputs.reading import whole_number
from sawbones.words import by_id, fold, id_in

AnyStore = Store[Any, Any]


def page(last: int | None, before: int, after: int) -> tuple[int | None, int, int]:
    """Which entries a program has asked for, checked."""
    last = None if last is None else whole_number(last, "The number of entries", 0, END)
    return last, whole_number(before, "before", -END, 10**18), whole_number(after, "after", 0, END)


def about(store: AnyStore, id: int, before: int = END) -> Iterator[Entry]:
    """The entries that concern a character, less other people's lines; latest first."""
    query = "SELECT number FROM mentions WHERE character = ? AND number < ? ORDER BY 1 DESC"
    for entry in _numbered(store, query, id, before):
        yield replace(entry, lines=tuple(e for e in entry.lines if e.character in (0, id)))


def arrival(store: AnyStore, id: int) -> Entry | None:
    """The entry that added a character."""
    query = "SELECT number FROM mentions WHERE character = ? ORDER BY 1 LIMIT 1"
    return next(_numbered(store, query, id), None)


def last_known(store: AnyStore, id: int) -> Character[Any] | None:
    """A character as they are, or as they were when they were removed."""
    if character := store.character(id):
        return character
    for entry in about(store, id):
        edits = [e for e in store.record(entry.number).edits if e.at == ("characters", str(id))]
        if edits and store.game.adopt:
            return _adopted(store, edits[0].old[0]) if edits[0].old else None
        if edits:
            return store.patched(store.touched(edits), inverse(edits)).characters.get(id)
    return None


def _adopted(store: AnyStore, saved: object) -> Character[Any] | None:
    """They may have left under another version of the game."""
    adopt, character = store.game.adopt, convert(saved, Character[dict[str, Any]] | None)
    if adopt and character:
        with suppress(Refusal):
            return replace(character, state=adopt(character.state, store.rules()))
    return None


def versions(store: AnyStore) -> list[str]:
    """The text of each game file that the campaign has played, the one in play first."""
    records = (store.record(entry.number) for entry in _of_command(store, REVISE))
    edits = to_part("source", (edit for record in records for edit in record.edits))
    return list(dict.fromkeys([store.game.source, *(t for e in reversed(edits) for t in e.old)]))


def remembered(store: AnyStore, name: str | int) -> Character[Any]:
    """Someone in the campaign, or else the latest of that very name to have been removed."""
    try:
        return called(store, name)
    except NotFound:
        typed = by_id(name)
        for id in range(store.next_id() - 1, 0, -1):
            known = last_known(store, id)
            if known and (id == id_in(typed) or fold(known.name) == fold(typed)):
                return known
        raise


def session_starts(store: AnyStore) -> list[int]:
    """The numbers of the entries that began a session, oldest first."""
    return [entry.number for entry in standing(_of_command(store, NewSession.command))]


def standing(entries: Iterable[Entry]) -> Iterator[Entry]:
    """The actions that still count."""
    return (entry for entry in entries if entry.stands)


def _of_command(store: AnyStore, command: str) -> Iterator[Entry]:
    query = "SELECT number FROM journal WHERE instr(entry, ?) ORDER BY 1"
    likely = _numbered(store, query, f'"command":"{command}"')
    return (entry for entry in likely if entry.command == command)


def _numbered(store: AnyStore, query: str, *values: object) -> Iterator[Entry]:
    for (number,) in store.database.run(query, *values):
        yield next(store.entries(number + 1))
