"""The table that a GM brings: finding a game's columns among its headings, and reading it."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import product
from operator import itemgetter
from typing import TYPE_CHECKING, Annotated, Any

from msgspec import Meta, Struct

from sawbones import limits
from sawbones.compiler import times
from sawbones.compiler.cells import EXAMPLES, UNIT, Column
from sawbones.compiler.kinds import FLAG, ROLLED_TIME, TEXT
from sawbones.compiler.scope import tidy
from sawbones.errors import PastLimit, Refusal
from sawbones.inputs.fields import Text
from sawbones.words import count, quote, series

if TYPE_CHECKING:
    from sawbones.tables.model import RollTable

MOST_TOLD = 8
"""Of the different cells that cannot be read."""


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


def as_brought(table: "RollTable") -> Brought:
    if not table.die:
        raise Refusal("That table is looked up, and one that is rolled on is wanted here.")
    if table.unread:
        place, text = table.unread[0]
        raise Refusal(f"At {place}, {quote(text)} is not a roll. Write it as 3 or 3-5.")
    headings, *rows = (tuple(map(tidy, each)) for each in table.cells())
    longest = max(len(cell) for row in (headings, *rows) for cell in row)
    if len(rows) > limits.GAME_ROWS or len(headings) > limits.GAME_LIST or longest > limits.TEXT:
        raise PastLimit(
            f"A game's table has up to {limits.GAME_ROWS:,} rows and {limits.GAME_LIST} "
            f"columns, with {limits.TEXT:,} characters in a cell. Make it smaller."
        )
    spans = (BroughtRow(r.low, r.high, row) for r, row in zip(table.rows, rows, strict=True))
    return Brought(table.title[: limits.TEXT], table.die, headings, tuple(spans))


class Reading:
    """One table, as one game's columns take it."""

    def __init__(self, table: Brought, columns: Sequence[Column], round: int) -> None:
        self.table, self.columns, self.round = table, columns, round
        self.headings, self.rows = _with_units(table)
        self.places: dict[str, int] = {}
        """Of each column that is there."""
        self._claim_by_heading()
        self._claim_first()

    def typed(self) -> list[tuple[Any, ...]]:
        """Each row's values. Every cell that cannot be read is told of at once."""
        unread: dict[tuple[str, str], str] = {}
        examples: dict[str, None] = {}

        def value(column: Column, row: Sequence[str], rolls: BroughtRow) -> Any:
            place = self.places.get(column.name)
            heading = "" if place is None else self.headings[place]
            cell = (
                self._rest(row) if column.rest else column.missing if place is None else row[place]
            )
            try:
                return column.read(cell, self.round, heading)
            except Refusal as refusal:
                where = f"In row {_rolls(rolls)} of the table, under {quote(heading)}"
                problem = str(refusal).rsplit(" Write ", 1)[0]  # Examples come at the end.
                unread.setdefault((heading, cell), f"{where}: {problem}")
                examples[f"Write something like {EXAMPLES[column.type]}."] = None

        rows = zip(self.rows, self.table.rows, strict=True)
        typed = [tuple(value(column, *row) for column in self.columns) for row in rows]
        if told := list(unread.values()):
            more = [f"And {count(len(told) - MOST_TOLD, 'other')}."] * (len(told) > MOST_TOLD)
            raise Refusal(" ".join([*told[:MOST_TOLD], *more, *examples]))
        return typed

    def account(self) -> str:
        """What was found, since a heading that is missed changes how the table plays."""
        found = series(
            f"{quote(self.headings[place])} as {_named(name)}"
            for name, place in sorted(self.places.items(), key=itemgetter(1))
        )
        missing = series((_named(each.name) for each in self._missing()), "or")
        lacks = f" It has no column for {missing}." if missing else ""
        return f"Your table is read with {found or 'no column found'}.{lacks}"

    @cached_property
    def cautions(self) -> tuple[str, ...]:
        return tuple(self._overlooked())

    def _overlooked(self) -> Iterator[str]:
        """For each column that is only shown, though its cells would do for one that is missing."""
        missing = [each for each in self._missing() if each.type in (FLAG, ROLLED_TIME)]
        for place, heading in enumerate(self.headings):
            has_unit = UNIT.search(heading)  # Without one, a number could be anything.
            cells = [cell for cell in self._filled(place) if has_unit or not cell.isdecimal()]
            if cells and place not in self.places.values():
                fits = (
                    e for e in missing if all(e.can_read(c, self.round, heading) for c in cells)
                )
                if names := series((_named(each.name) for each in fits), "or"):
                    yield (
                        f"Your table's {quote(heading)} is only shown. "
                        f"If it is the {names}, head it so and bring the table again."
                    )

    def _claim_by_heading(self) -> None:
        """A closer likeness wins, and claims its heading."""
        from difflib import SequenceMatcher  # slow to import

        def spelled(column: Column, place: int) -> bool:
            return SequenceMatcher(None, letters[place][:50], _letters(column.name)).ratio() >= 0.85

        def only_word_of(column: Column, place: int) -> bool:
            """`Time` is the time limit, once the healing time has been found."""
            return [e for e in self._missing() if letters[place] in e.name.split("_")] == [column]

        letters = [_letters(re.sub(r"\(.*", "", heading)) for heading in self.headings]
        likenesses: tuple[Callable[[Column, int], bool], ...] = (
            lambda column, n: letters[n] == _letters(column.name),
            spelled,
            lambda column, n: letters[n] in map(_letters, column.headings),
            lambda column, n: _letters(column.name) in letters[n],
            only_word_of,
        )
        for alike, column in product(likenesses, self.columns):
            for place in range(len(self.headings)) if column in self._missing() else ():
                # Any other heading may mean something else, so its cells must bear it out.
                is_free = place not in self.places.values() and alike(column, place)
                if is_free and (alike is likenesses[0] or self._suits(column, place)):
                    self.places[column.name] = place
                    break

    def _claim_first(self) -> None:
        for column in (each for each in self.columns if each.first):
            found = self.places
            typed = {found.get(each.name) for each in self.columns if each.type != TEXT}
            texts = [n for n in range(len(self.headings)) if n not in typed]
            worded = (
                n for n in texts if any(re.search(r"[^\W\d_]{2}", c) for c in self._filled(n))
            )
            place = next(worded, texts[0] if texts else None)
            if place is not None and not (column.name in found and place in found.values()):
                self.places = {column.name: place} | {
                    name: n for name, n in found.items() if n != place and name != column.name
                }

    def _missing(self) -> list[Column]:
        return [each for each in self.columns if not (each.rest or each.name in self.places)]

    def _suits(self, column: Column, place: int) -> bool:
        cells, heading = self._filled(place), self.headings[place]
        return not cells or any(column.can_read(cell, self.round, heading) for cell in cells)

    def _filled(self, place: int) -> list[str]:
        return [row[place] for row in self.rows if row[place].lower() not in times.NO_TIME]

    def _rest(self, row: Sequence[str]) -> str:
        places = ((each, self.places.get(each.name)) for each in self.columns)
        whole = {n for column, n in places if n is not None and not column.says_more(row[n])}
        others = (
            f"{self.headings[n]}: {cell}." for n, cell in enumerate(row) if cell and n not in whole
        )
        return tidy(" ".join(others))[: limits.TEXT]


def _with_units(table: Brought) -> tuple[list[str], list[list[str]]]:
    """Its headings and cells, with a column headed `Time limit unit` joined to `Time limit`."""
    letters = list(map(_letters, table.headings))
    units = {
        letters.index(found[1]): place
        for place, heading in enumerate(letters)
        if (found := re.fullmatch("(.+?)units?", heading)) and found[1] in letters
    }

    def joined(row: Sequence[str], place: int) -> str:
        unit = row[units[place]] if place in units else ""
        is_bare = row[place][-1:].isdecimal() and row[place] != "0"
        return (
            f"{row[place]} {unit}" if is_bare and unit.lower() not in times.NO_TIME else row[place]
        )

    kept = [place for place in range(len(letters)) if place not in units.values()]
    rows = ((*row.cells, *[""] * len(letters)) for row in table.rows)
    return [table.headings[n] for n in kept], [[joined(row, n) for n in kept] for row in rows]


def _rolls(row: BroughtRow) -> str:
    return "-".join(dict.fromkeys(str(end) for end in (row.low, row.high) if end is not None))


def _named(column: str) -> str:
    return column.replace("_", " ")


def _letters(heading: str) -> str:
    return "".join(filter(str.isalnum, heading.lower()))
