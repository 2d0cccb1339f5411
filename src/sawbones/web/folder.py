"""The one folder that the server may touch."""

import os
import re
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from sawbones import limits
from sawbones.campaign.moving import move_campaign
from sawbones.catalog.games import find_game, own_ids
from sawbones.errors import NotFound, Refusal
from sawbones.files import read_file, write_file
from sawbones.playing.campaign import game_in
from sawbones.playing.examples import save_example
from sawbones.words import appearance, printable, quote

# What some file system forbids or treats as a path: separators, edge dots and Windows' devices.
UNSAFE = re.compile(r'[\\/:*?"<>|\t\n]|^[. ]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.I)
SHELF = "put away"
"""The folder, inside this one, of campaigns that are out of the way."""
PATIENCE = 0.25
"""Seconds for which a locked file may hold up the list."""
LONGEST_FILE_NAME = 255 - len("-journal")


class Listing(Struct, frozen=True):
    name: str
    game: str
    title: str
    trouble: str = ""
    """Why it cannot be played, if it cannot. Its game and title are then blank."""


def name_of(path: Path) -> str:
    """A file's name less `.db`, with an escape for whatever an address or a page cannot hold."""
    stem = os.fsencode(path.stem).replace(b"\\", rb"\x5c").decode(errors="backslashreplace")
    if not stem.strip("."):
        return stem.replace(".", r"\x2e")
    return "".join(c if printable(c) == c != "\n" else ascii(c)[1:-1] for c in stem)


class Folder:
    """The folder of the command line's campaign.

    A new name must suit every file system. Any other name is only ever compared with those of the
    files that are there, so none can lead out of the folder.
    """

    def __init__(self, default: Path) -> None:
        self.default, self.path = default.absolute(), default.absolute().parent
        self.shelf = self.path / SHELF

    def file(self, name: str) -> Path:
        if name == name_of(self.default):
            return self.default
        if not 0 < len(name) <= limits.NAME or UNSAFE.search(name) or printable(name) != name:
            raise Refusal(
                f"{quote(name)} cannot name a campaign. Use up to {limits.NAME} characters, "
                'with none of \\ / : * ? " < > | and no dot or space at either end.'
            )
        return self._plain(self.path / f"{name}.db")

    def existing(self, name: str) -> Path:
        with suppress(Refusal, OSError):
            if (path := self.file(name)).is_file():
                return path
        if not (found := self._files(self.path).get(name)):
            self.file(name)
            raise NotFound(f"There is no campaign called {quote(name)}.")
        return self._plain(found)

    def vacant(self, name: str) -> Path:
        if not appearance(name):
            raise Refusal("A campaign needs a name that can be seen.")
        if os.path.lexists(path := self.file(name)):
            raise Refusal(f"There is already a campaign called {quote(name)}. Choose another name.")
        return path

    def campaigns(self, put_away: bool = False) -> list[Listing]:
        files = self._files(self._shelf() if put_away else self.path)
        with ThreadPoolExecutor(16) as pool:  # Locked files are waited for together.
            return list(pool.map(self._listing, files, files.values()))

    def rename(self, name: str, to: str) -> Listing:
        self._move(self.existing(name), path := self.vacant(to))
        return self._listing(to, path)

    def put_away(self, name: str) -> None:
        path, shelf = self.existing(name), self._shelf()
        if os.path.lexists(kept := shelf / f"{path.stem}.db"):
            raise Refusal(f"Another {quote(name)} is already put away. Rename this one first.")
        with suppress(OSError):  # Moving will say why.
            shelf.mkdir()
        self._move(path, kept)

    def bring_back(self, name: str, to: str = "") -> Listing:
        if not (kept := self._files(self._shelf()).get(name)):
            raise NotFound(f"No campaign called {quote(name)} is put away.")
        if to not in ("", name) or name in (name_of(self.default), *self._files(self.path)):
            path = self.vacant(to or name)
        else:
            path = self.path / kept.name  # However odd, it had this name before.
        self._move(self._plain(kept), path)
        return self._listing(to or name, path)

    def _files(self, folder: Path) -> dict[str, Path]:
        paths: list[Path] = []
        with suppress(OSError):
            paths = [path for path in folder.iterdir() if path.suffix == ".db"]
        if folder == self.path and os.path.lexists(self.default):
            paths.append(self.default)
        return dict(sorted({name_of(path): path for path in paths}.items()))

    def _listing(self, name: str, path: Path) -> Listing:
        try:
            if len(os.fsencode(path.name)) > LONGEST_FILE_NAME:
                raise Refusal("Its name is too long for anything to be saved in it. Rename it.")
            game = game_in(self._plain(path), PATIENCE)
        except Refusal as trouble:
            return Listing(name, "", "", printable(str(trouble).replace(str(path), "This file")))
        return Listing(name, game.id, game.title)

    def _plain(self, path: Path) -> Path:
        """A link could lead anywhere, so only the one that the GM named is followed."""
        with suppress(OSError):
            if path == self.default or (
                not path.is_symlink() and (path.is_file() or not path.exists())
            ):
                return path
        raise Refusal(f"{quote(name_of(path))} is not a plain file in the folder.")

    def _shelf(self) -> Path:
        if self.shelf.is_symlink():
            raise Refusal(f"{quote(SHELF)} is a link out of the folder. Make it a plain folder.")
        return self.shelf

    def _move(self, old: Path, new: Path) -> None:
        if old.is_symlink():
            raise Refusal(f"{quote(name_of(old))} is a link. Move the file that it leads to.")
        move_campaign(old, new)

    def gm_key(self) -> str:
        """It is kept, so that the GM's bookmark still works next week."""
        path = self.path / ".sawbones-key"
        if not path.exists():
            write_file(path, secrets.token_hex(16).encode(), private=True)
        key = read_file(path, 2**20).decode(errors="replace").strip()
        if not re.fullmatch("[0-9a-f]{32}", key):
            raise Refusal(f"{path} does not hold a key. Delete it, and a new one will be made.")
        return key

    def add_examples(self) -> None:
        for game in map(find_game, own_ids()):
            if not (path := self.file(f"{game.title} example")).exists():
                save_example(game, path)
