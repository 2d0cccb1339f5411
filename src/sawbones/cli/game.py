"""The `game` commands, for someone who writes a game file."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click
from msgspec import to_builtins

from sawbones import limits
from sawbones.catalog.games import find_game, game_ids, game_or_file, is_game
from sawbones.cli.columns import width
from sawbones.cli.context import examples, json_option
from sawbones.cli.streams import saved
from sawbones.cli.terminal import print_json, say
from sawbones.errors import Refusal
from sawbones.files import read_file, write_file
from sawbones.words import count, one_line

if TYPE_CHECKING:
    from sawbones.compiler.faults import Fault

QUOTED = 100
"""How much of a long line is quoted."""

# The tools are imported inside each command, so that listing them in the help stays quick.


@click.group("game", epilog=examples("game new grit.toml", "game check grit.toml"))
def game_command() -> None:
    """Start, check or list games that are written as one file."""


@game_command.command(epilog=examples("game new grit.toml", "game new ours.toml --from 5e"))
@click.argument("file", type=Path)
@click.option("--from", "origin", metavar="GAME", help="The game or game file to start from.")
def new(file: Path, origin: str | None) -> None:
    """Start a game file, which takes its id and title from its name. No file is replaced."""
    from sawbones.authoring.starting import renamed, source_of, starter

    if file.exists():
        raise Refusal(f"{file} already exists. Choose another name.")
    text = source_of(game_or_file(origin)) if origin else starter()
    write_file(file, renamed(text, file.stem).encode())
    saved(str(file))
    say(f"Wrote {file}. Edit it, and then:")
    say(f"  sawbones game check {file}")
    say(f"  sawbones new --game {file}")


@game_command.command(epilog=examples("game check grit.toml", "game check 5e"))
@click.argument("file")
@json_option
@click.pass_context
def check(ctx: click.Context, file: str, as_json: bool) -> None:
    """Report every fault in a game file. Exits 1 if there is any.

    One with no faults is then played at random, and its examples are run.
    """
    from sawbones.authoring import check_file
    from sawbones.authoring.starting import source_of
    from sawbones.formats.read import as_text

    if is_game(file):
        text = source_of(find_game(file))
    else:
        text = as_text(read_file(Path(file), limits.TABLE_BYTES))
    if sys.stderr.isatty():
        say("Reading it, playing it at random and running its examples...", err=True, dim=True)
    checked = check_file(text)
    if as_json:
        print_json(to_builtins(checked))
        ctx.exit(not checked)
    lines = text.split("\n")
    for fault in checked.findings:
        _print_fault(file, fault, "".join(lines[fault.line - 1 : fault.line]))
    for remark in checked.remarks:
        say(remark, dim=True)
    verdict = f"{count(len(checked.findings), 'finding') if checked.findings else 'No findings'}."
    if checked.game:
        passed = sum(not each.faults for each in checked.examples)
        verdict += f" {passed} of {count(len(checked.examples), 'example')} passed."
    say(verdict)
    ctx.exit(not checked)


def _print_fault(file: str, fault: "Fault", line: str) -> None:
    line, start = line.replace("\t", " "), max(0, fault.column - QUOTED + 20)
    before = ("..." if start else "") + line[start : fault.column - 1]
    after = line[fault.column - 1 : start + QUOTED] + ("..." if line[start + QUOTED :] else "")
    say(f"{file}:{fault.line}:{fault.column}: {fault.message}", bold=True)
    say(f"    {before}{after}")
    say(f"    {' ' * width(one_line(before))}^ {fault.suggestion or ''}".rstrip(), fg="red")


@game_command.command("list", epilog=examples("game list"))
@json_option
def list_games(as_json: bool) -> None:
    """List the games, and say which are files that a new one can start from."""
    games = list(map(find_game, game_ids()))
    if as_json:
        listed = [{"id": g.id, "title": g.title, "file": bool(g.source)} for g in games]
        print_json({"games": listed})
        return
    longest = max(len(each.id) for each in games)
    for each in games:
        say(f"{each.id:{longest}}  {'file' if each.source else 'Python':6}  {each.title}")
