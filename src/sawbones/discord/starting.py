"""Logging in, and saying what to do if that fails."""

import asyncio
import logging
import re
from collections.abc import Callable
from pathlib import Path

import aiohttp
import discord

from sawbones import Refusal
from sawbones.discord.client import Bot

log = logging.getLogger(__name__)

NEEDED = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)
REFUSED = (
    "Discord does not take that token. In the Developer Portal, open your application's Bot page, "
    "press Reset Token, and copy the new one whole."
)


class Redacting(logging.Formatter):
    """Nothing is known to log the token. This is in case something comes to."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._token, "[the token]")


def run(folder: Path, token: str, say: Callable[[str], None]) -> None:
    """Until it is interrupted."""
    if not re.fullmatch(r"[\w.-]+", token, re.ASCII):
        raise Refusal(REFUSED)
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(token))
    logging.getLogger().addHandler(handler)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        asyncio.run(_play(folder, token, say))
    except discord.LoginFailure:
        raise Refusal(REFUSED) from None
    except (OSError, aiohttp.ClientError, discord.DiscordServerError):
        raise Refusal("Discord cannot be reached. Check the network, and try again.") from None
    except Exception:
        log.exception("The bot stopped")
        raise Refusal("The bot stopped, for the reason above. No campaign is harmed.") from None
    finally:
        logging.getLogger().removeHandler(handler)


async def _play(folder: Path, token: str, say: Callable[[str], None]) -> None:
    async with Bot(folder) as bot:
        await bot.login(token)
        link = discord.utils.oauth_url(bot.application_id or 0, permissions=NEEDED)
        say(f"Logged in as {bot.user}. To add it to a server, open {link}")
        say(f"Campaigns are in {folder}. Ctrl-C stops it.")
        await bot.connect()
