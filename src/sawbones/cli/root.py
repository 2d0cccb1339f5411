"""The list of commands: the fixed ones, and those of the game that the campaign plays."""

from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import click

from sawbones.campaign.revising import REVISE
from sawbones.catalog.games import BUILT_IN, AnyGame, find_game, own_ids
from sawbones.cli.actions import Playing
from sawbones.cli.context import campaign_in, campaign_path, examples
from sawbones.errors import Refusal, Unknown
from sawbones.playing.reader import Reader
from sawbones.words import expand, series, unknown

# Each command, and the module that defines `<name>_command`. A module is imported only when it is
# needed, which keeps start-up quick.
SECTIONS = {
    "Campaign": {
        **{name: name for name in ["play", "status", "log", "recap"]},
        **dict.fromkeys(["new", "undo", "redo", "revise", "export", "import"], "campaigns"),
        **dict.fromkeys(["keep", "kept", "add-kept", "forget"], "kept"),
        "answer": "pending",
        "forecast": "odds",
    },
    "No campaign needed": {
        name: name
        for name in ["serve", "discord", "odds", "game", "table", "tune", "rules", "roll", "demo"]
    },
}
MODULES = {name: module for section in SECTIONS.values() for name, module in section.items()}


def _has_campaign(ctx: click.Context) -> bool:
    """If there is no telling, opening it will say why."""
    try:
        return campaign_path(ctx).exists()
    except OSError:
        return True


def besides(game: AnyGame, commands: Iterable[str]) -> list[str]:
    """Those that it has a use for, and that are not also actions, as `add-kept` is."""
    left_out = {*game.actions, *(() if game.source else [REVISE])}
    return [name for name in commands if name not in left_out]


def _owners(name: str, ids: Iterable[str]) -> list[AnyGame]:
    return [game for game in map(find_game, ids) if name in game.actions]


def _spelled_out(ctx: click.Context, args: list[str]) -> list[str]:
    """With the command in full. Other game files are compiled only to explain a refusal."""
    if (name := args[0].lower()) in MODULES:
        return args
    campaign = campaign_in(ctx) if _has_campaign(ctx) else None
    if campaign and name in campaign.game.actions:
        return args
    # Among the built-in games, one's command is not taken for a shortening or a name in another.
    if not (campaign and campaign.game.source) and _owners(name, BUILT_IN):
        return args
    try:
        if campaign:
            command, rest = Reader(campaign, besides(campaign.game, MODULES)).command(args)
            return [command, *rest]
        actions = (each for game in map(find_game, BUILT_IN) for each in game.actions)
        return [expand(args[0], dict.fromkeys([*MODULES, *actions]), "command"), *args[1:]]
    except Unknown:
        if _owners(name, own_ids()):
            return args
        raise


def _examples_of(game: AnyGame) -> list[str]:
    add, harm = game.actions["add"], game.own_actions[0]
    return [f"add {add.example}", f"{harm.command} {harm.example}", "status", "play"]


class Root(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """`--campaign FILE` may stand before the command or after it."""
        args = list(args)
        for index, word in enumerate(args):
            if word == "--":
                break
            if word.startswith("--campaign="):
                ctx.meta["campaign"] = args.pop(index).removeprefix("--campaign=")
                break
            if word == "--campaign" and index + 1 < len(args):
                ctx.meta["campaign"] = args[index + 1]
                del args[index : index + 2]
                break
        return super().parse_args(ctx, args)

    def list_commands(self, ctx: click.Context) -> list[str]:
        with suppress(Refusal, OSError):
            return list(dict.fromkeys([*campaign_in(ctx).game.actions, *MODULES]))
        return list(MODULES)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if not (ctx.resilient_parsing or args[0].startswith("-")):
            args = _spelled_out(ctx, args)
        return super().resolve_command(ctx, args)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = cmd_name.lower()
        if name in MODULES:
            module = import_module(f"sawbones.cli.{MODULES[name]}")
            command: click.Command = getattr(module, f"{name.replace('-', '_')}_command")
            return command
        playing = campaign_in(ctx).game if _has_campaign(ctx) else None
        if playing and name in playing.actions:
            return Playing(playing.actions[name])
        if ctx.resilient_parsing:
            return None
        if not (owners := _owners(name, own_ids())):
            raise unknown(cmd_name, self.list_commands(ctx), "command")
        if playing and playing.source:  # Its id may be anything, even one of theirs.
            own = series(e.command for e in playing.own_actions if e.role != "correction")
            raise Refusal(f"{playing.title} has no {name}. Its own commands are {own}.")
        if playing:
            raise Refusal(
                f"{name} belongs to {series(game.id for game in owners)}, and this campaign plays "
                f"{playing.id}. See sawbones --help for its commands."
            )
        return Playing(owners[0].actions[name])

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections = {title: list(names) for title, names in SECTIONS.items()}
        with suppress(Refusal, OSError):
            game = campaign_in(ctx).game
            own = [name for name in game.actions if name not in MODULES]
            sections["Campaign"] = [
                name for name in sections["Campaign"] if game.source or name != REVISE
            ]
            sections = {f"Playing {game.title}": own, **sections}
        for title, names in sections.items():
            commands = [(name, self.get_command(ctx, name)) for name in names]
            with formatter.section(title):
                formatter.write_dl([(n, c.get_short_help_str(90)) for n, c in commands if c])

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with suppress(Refusal, OSError):
            own = examples(*_examples_of(campaign_in(ctx).game))
            click.Command(None, epilog=own).format_epilog(ctx, formatter)
            return
        super().format_epilog(ctx, formatter)


@click.group(
    cls=Root,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="""\b
Examples:
  sawbones new --game casus-mus
  sawbones add Roo con=13 siz=8
  sawbones hit Roo 1d8
  sawbones play
  sawbones odds ladder""",
)
@click.option(
    "--campaign",
    type=Path,
    metavar="FILE",
    expose_value=False,
    help="The campaign. Without it, SAWBONES_CAMPAIGN, or else one in your data folder.",
)
@click.version_option(package_name="sawbones", message="Sawbones %(version)s")
@click.pass_context
def sawbones(ctx: click.Context) -> None:
    """Injuries, healing and exact odds for tabletop role-playing games.

    Once a campaign exists, this help also lists its game's commands.
    """
    if not ctx.invoked_subcommand:
        click.echo(ctx.get_help())
