"""The `table` commands."""

from pathlib import Path
from typing import Any

import click
from msgspec.structs import asdict

from sawbones import limits
from sawbones.asking.designs import COLUMN, MODIFIER, WHICH, Converting, Rolling
from sawbones.cli.context import Number, examples, json_option, overwrite_option
from sawbones.cli.declared import Declared
from sawbones.cli.streams import saved
from sawbones.cli.terminal import print_document, print_grid, print_json, say
from sawbones.display.numbers import plain
from sawbones.errors import Refusal
from sawbones.files import check_output, write_file
from sawbones.formats.outputs import CHOSEN_BY, NEVER_WRITTEN, TRAITS
from sawbones.inputs.reading import read
from sawbones.words import count

# The workshop is imported inside each command, so that listing them in the help stays quick.


@click.group("table", epilog=examples("table check injuries.md", "table convert ladder --die d12"))
def table_command() -> None:
    """Show, check, roll or convert a table.

    FILE is Markdown, DokuWiki, HTML, CSV, xlsx, ods, a numbered list, Foundry JSON or a game file;
    or the id of a game.
    """


@table_command.command(epilog=examples("table show injuries.md", "table show casus-mus"))
@click.argument("file")
@click.option("--table", "which", metavar="N", help=WHICH)
@click.option("--column", metavar="NAME", help=COLUMN)
@click.option(
    "--modifier", type=Number(-limits.NUMBER, limits.NUMBER), default=0, metavar="N", help=MODIFIER
)
@json_option
def show(file: str, which: str | None, column: str | None, modifier: int, as_json: bool) -> None:
    """Show each table in a file, with each row's true chance."""
    from sawbones import workshop
    from sawbones.catalog.document import chosen
    from sawbones.tables.modifiers import modified
    from sawbones.workshop.checking import not_understood
    from sawbones.workshop.choosing import narrowed
    from sawbones.workshop.grids import document_grids, word_columns

    document = narrowed(chosen(workshop.read(file), which), column)
    if modifier and not any(table.die for table in document.tables):
        raise Refusal("A modifier needs a table that is rolled, or one check of a recovery table.")
    unread = not_understood(document)
    if as_json:
        tables = [modified(table, modifier) for table in document.tables]
        print_json(plain({"tables": tables, "ladders": document.ladders, "unread": unread}))
        return
    for grid in document_grids(document, modifier):
        print_grid(grid, word_columns(grid))
    for finding in unread:
        say(f"Not understood, {finding.place}: {finding.message}", fg="yellow")
    if findings := workshop.check(document):
        say(f"{count(len(findings), 'finding')}; see table check.", fg="yellow")


@table_command.command(epilog=examples("table check injuries.md"))
@click.argument("file")
@json_option
@click.pass_context
def check(ctx: click.Context, file: str, as_json: bool) -> None:
    """Report every fault, with its place and a repair. Exits 1 if there is any."""
    from sawbones import workshop

    document = workshop.read(file)
    findings = workshop.check(document)
    if as_json:
        print_json(plain({"findings": findings}))
        ctx.exit(bool(findings))
    for finding in findings:
        heading = filter(None, [finding.kind.title(), finding.table, finding.place])
        say(", ".join(heading), bold=True)
        say(f"  {finding.message}")
        say(f"  {finding.repair}")
    for table in document.tables:
        if table.die and table.die_from == "guess" and table.notation == "ranges":
            guess = f"{table.title or table.place} names no die, so {table.die} was guessed."
            say(f"{guess} To settle it, put the die in the header.", dim=True)
    tables = count(len(document.tables) + len(document.ladders), "table")
    say(f"{count(len(findings), 'finding') if findings else 'No findings'} in {tables}.")
    ctx.exit(bool(findings))


@click.command(
    "roll",
    cls=Declared,
    struct=Rolling,
    epilog=examples(
        'table roll injuries.md --table "Fire" --modifier -4',
        "table roll criticals.csv --column club --dice 17",
        "table roll wounds.md --value 6",
    ),
)
@click.argument("file")
@json_option
def roll_on(file: str, as_json: bool, **values: Any) -> None:
    from sawbones import workshop

    landing = workshop.roll(file, **roll_on.given(values))
    if as_json:
        print_json(plain(landing))
        return
    say(landing.explained, dim=True)
    if landing.remark:
        say(landing.remark, fg="yellow")
    for row in (*landing.rows, *landing.nearest):
        cells = [f"{heading}: {cell}" for heading, cell in row.columns.items() if cell]
        for line in cells if len(row.columns) > 1 and cells else [row.text or "That row is blank."]:
            say(line if landing.rows else f"  {row.span.written()}  {line}")


@click.command(
    cls=Declared,
    struct=Converting,
    epilog=examples(
        "table convert ladder --table 1 --die dc",
        "table convert injuries.md --to foundry --output injuries.json",
    ),
)
@click.argument("file")
@click.option("--output", type=Path, metavar="FILE", help="Write it here instead of printing it.")
@overwrite_option
@json_option
def convert(file: str, output: Path | None, overwrite: bool, as_json: bool, **values: Any) -> None:
    from sawbones import workshop
    from sawbones.workshop.converting import remarks

    suffix = output.suffix.lower() if output else ""
    if suffix in NEVER_WRITTEN:
        raise Refusal(f"Sawbones does not write {suffix} files. Name it .csv or .md instead.")
    if output:
        check_output(output, overwrite, [file])
    given = convert.given(values)
    options = read(Converting, given | {"to": given.get("to") or CHOSEN_BY.get(suffix)})
    converted = workshop.convert(file, **asdict(options))
    if output:
        encoding = "utf-8-sig" if TRAITS[options.to].marked else "utf-8"
        named = converted.files.items()
        files = {output.with_name(f"{output.stem}-{name}"): text for name, text in named}
        for path in files:
            check_output(path, overwrite, [file])
        for path, text in (files or {output: converted.text}).items():
            write_file(path, text.encode(encoding), overwrite)
            saved(str(path))
    if as_json:
        print_json(plain(converted))
        return
    if not output and converted.files:
        raise Refusal(
            f"Foundry imports one table from a file, and this has {len(converted.files)}. "
            "Choose one with --table, or give --output to write a file for each."
        )
    if not output:
        print_document(converted.text)
    if options.die and not converted.rounding:
        say("No chance was rounded.", err=True)
    for remark in remarks(converted):
        say(remark, err=True)


table_command.add_command(roll_on)
table_command.add_command(convert)
