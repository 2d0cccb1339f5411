"""Writing tables for another die, or for another tool."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from sawbones.catalog import game_file
from sawbones.catalog.document import Document, Source, chosen, first_ladder, read
from sawbones.catalog.ladders import as_ladder
from sawbones.errors import Refusal
from sawbones.formats import dokuwiki, tabletop
from sawbones.formats.outputs import FORMATS, TRAITS, Format
from sawbones.formats.write import as_csv, as_markdown
from sawbones.probability.answer import percent
from sawbones.tables.counting import counted_along, own_steps
from sawbones.tables.model import RecoveryStep, RecoveryTable, RollTable
from sawbones.words import match, quote
from sawbones.workshop.choosing import narrowed
from sawbones.workshop.rounding import fitted
from sawbones.workshop.sheets import sheets

TOOLS = {"foundry": tabletop.foundry, "roll20": tabletop.roll20, "obsidian": tabletop.obsidian}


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
    files: dict[str, str] = {}
    """Where a tool takes one table to a file and there are several: each one's name and text."""

    def __hash__(self) -> int:
        return hash(self.text)


def convert(
    source: Source,
    to: str = "markdown",
    *,
    die: str | None = None,
    table: int | str | None = None,
    column: str | None = None,
) -> Converted:
    """Write a file's tables, or the one with this number or title, in one of `FORMATS`.

    `die` is `percent`, `dc` or any dice. Without it, the tables keep their own numbers.
    """
    to, document = format_named(to), narrowed(chosen(read(source), table), column)
    if to == "game" and document.effects:
        return Converted(game_file.write_effects(document.effects), ())
    if to == "game":
        document = replace(document, tables=(), ladders=(first_ladder(document),))
    unread = tuple(_unread(document))
    document, rounding = _on_die(document, die) if die else (document, ())
    notes = (*unread, *_notes(document, to))
    return Converted(_written(document, to), rounding, notes, _files(document, to))


def format_named(name: str) -> Format:
    return FORMATS[FORMATS.index(match(name, FORMATS, "format"))]


def remarks(converted: Converted) -> list[str]:
    return [*map(str, converted.rounding), *converted.notes]


def _on_die(document: Document, die: str) -> tuple[Document, tuple[Rounded, ...]]:
    if not any(table.die for table in _tables(document)):
        raise Refusal(
            "A table that is looked up has no chances to fit to a die. Leave the die out."
        )
    rounding: list[Rounded] = []

    def fit(table: RollTable) -> RollTable:
        if not table.die:
            return table
        new, chances = fitted(table, die)
        for row, chance in zip(table.rows, chances, strict=True):
            if chance != row.chance or not chance:
                rounding.append(Rounded(table.title, row.text, row.chance, chance))
        return new

    def fit_ladder(ladder: RecoveryTable) -> RecoveryTable:
        steps = (
            RecoveryStep(step.name, fit(step.untreated), fit(step.treated)) for step in ladder.steps
        )
        return replace(ladder, steps=tuple(steps))

    tables, ladders = tuple(map(fit, document.tables)), tuple(map(fit_ladder, document.ladders))
    return Document(tables, ladders), tuple(rounding)


def _written(document: Document, to: Format) -> str:
    if to == "game":
        return game_file.write_ladder(as_ladder(document.ladders[0]))
    if to in TOOLS:
        return TOOLS[to](_carried(document, to))
    if to == "csv":
        return as_csv(sheets(document, " to "), titles=True)
    return (as_markdown if to == "markdown" else dokuwiki.write)(sheets(document, "-"))


def _files(document: Document, to: Format) -> dict[str, str]:
    if to != "foundry" or len(tables := _tables(document)) < 2:
        return {}
    named = zip(tabletop.plain_names(tables), tables, strict=True)
    return {f"{name}{TRAITS[to].ending}": tabletop.foundry([table]) for name, table in named}


def _tables(document: Document) -> list[RollTable]:
    """Every table and check, without the shares of nothing, which have no faces."""
    checks = (check for ladder in document.ladders for check in ladder.checks)
    return [
        replace(table, rows=tuple(r for r in table.rows if r.chance or table.notation != "percent"))
        for table in (*document.tables, *checks)
    ]


def _carried(document: Document, to: Format) -> list[RollTable]:
    tables = [each for each in _tables(document) if each.die or not TRAITS[to].drops_unrollable]
    if not tables:
        raise Refusal(f"{to.title()} cannot hold a table that is looked up. Write it as markdown.")
    return tables


def _unread(document: Document) -> Iterator[str]:
    for table in document.tables:
        for place, cell in table.unread:
            yield f"{quote(cell)} at {place} is not a roll, so its row is left out."
    for each in document.unread:
        yield f"{quote(each.text)} at {each.place} {each.why}. It is left out."


def _notes(document: Document, to: Format) -> Iterator[str]:
    """What the format could not carry."""
    tables = _tables(document)
    if to == "foundry" and len(tables) > 1:
        yield f"Foundry imports one table from a file, so these are {len(tables)} files."
    if to != "game" and any(ladder.interval != "1d" for ladder in document.ladders):
        yield "Only a game file keeps the time between checks."
    for table in tables if to in TOOLS else ():
        yield from _lost_in_tool(table, to)


def _lost_in_tool(table: RollTable, to: Format) -> Iterator[str]:
    name = quote(table.title) if table.title else "A table"
    if not TRAITS[to].drops_unrollable:
        if (table.modifier or own_steps(table.die)) and counted_along(table.die):
            yield f"{name}: Foundry adds a modifier, and does not count it along the die."
        return
    if not table.die:
        yield f"{name} is looked up and not rolled, so it is left out."
        return
    if table.modifier:
        yield f"{name} is rolled there as {table.die}, and not as {table.rolled_with}."
    if to == "obsidian" and not tabletop.obsidian_rolls(table.die):
        yield f"{name} is written for one die, with the chances that it has on {table.die}."
    for row in table.rows:
        if not row.chance:
            why = "needs the modifier" if table.modifier else "can never be rolled"
            yield f"{quote(row.text)} {why}, so its row is left out."
        elif to == "roll20" and tabletop.ROLL20_CALL.search(row.labelled):
            yield f"{quote(row.text)} has a space added before its brace, or Roll20 would run it."
