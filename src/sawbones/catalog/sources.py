"""Game files of format 2, which hold a whole game. Telling one needs no table reader."""

import re
from importlib import import_module
from typing import Any

from sawbones.core.game import Game

_OPENING = re.compile(r"""\[\[|\[[\w."' -]+\]\s*(#|$)|["']?[\w-]+["']?\s*=""")
_OUR_KEYS = re.compile(
    r"""(?im)^[ \t]*(["']?format["']?[ \t]*=[ \t]*["']?2\b|\[ *(sheet|values|states|actions)\b)"""
)


def opens_as_toml(text: str) -> bool:
    """A page that only quotes a game file does not."""
    lines = (line.strip() for line in text.split("\n"))
    first = next((line for line in lines if line and not line.startswith("#")), "")
    return bool(_OPENING.match(first))


def recognises(text: str) -> bool:
    """Even one with faults, so that it is the compiler that says what they are."""
    return opens_as_toml(text) and bool(_OUR_KEYS.search(text))


def compiled(text: str) -> Game[Any, Any, Any]:
    game: Game[Any, Any, Any] = import_module("sawbones.compiler").compile_game(text)
    return game
