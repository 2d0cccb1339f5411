"""The `rules` command."""

import shutil
import textwrap

import click
from msgspec import to_builtins

from sawbones.catalog.games import AnyGame, game_or_file
from sawbones.cli.context import campaign_in, examples, json_option
from sawbones.cli.terminal import print_document, print_json, say
from sawbones.core.rulebook import ORIGINS
from sawbones.formats.grid import Grid
from sawbones.formats.write import as_markdown, escaped
from sawbones.inputs.fields import Field


@click.command("rules", epilog=examples("rules casus-mus"))
@click.argument("game", required=False)
@click.option("--markdown", is_flag=True, help="Print Markdown.")
@json_option
@click.pass_context
def rules_command(ctx: click.Context, game: str | None, markdown: bool, as_json: bool) -> None:
    """List a game's rules and house rules, with the origin of each clause."""
    chosen = game_or_file(game) if game else campaign_in(ctx).game
    switches = chosen.options.switch_fields()
    if as_json:
        book = {"game": chosen.id, "rules": chosen.rulebook, "switches": switches}
        print_json(to_builtins(book | {"credit": chosen.credit}))
        return
    values = chosen.rules().switches() if game else campaign_in(ctx).overview().rules
    settings = {f.name: f"{f.name}={values[f.name]} ({_range(f)})" for f in switches}
    if markdown:
        credit = f"\n{escaped(chosen.credit)}\n" if chosen.credit else ""
        print_document(as_markdown([_grid(chosen, settings)]) + credit)
    else:
        _print_rules(chosen, settings)


def _grid(game: AnyGame, settings: dict[str, str]) -> Grid:
    rows = [("Rule", "Origin", "Clause", "House rule")]
    for rule in game.rulebook:
        for index, clause in enumerate(rule.clauses):
            name = "" if index else f"{rule.id} {rule.title}"
            rows.append((name, clause.origin, clause.text, settings.get(clause.switch, "")))
    return Grid(tuple(rows))


def _print_rules(game: AnyGame, settings: dict[str, str]) -> None:
    say(game.title, bold=True)
    for origin, meaning in ORIGINS.items():
        _wrapped(origin, meaning)
    for rule in game.rulebook:
        say()
        say(f"{rule.id}  {rule.title}", bold=True)
        for clause in rule.clauses:
            _wrapped(clause.origin, clause.text)
            if clause.switch:
                _wrapped("", f"House rule: {settings[clause.switch]}")
    if settings:
        say()
        say("Set one with new --rule K=V, or later with house-rules K=V.")
    if game.credit:
        say()
        _wrapped("credit", game.credit)


def _wrapped(label: str, text: str) -> None:
    width = min(shutil.get_terminal_size().columns, 100)
    for line in textwrap.wrap(
        text, width, initial_indent=f"  {label:8}", subsequent_indent=" " * 10
    ):
        say(line)


def _range(field: Field) -> str:
    if field.kind == "number":
        return f"{field.low} to {field.high}"
    if field.kind == "text":
        return "a length of time, or none"
    return ", ".join(field.choices or ("true", "false"))
