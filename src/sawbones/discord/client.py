"""The bot's side of the gateway: each interaction is deferred, worked out elsewhere, and answered.

There is no `CommandTree`, because commands differ by server and change with the games in play,
and no live `View`, because a button must outlast the process that made it.
"""

import asyncio
import logging
from contextlib import nullcontext, suppress
from functools import partial
from pathlib import Path

import discord
from msgspec.structs import replace

from sawbones import Refusal
from sawbones.discord import delivery, limits, routing
from sawbones.discord.invocation import Invocation
from sawbones.discord.lanes import Allowances, Lanes
from sawbones.discord.reading import invocation_of, with_files
from sawbones.discord.registering import Registrar
from sawbones.discord.replies import BotReply, privately
from sawbones.discord.text import label

log = logging.getLogger(__name__)

BROKEN = "Something went wrong in the bot, and is in its log. See `/log` before you try it again."


class Bot(discord.Client):
    def __init__(self, folder: Path) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none()
        )
        self.folder, self.lanes = folder, Lanes()
        self._turns, self._typing = Allowances(1), Allowances(1)
        self._registrar = Registrar(self, folder, self.lanes)

    async def setup_hook(self) -> None:
        await self._registrar.register_fixed()

    async def on_guild_available(self, guild: discord.Guild) -> None:
        await self._registrar.update(guild.id)

    on_guild_join = on_guild_available

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        asked = invocation_of(interaction)
        if interaction.type is discord.InteractionType.autocomplete:
            await self._complete(interaction, asked)
        elif modal := routing.modal_for(self.folder, asked):
            await delivery.ask_in_a_modal(interaction, *modal)
        elif await delivery.defer(interaction):
            await self._answer(interaction, asked)
            await self._registrar.update(asked.server, asked.channel, asked.parent)

    async def _answer(self, interaction: discord.Interaction, asked: Invocation) -> None:
        """A channel and its threads take turns, so that the story is told in order."""
        slow = routing.is_slow(asked)
        async with nullcontext() if slow else self._turns[asked.parent or asked.channel]:
            reply = await self._work_out(asked, slow)
            if not reply.instead:
                await delivery.deliver(interaction, reply)
                return
        await self._answer(interaction, reply.instead)

    async def _work_out(self, asked: Invocation, slow: bool) -> BotReply:
        try:
            asked = replace(asked, values=await with_files(asked.values))
            work = partial(routing.respond, self.folder, asked)
            if slow:
                return await self.lanes.slow(asked.server, asked.person.id, work)
            return await self.lanes.quick(asked.server, work)
        except Refusal as refusal:
            return routing.refused(refusal, self.folder)
        except Exception:
            log.exception("/%s failed", asked.command)
            return privately(BROKEN)

    async def _complete(self, interaction: discord.Interaction, asked: Invocation) -> None:
        """These cannot be deferred, so one that must wait for its turn is given up."""
        turn, found = self._typing[asked.person.id], {}
        with suppress(TimeoutError):
            async with asyncio.timeout(limits.COMPLETION_SECONDS):
                await turn.acquire()
            try:
                work = partial(routing.complete, self.folder, asked)
                found = await self.lanes.quick(asked.server, work)
            finally:
                turn.release()
        choices = [
            discord.app_commands.Choice(name=label(words), value=value)
            for value, words in found.items()
            if 0 < len(value) <= limits.DESCRIPTION
        ]
        with suppress(discord.NotFound):
            await interaction.response.autocomplete(choices[: limits.CHOICES])
