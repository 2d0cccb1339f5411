"""The base of every action."""

from typing import Any, ClassVar, Generic, Literal, TypeVar

from msgspec import Struct, field

from sawbones.core.party import Character, Party
from sawbones.inputs.fields import Input, Who
from sawbones.probability.chance import Chance

S = TypeVar("S")
R = TypeVar("R")


class Prefill(Struct, frozen=True):
    """What an action's form starts from, shaped as the action's input."""

    values: dict[str, Any] = field(default_factory=dict)
    items: dict[str, dict[str, dict[str, Any]]] = field(default_factory=dict)
    """By a field that picks a wound or scar, then by its number: further values, once picked."""
    partial: bool = False
    """Whether the action leaves alone what it is not given, so that only changes are sent."""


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
    needs_living: ClassVar[bool] = True
    """False if a page should offer it for the dead too."""
    button: ClassVar[bool] = False
    """Whether it has a button on a card. If none of a game's does, the first two after harm do."""
    form_label: ClassVar[str] = ""
    """What a page calls it, if not the game's label for its command."""

    @classmethod
    def prefill(cls, character: Character[S], rules: R) -> Prefill | None:
        """What its form starts from; None if it cannot be done to this character just now."""
        return Prefill()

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
