"""Sending a reply. Every message that the bot sends goes through here.

Discord shows everyone the options of a command that is answered in public, and they may name
someone hidden. So every interaction is answered in private, and what is public is a message of
the bot's own.
"""

from collections.abc import Iterable
from contextlib import suppress
from io import BytesIO
from typing import Any

import aiohttp
import discord

from sawbones.discord import limits
from sawbones.discord.replies import BotReply, Post
from sawbones.discord.text import label

ALREADY_ANSWERED = 40060
CANNOT_POST = (
    "I could not post in this channel, so only you see what follows. I need View Channel, "
    "Send Messages, Send Messages in Threads, Embed Links and Attach Files."
)
UNSENT = (discord.HTTPException, aiohttp.ClientError, OSError, TimeoutError)


async def defer(interaction: discord.Interaction) -> bool:
    """False if it is too late, or if this interaction has come before and been answered."""
    try:
        if interaction.message:
            await interaction.response.defer()
        else:
            await interaction.response.defer(ephemeral=True, thinking=True)
    except discord.HTTPException as error:
        if error.status != 404 and error.code != ALREADY_ANSWERED:
            raise
        return False
    return True


async def deliver(interaction: discord.Interaction, reply: BotReply) -> None:
    private, public = _split(reply.private), _split(reply.public)
    channel = interaction.client.get_partial_messageable(
        reply.channel or interaction.channel_id or 0
    )
    for place, post in enumerate(public):
        try:
            await channel.send(**_message(post))
        except UNSENT:  # The action is saved, so they must not think it lost.
            private = [Post(CANNOT_POST), *public[place:], *private]
            break
    for post in private:
        await interaction.followup.send(**_message(post), ephemeral=True)
    # The original is the message whose button was pressed, or else the sign of thinking.
    if reply.spent if interaction.message else not private:
        with suppress(discord.NotFound):
            await interaction.delete_original_response()


async def ask_in_a_modal(interaction: discord.Interaction, id: str, title: str, hint: str) -> None:
    modal = discord.ui.Modal(title=label(title, limits.MODAL_TITLE), custom_id=id)
    answer: discord.ui.TextInput[Any] = discord.ui.TextInput(custom_id="reply", max_length=400)
    modal.add_item(discord.ui.Label(text=hint, component=answer))
    modal.stop()  # As for a view.
    await interaction.response.send_modal(modal)


def _split(posts: Iterable[Post]) -> list[Post]:
    return [part for post in posts for part in post.split()]


def _message(post: Post) -> dict[str, Any]:
    message: dict[str, Any] = {
        "content": post.text,
        "embeds": post.embeds,
        "files": [discord.File(BytesIO(data), name) for name, data in post.files.items()],
        "allowed_mentions": discord.AllowedMentions.none(),
    }
    if post.buttons:
        message["view"] = view = discord.ui.View(timeout=None)
        for each in post.buttons:
            text = label(each.label, limits.LABEL)
            view.add_item(discord.ui.Button(label=text, custom_id=each.id, style=each.style))
        view.stop()  # A press is known by its id, so discord.py need not remember the view.
    return message
