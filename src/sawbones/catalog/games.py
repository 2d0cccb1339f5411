"""Finding games: built in, shipped as files, or under the entry point `sawbones.games`."""

import os
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from sawbones import games
from sawbones.compiler import compile_game
from sawbones.core.game import Game
from sawbones.inputs.reading import expect
from sawbones.words import fold, match

AnyGame = Game[Any, Any, Any]

BUILT_IN = ("asmythe", "casus-mus", "ladder")
"""The games that are written in Python."""


@cache
def shipped() -> dict[str, Path]:
    """The game files that come with Sawbones, by id."""
    return {path.stem: path for path in sorted(Path(games.__file__).parent.glob("*.toml"))}


def own_ids() -> list[str]:
    return [*BUILT_IN, *shipped()]


def game_ids() -> list[str]:
    """Those that come with Sawbones, and any that are installed."""
    return sorted({*own_ids(), *_installed()})


def find_game(name: "str | os.PathLike[str] | AnyGame") -> AnyGame:
    """A string is only ever an id, so that no name that a server is sent can reach a file."""
    if isinstance(name, Game):
        return name
    if isinstance(name, os.PathLike):
        from sawbones.catalog import document  # slow to import

        return document.game(name)
    expect(name, str, "A game", "an id, a game or a Path")
    # Scanning for entry points is slow, so it waits until the name is not one of ours.
    id = next((id for id in own_ids() if fold(id) == fold(name)), None)
    if id and id in BUILT_IN:
        game: AnyGame = import_module(f"sawbones.games.{id.replace('-', '_')}").GAME
    elif id:
        game = compile_game(shipped()[id].read_text("utf-8"))
    else:
        game = _installed()[match(name, game_ids(), "game")].load()
    return game


def is_game(name: str) -> bool:
    """A file of the same name comes before an installed game, but not before one of ours."""
    if fold(name) in map(fold, own_ids()):
        return True
    return not _is_file(name) and fold(name) in map(fold, _installed())


def game_or_file(name: str) -> AnyGame:
    """For the command line alone: the server must never take a name for a path."""
    return find_game(name if not _is_file(name) or is_game(name) else Path(name))


def _is_file(name: str) -> bool:
    # Unlike Path.exists, this does not raise for a name that is too long to be a path.
    return bool(Path(name).suffix) or os.path.exists(name)  # noqa: PTH110


def _installed() -> dict[str, Any]:
    from importlib.metadata import entry_points

    return {point.name: point for point in entry_points(group="sawbones.games")}
