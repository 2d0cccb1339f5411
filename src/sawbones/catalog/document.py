"""All the tables in one file, and the game that they make."""

import unicodedata
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from sawbones import limits
from sawbones.catalog import game_file, sources
from sawbones.catalog.games import find_game, is_game
from sawbones.catalog.ladders import as_ladder, as_table
from sawbones.compiler import compile_game
from sawbones.core.game import Game
from sawbones.core.printed import PrintedTable
from sawbones.errors import NotFound, Refusal
from sawbones.files import read_file
from sawbones.formats.grid import Grid, check_tables
from sawbones.formats.read import as_text, check_size, is_workbook, read_grids
from sawbones.games import casus_mus, ladder
from sawbones.games.casus_mus.effects import PRINTED, Row
from sawbones.games.ladder.tables import Ladder
from sawbones.inputs.reading import expect
from sawbones.layouts.ranges import Found
from sawbones.layouts.recovery_tables import joined, recovery_tables
from sawbones.layouts.roll_tables import passed_over, roll_tables
from sawbones.tables import build
from sawbones.tables.model import RecoveryTable, RollTable, Unread
from sawbones.tables.spans import Span
from sawbones.words import fold, printable, quote


class Document(Struct, frozen=True):
    tables: tuple[RollTable, ...] = ()
    ladders: tuple[RecoveryTable, ...] = ()
    effects: tuple[Row, ...] = ()
    """The rows of a Casus Mus game file."""
    unread: tuple[Unread, ...] = ()
    game: Game[Any, Any, Any] | None = None
    """What a game file of format 2 compiles to."""


Source = bytes | str | PathLike[str] | Document
"""A file's contents, its path, the id of a game, or what `read` returned."""


def read(source: Source) -> Document:
    """Every roll table and recovery table in a file. Faults in them are left for `check`."""
    document = _whole(source)
    if document.game and not document.tables:
        raise Refusal(f"{document.game.title} has no table of its own. Give a table's file.")
    return document


def _whole(source: Source) -> Document:
    if isinstance(source, Document):
        return source
    expect(source, (str, PathLike, bytes), "A file", "a path, bytes or a game's id")
    if isinstance(source, str) and is_game(source):
        game = find_game(source)
        return replace(_declared(game), effects=PRINTED if game is casus_mus.GAME else ())
    data = source if isinstance(source, bytes) else read_file(Path(source), limits.TABLE_BYTES)
    check_size(data)
    text = "" if is_workbook(data) else as_text(data)
    if sources.recognises(text):
        return _declared(compile_game(text))
    if not game_file.recognises(text):
        return _tables_in(read_grids(data))
    design = game_file.read(unicodedata.normalize("NFC", text))
    if isinstance(design, RecoveryTable):
        return Document(ladders=(design,))
    return replace(_declared(_with_effects(design)), effects=design)


def _declared(game: Game[Any, Any, Any]) -> Document:
    tables = game.tables(game.rules())
    return Document(
        tuple(_roll_table(each) for each in tables if isinstance(each, PrintedTable)),
        tuple(as_table(each) for each in tables if isinstance(each, Ladder)),
        game=game if game.source else None,
    )


def _roll_table(printed: PrintedTable) -> RollTable:
    spans = [
        (Span(row.low, row.high), build.Wording(row.text, row.place, dict(row.columns)))
        for row in printed.rows
    ]
    return RollTable(printed.title, printed.dice, build.from_spans(printed.dice, spans))


def _with_effects(rows: tuple[Row, ...]) -> Game[Any, Any, Any]:
    return replace(casus_mus.GAME, designed=casus_mus.GAME.options(own_rows=rows))


def _tables_in(grids: list[Grid]) -> Document:
    ladders: list[RecoveryTable] = []
    others: list[Grid] = []
    for grid in map(_printable, grids):
        recoveries, rest = recovery_tables(grid)
        ladders += recoveries
        others.append(rest)
        check_tables(len(ladders))
    found: list[Found] = []
    unread = [each for grid in grids for each in grid.unread]
    told = {each.place for each in unread}
    for each in roll_tables(others):
        if isinstance(each, Unread):
            unread.append(each)
        else:
            found.append(each)
            check_tables(len(ladders) + len(found))
    tables = [each.table for each in found if each.sure]
    if not tables and not ladders:
        # What only has numbers in it counts where there is nothing better, and a list last of all.
        tables = [each.table for each in found if not each.listed] or [each.table for each in found]
    else:
        unread += filter(None, map(passed_over, found))
    if not tables and not ladders:
        raise _no_table(unread)
    # Where the file's reader has named a row, it knew the cause better.
    tables = [replace(t, unread=tuple(u for u in t.unread if u[0] not in told)) for t in tables]
    return Document(tuple(tables), tuple(joined(ladders)), unread=tuple(unread))


def _no_table(unread: list[Unread]) -> Refusal:
    if unread:
        first = unread[0]
        return Refusal(
            f"No table was found. At {first.place}, {quote(first.text)} {first.why}. {first.repair}"
        )
    return Refusal(
        "No table was found. A roll table needs a column of rolls such as 1-3 beside its "
        "results, and a recovery table needs columns headed Recover, Continue and Aggravate."
    )


def _printable(grid: Grid) -> Grid:
    def clean(text: str) -> str:
        return printable(unicodedata.normalize("NFC", text))

    rows = tuple(tuple(map(clean, row)) for row in grid.rows)
    return replace(grid, rows=rows, title=clean(grid.title))


def chosen(document: Document, which: int | str | None) -> Document:
    """One table, by its number or its title; or one check of a recovery table, by its title."""
    if which is None:
        return document
    options: Sequence[RollTable | RecoveryTable] = [*document.tables, *document.ladders]
    named = {str(number): each for number, each in enumerate(options, start=1)}
    for each in [*options, *(check for table in document.ladders for check in table.checks)]:
        named.setdefault(fold(each.title), each)
    if not (found := named.get(fold(str(which)))):
        raise NotFound(f"There is no table {quote(which)}. Give its title, or 1 to {len(options)}.")
    if isinstance(found, RollTable):
        return replace(document, tables=(found,), ladders=())
    return Document(ladders=(found,), unread=document.unread)


def first_ladder(document: Document) -> RecoveryTable:
    if not document.ladders:
        raise Refusal(
            "That has no recovery table, with columns headed Recover, Continue and Aggravate."
        )
    return document.ladders[0]


def game(source: Source) -> Game[Any, Any, Any]:
    """A game file, or else a file's first recovery table, for `Campaign.new` or `odds`."""
    document = _whole(source)
    if document.game:
        return document.game
    if document.effects:
        return _with_effects(document.effects)
    if not document.ladders:
        raise Refusal(
            "That is no game file, and has no recovery table, with columns headed Recover, "
            "Continue and Aggravate. A roll table is brought to a game that takes one (--table)."
        )
    own = as_ladder(first_ladder(document))
    return replace(ladder.GAME, title=own.title, designed=ladder.GAME.options(own_ladder=own))
