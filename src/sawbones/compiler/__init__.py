"""Compiling a game file to an ordinary `Game`. docs/game-files.md describes the language."""

from functools import lru_cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sawbones.core.game import Game


@lru_cache(maxsize=32)
def compile_game(text: str) -> "Game[Any, Any, Any]":
    """Raises `Faults`, with every one that the file has."""
    from sawbones.compiler.game import Compilation  # so that `faults` can be imported alone

    return Compilation(text).game()


@lru_cache(maxsize=32)
def compile_on_demand(text: str) -> "Game[Any, Any, Any]":
    """For one command on a text that has passed before. The game must stay in one thread.

    An action's rule is checked only when it is first run, which is most of the work.
    """
    from sawbones.compiler.game import Compilation

    return Compilation(text, on_demand=True).game()
