"""Carrying out one typed line, for a page or a bot."""

from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from sawbones.campaign.journal import Attempt
from sawbones.campaign.records import Reversal
from sawbones.commands import line
from sawbones.commands.how import How
from sawbones.playing.dice import roll
from sawbones.playing.keeping import NOTHING_KEPT, Again, Keep
from sawbones.playing.reader import Reader
from sawbones.playing.screen import Screen, Standing

REVERSALS: dict[str, Reversal] = {"undo": "undo", "redo": "redo"}
LOOKS = ("status", "log", "recap", "forecast", "rules", "help")
COMMANDS = (*REVERSALS, *LOOKS, "roll", "keep", "kept", "forget")
"""Those that are no action of the game's."""


class Look(Struct, frozen=True):
    """Something that the caller is to show."""

    command: str
    character: int = 0
    """Whom it is about, if anyone."""
    text: str = ""
    """For `roll` and what is kept, the result; for `help`, the command that was asked about."""


def carry_out(
    screen: Screen, text: str, how: How, asking: bool, request: str | None
) -> Standing | Look:
    """Options in the line are added to `how`."""
    reader = Reader(screen, COMMANDS)
    command, words = reader.command(line.split(text))
    rest = " ".join(words)
    if kind := REVERSALS.get(command):
        return screen.reverse(kind, rest or 1, request, None)
    if command == "roll":
        rolled = roll(rest)
        return Look(command, text=str(rolled))
    if command == "help":
        return Look(command, text=reader.command([rest])[0] if rest else "")
    if command in LOOKS:
        return Look(command, screen.status(rest).id if rest else 0)
    if command == "keep":
        keep = cast(Keep, reader.order(Keep, words).action)
        return Look(command, text=f"Kept {keep.into(screen.kept())}")
    if command == "kept":
        return Look(command, text="\n".join(map(str, screen.kept().all())) or NOTHING_KEPT)
    if command == "forget":
        return Look(command, text=f"{screen.kept().forget(rest)} is no longer kept.")
    order = reader.order(Again if command == Again.command else screen.game.actions[command], words)
    if isinstance(order.action, Again):
        order = replace(order, action=order.action.out_of(screen.kept()))
    typed = order.how
    how = replace(
        how,
        dice=typed.dice or how.dice,
        real_dice=typed.real_dice or how.real_dice,
        yes=typed.yes or how.yes,
        choose=typed.choose or how.choose,
    )
    return screen.begin(Attempt(order.action, how.script(asking or how.real_dice), request))
