"""The commands that every campaign has, whatever its game."""

import sys
from pathlib import Path
from typing import Any

import click
from msgspec import to_builtins

from sawbones import limits
from sawbones.catalog.games import game_ids, game_or_file, own_ids
from sawbones.cli.context import (
    Number,
    brought_table,
    campaign_in,
    campaign_path,
    examples,
    json_option,
    overwrite_option,
    seed_option,
    table_options,
)
from sawbones.cli.dialogue import Prompter, only_preview
from sawbones.cli.reports import print_lines, show, show_waiting
from sawbones.cli.streams import saved
from sawbones.cli.terminal import print_json, say
from sawbones.errors import Refusal
from sawbones.files import check_output, read_file, write_file
from sawbones.inputs.reading import pairs
from sawbones.playing.campaign import Campaign
from sawbones.playing.reports import Report
from sawbones.words import count, series


@click.command(
    "new",
    epilog=examples(
        "new --game casus-mus",
        "new --game my-game.toml",
        "new --game criticals --table injuries.csv",
        "--campaign keep.db new --game ladder --rule table=d20",
    ),
)
@click.option("--game", metavar="GAME", help=f"{series([*own_ids(), 'your own file'], 'or')}.")
@click.option(
    "--rule", "rules", multiple=True, metavar="K=V", help="A house rule; see sawbones rules."
)
@table_options
@seed_option
@overwrite_option
@json_option
@click.pass_context
def new_command(
    ctx: click.Context,
    game: str | None,
    rules: tuple[str, ...],
    table: str | None,
    which: str | None,
    seed: int | None,
    overwrite: bool,
    as_json: bool,
) -> None:
    """Start a campaign."""
    if game is None:
        raise Refusal(f"Give --game: {series([*game_ids(), 'your own file'], 'or')}.")
    chosen, switches = game_or_file(game), pairs(rules)
    path, brought = _vacant(ctx, overwrite, game, table or ""), brought_table(table, which)
    if brought:
        from sawbones.catalog.bringing import with_table  # slow to import

        chosen = with_table(chosen, brought)
    with Campaign.new(chosen, path, rules=switches, seed=seed, overwrite=overwrite) as campaign:
        saved(str(path))
        in_play = chosen.rules(switches)
        for caution in (*in_play.table_reading(), *chosen.cautions(in_play)):
            say(caution, err=True)
        if as_json:
            print_json(to_builtins(campaign.overview()))
            return
    say(f"Started a campaign of {chosen.title} in {path}.")
    say(f"Next: sawbones add {chosen.actions['add'].example}")


def _vacant(ctx: click.Context, overwrite: bool, *sources: str | Path) -> Path:
    path = campaign_path(ctx)
    check_output(path, True, sources, campaign=True)
    if path.exists() and not overwrite:
        raise Refusal(
            f"{path} already exists. Choose another file with --campaign, or pass --overwrite."
        )
    return path


@click.command("undo", epilog=examples("undo", "undo 3"))
@click.argument("times", type=Number(1, limits.UNDOS), default=1, metavar="[N]")
@json_option
@click.pass_context
def undo_command(ctx: click.Context, times: int, as_json: bool) -> None:
    """Take back the latest action, with all that it caused."""
    _show_reversal(ctx, campaign_in(ctx).undo(times), as_json)


@click.command("redo", epilog=examples("redo", "redo 3"))
@click.argument("times", type=Number(1, limits.UNDOS), default=1, metavar="[N]")
@json_option
@click.pass_context
def redo_command(ctx: click.Context, times: int, as_json: bool) -> None:
    """Put back what was undone, with the same dice."""
    _show_reversal(ctx, campaign_in(ctx).redo(times), as_json)


def _show_reversal(ctx: click.Context, report: Report[Any], as_json: bool) -> None:
    show(campaign_in(ctx), report, as_json)
    if not as_json:
        show_waiting(campaign_in(ctx), after=report.entry.number)


@click.command(
    "revise", epilog=examples("revise my-game.toml", "revise --table injuries.csv", "revise")
)
@click.argument("file", required=False)
@table_options
@click.option("--yes", "-y", is_flag=True, help="Go ahead without being asked.")
@json_option
@click.pass_context
def revise_command(
    ctx: click.Context,
    file: str | None,
    table: str | None,
    which: str | None,
    yes: bool,
    as_json: bool,
) -> None:
    """Move the campaign to a revised game file, or to another table.

    With neither, it moves to the version of its game that comes with this Sawbones. You see first
    what would change, and one undo takes it back.
    """
    campaign, game = campaign_in(ctx), None if file is None else game_or_file(file)
    ask = Prompter(campaign, own=True).ask if sys.stdin.isatty() else only_preview
    report = campaign.revise(game, table=brought_table(table, which), yes=yes, ask=ask)
    if as_json:
        print_json(to_builtins(report))
    else:
        print_lines(report.entry.lines if yes else report.entry.lines[:1])
    show_waiting(campaign, after=report.entry.number)


@click.command("export", epilog=examples("export backup.json", "export ours.toml --game-file"))
@click.argument("file", type=Path)
@click.option("--game-file", is_flag=True, help="Write only its copy of its game's file.")
@overwrite_option
@json_option
@click.pass_context
def export_command(
    ctx: click.Context, file: Path, game_file: bool, overwrite: bool, as_json: bool
) -> None:
    """Write the whole campaign, history included, as JSON."""
    check_output(file, overwrite)
    campaign = campaign_in(ctx)
    if game_file and not campaign.game.source:
        raise Refusal(f"{campaign.game.title} has no game file. Leave out --game-file.")
    write_file(file, campaign.game.source.encode() if game_file else campaign.export(), overwrite)
    saved(str(file))
    if as_json:
        print_json({"file": str(file)})
    else:
        say(f"Exported to {file}.")


@click.command("import", epilog=examples("--campaign restored.db import backup.json"))
@click.argument("file", type=Path)
@overwrite_option
@json_option
@click.pass_context
def import_command(ctx: click.Context, file: Path, overwrite: bool, as_json: bool) -> None:
    """Make a new campaign from an export."""
    path = _vacant(ctx, overwrite, file)
    data = read_file(file, limits.EXPORT_BYTES)
    with Campaign.restore(data, path, overwrite=overwrite) as campaign:
        saved(str(path))
        now = campaign.overview()
    if as_json:
        print_json(to_builtins(now))
    else:
        entries = count(now.revision, "log entry", "log entries")
        say(f"Imported {count(len(now.characters), 'character')} and {entries} into {path}.")
