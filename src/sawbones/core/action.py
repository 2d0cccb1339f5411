"""The base of every action."""

from typing import Any, ClassVar, Generic, Literal, TypeVar

from sawbones.core.chance import Chance
from sawbones.core.fields import Input, Who
from sawbones.core.party import Party

S = TypeVar("S")
R = TypeVar("R")


class Action(Input, Generic[S, R], frozen=True):
    """Something done at the table. Its docstring is its help, and its fields are its input."""

    command: ClassVar[str]
    example: ClassVar[str]
    """What follows the command's name in a typical use."""
    arguments: ClassVar[tuple[str, ...]] = ()
    """The fields that are typed in order, with no flag."""
    role: ClassVar[Literal["gm", "player", "correction"]] = "gm"
    """`player` lets a player do it to their own character; `correction` is marked so in the log."""
    phase: ClassVar[str] = ""
    """The only phase in which a page offers it, if it has one."""

    @property
    def recorded(self) -> bool:
        """False for an action that only looks."""
        return True

    def play(self, party: Party[S, R]) -> dict[str, Any] | None:
        """Change the party. Anything returned is reported as the action's result."""
        raise NotImplementedError


class Personal(Action[S, R], frozen=True):
    """An action on one living character."""

    arguments: ClassVar[tuple[str, ...]] = ("who",)
    who: Who

    def play(self, party: Party[S, R]) -> None:
        character = party.living(self.who)
        party.update(character, self.change(character.state, party.rules, party.chance(character)))

    def change(self, state: S, rules: R, chance: Chance) -> S:
        raise NotImplementedError
