"""The `discord` command."""

import os
from importlib.util import find_spec

import click

from sawbones.cli.context import campaign_path, examples
from sawbones.cli.terminal import say
from sawbones.errors import Refusal

TOKEN = "SAWBONES_DISCORD_TOKEN"


@click.command("discord", epilog=examples("discord", "discord --campaign tables/campaign.db"))
@click.pass_context
def discord_command(ctx: click.Context) -> None:
    """Run a Discord bot, whose token is in SAWBONES_DISCORD_TOKEN.

    Each channel's campaign is a file in the folder that `serve` offers.
    """
    if not find_spec("discord"):
        raise Refusal(
            'The bot needs discord.py. In the folder of Sawbones, run: pip install ".[discord]"'
        )
    # Taken out of the environment, so that no process that we start has it.
    if not (token := os.environ.pop(TOKEN, "").strip()):
        raise Refusal(
            f"Put the bot's token in the environment variable {TOKEN}. To get one, make an "
            "application at https://discord.com/developers/applications, and press Reset Token "
            "on its Bot page."
        )
    from sawbones.discord.starting import run  # slow to import

    run(campaign_path(ctx).absolute().parent, token, say)
