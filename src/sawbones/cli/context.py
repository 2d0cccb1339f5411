"""What most commands share: the campaign, and a few options."""

import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

import click

from sawbones import limits
from sawbones.campaign.records import Entry
from sawbones.campaign.script import Settled
from sawbones.cli.streams import saved
from sawbones.cli.terminal import say
from sawbones.compiler import compile_on_demand
from sawbones.errors import Refusal
from sawbones.inputs.reading import whole_number
from sawbones.playing.campaign import opened
from sawbones.playing.screen import Screen
from sawbones.words import count

if TYPE_CHECKING:
    from sawbones.tables.model import RollTable

F = TypeVar("F", bound=Callable[..., Any])


class Opened(Screen):
    """The campaign for the length of one command."""

    def __enter__(self) -> Self:
        self._changes = self._database.connection.total_changes
        return self

    def __exit__(self, *error: object) -> None:
        if self._database.connection.total_changes > self._changes:
            saved("The action")
        self.close()

    def place(self) -> tuple[int, int]:
        """The number of the latest entry, and the clock."""
        with self._database.transaction():
            return self._store.marks().number, self._store.moment().clock

    def choices_in(self, entry: Entry) -> list[Settled]:
        with self._database.transaction():
            script = self._store.record(entry.number).script if entry.number else None
        return [each for each in script.settled if each.query.kind == "choice"] if script else []

    def whom(self, names: Sequence[str]) -> tuple[list[int], bool]:
        """The ids that names and groups mean, the dead too, and whether that was just one name."""
        with self._database.transaction():
            party = self._party()
            ids = [each.id for each in party.find_all(names, out_too=True)]
        return ids, len(names) == 1 and names[0].casefold() in party.cast


class Number(click.types.IntParamType):
    """A whole number within limits, as people type it: `1000` or `1,000`."""

    def __init__(self, low: int, high: int) -> None:
        self.low, self.high = low, high

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        return whole_number(value, param.opts[0] if param else "It", self.low, self.high)


json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
overwrite_option = click.option("--overwrite", is_flag=True, help="Replace the file if it exists.")
seed_option = click.option(
    "--seed", type=Number(0, limits.SEED), metavar="N", help="Makes the dice repeat exactly."
)


def table_options(command: F) -> F:
    """`--table` and `--which`, which `brought_table` reads."""
    which = click.option("--which", metavar="N", help="One of its tables, by number or title.")
    table = click.option(
        "--table", metavar="FILE", help="Your own table of injuries, or - to paste it."
    )
    return table(which(command))


def brought_table(table: str | None, which: str | None) -> "RollTable | None":
    if table is None:
        if which is not None:
            raise Refusal("--which picks one of the tables in a file. Give that with --table.")
        return None
    from sawbones.catalog.bringing import table_in  # slow to import
    from sawbones.workshop import Document, check

    pasted = table == "-"
    brought = table_in(sys.stdin.buffer.read(limits.TABLE_BYTES + 1) if pasted else table, which)
    if findings := check(Document((brought,))):
        found, file = count(len(findings), "finding"), "FILE" if pasted else table
        say(f"That table has {found}. See: sawbones table check {file}", err=True, fg="yellow")
    return brought


def examples(*lines: str) -> str:
    """A help epilogue that click will not rewrap."""
    heading = "Examples:" if len(lines) > 1 else "Example:"
    return "\n".join(["\b", heading, *(f"  sawbones {line}".rstrip() for line in lines)])


def campaign_path(ctx: click.Context) -> Path:
    if chosen := ctx.meta.get("campaign") or os.environ.get("SAWBONES_CAMPAIGN"):
        return Path(chosen)
    from platformdirs import user_data_path

    return user_data_path("sawbones", appauthor=False, ensure_exists=True) / "campaign.db"


def campaign_in(ctx: click.Context) -> Opened:
    """Opened when first wanted, and closed when the command ends."""
    if "open" not in ctx.meta:
        found = Opened(*opened(campaign_path(ctx), compiler=compile_on_demand))
        ctx.meta["open"] = ctx.find_root().with_resource(found)
    campaign: Opened = ctx.meta["open"]
    return campaign
