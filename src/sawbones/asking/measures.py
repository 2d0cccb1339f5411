"""The numbers in a character's status, by the names that its JSON gives them."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct

from sawbones.core.status import Status
from sawbones.inputs.reading import as_mapping
from sawbones.words import fold, unknown

_SHARED = set(Status.__struct_fields__)
"""What every status has says who the character is, and not how they are."""


def measurable(status: Status) -> dict[str, int]:
    """A list counts its items, a flag is 0 or 1, and what is nested is `characteristics.con`."""
    own = {key: value for key, value in as_mapping(status).items() if key not in _SHARED}
    return dict(_numbers(own, ""))


def full_name(status: Status, typed: str) -> str:
    return number_called(typed, list(measurable(status)))


def number_called(typed: str, names: Sequence[str]) -> str:
    """In any letter case. The last part of a name will do where only one ends so."""
    found = [name for name in names if fold(name) == fold(typed)]
    found = found or [name for name in names if fold(name).endswith(f".{fold(typed)}")]
    if len(found) != 1:
        raise unknown(typed, names, "number in the status called")
    return found[0]


def number_in(status: Status, name: str) -> int:
    value: Any = status
    for key in name.split("."):
        value = (as_mapping(value) if isinstance(value, Struct) else value).get(key)
    return len(value) if isinstance(value, list | tuple) else int(value or 0)


def _numbers(values: dict[str, Any], prefix: str) -> Iterator[tuple[str, int]]:
    for key, value in values.items():
        if isinstance(value, Struct | dict):
            inner = as_mapping(value) if isinstance(value, Struct) else value
            yield from _numbers(inner, f"{prefix}{key}.")
        elif isinstance(value, list | tuple):
            yield prefix + key, len(value)
        elif value is None or isinstance(value, int):
            yield prefix + key, int(value or 0)
