"""`/campaign revise`: moving to another version of a game file, or to another table."""

from zlib import crc32

from discord import AppCommandOptionType as OptionType
from discord import ButtonStyle
from msgspec.structs import replace

from sawbones import Prompt, Refusal, Stale, workshop
from sawbones.discord.commands.options import TABLE, WHICH, table_in
from sawbones.discord.registry import button, button_id, command
from sawbones.discord.replies import BotReply, Post, PostButton
from sawbones.discord.slash import SlashOption
from sawbones.discord.telling import told
from sawbones.discord.text import escaped
from sawbones.discord.visit import Visit

GAME_FILE, TABLE_FILE = "game.toml", "table"
FILE = SlashOption(
    "file", "The new game file. Without it, the one that ships.", OptionType.attachment
)


@command("campaign revise", FILE, TABLE, WHICH)
def propose(
    visit: Visit, file: bytes | None = None, table: bytes | None = None, which: int | None = None
) -> BotReply:
    """Move to a new version of the game's file, or to another table. It shows the changes first."""
    place, changes = _place(visit), list[str]()

    def decline(prompt: Prompt) -> str:
        changes.extend(escaped(line.text) for line in prompt.story)
        return "no"

    try:
        game = None if file is None else workshop.game(file)
        visit.campaign.revise(game, table=table_in(table, which), ask=decline)
    except Refusal as refusal:
        if refusal.code != "cancelled":
            raise
    # The files travel with the message, so that its button needs nothing of this process.
    files = {name: data for name, data in [(GAME_FILE, file), (TABLE_FILE, table)] if data}
    id = button_id("revise", place=place, which=which or 0, count=len(files), files="")
    agreement = PostButton("Revise", id, ButtonStyle.danger)
    return BotReply((Post("\n".join(changes), buttons=(agreement,), files=files),))


@button("revise")
def agree(visit: Visit, place: str, which: str, count: str, files: dict[str, bytes]) -> BotReply:
    if place != _place(visit) or len(files.keys() & {GAME_FILE, TABLE_FILE}) != int(count):
        raise Stale("Something has changed since then. Use /campaign revise again.")
    game = workshop.game(files[GAME_FILE]) if GAME_FILE in files else None
    table = table_in(files.get(TABLE_FILE), int(which) or None)
    report = visit.campaign.revise(game, table=table, yes=True, request=visit.asked.id)
    return replace(told(visit, visit.gm().retell(report)), spent=True)


def _place(visit: Visit) -> str:
    """Which campaign, and how far along."""
    return f"{crc32(visit.seating.file.encode())}-{visit.gm().overview().revision}"
