"""Reading an interaction into an `Invocation`."""

from typing import Any

import discord
from discord.app_commands import Namespace

from sawbones import Refusal
from sawbones.discord import limits
from sawbones.discord.channels import Person
from sawbones.discord.invocation import Invocation
from sawbones.discord.registry import read_button


def invocation_of(interaction: discord.Interaction) -> Invocation:
    """Attachments are left for `with_files`, since there is no time for them before deferring."""
    data: Any = interaction.data
    if "custom_id" in data:
        (name, values), focus = _pressed(interaction, data), ""
    else:
        name, options = data["name"], data.get("options", [])
        if options and options[0]["type"] == discord.AppCommandOptionType.subcommand.value:
            name, options = f"{name} {options[0]['name']}", options[0].get("options", [])
        given = Namespace(interaction, data.get("resolved", {}), options)
        values = {key: _person(each) if _is_user(each) else each for key, each in given}
        focus = next((each["name"] for each in options if each.get("focused")), "")
    channel = interaction.channel
    return Invocation(
        id=f"discord-{interaction.id}",
        server=interaction.guild_id or 0,
        channel=interaction.channel_id or 0,
        parent=channel.parent_id if isinstance(channel, discord.Thread) else None,
        place=getattr(channel, "name", ""),
        person=_person(interaction.user),
        manages_server=interaction.permissions.manage_guild,
        command=name,
        values=values,
        focus=focus,
    )


async def with_files(values: dict[str, Any]) -> dict[str, Any]:
    fetched = dict(values)
    for key, value in values.items():
        if isinstance(value, discord.Attachment):
            fetched[key] = await _fetched(value)
        elif isinstance(value, list):
            fetched[key] = {file.filename: await _fetched(file) for file in value}
    return fetched


def _pressed(interaction: discord.Interaction, data: Any) -> tuple[str, dict[str, Any]]:
    """What its id says, what was typed in its modal, and its message's files if it wants them."""
    name, said = read_button(data["custom_id"])
    values: dict[str, Any] = {**said}
    for label in data.get("components", ()):
        values[label["component"]["custom_id"]] = label["component"]["value"]
    if interaction.message and "files" in values:
        values["files"] = interaction.message.attachments
    return name, values


def _is_user(value: object) -> bool:
    return isinstance(value, discord.User | discord.Member)


def _person(user: discord.User | discord.Member) -> Person:
    return Person(user.id, user.display_name)


async def _fetched(file: discord.Attachment) -> bytes:
    if file.size > limits.FILE_BYTES:
        raise Refusal(f"A file can be at most {limits.FILE_BYTES // 2**20} MB.")
    try:
        return await file.read()
    except discord.HTTPException:
        raise Refusal("Discord would not hand over that file. Attach it again.") from None
