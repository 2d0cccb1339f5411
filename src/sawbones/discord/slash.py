"""Slash commands as Discord is told of them."""

import re
from collections.abc import Iterable
from typing import Any

from discord import AppCommandOptionType as OptionType
from msgspec import Struct
from msgspec.structs import replace

from sawbones.discord import limits
from sawbones.discord.text import label, one_line

NAME = re.compile(r"[a-z0-9_-]{1,32}")
IN_SERVERS_ONLY = {"contexts": [0], "integration_types": [0]}


class SlashOption(Struct, frozen=True):
    name: str
    help: str
    type: OptionType = OptionType.string
    required: bool = False
    choices: tuple[str, ...] = ()
    completed: bool = False
    """Whether the bot is asked for values as they are typed. They can differ by channel."""
    low: int | None = None
    high: int | None = None

    def to_json(self) -> dict[str, Any]:
        given = {
            "type": self.type.value,
            "name": self.name,
            "description": label(self.help or self.name),
            "required": self.required,
            "choices": [{"name": each, "value": each} for each in self.choices] or None,
            "autocomplete": self.completed or None,
            "min_value": self.low,
            "max_value": self.high,
        }
        return {key: value for key, value in given.items() if value is not None}


class SlashCommand(Struct, frozen=True):
    name: str
    """Two words for a subcommand."""
    help: str
    options: tuple[SlashOption, ...] = ()

    def to_json(self) -> dict[str, Any]:
        """With what Discord has no room for left out, the last options first."""
        usable = (each for each in self.options if NAME.fullmatch(each.name))
        options = sorted(usable, key=lambda each: not each.required)[: limits.OPTIONS]
        return {
            "type": 1,  # Both a slash command and a subcommand.
            "name": self.name.split()[-1],
            "description": label(self.help or self.name),
            "options": [each.to_json() for each in _with_choices_that_fit(options)],
        }


def registration(commands: Iterable[SlashCommand], groups: dict[str, str]) -> list[dict[str, Any]]:
    """The commands for every server. `groups` has the help of each that has subcommands."""
    roots = {name: SlashCommand(name, help).to_json() for name, help in groups.items()}
    for command in commands:
        group, _, name = command.name.rpartition(" ")
        if group:
            roots[group]["options"].append(command.to_json())
        else:
            roots[name] = command.to_json()
    return [root | IN_SERVERS_ONLY for root in roots.values()]


def _with_choices_that_fit(options: list[SlashOption]) -> Iterable[SlashOption]:
    """Choices that cannot be listed are completed instead."""
    room = limits.COMMAND - (len(options) + 1) * (32 + limits.DESCRIPTION)
    for option in options:
        size = 2 * sum(map(len, option.choices))  # Each is a name and a value.
        listable = all(
            0 < len(c) <= limits.DESCRIPTION and c == one_line(c) for c in option.choices
        )
        if listable and size <= room and len(option.choices) <= limits.CHOICES:
            room -= size
            yield option
        else:
            yield replace(option, choices=(), completed=True)
