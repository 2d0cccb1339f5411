"""The games that a server offers: those that Sawbones has, and the files that the GM has added."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from msgspec import Struct

from sawbones import limits
from sawbones.catalog.games import AnyGame, find_game, game_ids
from sawbones.compiler import compile_game
from sawbones.errors import NotFound, PastLimit, Refusal, Stale
from sawbones.files import read_file, write_file
from sawbones.formats.read import as_text
from sawbones.web.folder import UNSAFE, name_of
from sawbones.words import fold, match, printable, quote

FOLDER = "games"


class AddedGame(Struct, frozen=True):
    id: str
    title: str
    trouble: str = ""
    """Why it cannot be played, if it cannot. Its title is then blank."""


class AddedGames(Struct, frozen=True):
    """Each is `games/ID.toml`, read whenever it is wanted, so workers see what the server sees.

    An id is only ever compared with the names of the files that are there.
    """

    home: Path

    def find(self, name: str) -> AnyGame:
        """By its id, and never by a path. A game that Sawbones has comes first."""
        files = self._files()
        if fold(name) not in map(fold, files):
            with suppress(NotFound):
                return find_game(name)
        id = match(name, [*files, *game_ids()], "game")
        return find_game(id) if id in game_ids() else self._game(id, files[id])

    def playable(self) -> list[AnyGame]:
        games = [find_game(id) for id in game_ids()]
        for id, path in self._files().items():
            with suppress(Refusal):
                games.append(self._game(id, path))
        return games

    def listed(self) -> list[AddedGame]:
        return [self._listing(id, path) for id, path in self._files().items()]

    def add(self, data: bytes, replace: bool) -> AddedGame:
        game, files = game_from(data), self._files()
        _check_id(game.id)
        if game.id in files and not replace:
            raise Stale(f"You already have a game {quote(game.id)}. Replace it, or change the id.")
        if game.id not in files and len(files) >= limits.ADDED_GAMES:
            raise PastLimit(f"Up to {limits.ADDED_GAMES} games can be added. Remove one first.")
        with suppress(OSError):  # Writing will say why.
            self._folder().mkdir()
        write_file(self._folder() / f"{game.id}.toml", data, overwrite=game.id in files)
        return AddedGame(game.id, game.title)

    def text(self, id: str) -> bytes:
        """Even of a file that cannot be played, so that it can be mended."""
        if path := self._files().get(id):
            return read_file(path, limits.TABLE_BYTES)
        return file_of(self.find(id))

    def remove(self, id: str) -> None:
        if not (path := self._files().get(id)):
            raise NotFound(f"No game with the id {quote(id)} has been added.")
        try:
            path.unlink()
        except OSError as error:
            raise Refusal(f"Cannot remove {path}: {error.strerror}. Delete it by hand.") from None

    def _folder(self) -> Path:
        if (folder := self.home / FOLDER).is_symlink():
            raise Refusal(f"{quote(FOLDER)} is a link out of the folder. Make it a plain folder.")
        return folder

    def _files(self) -> dict[str, Path]:
        with suppress(OSError, Refusal):
            found = sorted(self._folder().glob("*.toml"))
            return {
                name_of(each): each for each in found if not each.is_symlink() and each.is_file()
            }
        return {}

    def _game(self, id: str, path: Path) -> AnyGame:
        """The file may have been put there, or edited, by hand."""
        game = game_from(read_file(path, limits.TABLE_BYTES))
        _check_id(game.id)
        if game.id != id:
            raise Refusal(f"{path.name} has the id {quote(game.id)}. Rename it {game.id}.toml.")
        return game

    def _listing(self, id: str, path: Path) -> AddedGame:
        try:
            return AddedGame(id, self._game(id, path).title)
        except Refusal as trouble:
            return AddedGame(id, "", printable(str(trouble)))


@lru_cache(maxsize=limits.ADDED_GAMES)
def game_from(data: bytes) -> AnyGame:
    """The compiler keeps fewer than can be added, and listing them goes through them all."""
    return compile_game(as_text(data))


def file_of(game: AnyGame) -> bytes:
    if not game.source:
        raise NotFound(f"{game.title} is written in Python, so it has no game file.")
    return game.source.encode()


def _check_id(id: str) -> None:
    if fold(id) in map(fold, game_ids()):
        raise Refusal(f"Sawbones has a game with the id {quote(id)}. Give yours another id.")
    if UNSAFE.search(id):
        raise Refusal(f"{quote(id)} cannot name a file on every computer. Choose another id.")
