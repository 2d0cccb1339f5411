"""Who is hidden, and when they were. Callers hold a transaction.

It is worked out as the journal is read, and never saved with a line, since hiding someone must
also hide their past.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any, TypeVar, cast

from msgspec import Struct, json
from msgspec.structs import asdict, replace

from sawbones.campaign.dealer import Prompt
from sawbones.campaign.edits import Edit
from sawbones.campaign.records import Entry, Line, edited
from sawbones.campaign.store import END, Store
from sawbones.core.kept import without_number

T = TypeVar("T")

UNSEEN = "something unseen"
_HIDDEN = '"hidden":true'
_CAUSE = re.compile(r'"cause":("(?:[^"\\]|\\.)+")')


class Veil(Struct, frozen=True):
    visible: frozenset[int]
    """Those in the campaign who are not hidden."""
    spans: dict[int, list[tuple[int, int]]]
    """The first and last entries of each time that a character was hidden."""
    names: frozenset[str]
    """Of those who are hidden or were when they left, and any that was given up while hidden."""

    def hides(self, id: int, entry: int) -> bool:
        return any(first <= entry <= last for first, last in self.spans.get(id, ()))

    def marked(self, entry: Entry) -> Entry:
        """A line is secret if its character is hidden now, or was when it happened."""

        lines = (_secret(line, self.hides(line.character, entry.number)) for line in entry.lines)
        return replace(entry, lines=tuple(lines)) if self.spans else entry

    def marked_prompt(self, prompt: Prompt) -> Prompt:
        """Whoever has yet to join may be about to join hidden."""
        seen = {0, *self.visible}
        return replace(
            prompt, story=tuple(_secret(e, e.character not in seen) for e in prompt.story)
        )


class Mask(Struct, frozen=True):
    """Replaces each cause of harm that names someone hidden, wherever it is told.

    Other text is left alone. Else a player could try names in it, and see which were replaced.
    """

    causes: frozenset[str] = frozenset()
    spared: frozenset[str] = frozenset()
    """Names that anyone may read, in which a cause may chance to occur."""

    def over(self, value: T) -> T:
        if not self.causes:
            return value
        pattern = _any_of(self.causes | self.spared)

        def masked(part: Any) -> Any:
            match part:
                case str():
                    return pattern.sub(lambda m: UNSEEN if m[0] in self.causes else m[0], part)
                case Struct():
                    return replace(part, **{k: masked(v) for k, v in asdict(part).items()})
                case dict():
                    return {masked(key): masked(each) for key, each in part.items()}
                case list() | tuple():
                    return type(part)(map(masked, part))
            return part

        return cast(T, masked(value))


def veil_of(
    store: Store[Any, Any], since: int | None = 0, over: Iterable[Line] | None = None
) -> Veil:
    """Good for the entries from `since` on; with None, for what is happening now.

    If it is only to go `over` some lines, nobody else is read, however big the party.
    """
    query, given = "SELECT id, instr(body, ?) FROM characters", [_HIDDEN]
    if over is not None:
        query += " WHERE id IN (SELECT value FROM json_each(?))"
        given.append(str(list({line.character for line in over})))
    rows = store.database.run(query, *given).fetchall()
    likely = filter(None, (store.character(id) for id, found in rows if found))
    hidden = {each.id: each.name for each in likely if each.hidden}
    visible = frozenset(id for id, _ in rows if id not in hidden)
    began: dict[int, int] = {}
    spans: dict[int, list[tuple[int, int]]] = defaultdict(list)
    renamed: list[tuple[int, int, str]] = []
    for number, id, edit in _hidings(store, END if since is None else since):
        if edit.at[2:] == ("name",):
            renamed += [(id, number, str(name)) for name in edit.old]
            continue
        was, now = _is_hidden(edit.old), _is_hidden(edit.new)
        if now:
            began[id] = number
        elif was:
            spans[id].append((began.pop(id, 0), number))
        if was and now is None and id not in visible:
            hidden.setdefault(id, str(edit.old[0].get("name")))
    always = {id: [(0, END)] for id in hidden}
    veil = Veil(visible, dict(spans) | always, frozenset())
    former = (name for id, number, name in renamed if veil.hides(id, number))
    return replace(veil, names=frozenset([*hidden.values(), *former]))


def mask_of(store: Store[Any, Any], veil: Veil) -> Mask:
    """`Rat` names the hidden Rat 3, unless some rat is in sight."""
    if not veil.names or not (causes := set(_causes(store))):
        return Mask()
    seen = {each.name for each in store.everyone() if not each.hidden}
    plain = {name.casefold() for name in _with_kinds(seen)}
    secret = {name.casefold() for name in _with_kinds(veil.names)} - plain
    named = _any_of(secret | plain)
    telling = (cause for cause in causes if secret & set(named.findall(cause.casefold())))
    return Mask(frozenset(telling), frozenset(seen))


def _secret(line: Line, secret: bool) -> Line:
    return replace(line, secret=True) if secret else line


def _hidings(store: Store[Any, Any], since: int) -> Iterator[tuple[int, int, Edit]]:
    """Each edit that may hide, reveal, rename, add or remove someone hidden; its entry; whom."""
    query = (
        "SELECT number FROM journal WHERE number >= ? "
        "AND (instr(edits, ?) OR instr(edits, ?) OR instr(edits, ?)) ORDER BY number"
    )
    for (number,) in store.database.run(query, since, _HIDDEN, '"hidden"]', '"name"]').fetchall():
        for edit in store.record(number).edits:
            if edit.at[2:] in ((), ("hidden",), ("name",)):
                yield from ((number, id, edit) for id in edited([edit]))


def _is_hidden(side: tuple[Any, ...]) -> bool | None:
    """Of one side of an edit. None if the character is not in the campaign."""
    match side:
        case (bool(hidden),):
            return hidden
        case (dict(character),):
            return bool(character.get("hidden"))
    return None


def _causes(store: Store[Any, Any]) -> Iterator[str]:
    for table, column in (("journal", "entry"), ("retellings", "body"), ("pending", "body")):
        query = f"SELECT {column} FROM {table} WHERE {column} GLOB ?"
        rows = store.database.run(query, '*"cause":"[^"]*')
        found = {cause for (text,) in rows for cause in _CAUSE.findall(str(text))}
        yield from map(json.decode, found)


def _with_kinds(names: Collection[str]) -> set[str]:
    return {*names, *map(without_number, names)}


def _any_of(texts: Iterable[str]) -> re.Pattern[str]:
    """As whole words, the longest first."""
    either = "|".join(map(re.escape, sorted(texts, key=len, reverse=True)))
    return re.compile(rf"(?<![A-Za-z0-9])(?:{either})(?![A-Za-z0-9])")
