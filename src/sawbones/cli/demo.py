"""The `demo` command."""

import click

from sawbones.catalog.games import game_or_file, own_ids
from sawbones.cli.context import examples
from sawbones.cli.reports import show
from sawbones.cli.status import print_status
from sawbones.cli.terminal import say
from sawbones.playing.campaign import Campaign
from sawbones.playing.examples import SEED, evening
from sawbones.playing.screen import Screen


@click.command("demo", epilog=examples("demo", "demo ladder"))
@click.argument("game", required=False)
def demo_command(game: str | None) -> None:
    """Play a short example evening. Nothing is saved.

    GAME is a game's id, or a game file, whose first example is played.
    """
    for chosen in map(game_or_file, [game] if game else own_ids()):
        say(f"An evening of {chosen.title}", bold=True)
        say()
        with Screen.of(Campaign.new(chosen, seed=SEED)) as campaign:
            for report in evening(campaign):
                show(campaign, report)
                say()
            print_status(campaign, full=True)
        say()
