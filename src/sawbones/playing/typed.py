"""What a typed line can ask for, besides a game's own actions."""

from collections.abc import Callable, Sequence
from typing import Any, cast

from msgspec import Struct

from sawbones.campaign.records import Reversal
from sawbones.campaign.script import Script
from sawbones.core.action import Action
from sawbones.errors import Refusal
from sawbones.playing.dice import roll
from sawbones.playing.keeping import NOTHING_KEPT, Again, Keep
from sawbones.playing.reader import Reader
from sawbones.words import fold

REVERSALS: dict[str, Reversal] = {"undo": "undo", "redo": "redo"}
LOOKS = ("status", "log", "recap", "forecast", "rules", "help", "roll")
SIDES = ("party", "foes", "all")
KEEPING = ("keep", "kept", "forget")
COMMANDS = (*REVERSALS, *LOOKS, *KEEPING)
"""Those that are no action of the game's."""


class Look(Struct, frozen=True):
    """Something that the caller is to show."""

    command: str
    character: int = 0
    """Whom it is about, if anyone."""
    text: str = ""
    """For `roll` and what is kept, the result; for `help` and `rules`, what was asked about;
    for `status` and `forecast`, perhaps `party`, `foes` or `all`."""


def look(reader: Reader, command: str, words: Sequence[str], find: Callable[[str], int]) -> Look:
    rest = " ".join(words)
    if command == "roll":
        return Look(command, text=str(roll(rest)))
    if command == "help":
        return Look(command, text=reader.command([rest])[0] if rest else "")
    if command == "rules":
        return Look(command, text=rest)
    if any(word.startswith("--") for word in words):
        raise Refusal(f"In a typed line, {command} takes only a name. Leave out the options.")
    if command in ("status", "forecast") and fold(rest) in SIDES and not reader.screen.has(rest):
        return Look(command, text=fold(rest))
    return Look(command, find(rest) if rest else 0)


def keep(reader: Reader, command: str, words: Sequence[str]) -> Look:
    kept = reader.screen.kept()
    if command == "keep":
        return Look(command, text=f"Kept {cast(Keep, reader.order(Keep, words).action).into(kept)}")
    if command == "kept":
        return Look(command, text="\n".join(map(str, kept.all())) or NOTHING_KEPT)
    return Look(command, text=f"{kept.forget(' '.join(words))} is no longer kept.")


def attempted(
    reader: Reader, command: str, words: Sequence[str], given: Script
) -> tuple[Action[Any, Any], Script]:
    """Options in the line are added to those that were `given` beside it."""
    order = reader.order(Again if command == Again.command else reader.game.actions[command], words)
    action, typed = order.action, order.how.script(asking=True)
    return action.out_of(reader.screen.kept()) if isinstance(action, Again) else action, Script(
        typed.dice or given.dice,
        typed.yes or given.yes,
        given.interactive,
        typed.real_dice or given.real_dice,
        choices=typed.choices or given.choices,
    )
