"""What a question that is played will do and look at, from which a game says what to forget."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec import Struct

from sawbones.core.action import Action
from sawbones.probability.chance import Chance

S = TypeVar("S")


class Foresight(Struct, frozen=True):
    actions: tuple[Action[Any, Any], ...]
    """Every action that may be played, in any order."""
    fields: frozenset[str]
    """The numbers of the status that are read. Its `status` always is."""
    chooses: bool
    """Whether any choice may take another option than its first."""
    plays: int
    """The most actions that any one life plays."""
    starts: tuple[Any, ...] = ()
    """The states from which the question starts."""
    seconds: int | None = None
    """The most time that one life spends in `wait`; None if a wait has no set length."""


class Lasting(NamedTuple, Generic[S]):
    """An action that is a wait, and then a rule for whoever could take part at its start."""

    seconds: int
    objection: Callable[[S], str]
    """Why they cannot take part; blank if they can."""
    finish: Callable[[S, Chance], S]
    """It may not refuse."""


class Forgetting(NamedTuple, Generic[S]):
    """As for a `Step`. Nothing that the foresight reads may come out differently for them."""

    projection: Callable[[S], S] = lambda state: state
    part_projections: Mapping[Any, Callable[[Any], Any]] | None = None
    stages: Callable[[Action[Any, Any]], Sequence[Callable[[S, Chance], S]]] = lambda action: ()
    """An action on someone still in the game, as rules between which states merge, if it has any.

    Only the first may refuse or offer a choice. The rest leave alone whoever has not played it.
    """
    status: Callable[[S], str] | None = None
    """The `status` of a state's report, where that is quicker to find than the whole."""
    lasting: Callable[[Action[Any, Any]], Lasting[S] | None] = lambda action: None
    """An action that takes time, in its parts, so that states can merge as the time passes."""
