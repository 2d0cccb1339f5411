"""Keeping Discord's list of commands in step with the games that are being played."""

import logging
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import discord

from sawbones import Campaign, Declaration, Refusal
from sawbones.discord.channels import Channels
from sawbones.discord.declared import commands_for
from sawbones.discord.lanes import Allowances, Lanes
from sawbones.discord.routing import FIXED

log = logging.getLogger(__name__)

Games = dict[str, Declaration]
"""By campaign file, oldest first."""


class Registrar:
    def __init__(self, client: discord.Client, folder: Path, lanes: Lanes) -> None:
        self._client, self._folder, self._lanes, self._turns = client, folder, lanes, Allowances(1)
        self._games: dict[int, Games] = {}
        self._registered: dict[int, list[Any]] = {}

    async def register_fixed(self) -> None:
        fixed: Any = FIXED
        await self._client.http.bulk_upsert_global_commands(self._application, fixed)

    async def update(self, server: int, *channels: int | None) -> None:
        """Look again at the game in these channels, which anyone may have revised."""
        if not server:
            return
        async with self._turns[server]:
            known = self._games.get(server)
            look = partial(_games_in, Channels(self._folder, server), known or {}, channels)
            try:
                if (games := await self._lanes.quick(server, look)) != known:
                    await self._register(server, games)
                    self._games[server] = games
            except (Refusal, discord.HTTPException) as error:
                log.warning("The commands of server %s are out of date: %s", server, error)

    async def _register(self, server: int, games: Games) -> None:
        distinct: list[Declaration] = []
        for game in games.values():
            distinct += [] if game in distinct else [game]
        taken = [each["name"] for each in FIXED]
        commands: list[Any] = [each.to_json() for each in commands_for(distinct, taken)]
        if commands != self._registered.get(server):
            await self._client.http.bulk_upsert_guild_commands(self._application, server, commands)
            self._registered[server] = commands

    @property
    def _application(self) -> int:
        return self._client.application_id or 0


def _games_in(channels: Channels, known: Games, again: tuple[int | None, ...]) -> Games:
    games = {}
    for seating in (each for each in channels.all() if each.channel):
        if seating.file in known:
            games[seating.file] = known[seating.file]
        if seating.file not in known or seating.channel in again:
            with suppress(Refusal), Campaign.open(channels.path_of(seating)) as campaign:
                games[seating.file] = campaign.as_gm().declaration()
    return games
