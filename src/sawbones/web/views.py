"""What the GM sees and what a player sees. Everything sent to a player is made here."""

from collections.abc import Callable, Iterable

from msgspec import Struct
from msgspec.structs import replace

from sawbones.campaign.dealer import Prompt
from sawbones.campaign.desk import last_answer, notice
from sawbones.campaign.pending import Pending
from sawbones.campaign.records import Entry, Line
from sawbones.catalog.games import AnyGame
from sawbones.core.status import Status
from sawbones.playing.campaign import Report
from sawbones.playing.screen import Shown, Standing
from sawbones.playing.served import Settings
from sawbones.playing.story import Folds, lines_for
from sawbones.playing.summary import summary
from sawbones.playing.typed import Look

Namer = Callable[[int], str]
"""Who answers for a character, in words that any player may read."""


class Dialogue(Struct, frozen=True):
    """An action that is waiting for an answer."""

    id: str
    step: int
    """Send this back with the answer."""
    command: str
    prompt: Prompt
    starter: int
    """The character whose player began it; 0 for the GM."""
    waiting: list[str]
    """Who is known to have an answer still to give."""
    changed: bool
    """Whether a change to the campaign, and not an answer, brought this question."""
    gist: str
    """The action in a few words; for a player, only its command."""
    can_step_back: bool
    """Whether the reply `back` would take back the answer before."""


class Waiting(Struct, frozen=True):
    """An action that concerns a player, and is waiting for someone else."""

    id: str
    command: str
    names: list[str]
    """Who is known to have an answer still to give, in turn."""
    text: str
    """Whose turn it is, and when the player's own comes."""


class Companion(Struct, frozen=True):
    """Another of the party, as a player sees them across the table."""

    name: str
    looks: str
    """How they are, in words and with no figure."""


class Turn(Struct, frozen=True):
    """An action is either done, or waiting in a dialogue."""

    done: bool
    lines: tuple[Line, ...] = ()
    report: Report[Status] | None = None
    """For the GM only."""
    dialogue: Dialogue | None = None
    summary: str = ""
    """The lines in a few sentences, with what matters most first."""
    look: Look | None = None
    """For a typed line that only asks to see something."""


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


def character_for(game: AnyGame, shown: Shown | None) -> Shown | None:
    own = [command for command, action in game.actions.items() if action.role == "player"]
    if not shown or shown.status.hidden:
        return None
    forms = {command: form for command, form in shown.forms.items() if command in own}
    return replace(shown, status=replace(shown.status, notes=(), notes_left=()), forms=forms)


def party_for(player: int, everyone: Iterable[Shown]) -> list[Companion]:
    return [
        Companion(each.name, each.looks)
        for each in sorted(everyone, key=lambda each: each.status.id)
        if not (each.status.id == player or each.status.hidden or each.status.foe)
    ]


def dialogue_for(player: int, pending: Pending, name: Namer) -> Dialogue | None:
    prompt, begun = pending.prompt, pending.begun
    if not prompt or player not in (0, prompt.character):
        return None
    if player:
        prompt = replace(prompt, story=lines_for(player, prompt.story))
    names = _still_to_answer(pending, name)
    return Dialogue(
        pending.id,
        pending.step,
        begun.command,
        prompt,
        begun.starter,
        names,
        pending.changed,
        begun.command if player else pending.gist,
        bool(last_answer(pending, player)),
    )


def waiting_for(player: int, pending: Pending, name: Namer) -> Waiting | None:
    if not pending.involves(player) or (pending.prompt and pending.prompt.character == player):
        return None
    names = _still_to_answer(pending, name)
    return Waiting(pending.id, pending.begun.command, names, _whose_turn(names, name(player)))


def dropped_for(player: int, dropped: Iterable[Pending]) -> str:
    notices = (notice(each, player) for each in dropped if each.involves(player))
    return " ".join(dict.fromkeys(filter(None, notices)))


def turn_for(player: int, outcome: Standing, name: Namer) -> Turn:
    if isinstance(outcome, Pending):
        return Turn(False, dialogue=dialogue_for(player, outcome, name))
    lines = lines_for(player, outcome.entry.lines) if player else outcome.entry.lines
    return Turn(True, lines, None if player else outcome, summary=summary(lines))


def _whose_turn(names: list[str], own: str) -> str:
    """Questions are put one at a time, so only the first of these can answer now."""
    now, *later = ("you" if each == own else each for each in names)
    then = f" Next: {', then '.join(later)}." if later else ""
    return f"waiting for {now} to answer.{then}"


def _still_to_answer(pending: Pending, name: Namer) -> list[str]:
    return list(dict.fromkeys(name(each.prompt.character) for each in pending.ahead))
