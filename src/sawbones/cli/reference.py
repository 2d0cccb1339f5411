"""Commands that need no campaign: the rules, a roll of the dice, and an example evening."""

import shutil
import textwrap
from fractions import Fraction

import click
from msgspec import to_builtins

from sawbones.campaign.dealer import shown
from sawbones.cli import play
from sawbones.cli.answers import print_shares
from sawbones.cli.campaigns import print_status
from sawbones.cli.context import campaign_in, examples, json_option
from sawbones.cli.terminal import print_document, print_json, say
from sawbones.core.fields import Field
from sawbones.core.rulebook import ORIGINS
from sawbones.display.numbers import Style, plain
from sawbones.display.numbers import shown as figure
from sawbones.formats.write import as_markdown
from sawbones.service.campaign import Campaign
from sawbones.service.dice import distribution, roll
from sawbones.service.games import BUILT_IN, find_game
from sawbones.service.screen import Screen
from sawbones.tables.grid import Grid


@click.command("rules", epilog=examples("rules casus-mus"))
@click.argument("game", required=False)
@click.option("--markdown", is_flag=True, help="Print Markdown.")
@json_option
@click.pass_context
def rules_command(ctx: click.Context, game: str | None, markdown: bool, as_json: bool) -> None:
    """List a game's rules and house rules, with the origin of each clause."""
    chosen = find_game(game) if game else campaign_in(ctx).game
    switches = {field.name: field for field in chosen.options.switch_fields()}
    values = chosen.rules().switches() if game else campaign_in(ctx).overview().rules
    if as_json:
        book = {"game": chosen.id, "rules": chosen.rulebook, "switches": list(switches.values())}
        print_json(to_builtins(book))
        return
    settings = {
        name: f"{name}={values[name]} ({_range(field)})" for name, field in switches.items()
    }
    if markdown:
        rows = [
            (
                f"{rule.id} {rule.title}" * (not index),
                each.origin,
                each.text,
                settings.get(each.switch, ""),
            )
            for rule in chosen.rulebook
            for index, each in enumerate(rule.clauses)
        ]
        print_document(as_markdown([Grid((("Rule", "Origin", "Clause", "House rule"), *rows))]))
        return
    say(chosen.title, bold=True)
    for origin, meaning in ORIGINS.items():
        _wrapped(origin, meaning)
    for rule in chosen.rulebook:
        say(f"\n{rule.id}  {rule.title}", bold=True)
        for clause in rule.clauses:
            _wrapped(clause.origin, clause.text)
            if clause.switch:
                _wrapped("", f"House rule: {settings[clause.switch]}")
    say("\nSet one with new --rule K=V, or later with house-rules K=V.")


def _wrapped(label: str, text: str) -> None:
    width = min(shutil.get_terminal_size().columns, 100)
    say(textwrap.fill(text, width, initial_indent=f"  {label:8}", subsequent_indent=" " * 10))


def _range(field: Field) -> str:
    if field.kind == "number":
        return f"{field.low} to {field.high}"
    return ", ".join(field.choices or ("true", "false"))


@click.command(
    "roll",
    epilog=examples("roll 4d6kh3", "roll 1d8+1-1d6 --odds"),
    context_settings={"ignore_unknown_options": True},  # -1d4 is dice, not an option.
)
@click.argument("dice", nargs=-1, required=True)
@click.option("--odds", is_flag=True, help="Give the exact chance of each total instead.")
@click.option("--fractions", is_flag=True, help="Give those chances as fractions.")
@click.option("--seed", type=int, metavar="N", help="Makes the dice repeat exactly.")
@json_option
def roll_command(
    dice: tuple[str, ...], odds: bool, fractions: bool, seed: int | None, as_json: bool
) -> None:
    """Roll dice, or give their exact odds."""
    expression = " ".join(dice)
    if not odds and not fractions:
        rolled = roll(expression, seed)
        if as_json:
            print_json(to_builtins(rolled))
        else:
            faces = shown(list(rolled.rolls), rolled.total) if rolled.rolls else ""
            say(f"{rolled.dice} = {rolled.total}{faces}")
        return
    chances = distribution(expression)
    mean = sum((total * chance for total, chance in chances.items()), Fraction(0))
    if as_json:
        print_json(plain({"mean": mean, "totals": chances}))
        return
    style: Style = "fraction" if fractions else "people"
    shares = {str(total): chance for total, chance in chances.items()}
    print_shares(
        f"{expression}: mean {figure(mean, 'number', style)}", shares, style, to_scale=False
    )


@click.command("demo", epilog=examples("demo", "demo ladder"))
@click.argument("game", required=False)
def demo_command(game: str | None) -> None:
    """Play a short example evening. Nothing is saved."""
    for chosen in map(find_game, [game] if game else BUILT_IN):
        say(f"An evening of {chosen.title}\n", bold=True)
        with Screen.of(Campaign.new(chosen, seed=1)) as campaign:
            for action, dice in chosen.evening:
                play.show(campaign.do(action, dice=dice))
                say()
            print_status(campaign)
        say()
