"""What a command has to say, and to whom."""

from collections.abc import Iterator

from discord import ButtonStyle, Embed
from msgspec import Struct
from msgspec.structs import replace

from sawbones.discord import limits
from sawbones.discord.invocation import Invocation
from sawbones.discord.text import fenced, pages, unescaped


class PostButton(Struct, frozen=True):
    label: str
    id: str
    """All that pressing it needs, so that it works after a restart."""
    style: ButtonStyle = ButtonStyle.secondary


class Post(Struct, frozen=True):
    """A message of any length."""

    text: str = ""
    """Markdown, so whatever is not the bot's own must be escaped."""
    columns: str = ""
    """Plain text, which is shown after it in a fixed width."""
    embeds: tuple[Embed, ...] = ()
    buttons: tuple[PostButton, ...] = ()
    files: dict[str, bytes] = {}

    def split(self) -> list["Post"]:
        """Messages within Discord's limits. The last has the buttons and the files."""
        texts, files = [*pages(self.text), *fenced(self.columns)], self.files
        if len(texts) > limits.PAGES:
            whole = f"{unescaped(self.text)}\n{self.columns}".strip()
            texts = [texts[0], "That is the start. All of it is in this file."]
            files = files | {"all.txt": whole.encode(errors="replace")[: limits.FILE_BYTES]}
        *first, last = [*map(Post, texts), *_gathered(self.embeds)] or [Post()]
        last = replace(last, buttons=self.buttons, files=files)
        return [*first, last] if last != Post() else first


class BotReply(Struct, frozen=True):
    private: tuple[Post, ...] = ()
    """For the person who asked, alone."""
    public: tuple[Post, ...] = ()
    """For the channel."""
    channel: int | None = None
    """Which, if not the one that the command came from."""
    spent: bool = False
    """Whether the message whose button was pressed has had its use, and is to go."""
    instead: Invocation | None = None
    """Another command, whose reply this is to be."""


def privately(text: str, *, spent: bool = False) -> BotReply:
    return BotReply((Post(text),), spent=spent)


def publicly(text: str, channel: int | None = None) -> BotReply:
    return BotReply(public=(Post(text),), channel=channel)


def _gathered(embeds: tuple[Embed, ...]) -> Iterator[Post]:
    some: list[Embed] = []
    for embed in embeds:
        if len(some) == limits.EMBEDS or sum(map(len, [*some, embed])) > limits.EMBED:
            yield Post(embeds=tuple(some))
            some = []
        some.append(embed)
    if some:
        yield Post(embeds=tuple(some))
