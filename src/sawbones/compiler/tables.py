"""A game's tables, rolled on or looked up: those in its file, and one that the GM brings."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from sawbones import limits
from sawbones.compiler import cells, operations
from sawbones.compiler.brought import Brought, Reading, as_brought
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
from sawbones.errors import Refusal
from sawbones.probability.chance import Chance
from sawbones.words import quote

if TYPE_CHECKING:
    from sawbones.tables.model import RollTable

_SPAN = re.compile(r"(-?\d{1,7})(?: ?[-–] ?(-?\d{1,7})|( ?\+| or more)|(-| or less))?")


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
        dice, why = parse(self.dice), f"{why} at {modifier:+}" if modifier else why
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
        self.reading = lru_cache(maxsize=8)(self._reading)

    def read(self) -> TypedNode:
        rows = apply(self.in_use, Get(self._slot)) if self.brought else Const(self.own)
        return TypedNode(rows, Type("table", self))

    def field(self, row: Node, name: str) -> TypedNode:
        place = list(self.columns).index(name)
        return TypedNode(apply(lambda row: row.cells[place], row), self.columns[name].type)

    def in_use(self, brought: Brought | None) -> Rows:
        return self._typed(brought) if brought else self.own

    def bring(self, table: "RollTable") -> Brought:
        self.in_use(brought := as_brought(table))
        return brought

    def _reading(self, brought: Brought) -> Reading:
        return Reading(brought, list(self.columns.values()), self._scope.round)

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
        rows: list[TypedRow] = []
        for row, typed in zip(table.rows, self.reading(table).typed(), strict=True):
            low = -limits.TOTAL if row.low is None else row.low
            high = limits.TOTAL if row.high is None else row.high
            rows.append(TypedRow(len(rows), low, high, typed))
        return Rows(table.title or self.brought, table.dice, tuple(rows), self.own.blank)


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
