"""A game's tables, rolled on or looked up: those in its file, and one that the GM brings."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Any

from msgspec import Meta, Struct

from sawbones import limits
from sawbones.compiler import cells, operations
from sawbones.compiler.cells import Column
from sawbones.compiler.faults import Spot
from sawbones.compiler.kinds import TEXT, Type
from sawbones.compiler.names import is_free
from sawbones.compiler.rules import NamedRule, signature
from sawbones.compiler.scope import GameScope, TypedNode, tidy
from sawbones.compiler.sections import Code, Section, kind_or_default, one_line
from sawbones.compiler.tree import Const, Get, Node, apply
from sawbones.core.printed import PrintedRow, PrintedTable
from sawbones.dice import parse
from sawbones.errors import PastLimit, Refusal
from sawbones.inputs.fields import Text
from sawbones.probability.chance import Chance
from sawbones.words import quote

if TYPE_CHECKING:
    from sawbones.tables.model import RollTable

_SPAN = re.compile(r"(-?\d{1,7})(?: ?[-–] ?(-?\d{1,7})|( ?\+| or more)|(-| or less))?")


class BroughtRow(Struct, frozen=True, array_like=True):
    low: int | None
    high: int | None
    cells: tuple[Text, ...]


class Brought(Struct, frozen=True, cache_hash=True, forbid_unknown_fields=True):
    """The GM's table as it was written, so that a revised game can read it afresh."""

    title: Text
    dice: Text
    headings: Annotated[tuple[Text, ...], Meta(max_length=limits.GAME_LIST)]
    rows: Annotated[tuple[BroughtRow, ...], Meta(min_length=1, max_length=limits.GAME_ROWS)]


class TypedRow(Struct, frozen=True):
    index: int
    low: int
    high: int
    cells: tuple[Any, ...]
    written: tuple[tuple[str, str], ...] = ()
    """For a row of the file, each cell's heading and text."""


class Rows(Struct, frozen=True, eq=False):
    """A table in play. It is false if it has no rows."""

    title: str
    dice: str
    rows: tuple[TypedRow, ...]
    blank: TypedRow
    """For a number that no row covers."""

    def __bool__(self) -> bool:
        return bool(self.rows)

    def at(self, number: int, reach: tuple[int, ...] = ()) -> TypedRow:
        """Past the ends, of its rows or of what its dice can `reach`, it stops."""
        ends = [*reach, *(end for row in self.rows for end in (row.low, row.high))] or [0]
        number = min(max(number, min(ends)), max(ends))
        return next((row for row in self.rows if row.low <= number <= row.high), self.blank)

    def roll(self, chance: Chance, why: str, modifier: int) -> TypedRow:
        from sawbones.tables.counting import moved  # kept out of start-up

        if not self.rows:
            raise Refusal("This campaign has no table to roll on. Bring one with --table.")
        dice = parse(self.dice)
        ends = (moved(self.dice, end, 0) for end in (dice.low, dice.high))
        return self.at(moved(self.dice, operations.roll(chance, dice, why), modifier), tuple(ends))

    def printed(self) -> PrintedTable:
        dice = parse(self.dice) if self.dice else None
        rows = (
            PrintedRow(
                row.low if row.low != -limits.TOTAL else dice.low if dice else None,
                row.high if row.high != limits.TOTAL else dice.high if dice else None,
                " — ".join(cell for cell in row.cells if cell and isinstance(cell, str)),
                columns=row.written,
            )
            for row in self.rows
        )
        return PrintedTable(self.title, self.dice, tuple(rows))


class GameTable:
    """One of the `[tables]`."""

    def __init__(self, name: str, section: Section, scope: GameScope) -> None:
        self.name, self._scope = name, scope
        self.brought = section.text("brought")
        """What it is for, if the GM may bring their own."""
        self._slot = scope.local() if self.brought else 0
        self.columns: dict[str, Column] = {}
        self.rules: dict[str, list[NamedRule]] = {}
        self._parameters: dict[str, list[str]] = {}
        self._order: list[str] = []
        for key, column in section.section("columns").each(kind_or_default):
            if is_free(key, column.spot, {*self._order, "on"}):
                self._declare(key, column)
        self.own = self._written(section)
        self.can_be_rolled = bool(self.own.dice or (self.brought and not self.own))
        self._typed = lru_cache(maxsize=8)(self._read_brought)

    def read(self) -> TypedNode:
        rows = apply(self.in_use, Get(self._slot)) if self.brought else Const(self.own)
        return TypedNode(rows, Type("table", self))

    def field(self, row: Node, name: str) -> TypedNode:
        place = list(self.columns).index(name)
        return TypedNode(apply(lambda row: row.cells[place], row), self.columns[name].type)

    def in_use(self, brought: Brought | None) -> Rows:
        return self._typed(brought) if brought else self.own

    def bring(self, table: "RollTable") -> Brought:
        if not table.die:
            raise Refusal("That table is looked up, and one that is rolled on is wanted here.")
        if table.unread:
            place, text = table.unread[0]
            raise Refusal(f"At {place}, {quote(text)} is not a roll. Write it as 3 or 3-5.")
        headings, *rows = (tuple(map(tidy, each)) for each in table.cells())
        longest = max(len(cell) for row in (headings, *rows) for cell in row)
        if (
            len(rows) > limits.GAME_ROWS
            or len(headings) > limits.GAME_LIST
            or longest > limits.TEXT
        ):
            raise PastLimit(
                f"A game's table has up to {limits.GAME_ROWS:,} rows and {limits.GAME_LIST} "
                f"columns, with {limits.TEXT:,} characters in a cell. Make it smaller."
            )
        spans = (BroughtRow(r.low, r.high, row) for r, row in zip(table.rows, rows, strict=True))
        brought = Brought(table.title[: limits.TEXT], table.die, headings, tuple(spans))
        self.in_use(brought)
        return brought

    def _declare(self, name: str, section: Section) -> None:
        kind = section.text("is", "text").lower()
        self._order.append(name)
        if kind.startswith("rule"):
            if self.brought:
                section.spot.fault("A table that is brought has no rules.", "Use flags or numbers.")
            self.rules[name] = []
            self._parameters[name] = signature(kind, self._scope, section.spot)[1]
            return
        if kind not in cells.KINDS:
            section.at("is").unknown(kind, [*cells.KINDS, "rule"], "kind of column")
        column = Column(
            name,
            cells.KINDS.get(kind, TEXT),
            section.texts("headings"),
            section.flag("first"),
            section.flag("rest"),
            section.text("unit"),
            section.text("missing"),
        )
        self.columns[name] = column
        self._cell(column, column.missing, section.at("missing"))

    def _written(self, section: Section) -> Rows:
        title = section.text("title", self._scope.label(self.name))
        dice, listed = section.text("dice"), section.get("rows", list) or []
        try:
            parse(dice or 0)
        except Refusal as refusal:
            dice = "d6"
            section.at("dice").fault("These are not dice.", str(refusal))
        if len(listed) > limits.GAME_ROWS or not (listed or self.brought):
            message = f"A table has from 1 to {limits.GAME_ROWS:,} rows."
            section.at("rows").fault(message, 'Write rows = [[1, "..."], [2, "..."]].')
        self._scope.count_cells(len(listed) * len(self._order), section.at("rows"))
        rows: list[TypedRow] = []
        for index, raw in enumerate(listed[: limits.GAME_ROWS]):
            last = rows[-1].high if rows else -limits.TOTAL - 1
            rows.append(self._row(index, raw, section, last))
        blank = tuple(self._cell(column, "", section.spot) for column in self.columns.values())
        own = Rows(title, dice, tuple(rows), TypedRow(len(rows), 0, -1, blank))
        if dice and rows:
            _check_cover(own, section.at("dice"))
        return own

    def _row(self, index: int, raw: Any, table: Section, last: int) -> TypedRow:
        spot, keys = table.at("rows").key(index), ["on", *self._order]
        if not isinstance(raw, dict) and not (isinstance(raw, list) and len(raw) <= len(keys)):
            spot.fault("This is not a row.", f"Give its {', '.join(keys)}, in that order.")
            raw = {"on": str(last + 1)}
        row = table.inner(raw, spot) if isinstance(raw, dict) else table.inner_list(raw, keys, spot)
        row.need("on", '"1-3"')
        low, high = _span(row.code("on"), last)
        for name, rules in self.rules.items():
            effect = row.code(name) or Code("", spot)
            rules.append(NamedRule(self._scope, name, self._parameters[name], effect))
        typed, written = [], []
        for name, column in self.columns.items():
            text = code.text if (code := row.code(name)) else column.missing
            typed.append(self._cell(column, text, row.at(name)))
            if isinstance(typed[-1], bool):
                text = "yes" if typed[-1] else "no"
            if not column.rest:
                written.append((self._scope.label(name), tidy(text)))
        return TypedRow(index, low, high, tuple(typed), tuple(written))

    def _cell(self, column: Column, text: str, spot: Spot) -> Any:
        try:
            return column.read(one_line(text, spot), self._scope.round)
        except Refusal as refusal:
            spot.fault(str(refusal), f"Write something like {cells.EXAMPLES[column.type]}.")
            return column.read("", self._scope.round)

    def _read_brought(self, table: Brought) -> Rows:
        written = [row.cells for row in table.rows]
        places = cells.claimed(
            list(self.columns.values()), table.headings, written, self._scope.round
        )
        rows = (self._brought_row(n, table, places) for n in range(len(table.rows)))
        return Rows(table.title or self.brought, table.dice, tuple(rows), self.own.blank)

    def _brought_row(self, index: int, table: Brought, places: dict[str, int]) -> TypedRow:
        row, typed = table.rows[index], []
        given = dict(enumerate(zip(table.headings, row.cells, strict=False)))
        others = (pair for n, pair in given.items() if n not in places.values())
        rest = " ".join(f"{heading}: {cell}." for heading, cell in others if cell)
        for column in self.columns.values():
            heading, cell = given.get(places.get(column.name, -1), ("", column.missing))
            try:
                text = tidy(rest)[: limits.TEXT] if column.rest else cell
                typed.append(column.read(text, self._scope.round, heading))
            except Refusal as refusal:
                ends = (str(end) for end in (row.low, row.high) if end is not None)
                rolls = "-".join(dict.fromkeys(ends))
                raise Refusal(
                    f"In row {rolls} of the table, under {quote(heading)}: {refusal} "
                    f"Write something like {cells.EXAMPLES[column.type]}."
                ) from None
        low = -limits.TOTAL if row.low is None else row.low
        return TypedRow(index, low, limits.TOTAL if row.high is None else row.high, tuple(typed))


def _span(code: Code | None, last: int) -> tuple[int, int]:
    """The numbers that a row is for. They must come after the `last` so far."""
    if not code:
        return last + 1, last + 1
    if not (found := _SPAN.fullmatch(code.text.strip().lower())):
        code.spot.fault(f"{quote(code.text)} is not a roll.", 'Write 3, "3-5" or "12+".')
        return last + 1, last + 1
    low = -limits.TOTAL if found[4] else int(found[1])
    high = limits.TOTAL if found[3] else int(found[2] or found[1])
    if low <= last or high < low:
        code.spot.fault("This row overlaps the last, or runs backwards.", "List rows lowest first.")
    return low, high


def _check_cover(table: Rows, spot: Spot) -> None:
    from sawbones.tables.counting import moved_ways  # kept out of start-up

    try:
        totals = set(moved_ways(table.dice, 0))
    except Refusal as refusal:
        spot.fault("These dice are too many for a table.", str(refusal))
        return
    for row in table.rows:
        totals -= {total for total in totals if row.low <= total <= row.high}
    if totals:
        spot.fault(f"No row is for a roll of {min(totals)}.", "Add one, or widen its neighbour.")
