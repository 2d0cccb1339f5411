"""A character's wounds and scars, which the GM calls by number."""

from collections.abc import Callable, Iterable
from typing import Any, Protocol, TypeVar

from sawbones import limits
from sawbones.errors import BadInput, NotFound, PastLimit


class Numbered(Protocol):
    @property
    def id(self) -> int: ...


N = TypeVar("N", bound=Numbered)


def numbered(items: tuple[N, ...], id: int | None, what: str) -> N:
    """The wound or scar with this number. With no number, the only one."""
    matches = [item for item in items if id in (item.id, None)]
    if len(matches) == 1:
        return matches[0]
    if not items:
        raise NotFound(f"That character has no {what}.")
    problem = f"Say which {what}." if id is None else f"There is no {what} {id}."
    raise NotFound(f"{problem} Choose from {', '.join(str(item.id) for item in items)}.")


def awaiting(items: Iterable[N], id: int | None, what: str, waits: Callable[[N], object]) -> N:
    """As `numbered`, but with no number, those that wait for someone's words come first."""
    items = tuple(items)
    return numbered(items if id else tuple(filter(waits, items)) or items, id, what)


def by_number(items: Iterable[N], values: Callable[[N], dict[str, Any]]) -> dict[str, Any]:
    """What a form starts from once each of these is picked, for `Prefill.items`."""
    return {str(item.id): values(item) for item in items}


def one_of(**numbers: int | None) -> tuple[str, int]:
    """Which one of these was given, and its number."""
    given = [(what, id) for what, id in numbers.items() if id]
    if len(given) != 1:
        raise BadInput(f"Give the number of one {' or one '.join(numbers)}.")
    return given[0]


def swap(items: tuple[N, ...], new: N) -> tuple[N, ...]:
    return tuple([new if item.id == new.id else item for item in items])


def without(items: tuple[N, ...], gone: N) -> tuple[N, ...]:
    return tuple([item for item in items if item.id != gone.id])


def check_room(wounds: int) -> None:
    if wounds > limits.WOUNDS:
        raise PastLimit(f"A character holds {limits.WOUNDS} open wounds. Heal or erase some first.")


def well_numbered(items: Iterable[Numbered], last_id: int) -> bool:
    """Whether each has a number of its own, among those given out so far."""
    ids = [item.id for item in items]
    return len(set(ids)) == len(ids) and all(1 <= id <= last_id for id in ids)
