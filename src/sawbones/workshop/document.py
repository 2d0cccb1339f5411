"""All the tables in one file, and the game that they make."""

from os import PathLike
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from sawbones import limits
from sawbones.core.game import Game
from sawbones.errors import Refusal
from sawbones.files import read_file
from sawbones.formats.read import as_text, check_size, read_grids
from sawbones.games import casus_mus, ladder
from sawbones.games.casus_mus.effects import PRINTED, Row
from sawbones.tables.grid import Grid
from sawbones.tables.model import RecoveryTable, RollTable
from sawbones.tables.recovery_tables import joined, recovery_tables
from sawbones.tables.roll_tables import Found, roll_tables
from sawbones.words import fold, printable
from sawbones.workshop import game_file, printed
from sawbones.workshop.ladders import as_ladder


class Document(Struct, frozen=True):
    tables: tuple[RollTable, ...] = ()
    ladders: tuple[RecoveryTable, ...] = ()
    effects: tuple[Row, ...] = ()
    """The rows of a Casus Mus game file."""


Source = bytes | str | PathLike[str] | Document
"""A file's contents, its path, the id of a built-in game, or what `read` returned."""

BUILT_IN = {
    "ladder": lambda: Document(ladders=printed.ladders()),
    "casusmus": lambda: Document((printed.effects(),), effects=PRINTED),
    "asmythe": lambda: Document(printed.scars()),
}


def read(source: Source) -> Document:
    """Every roll table and recovery table in a file. Faults in them are left for `check`."""
    if isinstance(source, Document):
        return source
    if isinstance(source, str) and fold(source) in BUILT_IN:
        return BUILT_IN[fold(source)]()
    data = source if isinstance(source, bytes) else read_file(Path(source), limits.TABLE_BYTES)
    check_size(data)
    if game_file.recognises(data):
        design = game_file.read(as_text(data))
        if isinstance(design, RecoveryTable):
            return Document(ladders=(design,))
        return Document((printed.effects(design),), effects=design)
    return _tables_in(read_grids(data))


def _tables_in(grids: list[Grid]) -> Document:
    ladders: list[RecoveryTable] = []
    found: list[tuple[Found, Grid]] = []
    for grid in map(_printable, grids):
        recoveries = list(recovery_tables(grid))
        ladders += recoveries
        found += [] if recoveries else [(each, grid) for each in roll_tables(grid)]
        if len(ladders) + len(found) > limits.TABLES:
            raise Refusal(f"A file can hold {limits.TABLES:,} tables. Copy out the ones you need.")
    # What is merely numbered counts only where nothing is plainly rolled, and a list last of all.
    tables = [each.table for each, _ in found if each.sure]
    if not tables and not ladders:
        tables = [each.table for each, grid in found if not grid.listed]
        tables = tables or [each.table for each, _ in found]
    if not tables and not ladders:
        raise Refusal(
            "No table was found. A roll table needs a column of rolls such as 1-3 beside its "
            "results, and a recovery table needs columns headed Recover, Continue and Aggravate."
        )
    return Document(tuple(tables), tuple(joined(ladders)))


def _printable(grid: Grid) -> Grid:
    rows = tuple(tuple(map(printable, row)) for row in grid.rows)
    return replace(grid, rows=rows, title=printable(grid.title))


def first_ladder(document: Document) -> RecoveryTable:
    if not document.ladders:
        raise Refusal(
            "That has no recovery table, with columns headed Recover, Continue and Aggravate."
        )
    return document.ladders[0]


def game(source: Source) -> Game[Any, Any, Any]:
    """A game file, or a file's first recovery table, as a game for `Campaign.new` or `odds`."""
    document = read(source)
    if document.effects:
        return replace(casus_mus.GAME, designed=casus_mus.GAME.options(own_rows=document.effects))
    own = as_ladder(first_ladder(document))
    return replace(ladder.GAME, title=own.title, designed=ladder.GAME.options(own_ladder=own))
