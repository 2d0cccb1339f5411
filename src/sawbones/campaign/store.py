"""A campaign's rows, as one game's types. Callers hold a transaction."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, Generic, TypeVar

import msgspec

from sawbones.campaign.database import Database
from sawbones.campaign.records import Entry, Marks, Record, Snapshot
from sawbones.core.fields import Whole
from sawbones.core.game import Game
from sawbones.core.options import Options
from sawbones.core.party import Character
from sawbones.words import fold

S = TypeVar("S")
R = TypeVar("R", bound=Options)


def decoder(kind: Any, *parameters: Any) -> msgspec.json.Decoder[Any]:
    return _decoder(kind[parameters] if parameters else kind)


_decoder = cache(msgspec.json.Decoder)


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


@lru_cache(maxsize=8)
def _rules(options: Any, text: str) -> Any:
    return decoder(options).decode(text)


class Store(Generic[S, R]):
    """Each method reads only the rows that it needs, so a long campaign stays quick.

    A damaged file can hold anything in any column, so all that is read is checked.
    """

    def __init__(self, database: Database, game: Game[S, R, Any]) -> None:
        self.database, self.game = database, game

    def begin(self, rules: R, seed: int | None) -> None:
        values = self.game.id, seed, self.game.first_phase, _json(rules)
        self.database.run("INSERT INTO campaign VALUES (?, ?, 0, 0, ?, 0, ?)", *values)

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

    def record(self, number: int) -> Record[S, R]:
        if record := next(self._records("WHERE number = ?", number), None):
            return record
        raise self.database.damaged(f"entry {number} is missing")

    def records(self, after: int = 0) -> Iterator[Record[S, R]]:
        return self._records("WHERE number > ? ORDER BY number", after)

    def requested(self, request: str | None) -> Record[S, R] | None:
        return next(self._records("WHERE request = ?", request), None) if request else None

    def entries(self) -> Iterator[Entry]:
        """The journal, latest first."""
        for (entry,) in self.database.run("SELECT entry FROM journal ORDER BY number DESC"):
            yield decoder(Entry).decode(str(entry))

    def player_keys(self) -> dict[str, int]:
        rows = self.database.run("SELECT key, character FROM player_keys").fetchall()
        return msgspec.convert(dict(rows), dict[str, int])

    def set_player_key(self, character: int, key: str | None) -> None:
        self.database.run("DELETE FROM player_keys WHERE character = ?", character)
        if key:
            self.database.run("INSERT INTO player_keys VALUES (?, ?)", character, key)

    def append(self, record: Record[S, R], marks: Marks, request: str | None = None) -> None:
        """Add to the journal, and bring the campaign to the record's `after`."""
        run, after = self.database.run, record.after
        texts = map(_json, (record.entry, record.before, after))
        values = marks.number, request, marks.undo, marks.redo, *texts
        run("INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, ?)", *values)
        run(
            "UPDATE campaign SET clock = ?, phase = ?, dice_rolled = ?, last_id = max(last_id, ?)",
            after.clock,
            after.phase,
            after.dice_rolled,
            max(after.characters, default=0),
        )
        if after.rules is not None:
            run("UPDATE campaign SET rules = ?", _json(after.rules))
        rules = self.rules()
        for id, character in after.characters.items():
            run("DELETE FROM characters WHERE id = ?", id)
            if character:
                body = _json(self._sound(character, rules))
                run("INSERT INTO characters VALUES (?, ?, ?)", id, fold(character.name), body)

    def can_hold(self, snapshot: Snapshot[S, R]) -> bool:
        """Whether it would be read back, which a number past its bound would not."""
        try:
            decoder(Snapshot, self.game.state, self.game.options).decode(_json(snapshot))
        except msgspec.ValidationError:
            return False
        return True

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

    def _records(self, which: str, *values: object) -> Iterator[Record[S, R]]:
        snapshot = decoder(Snapshot, self.game.state, self.game.options).decode
        rows = self.database.run(f"SELECT entry, before, after FROM journal {which}", *values)
        for row in rows:
            entry, before, after = map(str, row)
            yield Record(decoder(Entry).decode(entry), snapshot(before), snapshot(after))
