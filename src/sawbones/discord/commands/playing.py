"""Doing things: a game's own commands, a typed line, undo, redo and dice."""

from typing import Any

from discord import AppCommandOptionType as OptionType
from msgspec.structs import replace

import sawbones
from sawbones import Look, NotFound
from sawbones.discord.declared import input_for
from sawbones.discord.registry import command
from sawbones.discord.replies import BotReply, privately, publicly
from sawbones.discord.slash import SlashOption
from sawbones.discord.telling import told
from sawbones.discord.text import escaped, escaped_lines, signed
from sawbones.discord.visit import Visit

TIMES = SlashOption("times", "How many actions.", OptionType.integer, low=1)


def declared(visit: Visit, values: dict[str, Any]) -> BotReply:
    """Any command that is not one of the bot's own."""
    name, game = visit.asked.command, visit.game
    if not (action := next((each for each in game.actions if each.command == name), None)):
        raise NotFound(f"This channel plays {game.title}, which has no {name}. See /help.")
    given = dict(values)
    dice, real_dice = str(given.pop("dice", "")), bool(given.pop("real-dice", False))
    fields, request = input_for(game, action, given), visit.asked.id
    turn = visit.act(lambda r: r.act(name, fields, dice=dice, real_dice=real_dice, request=request))
    return told(visit, turn)


@command("play", SlashOption("line", "Such as: hit Roo 1d8", required=True, completed=True))
def play(visit: Visit, line: str) -> BotReply:
    """Type any command in one line, as in a terminal."""
    turn = visit.act(lambda role: role.act(line, request=visit.asked.id), [visit.onlooker()])
    return _looked(visit, turn.look) if turn.look else told(visit, turn)


@command("undo", TIMES)
def undo(visit: Visit, times: int = 1) -> BotReply:
    """Take back the latest action, with all that it caused."""
    return told(visit, visit.gm().undo(times, request=visit.asked.id))


@command("redo", TIMES)
def redo(visit: Visit, times: int = 1) -> BotReply:
    """Put back what was undone, with the same dice."""
    return told(visit, visit.gm().redo(times, request=visit.asked.id))


@command(
    "roll",
    SlashOption("dice", "Such as 2d6+1 or 4d6kh3.", required=True),
    SlashOption("private", "Show it only to you.", OptionType.boolean),
)
def roll(visit: Visit, dice: str, private: bool = False) -> BotReply:
    """Roll dice. It needs no campaign."""
    rolled = escaped(str(sawbones.roll(dice)))
    return privately(rolled) if private else publicly(signed(rolled, visit.person.name))


def _looked(visit: Visit, look: Look) -> BotReply:
    if look.command == "roll":
        return publicly(signed(escaped(look.text), visit.person.name))
    if look.command not in ("status", "log", "recap", "forecast", "rules", "help"):
        return privately(escaped_lines(look.text))
    who = f"id:{look.character}" if look.character else look.text
    values = {"who": who} if who and look.command != "help" else {}
    values = {"about": look.text} if look.command == "rules" else values
    return BotReply(instead=replace(visit.asked, command=look.command, values=values))
