"""Options that several commands have."""

from discord import AppCommandOptionType as OptionType
from msgspec.structs import replace

from sawbones import Refusal, workshop
from sawbones.discord.replies import BotReply, Post
from sawbones.discord.slash import SlashOption
from sawbones.discord.text import signed
from sawbones.discord.visit import Visit

WHO = SlashOption("who", "One character.", completed=True)
GAME = SlashOption("game", "A game that comes with Sawbones.", completed=True)
RULES = SlashOption("rules", "House rules, as KEY=VALUE ...")
SHARE = SlashOption("share", "Post it for everyone, less what is hidden.", OptionType.boolean)
TABLE = SlashOption("table", "Your own table of injuries.", OptionType.attachment)
WHICH = SlashOption("which", "Which table, if its file has several.", OptionType.integer, low=1)


def shown(visit: Visit, post: Post, share: bool) -> BotReply:
    """If it is shared, it must have been made by `visit.viewer(share)`."""
    if not share:
        return BotReply((post,))
    return BotReply(public=(replace(post, text=signed(post.text, visit.person.name)),))


def table_in(file: bytes | None, which: int | None) -> bytes | workshop.RollTable | None:
    """What `TABLE` and `WHICH` give together."""
    if file is None or which is None:
        return file
    tables = [each for each in workshop.read(file).tables if isinstance(each, workshop.RollTable)]
    if which > len(tables):
        raise Refusal(f"That file has no table {which}. It has {len(tables)}.")
    return tables[which - 1]
