"""Which campaign each channel plays, and who sits where. One small file for each server."""

import os
import threading
from pathlib import Path

import msgspec
from msgspec import Struct

from sawbones import Refusal

_WRITING = threading.Lock()


class Person(Struct, frozen=True):
    id: int
    name: str
    """As it was when they took their seat. The bot says it in place of a mention."""


class PlayerSeat(Struct, frozen=True):
    player: Person
    entry: int
    """The campaign's latest when the seat was given."""
    stamp: str | None
    """That entry's. In a file with another, the character's id may be anybody's."""


class Seating(Struct):
    """One campaign. Its file holds the game; this holds only what is Discord's."""

    file: str
    channel: int | None
    """None once it has ended."""
    gm: Person
    seats: dict[int, PlayerSeat] = {}
    """By character id, which survives a renaming. `Visit.players` has those that still hold."""


class Channels:
    """One server's campaigns. No file is ever opened but those that are listed here."""

    def __init__(self, folder: Path, server: int) -> None:
        self.folder = folder
        self._list = folder / "discord" / str(server) / "channels.json"

    def all(self) -> list[Seating]:
        """Oldest first."""
        try:
            return msgspec.json.decode(self._list.read_bytes(), type=list[Seating])
        except FileNotFoundError:
            return []
        except msgspec.DecodeError as error:
            raise Refusal(
                f"This server's channels.json is damaged: {error}. "
                "Ask whoever runs the bot to mend it."
            ) from None

    def at(self, *channels: int | None) -> Seating | None:
        """The campaign of the first of these that has one."""
        playing = {each.channel: each for each in self.all() if each.channel}
        return next((playing[channel] for channel in channels if channel in playing), None)

    def path_of(self, seating: Seating) -> Path:
        return self.folder / seating.file

    def kept_by(self, person: Person) -> Path:
        """Each has their own, since any player can be a GM in the next channel."""
        return self._list.with_name("kept") / str(person.id)

    def save(self, *changed: Seating) -> None:
        """Add these, or replace those with the same files: all of them, or none."""
        with _WRITING:
            seatings = list({each.file: each for each in (*self.all(), *changed)}.values())
            self._list.parent.mkdir(parents=True, exist_ok=True)
            with (draft := self._list.with_suffix(".new")).open("wb") as file:
                file.write(msgspec.json.format(msgspec.json.encode(seatings)))
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self._list)
