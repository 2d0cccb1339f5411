"""From an invocation to its reply. Nothing from here down is async, or speaks to Discord."""

import logging
import os
from contextlib import suppress
from pathlib import Path

from sawbones import Refusal
from sawbones.discord.commands.playing import declared
from sawbones.discord.completing import Offered, completions
from sawbones.discord.invocation import Invocation
from sawbones.discord.registry import GROUPS, HANDLERS, button_id
from sawbones.discord.replies import BotReply, privately
from sawbones.discord.slash import registration
from sawbones.discord.text import escaped_lines
from sawbones.discord.visit import Visit

log = logging.getLogger(__name__)

FIXED = registration((each.slash for each in HANDLERS.values() if each.slash), GROUPS)
UNAVAILABLE = (
    "The campaign's file cannot be used just now, and nothing was done. Try again, and if it "
    "lasts, tell whoever runs the bot."
)


def is_slow(asked: Invocation) -> bool:
    return asked.command in HANDLERS and HANDLERS[asked.command].slow


def respond(folder: Path, asked: Invocation) -> BotReply:
    if not asked.server:
        return privately("I play only in a server's channels.")
    try:
        with Visit(folder, asked) as visit:
            if handling := HANDLERS.get(asked.command):
                return handling.run(visit, **asked.values)
            return declared(visit, asked.values)
    except Refusal as refusal:
        return refused(refusal, folder)


def complete(folder: Path, asked: Invocation) -> Offered:
    with suppress(Refusal), Visit(folder, asked) as visit:
        return completions(visit)
    return {}


def modal_for(folder: Path, asked: Invocation) -> tuple[str, str, str] | None:
    """Its id, title and label. A modal cannot be deferred, so this never opens the campaign.

    Whatever is typed in it is checked as a press would be.
    """
    if asked.command != "button:type":
        return None
    with suppress(Refusal), Visit(folder, asked) as visit:
        seat = visit.seating.seats.get(int(asked.values["character"]))
        if visit.is_gm or (seat and seat.player.id == asked.person.id):
            question = dict(asked.values)
            dice = question.pop("dice", "")
            words = (f"Roll {dice}", "The total, or each die, as in 3 4")
            return button_id("answer", **question), *(words if dice else ("Choose", "Its number"))
    return None


def refused(refusal: Refusal, folder: Path) -> BotReply:
    """Where the host keeps things is not for strangers."""
    if refusal.code == "unavailable":
        log.warning("%s", refusal)
        return privately(UNAVAILABLE)
    return privately(escaped_lines(str(refusal).replace(f"{folder}{os.sep}", "")))
