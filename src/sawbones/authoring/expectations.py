"""What an example says should come of a command: `-> dying hp=0 injuries.1.name=Cut`."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct, to_builtins

from sawbones.commands.line import Word
from sawbones.core.durations import parse_duration
from sawbones.errors import Refusal
from sawbones.playing.screen import Screen
from sawbones.words import count, fold, match, quote

_SPELLINGS = {True: ("true", "yes"), False: ("false", "no"), None: ("none", "null")}


class Miss(Struct, frozen=True):
    """Something in an example that did not come out as it says."""

    word: Word
    message: str


def misses(screen: Screen, who: int, expected: Sequence[Word]) -> Iterator[Miss]:
    """They are about the character `who`, until a word such as `Ana:` names another."""
    for word in expected:
        try:
            if word.typed.endswith(":") and "=" not in word.typed:
                who = screen.status(word.text[:-1]).id
            elif problem := _difference(screen, who, word.text):
                yield Miss(word, problem)
        except Refusal as refusal:
            yield Miss(word, str(refusal))
            if "=" not in word.typed:  # What follows is about nobody.
                return


def _difference(screen: Screen, who: int, expectation: str) -> str:
    if not who:
        raise Refusal("Nobody has been added yet, so there is nothing to expect. Begin with add.")
    status = to_builtins(screen.status(screen.character(who).name))
    path, equals, wanted = expectation.partition("=")
    if not equals:
        if fold(path) in map(fold, status.keys() - {status["status"]}):
            raise Refusal(f"{path} needs a value, as in {path}={_written(_at(status, path))}.")
        path, wanted = "status", path
    found = _at(status, path)
    if _agrees(found, wanted):
        return ""
    return f"Expected {status['name']}'s {path} to be {wanted}, but it is {_written(found)}."


def _at(status: dict[str, Any], path: str) -> Any:
    value: Any = status
    keys = path.split(".")
    for depth, key in enumerate(keys):
        within = ".".join(keys[:depth])
        if isinstance(value, dict):
            value = value[match(key, value, f"field of {within} called" if within else "field")]
        elif not isinstance(value, list | tuple):
            raise Refusal(f"{within} is {_written(value)}, which has no part {quote(key)}.")
        elif key in map(str, range(1, len(value) + 1)):
            value = value[int(key) - 1]
        else:
            items = count(len(value), "item")
            raise Refusal(f"{within} has {items}, counted from 1, and so no item {quote(key)}.")
    if isinstance(value, dict):
        raise Refusal(f"{path} has parts. Name one, as in {path}.{next(iter(value), '')}.")
    return value


def _agrees(found: Any, wanted: str) -> bool:
    if found is None or isinstance(found, bool):
        return fold(wanted) in _SPELLINGS[found]
    if isinstance(found, str):
        return fold(found) == fold(wanted)
    if isinstance(found, int) and wanted[:1].isdecimal() and wanted[-1].isalpha():
        return found == parse_duration(wanted)
    return _written(found) == wanted


def _written(value: Any) -> str:
    """A list counts as its length."""
    if isinstance(value, str):
        return quote(value) if " " in value or not value else value
    return json.dumps(len(value) if isinstance(value, list | tuple) else value)
