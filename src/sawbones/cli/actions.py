"""A game's actions as commands, with their dialogue in a terminal."""

import os
import sys
from collections.abc import Sequence
from typing import Any

import click
from msgspec.structs import replace

from sawbones.campaign.journal import Attempt
from sawbones.campaign.script import Settled, typed_choices
from sawbones.cli.context import campaign_in, examples
from sawbones.cli.declared import described, option, usage_word, value_word, write_keys
from sawbones.cli.dialogue import Prompter, only_preview
from sawbones.cli.reports import show, show_waiting
from sawbones.cli.terminal import paragraph
from sawbones.commands.line import how_fields
from sawbones.core.action import Action
from sawbones.core.common import Remove
from sawbones.core.mistakes import REWRITES
from sawbones.core.party import Character
from sawbones.inputs.fields import Field, fields_of
from sawbones.playing.characters import forecast_lines
from sawbones.playing.reader import Reader
from sawbones.playing.reports import Report
from sawbones.playing.screen import Screen, Standing
from sawbones.words import series

REAL_DICE = "SAWBONES_REAL_DICE"


class Playing(click.Command):
    """Click only writes its help. Its words are read as a typed line's are."""

    def __init__(self, action: type[Action[Any, Any]]) -> None:
        self.action = action
        fields = {field.name: field for field in fields_of(action)}
        self.arguments = [fields.pop(name) for name in action.arguments]
        self.groups = [field for field in fields.values() if field.kind == "group"]
        super().__init__(
            action.command,
            help=action.__doc__,
            epilog=examples(f"{action.command} {action.example}"),
            params=[
                *(option(field) for field in fields.values() if field.kind != "group"),
                *map(_how_option, how_fields(action)),
                click.Option(["--json"], is_flag=True, help="Print one JSON object."),
            ],
        )

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return ["[OPTIONS]", *map(usage_word, self.arguments + self.groups)]

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        if self.arguments:
            with formatter.section("Arguments"):
                formatter.write_dl([(_forms(each), described(each)) for each in self.arguments])
        write_keys(formatter, self.groups)
        super().format_options(ctx, formatter)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        end = [*args, "--"].index("--")
        if set(ctx.help_option_names) & set(args[:end]):
            return super().parse_args(ctx, ["--help"])
        words = [word for word in args[:end] if word != "--json"]
        ctx.params = {"words": words + args[end:], "as_json": len(words) < end}
        return []

    def invoke(self, ctx: click.Context) -> None:
        ctx.with_resource(forecast_lines(ctx.params["as_json"]))
        campaign, asking = campaign_in(ctx), sys.stdin.isatty()
        order = Reader(campaign).order(self.action, ctx.params["words"])
        always = click.BOOL(os.environ.get(REAL_DICE) or False)
        how = replace(order.how, real_dice=order.how.real_dice or always)
        # Nothing else will know the names of those who leave.
        before = campaign.everyone() if isinstance(order.action, Remove) else ()
        outcome: Standing
        if self.action.command in REWRITES and not (asking or how.yes):
            outcome = campaign.do(order.action, dice=how.dice, choose=how.choose, ask=only_preview)
        else:
            outcome = campaign.begin(Attempt(order.action, how.script(asking)))
        converse(campaign, outcome, ctx.params["as_json"], own=True, before=before)
        if campaign.game.source and not asking and isinstance(outcome, Report):
            _tell_unasked(campaign.choices_in(outcome.entry), typed_choices(how.choose))


def _tell_unasked(choices: list[Settled], typed: Sequence[str]) -> None:
    """A game file's choices have no flags of their own to show that they are there."""
    unasked = (each for place, each in enumerate(choices) if not any(typed[place : place + 1]))
    for query in dict.fromkeys(replace(each.query, about=0) for each in unasked):
        others = series(query.options[1:], "or")
        told = f"{query.text} Taken unasked: {query.options[0]}. With --choose: {others}."
        paragraph(told, err=True, fg="yellow")


def converse(
    campaign: Screen,
    outcome: Standing,
    as_json: bool,
    own: bool,
    before: Sequence[Character[Any]] = (),
) -> None:
    """See an action through its questions, and show what it did."""
    prompter = Prompter(campaign, own)
    report = prompter.finish(outcome)
    show(campaign, report, as_json, prompter.told, before)
    show_waiting(campaign, after=report.entry.number)


def _forms(argument: Field) -> str:
    word = argument.name.upper()
    if argument.kind == "map":
        return "KEY=VALUE"
    return word if argument.required else f"{word}, --{argument.name} {value_word(argument)}"


def _how_option(field: Field) -> click.Option:
    aliases = ["-y"] if field.name == "yes" else []
    envvar = REAL_DICE if field.name == "real-dice" else None
    return option(field, *aliases, envvar=envvar, show_envvar=True)
