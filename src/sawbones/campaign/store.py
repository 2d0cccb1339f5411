"""A campaign's rows, as one game's types. Callers hold a transaction."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, Generic, TypeVar

import msgspec
from msgspec.structs import replace

from sawbones.campaign.database import Database
from sawbones.campaign.edits import Edit, apply, document, inverse
from sawbones.campaign.records import (
    Entry,
    Marks,
    Record,
    Snapshot,
    Telling,
    Unplayable,
    edited,
    mentioned,
    to_part,
)
from sawbones.campaign.script import Script
from sawbones.core.game import Game
from sawbones.core.mistakes import REWRITES
from sawbones.core.options import Options
from sawbones.core.party import Character
from sawbones.errors import Refusal
from sawbones.inputs.fields import Whole
from sawbones.words import fold

S = TypeVar("S")
R = TypeVar("R", bound=Options)
Compiler = Callable[[str], Game[Any, Any, Any]]

END = 2**53
"""Past the number of any entry."""
_TELLING = """(
    SELECT body FROM retellings JOIN journal AS rewriter ON rewriter.number = rewrite
    WHERE retellings.number = journal.number AND NOT rewriter.undone ORDER BY rewrite DESC LIMIT 1
)"""


def decoder(kind: Any, *parameters: Any) -> msgspec.json.Decoder[Any]:
    return _decoder(kind[parameters] if parameters else kind)


# Each version of a game file has types of its own, and a server meets no end of them.
_decoder = lru_cache(maxsize=256)(msgspec.json.Decoder)


def encoded(value: object) -> str:
    return msgspec.json.encode(value).decode()


def copied_game(source: str, compiler: Compiler) -> Game[Any, Any, Any]:
    try:
        return compiler(source)
    except Refusal as faults:
        first = " ".join(str(faults).split())[:150]
        raise Unplayable(f"its copy of the game file cannot be played: {first}") from None


@lru_cache(maxsize=8)
def _rules(options: Any, text: str) -> Any:
    return decoder(options).decode(text)


class Store(Generic[S, R]):
    """Each method reads only the rows that it needs, so a long campaign stays quick.

    A damaged file can hold anything in any column, so all that is read is checked.
    """

    def __init__(self, database: Database, game: Game[S, R, Any], compiler: Compiler) -> None:
        self.database, self._game, self._compiler = database, game, compiler
        self.versions = {game.source: game}
        """Those that it has met, by their text, so that each has one set of types."""
        self._turn: object = None

    @property
    def game(self) -> Game[S, R, Any]:
        """Any program may revise it, so each transaction looks again. Between them, it stays."""
        if self._game.source and self.database.turn not in (None, self._turn):
            self._game, self._turn = self.version(self.database.source()), self.database.turn
        return self._game

    def version(self, source: str) -> Game[S, R, Any]:
        if source not in self.versions:
            if not self._game.source:
                raise Unplayable(f"{self._game.id} is not played from a game file")
            self.versions[source] = copied_game(source, self._compiler)
        return self.versions[source]

    def game_at(self, snapshot: Snapshot[S, R]) -> Game[S, R, Any]:
        return self.game if snapshot.source is None else self.version(snapshot.source)

    def begin(self, game: Game[S, R, Any], rules: R, seed: int | None) -> None:
        values = game.id, seed, game.first_phase, encoded(rules)
        self.database.run("INSERT INTO campaign VALUES (?, ?, 0, 0, ?, 0, ?)", *values)
        self._keep(game)

    def seed(self) -> int | None:
        seed: int | None = self._setting("seed", Whole | None)
        return seed

    def rules(self) -> R:
        rules: R = _rules(self.game.options, self._setting("rules", str))
        return rules

    def moment(self) -> Snapshot[S, R]:
        row = self.database.run("SELECT clock, phase, dice_rolled FROM campaign").fetchone()
        return Snapshot(*msgspec.convert(row, tuple[Whole, str, Whole]))

    def named(self, name: str) -> Character[S] | None:
        return next(self._characters("WHERE name = ?", fold(name)), None)

    def character(self, id: int) -> Character[S] | None:
        return next(self._characters("WHERE id = ?", id), None)

    def everyone(self) -> list[Character[S]]:
        return list(self._characters("ORDER BY id"))

    def headcount(self) -> int:
        return int(self.database.value("SELECT count(*) FROM characters"))

    def next_id(self) -> int:
        """Not even an undo frees an id, so a player's key can never pass to someone else."""
        return int(self._setting("last_id", Whole)) + 1

    def marks(self, number: int | None = None) -> Marks:
        """The marks after an entry, by default the latest."""
        which = "(SELECT max(number) FROM journal)" if number is None else str(number)
        row = self.database.run(f"SELECT number, undo, redo FROM journal WHERE number = {which}")
        return Marks(*msgspec.convert(row.fetchone() or (), tuple[Whole, ...]))

    def stamp(self, number: int) -> object:
        return self.database.value("SELECT stamp FROM journal WHERE number = ?", number)

    def record(self, number: int) -> Record:
        if record := next(self._records("WHERE number = ?", number), None):
            return record
        raise self.database.damaged(f"entry {number} is missing")

    def entry(self, number: int) -> Entry:
        if entry := next(self._entries("WHERE number = ?", number), None):
            return entry
        raise self.database.damaged(f"entry {number} is missing")

    def records(self, after: int = 0) -> Iterator[Record]:
        return self._records("WHERE number > ? ORDER BY number", after)

    def telling(self, number: int) -> Telling | None:
        """How an entry stands, if a rewrite has changed it."""
        body = self.database.value(f"SELECT {_TELLING} FROM journal WHERE number = ?", number)
        return None if body is None else decoder(Telling).decode(str(body))

    def requested(self, request: str | None) -> Record | None:
        return next(self._records("WHERE request = ?", request), None) if request else None

    def entries(self, before: int = END) -> Iterator[Entry]:
        """The journal, latest first."""
        return self._entries("WHERE number < ? ORDER BY number DESC", before)

    def entries_about(self, character: int, before: int = END) -> Iterator[Entry]:
        """Those that mention a character, or that were announced to everybody; latest first."""
        mentions = "SELECT number FROM mentions WHERE character = ? AND number < ?"
        either = f"{mentions} UNION {mentions} ORDER BY number DESC"
        for (number,) in self.database.run(either, character, before, 0, before):
            yield from self._entries("WHERE number = ?", number)

    def player_keys(self) -> dict[str, int]:
        rows = self.database.run("SELECT key, character FROM player_keys").fetchall()
        return msgspec.convert(dict(rows), dict[str, int])

    def set_player_key(self, character: int, key: str | None) -> None:
        self.database.run("DELETE FROM player_keys WHERE character = ?", character)
        if key:
            self.database.run("INSERT INTO player_keys VALUES (?, ?)", character, key)

    def settings(self) -> dict[str, Any]:
        rows = self.database.run("SELECT name, value FROM settings").fetchall()
        return {str(name): msgspec.json.decode(str(value)) for name, value in rows}

    def set_settings(self, values: dict[str, Any]) -> None:
        for name, value in values.items():
            self.database.run("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, encoded(value))

    def touched(self, edits: Sequence[Edit]) -> Snapshot[S, R]:
        """As much of the campaign, as it stands, as these edits concern."""
        characters = {id: self.character(id) for id in edited(edits)}
        if to_part("source", edits):
            now = self.whole()
            return replace(now, characters=characters | now.characters, source=self.game.source)
        rules = self.rules() if to_part("rules", edits) else None
        return replace(self.moment(), rules=rules, characters=characters)

    def whole(self) -> Snapshot[S, R]:
        everyone = {character.id: character for character in self.everyone()}
        return replace(self.moment(), rules=self.rules(), characters=everyone)

    def patched(self, snapshot: Snapshot[S, R], edits: Iterable[Edit]) -> Snapshot[S, R]:
        parts = document(snapshot)
        apply(edits, parts)
        source = msgspec.convert(parts.get("source"), str | None)
        return self._typed(parts, self.game if source is None else self.version(source))

    def just_after(self, record: Record) -> Snapshot[S, R]:
        """What an entry touched, as the entry left it."""
        later = [edit for each in self.records(record.entry.number) for edit in each.edits]
        now = self.touched([*record.edits, *to_part("source", later)])
        then = self.patched(now, filter(now.holds, inverse(later)))
        if to_part("source", record.edits):
            return then
        return replace(then, characters={id: then.characters[id] for id in edited(record.edits)})

    def append(
        self, record: Record, after: Snapshot[S, R], marks: Marks, request: str | None = None
    ) -> None:
        """Add to the journal, and bring the campaign to where the record's edits lead."""
        run, entry = self.database.run, record.entry
        run(
            "INSERT INTO journal (number, request, undo, redo, entry, edits, script) "
            "VALUES (?, ?, ?, ?, ?, ?, ?)",
            *(marks.number, request, marks.undo, marks.redo),
            *map(encoded, (entry, record.edits, record.script)),
        )
        for id in record.mentions:
            run("INSERT INTO mentions VALUES (?, ?)", id, marks.number)
        for number, telling in record.retold.items():
            run("INSERT INTO retellings VALUES (?, ?, ?)", number, marks.number, encoded(telling))
            for id in mentioned(telling.lines):
                run("INSERT OR IGNORE INTO mentions VALUES (?, ?)", id, number)
        if entry.of:
            run("UPDATE journal SET undone = ? WHERE number = ?", entry.kind == "undo", entry.of)
        self._become(after)

    def can_hold(self, snapshot: Snapshot[S, R]) -> bool:
        """Whether it would be read back, which a number past its bound would not."""
        try:
            self._typed(snapshot, self.game_at(snapshot))
        except msgspec.ValidationError:
            return False
        return True

    def _become(self, after: Snapshot[S, R]) -> None:
        run = self.database.run
        run(
            "UPDATE campaign SET clock = ?, phase = ?, dice_rolled = ?, last_id = max(last_id, ?)",
            *(after.clock, after.phase, after.dice_rolled, max(after.characters, default=0)),
        )
        if after.source is not None:
            self._keep(self.game_at(after))
        if after.rules is not None:
            run("UPDATE campaign SET rules = ?", encoded(after.rules))
        rules = self.rules()
        for id in after.characters:  # All first, since one may be taking another's name.
            run("DELETE FROM characters WHERE id = ?", id)
        for id, character in after.characters.items():
            if character:
                body = encoded(self._sound(character, rules))
                run("INSERT INTO characters VALUES (?, ?, ?)", id, fold(character.name), body)

    def _keep(self, game: Game[S, R, Any]) -> None:
        self._game = game
        if game.source:
            self.database.run("UPDATE campaign SET game = ?", game.id)
            self.database.run(
                "INSERT OR REPLACE INTO source (rowid, text) VALUES (1, ?)", game.source
            )

    def _typed(self, snapshot: object, game: Game[S, R, Any]) -> Snapshot[S, R]:
        reader = decoder(Snapshot, game.state, game.options)
        typed: Snapshot[S, R] = reader.decode(msgspec.json.encode(snapshot))
        return typed

    def _setting(self, column: str, kind: Any) -> Any:
        return msgspec.convert(self.database.value(f"SELECT {column} FROM campaign"), kind)

    def _sound(self, character: Character[S], rules: R) -> Character[S]:
        if not self.game.sound(character.state, rules):
            raise self.database.damaged(f"the rules cannot produce character {character.id}")
        return character

    def _characters(self, which: str, *values: object) -> Iterator[Character[S]]:
        rows = self.database.run(f"SELECT body FROM characters {which}", *values).fetchall()
        decode, rules = decoder(Character, self.game.state).decode, self.rules()
        return (self._sound(decode(str(body)), rules) for (body,) in rows)

    def _entries(self, which: str, *values: object) -> Iterator[Entry]:
        rows = self.database.run(f"SELECT entry, undone, {_TELLING} FROM journal {which}", *values)
        for text, undone, body in rows:
            entry = replace(decoder(Entry).decode(str(text)), undone=bool(undone))
            if body is not None:
                told = decoder(Telling).decode(str(body))
                entry = replace(entry, input=told.input, lines=told.lines, struck=told.struck)
            yield entry

    def _records(self, which: str, *values: object) -> Iterator[Record]:
        readers = decoder(Entry), decoder(tuple[Edit, ...]), decoder(Script | None)
        for row in self.database.run(f"SELECT entry, edits, script FROM journal {which}", *values):
            record = Record(*(each.decode(str(t)) for each, t in zip(readers, row, strict=True)))
            yield self._with_retold(record) if record.entry.command in REWRITES else record

    def _with_retold(self, record: Record) -> Record:
        rows = self.database.run(
            "SELECT number, body FROM retellings WHERE rewrite = ? ORDER BY 1", record.entry.number
        )
        return replace(record, retold={n: decoder(Telling).decode(str(body)) for n, body in rows})
