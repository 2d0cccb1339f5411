"""The table as a page gets it. What each person may see is settled in `playing.views`."""

from msgspec import Struct

from sawbones.campaign.records import Entry, Line
from sawbones.playing.screen import Shown
from sawbones.playing.served import Settings
from sawbones.playing.story import Folds
from sawbones.playing.views import Companion, Dialogue, Waiting


class GMView(Struct, frozen=True):
    """The table. Unless `whole`, `characters` and `entries` hold only what is new."""

    whole: bool
    game: str
    title: str
    revision: int
    clock: int
    phase: str
    rules: dict[str, str]
    cautions: tuple[str, ...]
    can_undo: bool
    can_redo: bool
    characters: list[Shown]
    removed: list[int]
    entries: list[Entry]
    dialogues: list[Dialogue]
    dropped: str
    """Why an action that was waiting has lately come to nothing, if one has."""
    players: list[int]
    """The characters who have a player's key."""
    time: str
    """The clock in words."""
    times: dict[int, str]
    """Likewise, the `clock` of each line."""
    folds: Folds
    settings: Settings
    fingerprint: str
    """When it differs from the declaration's, the game has been revised."""


class Earlier(Struct, frozen=True):
    """A stretch of the journal, oldest first."""

    entries: list[Entry]
    times: dict[int, str]
    folds: Folds


class PlayerView(Struct, frozen=True):
    game: str
    title: str
    clock: int
    character: Shown | None
    """None while the character is hidden or removed."""
    story: list[tuple[Line, ...]]
    """Their lines of each recent action, oldest first."""
    dialogues: list[Dialogue]
    story_numbers: list[int]
    """The number of each of those actions."""
    earlier: bool
    """Whether their story goes back further."""
    waiting: list[Waiting]
    dropped: str
    time: str
    times: dict[int, str]
    folds: Folds
    party: list[Companion]
    """Empty unless the GM allows it."""
    edition: int
    """When this changes, earlier stretches of the story may have been rewritten."""
    fingerprint: str
