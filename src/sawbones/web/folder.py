"""The one folder that the server may touch."""

import re
import secrets
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from sawbones import limits
from sawbones.errors import NotFound, Refusal
from sawbones.files import read_file, write_file
from sawbones.service.campaign import Campaign
from sawbones.service.games import BUILT_IN, find_game
from sawbones.service.screen import Screen
from sawbones.words import printable, quote

# What some file system forbids or treats as a path: separators, edge dots and Windows' devices.
UNSAFE = re.compile(r'[\\/:*?"<>|\t\n]|^[. ]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.I)


class Listing(Struct, frozen=True):
    name: str
    game: str
    title: str


class Folder:
    """The folder of the command line's campaign. A campaign's name is its file's, less `.db`."""

    def __init__(self, default: Path) -> None:
        self.default, self.path = default.absolute(), default.absolute().parent

    def file(self, name: str) -> Path:
        if name == self.default.stem:
            return self.default
        if not 0 < len(name) <= limits.NAME or UNSAFE.search(name) or printable(name) != name:
            raise Refusal(
                f"{quote(name)} cannot name a campaign. Use up to {limits.NAME} characters, "
                'with none of \\ / : * ? " < > | and no dot or space at either end.'
            )
        path = self.path / f"{name}.db"
        with suppress(OSError):
            if not path.is_symlink():
                return path
        raise Refusal(f"{quote(name)} is not a plain file in the folder. Choose another name.")

    def existing(self, name: str) -> Path:
        if not (path := self.file(name)).is_file():
            raise NotFound(f"There is no campaign called {quote(name)}.")
        return path

    def vacant(self, name: str) -> Path:
        if (path := self.file(name)).exists():
            raise Refusal(f"There is already a campaign called {quote(name)}. Choose another name.")
        return path

    def campaigns(self) -> list[Listing]:
        found = []
        for name in sorted({path.stem for path in [self.default, *self.path.glob("*.db")]}):
            with suppress(Refusal), Screen.at(self.existing(name)) as screen:
                found.append(Listing(name, screen.game.id, screen.game.title))
        return found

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
        for game in map(find_game, BUILT_IN):
            if not (path := self.file(f"{game.title} example")).exists():
                with Campaign.new(game) as campaign:
                    for action, dice in game.evening:
                        campaign.do(action, dice=dice)
                    Campaign.restore(campaign.export(), path).close()
