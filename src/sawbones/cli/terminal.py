"""Printing. Whatever people typed stays text: no markup and no control codes."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from sawbones.engine.budget import Progress
from sawbones.tables.grid import Grid
from sawbones.words import printable

if TYPE_CHECKING:
    from rich.console import Console


def say(text: str = "", *, err: bool = False, bold: bool = False, dim: bool = False) -> None:
    styled = click.style(printable(text), bold=True) if bold else printable(text)
    click.echo(click.style(styled, dim=True) if dim else styled, err=err)


def print_json(value: Any) -> None:
    # ASCII, so that no locale can garble it.
    click.echo(json.dumps(value))


def print_document(text: str) -> None:
    """Text that is meant for a file or a pipe is UTF-8, whatever the locale."""
    click.echo(printable(text) if sys.stdout.isatty() else printable(text).encode(), nl=False)


def console() -> "Console":
    from rich.console import Console

    width = None if sys.stdout.isatty() else 110
    return Console(markup=False, emoji=False, highlight=False, width=width)


def print_grid(grid: Grid, left: int = 1) -> None:
    """The first `left` columns are words, and the rest are figures."""
    from rich import box
    from rich.table import Table

    header, *rows = [[printable(cell) for cell in row] for row in grid.rows]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for index, name in enumerate(header):
        table.add_column(name, justify="left" if index < left else "right", overflow="fold")
    for row in rows:
        table.add_row(*row)
    if grid.title:
        say(grid.title, bold=True)
    console().print(table)
    say()


@contextmanager
def working() -> Iterator[Progress]:
    """Shows how long work is going, on one line of a terminal that is wiped afterwards."""
    width = 0

    def report(task: str, rolls: int) -> None:
        nonlocal width
        if sys.stderr.isatty():
            line = f"{task}: {rolls:,} rolls so far. Ctrl-C stops."
            width = max(width, len(line))
            click.echo(f"\r{line:{width}}", err=True, nl=False)

    try:
        yield report
    finally:
        if width:
            click.echo(f"\r{'':{width}}\r", err=True, nl=False)
