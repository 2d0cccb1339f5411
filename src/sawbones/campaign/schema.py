"""The layout of a campaign's file, and the steps that bring an older one up to it."""

import sqlite3
from contextlib import suppress

import msgspec
from msgspec import json

from sawbones.campaign.edits import difference
from sawbones.campaign.records import Record
from sawbones.files import CAMPAIGN_MARK

APPLICATION_ID = int.from_bytes(CAMPAIGN_MARK)
FORMAT = 3

# A stamp tells an entry from the one with the same number in a copy that went another way.
_JOURNAL = """CREATE TABLE journal (
    number INTEGER PRIMARY KEY, request TEXT UNIQUE, undo INTEGER NOT NULL, redo INTEGER NOT NULL,
    entry TEXT NOT NULL, edits TEXT NOT NULL, script TEXT NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0, stamp INTEGER NOT NULL DEFAULT (random())
)"""
_MENTIONS = """CREATE TABLE mentions (
    character INTEGER, number INTEGER, PRIMARY KEY (character, number)
) WITHOUT ROWID"""
_RETELLINGS = """CREATE TABLE retellings (
    number INTEGER, rewrite INTEGER, body TEXT NOT NULL, PRIMARY KEY (number, rewrite)
)"""
_SETTINGS = "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)"
_PENDING = """CREATE TABLE pending (
    id TEXT NOT NULL UNIQUE, request TEXT UNIQUE, state TEXT NOT NULL, body TEXT NOT NULL
)"""
# A campaign of a game file has one row here. It is apart so that saving the clock need not copy it.
_SOURCE = "CREATE TABLE source (text TEXT NOT NULL)"

SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE campaign (
    game TEXT NOT NULL, seed INTEGER, last_id INTEGER NOT NULL,
    clock INTEGER NOT NULL, phase TEXT NOT NULL, dice_rolled INTEGER NOT NULL, rules TEXT NOT NULL
);
CREATE TABLE characters (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, body TEXT NOT NULL);
CREATE TABLE player_keys (character INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE);
{_JOURNAL}; {_MENTIONS}; {_RETELLINGS}; {_SETTINGS}; {_PENDING}; {_SOURCE};
"""

MIGRATIONS: dict[int, tuple[str, ...]] = {
    1: (
        "ALTER TABLE journal RENAME TO snapshots",
        *(_JOURNAL, _MENTIONS, _RETELLINGS, _SETTINGS, _PENDING),
        """INSERT INTO journal (number, request, undo, redo, entry, edits, script)
            SELECT number, request, undo, redo, entry, difference(before, after), 'null'
            FROM snapshots""",
        """INSERT INTO mentions
            SELECT value, number FROM journal, json_each(mentioned(entry, edits))""",
        # An action stands undone if it has had more undos than redos.
        """UPDATE journal SET undone = 1 WHERE number IN (
            SELECT json_extract(entry, '$.of') AS action FROM journal WHERE json_valid(entry)
            GROUP BY action HAVING count(*) % 2
        )""",
        "DROP TABLE snapshots",
    ),
    2: (_SOURCE,),
}
"""For each older format, the statements that bring it to the next."""


def equip(connection: sqlite3.Connection) -> None:
    """Add the functions that migrations call. A damaged row stays damaged, and stops no other."""
    connection.create_function("difference", 2, _difference)
    connection.create_function("mentioned", 2, _mentioned)


def _difference(before: object, after: object) -> str:
    with suppress(msgspec.DecodeError):
        edits = difference(json.decode(str(before)), json.decode(str(after)))
        return json.encode(list(edits)).decode()
    return "null"


def _mentioned(entry: object, edits: str) -> str:
    with suppress(msgspec.DecodeError):
        record = json.decode(f'{{"entry": {entry}, "edits": {edits}}}', type=Record)
        return str(list(record.mentions))
    return "[]"
