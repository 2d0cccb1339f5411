"""Printing. Whatever people typed stays text: no markup, control codes or lines of its own."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click
from msgspec.structs import replace

from sawbones.cli.columns import page_width, width, wrapped
from sawbones.words import one_line, printable

if TYPE_CHECKING:
    from sawbones.engine.budget import Progress
    from sawbones.formats.grid import Grid

PIPE_WIDTH = 140


def say(text: str = "", *, err: bool = False, **style: Any) -> None:
    """Print one line. `style` is click's: `bold`, `dim` or `fg`."""
    click.echo(_styled(one_line(text), style), err=err)


def paragraph(
    text: str,
    margin: str = "",
    *,
    err: bool = False,
    margin_style: dict[str, Any] | None = None,
    **style: Any,
) -> None:
    """As `say`, beside a margin. In a terminal, what does not fit goes on further in."""
    margin = one_line(margin)
    indent = min(max(width(margin), 4 if margin else 2), page_width() // 2)
    lines = wrapped(one_line(text), page_width() - max(width(margin), indent))
    click.echo(_styled(margin, margin_style or style) + _styled(lines[0], style), err=err)
    for line in lines[1:]:
        click.echo(" " * indent + _styled(line.lstrip(), style), err=err)


def _styled(text: str, style: dict[str, Any]) -> str:
    style = {} if os.environ.get("NO_COLOR") else {k: v for k, v in style.items() if v}
    return click.style(text, **style) if style and text else text


def bar(filled: int, empty: int = 0) -> str:
    return "█" * filled + "░" * empty if _has_unicode() else "#" * filled + "." * empty


def segments(filled: int, empty: int) -> str:
    """A clock, unrolled."""
    return "●" * filled + "○" * empty if _has_unicode() else f"({bar(filled, empty)})"


def _has_unicode() -> bool:
    return (sys.stdout.encoding or "").lower().startswith("utf")


def print_json(value: Any) -> None:
    import json  # kept out of start-up

    # ASCII, so that no locale can garble it.
    click.echo(json.dumps(value))


def print_document(text: str) -> None:
    """Text that is meant for a file or a pipe is UTF-8, whatever the locale."""
    click.echo(printable(text) if sys.stdout.isatty() else printable(text).encode(), nl=False)


def print_grid(grid: "Grid", left: int = 1) -> None:
    """The first `left` columns are words, and the rest are figures."""
    from rich import box  # rich is slow to import
    from rich.console import Console
    from rich.table import Table

    header, *rows = [[one_line(cell) for cell in row] for row in grid.rows]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for index, name in enumerate(header):
        table.add_column(name, justify="left" if index < left else "right", overflow="fold")
    for row in rows:
        table.add_row(*row)
    if grid.title:
        say(grid.title, bold=True)
    page = None if sys.stdout.isatty() else PIPE_WIDTH
    Console(markup=False, emoji=False, highlight=False, width=page).print(table)
    say()


def print_wide_grid(grid: "Grid", left: int) -> None:
    """In as many parts as it takes to fit, each with the first `left` columns."""
    columns = zip(*grid.rows, strict=True)
    widths = [max(map(len, [*name.split(), *cells])) + 3 for name, *cells in columns]
    page = page_width(PIPE_WIDTH)
    room = page - sum(widths[:left])
    parts: list[list[int]] = [[]]
    for column in range(left, len(widths)):
        # Headers wrap, but badly if they have no more room than their longest word.
        if parts[-1] and sum(max(widths[each], 14) for each in [*parts[-1], column]) > room:
            parts.append([])
        parts[-1].append(column)
    for index, part in enumerate(parts):
        rows = tuple((*row[:left], *(row[column] for column in part)) for row in grid.rows)
        print_grid(replace(grid, rows=rows, title="" if index else grid.title), left)


@contextmanager
def working() -> Iterator["Progress"]:
    """Shows how long work is going, on one line of a terminal that is wiped afterwards."""
    longest = 0

    def report(task: str, rolls: int) -> None:
        nonlocal longest
        if sys.stderr.isatty():
            line = f"{task}: {rolls:,} rolls so far. Ctrl-C stops."
            longest = max(longest, len(line))
            click.echo(f"\r{line:{longest}}", err=True, nl=False)

    try:
        yield report
    finally:
        if longest:
            click.echo(f"\r{'':{longest}}\r", err=True, nl=False)
