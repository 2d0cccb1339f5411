"""A server's slash commands, from the declarations of the games that its channels play.

Discord cannot register a command for one channel, so games that have a command of the same name
share it. It has all their options, each typed as closely as they agree. What was registered is
only an aid to typing: values are always read by the game of the channel they were sent in.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any, TypeVar

from discord import AppCommandOptionType as OptionType
from msgspec.structs import replace

from sawbones import ActionForm, Declaration, Field, Refusal
from sawbones.discord import limits
from sawbones.discord.slash import NAME, SlashCommand, SlashOption
from sawbones.discord.text import clipped
from sawbones.discord.values import by_name, items, pairs

T = TypeVar("T")

ROLLING = (
    SlashOption("dice", "Your own rolls, in order, such as 15,11."),
    SlashOption("real-dice", "Ask for each roll.", OptionType.boolean),
)
TYPED_ONLY = ("add-kept",)
"""Its input is a saved creature, which a typed line looks up by name."""


def commands_for(games: Sequence[Declaration], taken: Collection[str]) -> list[SlashCommand]:
    """Games take turns at the room that there is, so that none can crowd out another."""
    sharing: dict[str, list[tuple[Declaration, ActionForm]]] = defaultdict(list)
    for game, action in _in_turn([(game, each) for each in game.actions] for game in games):
        if NAME.fullmatch(action.command) and action.command not in (*taken, *TYPED_ONLY):
            sharing[action.command].append((game, action))
    commands = (_shared(name, some, len(games)) for name, some in sharing.items())
    return list(commands)[: limits.COMMANDS - len(taken)]


def fields_by_option(action: ActionForm) -> dict[str, tuple[Field, Field | None]]:
    """Each field, and the group that it is in. A group's own option takes any KEY=VALUE."""
    found: dict[str, tuple[Field, Field | None]] = {f.name: (f, None) for f in action.fields}
    for group in action.fields:
        for field in group.fields:
            if field.name not in (each.name for each in ROLLING):
                found.setdefault(field.name, (field, group))
    return found


def input_for(game: Declaration, action: ActionForm, values: Mapping[str, Any]) -> dict[str, Any]:
    """Options' values, shaped as the action's fields. The library checks them."""
    fields, given = fields_by_option(action), dict[str, Any]()
    for name, value in values.items():
        if name not in fields:
            raise Refusal(f"In {game.title}, {action.command} has no {name}. Leave it out.")
        field, group = fields[name]
        if field.kind == "group":
            given.setdefault(name, {}).update(pairs(str(value)))
        else:
            (given.setdefault(group.name, {}) if group else given)[name] = _read(field, value)
    return given


def _read(field: Field, value: Any) -> Any:
    if field.kind == "map":
        return (by_name if field.offer == "characters" else pairs)(str(value))
    if field.kind == "list" and field.offer != "characters":  # A name may have a comma in it.
        return items(str(value))
    return value


def _shared(
    name: str, sharing: Sequence[tuple[Declaration, ActionForm]], games: int
) -> SlashCommand:
    versions: dict[str, list[tuple[Declaration, SlashOption]]] = defaultdict(list)
    for game, option in _in_turn([(game, o) for o in _options(form)] for game, form in sharing):
        versions[option.name].append((game, option))
    options = []
    for (game, first), *others in versions.values():
        option, common = first, len(others) + 1 == len(sharing)
        for _, other in others:
            option = _either(option, other)
        help = option.help if common else _marked(game, option.help)
        options.append(replace(option, help=help, required=option.required and common))
    game, action = sharing[0]
    help = re.split(r"\n\s*\n", action.help)[0]
    return SlashCommand(name, help if len(sharing) == games else _marked(game, help), (*options,))


def _either(one: SlashOption, other: SlashOption) -> SlashOption:
    required = one.required and other.required
    if replace(other, help=one.help, required=one.required) == one:
        return replace(one, required=required)
    if one.type == other.type == OptionType.integer:
        return SlashOption(one.name, one.help, OptionType.integer, required)
    return SlashOption(one.name, one.help, required=required, completed=True)


def _options(action: ActionForm) -> list[SlashOption]:
    """Those that can best be done without come last."""
    fields = fields_by_option(action).values()
    own = [_option(field, False) for field, group in fields if not group]
    grouped = [_option(field, True) for field, group in fields if group]
    rolling = [] if action.role == "correction" else ROLLING
    return list({each.name: each for each in (*own, *rolling, *grouped)}.values())


def _option(field: Field, grouped: bool) -> SlashOption:
    option = SlashOption(field.name, field.help or field.label, required=field.required)
    if grouped:
        option = replace(option, required=False)
    if field.kind == "flag":
        return replace(option, type=OptionType.boolean)
    if field.kind == "choice":
        return replace(option, choices=field.choices)
    if field.kind in ("map", "group"):
        help = f"KEY=VALUE ... {field.help}"
        return replace(option, help=help, required=False, completed=True)
    if field.offer or field.choices:
        return replace(option, completed=True)
    if field.kind == "number" and not (grouped or field.signed):  # Those may be 2d6, or +3.
        return replace(option, type=OptionType.integer, low=field.low, high=field.high)
    return option


def _marked(game: Declaration, help: str) -> str:
    return f"({clipped(game.title, 24)}) {help}"


def _in_turn(lists: Iterable[list[T]]) -> Iterator[T]:
    return (each for row in zip_longest(*lists) for each in row if each is not None)
