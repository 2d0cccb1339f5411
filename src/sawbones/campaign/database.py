"""The campaign's SQLite file: opening it, its transactions, and what can go wrong with it."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from threading import RLock, get_ident
from typing import Any, Self
from weakref import WeakSet

import msgspec

from sawbones.campaign.edits import Misfit
from sawbones.campaign.records import Unplayable
from sawbones.campaign.schema import APPLICATION_ID, FORMAT, MIGRATIONS, SCHEMA, equip
from sawbones.errors import NotFound, Refusal, Unavailable
from sawbones.files import read_file, write_file

PATIENCE = 30
"""Seconds to wait for another program to finish writing."""


class Database:
    """The default rollback journal is kept, so that a closed campaign is always one file."""

    def __init__(self, connection: sqlite3.Connection, path: Path | None = None) -> None:
        self.connection, self.path = connection, path
        self._cursors: WeakSet[sqlite3.Cursor] = WeakSet()
        self._lock = RLock()
        """Threads take turns at the connection, a whole transaction at a time."""
        self._turns: dict[int, object] = {}

    @property
    def turn(self) -> object:
        """Stands for this thread's open transaction, during which nobody else can write."""
        return self._turns.get(get_ident())

    def close(self) -> None:
        with self._lock:
            self.connection.close()

    @classmethod
    def blank(cls) -> Self:
        connection = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        connection.executescript(SCHEMA)
        return cls(connection)

    @classmethod
    def open(cls, path: Path, patience: float | None = None, upgrade: bool = True) -> Self:
        """Without `upgrade`, only `game` is sure to work."""
        try:
            if not path.exists():
                raise NotFound(f"There is no campaign at {path}. Start one with new.")
            if path.is_dir():
                raise Unavailable(f"{path} is a folder. Name a campaign's file instead.")
            connection = _connect(path, patience)
        except (OSError, sqlite3.Error) as error:
            raise Unavailable(f"Cannot open {path}: {error}. Check that it is readable.") from None
        database = cls(connection, path)
        try:
            if database._format(path) < FORMAT and upgrade:
                database._upgrade(path)
        except Refusal:
            connection.close()
            raise
        return database

    def save_as(self, path: Path, overwrite: bool) -> None:
        # SQLite would apply a crashed predecessor's journal to the new file, so settle it first.
        journal = Path(f"{os.path.realpath(path)}-journal")
        with suppress(OSError, sqlite3.Error):
            if not path.exists():
                journal.unlink()
            elif overwrite and journal.exists():
                with closing(_connect(path)) as old:
                    old.execute("PRAGMA user_version")
        write_file(path, self.connection.serialize(), overwrite)

    def run(self, sql: str, *values: Any) -> sqlite3.Cursor:
        cursor = self.connection.execute(sql, values)
        self._cursors.add(cursor)
        return cursor

    def value(self, sql: str, *values: Any) -> Any:
        row = self.run(sql, *values).fetchone()
        return row and row[0]

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[None]:
        """All or nothing. Inside another transaction, it is part of that one."""
        with self._lock, self._explaining():
            if self.connection.in_transaction:
                yield
                return
            try:
                if write:
                    # With less, a power cut can take the last action that was reported as saved.
                    self.run("PRAGMA synchronous = EXTRA")
                    self.run("PRAGMA fullfsync = ON")
                self.run("BEGIN IMMEDIATE" if write else "BEGIN")
                self._turns = {get_ident(): object()}
                yield
                self.run("COMMIT")
            finally:
                self._turns = {}
                # A half-read cursor, kept alive by an exception, would go on locking the file.
                while self._cursors:
                    self._cursors.pop().close()
                self.connection.rollback()

    def game(self) -> tuple[str, str]:
        """Its id, and the copy of its file if it has one."""
        with self.transaction():
            game = self.value("SELECT game FROM campaign")
            source = self.source() if self.value("PRAGMA user_version") >= 3 else ""
        if not isinstance(game, str):
            raise self.damaged("it names no game")
        return game, source

    def source(self) -> str:
        return msgspec.convert(self.value("SELECT text FROM source") or "", str)

    def damaged(self, detail: str) -> Unavailable:
        return self._explain("", detail)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.ProgrammingError as error:
            raise Unavailable(f"The campaign cannot be used: {error} Open it again.") from None
        except sqlite3.Error as error:
            raise self._explain(getattr(error, "sqlite_errorname", ""), str(error)) from None
        except (msgspec.DecodeError, UnicodeDecodeError, Misfit, Unplayable) as error:
            raise self.damaged(str(error)) from None

    def _format(self, path: Path) -> int:
        with self.transaction():
            if self.value("PRAGMA application_id") != APPLICATION_ID:
                raise self._explain("SQLITE_NOTADB", "")
            pages, page_size = self.value("PRAGMA page_count"), self.value("PRAGMA page_size")
            if path.stat().st_size < pages * page_size:
                raise self.damaged("it is cut short")
            version: int = self.value("PRAGMA user_version")
        if version > FORMAT:
            raise Unavailable(f"{path} is from a newer Sawbones (format {version}). Upgrade first.")
        if version < 1:
            raise self.damaged("it has no format")
        return version

    def _upgrade(self, path: Path) -> None:
        if os.access(path, os.W_OK) and os.access(path.resolve().parent, os.W_OK):
            self._migrate(path, back_up=True)
            with suppress(sqlite3.Error):  # It only gives back room.
                self.run("VACUUM")
            return
        # What cannot be written can still be read, through a copy in memory.
        copy = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        with self._explaining(), closing(self.connection):
            self.connection.backup(copy)
        self.connection = copy
        self._migrate(path, back_up=False)
        self.run("PRAGMA query_only = ON")

    def _migrate(self, path: Path, back_up: bool) -> None:
        equip(self.connection)
        with self.transaction(write=True):
            version = self.value("PRAGMA user_version")
            if version >= FORMAT:  # Another program got there first.
                return
            if back_up:
                _back_up(f"{path}.format-{version}", self.connection.serialize())
            try:
                for step in range(version, FORMAT):
                    for statement in MIGRATIONS[step]:
                        self.run(statement)
                self.run(f"PRAGMA user_version = {FORMAT}")
            except sqlite3.Error as error:
                raise Unavailable(
                    f"{path} could not be upgraded from format {version} ({error}). "
                    "Nothing has changed, so the Sawbones that made it still opens it."
                ) from None

    def _explain(self, code: str, detail: str) -> Unavailable:
        match code.split("_")[1:2]:
            case ["NOTADB"]:
                problem = (
                    "is not a Sawbones campaign. Choose another file; for an export, use import"
                )
            case ["BUSY" | "LOCKED"]:
                problem = "is held by another program. Close that program and try again"
            case ["READONLY" | "CANTOPEN" | "PERM"]:
                problem = "or its folder is read-only. Allow writing, or copy the file elsewhere"
            case ["FULL" | "IOERR"]:
                problem = f"could not be written ({detail}). Make room on the disk and try again"
            case _:
                problem = f"is damaged ({detail}). Go back to a copy, or import an export"
        return Unavailable(f"{self.path or 'The campaign'} {problem}. Nothing has changed.")


def _connect(path: Path, patience: float | None = None) -> sqlite3.Connection:
    # SQLite wants a Windows share's host in the path, where `as_uri` does not put it.
    address = re.sub("^file://(?!/)", "file:////", f"{path.absolute().as_uri()}?mode=rw")
    return sqlite3.connect(
        address,
        timeout=patience or PATIENCE,
        isolation_level=None,
        check_same_thread=False,
        uri=True,
    )


def _back_up(stem: str, data: bytes) -> None:
    """An earlier backup may be of another campaign that had this name, so it is never replaced."""
    for number in count(1):
        backup = Path(f"{stem}.backup" if number == 1 else f"{stem}.{number}.backup")
        if not backup.exists():
            write_file(backup, data, private=True)  # It holds players' keys.
            return
        with suppress(Refusal):
            if read_file(backup, len(data)) == data:
                return
