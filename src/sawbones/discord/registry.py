"""The commands and buttons that are the same in every game."""

from collections.abc import Callable
from typing import TypeVar

from msgspec import Struct

from sawbones.discord.replies import BotReply
from sawbones.discord.slash import SlashCommand, SlashOption

F = TypeVar("F", bound=Callable[..., BotReply])


class Handling(Struct, frozen=True):
    run: Callable[..., BotReply]
    """Given a `Visit`, and then each value by name."""
    slash: SlashCommand | None = None
    slow: bool = False


HANDLERS: dict[str, Handling] = {}
GROUPS = {"campaign": "Start, share out and end this channel's campaign."}


def command(name: str, *options: SlashOption, slow: bool = False) -> Callable[[F], F]:
    """The function's docstring is the command's description."""

    def register(run: F) -> F:
        HANDLERS[name] = Handling(run, SlashCommand(name, run.__doc__ or "", options), slow)
        return run

    return register


def button(name: str) -> Callable[[F], F]:
    """For buttons whose ids come from `button_id` with this name."""

    def register(run: F) -> F:
        HANDLERS[f"button:{name}"] = Handling(run)
        return run

    return register


def button_id(name: str, **values: object) -> str:
    return " ".join([name, *(f"{key}={value}" for key, value in values.items())])


def read_button(id: str) -> tuple[str, dict[str, str]]:
    name, *values = id.split(" ")
    return f"button:{name}", dict(each.partition("=")[::2] for each in values)
