"""Writing tables for another die, or for another tool."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from sawbones.core.answer import percent
from sawbones.errors import NotFound, Refusal
from sawbones.formats import dokuwiki, foundry, tabletop
from sawbones.formats.write import as_csv, as_markdown
from sawbones.tables.grid import Grid
from sawbones.tables.model import RESULTS, RecoveryTable, RollTable, Row, Step
from sawbones.words import fold, match, quote
from sawbones.workshop import game_file
from sawbones.workshop.document import Document, Source, first_ladder, read
from sawbones.workshop.ladders import as_ladder
from sawbones.workshop.rounding import fitted

Format = Literal["markdown", "dokuwiki", "csv", "foundry", "roll20", "obsidian", "game"]
FORMATS: tuple[Format, ...] = get_args(Format)
TOOLS = {"foundry": foundry.write, "roll20": tabletop.roll20, "obsidian": tabletop.obsidian}


class Rounded(Struct, frozen=True):
    """A row whose chance is not quite what it was."""

    table: str
    row: str
    was: Fraction
    now: Fraction

    def __str__(self) -> str:
        change = f"{percent(self.was, 2)} becomes {percent(self.now, 2)}"
        error = f"{float((self.now - self.was) * 100):+.2f} points" if self.now else "left out"
        return f"{', '.join(filter(None, [self.table, quote(self.row)]))}: {change} ({error})"


class Converted(Struct, frozen=True):
    text: str
    rounding: tuple[Rounded, ...]
    notes: tuple[str, ...] = ()


def convert(
    source: Source, to: str = "markdown", *, die: str | None = None, table: int | str | None = None
) -> Converted:
    """Write a file's tables, or the one with this number or title, in one of `FORMATS`.

    `die` is `percent`, `dc` or any dice. Without it, the tables keep their own numbers.
    """
    to, document = match(to, FORMATS, "format"), chosen(read(source), table)
    rounding: list[Rounded] = []

    def fit(each: RollTable) -> RollTable:
        if not die:
            return each
        new, chances = fitted(each, die)
        changes = zip(each.rows, chances, strict=True)
        rounding.extend(
            Rounded(each.title, r.text, r.chance, p) for r, p in changes if p != r.chance
        )
        return new

    if to == "game" and document.effects:
        return Converted(game_file.write_effects(document.effects), ())
    if to == "game":
        document = Document(ladders=(first_ladder(document),))
    tables = [fit(each) for each in document.tables]
    ladders = [
        replace(
            each, steps=tuple(Step(s.name, fit(s.untreated), fit(s.treated)) for s in each.steps)
        )
        for each in document.ladders
    ]
    notes: tuple[str, ...] = ()
    if to == "game":
        text = game_file.write_ladder(as_ladder(ladders[0]))
    elif to in TOOLS:
        tables += [check for ladder in ladders for check in ladder.checks]
        text = TOOLS[to]([_rollable(each) for each in tables])
        if to == "foundry" and tables[1:]:
            notes = (
                f"Foundry imports one table at a time. Choose one by title: {tables[0].title}.",
            )
    else:
        dash = " to " if to == "csv" else "-"  # A spreadsheet would turn 1-5 into a date.
        grids = [roll_grid(each, dash) for each in tables] + [
            ladder_grid(each, dash) for each in ladders
        ]
        writers = {"markdown": as_markdown, "dokuwiki": dokuwiki.write}
        text = writers[to](grids) if to in writers else as_csv(grids, titles=True)
    return Converted(text, tuple(rounding), notes)


def chosen(document: Document, which: int | str | None) -> Document:
    """One table, by its number or its title; or one check of a recovery table, by its title."""
    if which is None:
        return document
    options: Sequence[RollTable | RecoveryTable] = [*document.tables, *document.ladders]
    named = {str(number): each for number, each in enumerate(options, start=1)}
    for each in [*options, *(check for ladder in document.ladders for check in ladder.checks)]:
        named.setdefault(fold(each.title), each)
    if not (found := named.get(fold(str(which)))):
        raise NotFound(f"There is no table {quote(which)}. Give its title, or 1 to {len(options)}.")
    return (
        Document((found,), (), document.effects)
        if isinstance(found, RollTable)
        else Document(ladders=(found,))
    )


def _rollable(table: RollTable) -> RollTable:
    rows = (row for row in table.rows if row.chance or table.notation != "percent")
    return replace(table, rows=tuple(rows))


def _cell(table: RollTable, row: Row, dash: str) -> str:
    if table.notation == "percent":
        return f"{float(row.chance * 100):.10g}%"
    if table.notation == "dc":
        return f"<{(row.high or 0) + 1}" if row.low == 1 and row.high != 20 else str(row.low)
    return row.span.written(dash)


def _heading(table: RollTable) -> str:
    return {"percent": "Chance", "dc": "DC"}.get(table.notation, table.die)


def roll_grid(table: RollTable, dash: str = "-") -> Grid:
    rows = ((_cell(table, row, dash), row.text) for row in table.rows)
    return Grid(((_heading(table), "Result"), *rows), table.title)


def ladder_grid(table: RecoveryTable, dash: str = "-") -> Grid:
    if not table.steps:
        raise Refusal("That recovery table has nothing between its ends. Add a severity.")

    def cells(check: RollTable) -> list[str]:
        nothing = "0%" if check.notation == "percent" else ""
        rows = ([row for row in check.rows if row.text == result] for result in RESULTS)
        return [", ".join(_cell(check, row, dash) for row in each) or nothing for each in rows]

    first = table.checks[0]
    corner = "Severity" if first.notation == "percent" else f"Severity ({_heading(first)})"
    header = (
        corner,
        *(f"{care} {result.lower()}" for care in ("Untreated", "Treated") for result in RESULTS),
    )
    steps = ((step.name, *cells(step.untreated), *cells(step.treated)) for step in table.steps)
    return Grid((header, (table.healed, *[""] * 6), *steps, (table.dead, *[""] * 6)), table.title)
