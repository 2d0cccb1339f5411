"""What the GM, a player and an onlooker see. All that is not for the GM is made here."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from sawbones.campaign.dealer import Prompt
from sawbones.campaign.desk import last_answer, notice
from sawbones.campaign.pending import Pending
from sawbones.campaign.records import Entry, Line
from sawbones.catalog.games import AnyGame
from sawbones.core.action import Action
from sawbones.core.common import Reveal
from sawbones.core.mistakes import Amend, Strike
from sawbones.core.plain import Plain
from sawbones.core.status import Status
from sawbones.playing.reports import Report
from sawbones.playing.screen import Shown, Standing
from sawbones.playing.secrets import Mask, Veil
from sawbones.playing.story import Story, lines_for
from sawbones.playing.summary import summary
from sawbones.playing.typed import Look

GM, ONLOOKER = 0, -1
"""Where a `player` is wanted, which is otherwise the id of their character."""
_FATES = {
    "undo": "undone",
    "redo": "redone",
    Strike.command: "struck out",
    Amend.command: "amended",
}


class Dialogue(Plain, frozen=True):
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
    """The action in a few words; for anyone but the GM, only its command."""
    can_step_back: bool
    """Whether the reply `back` would take back the answer before."""

    def __str__(self) -> str:
        return str(self.prompt)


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


class Turn(Plain, frozen=True):
    """An action is either done, or waiting in a dialogue."""

    done: bool
    lines: tuple[Line, ...] = ()
    report: Report[Status] | None = None
    """For the GM only."""
    dialogue: Dialogue | None = None
    """The open question, unless the caller may not see it."""
    summary: str = ""
    """The lines in a few sentences, with what matters most first."""
    look: Look | None = None
    """For a typed line that only asks to see something."""
    entry: int = 0
    """Its number in the log, if it has one."""
    waiting: str = ""
    """Until it is done, the id of its dialogue."""

    def __str__(self) -> str:
        if not self.done:
            return str(self.dialogue or "Waiting for someone else to answer.")
        return self.look.text if self.look else str(self.report or "\n".join(map(str, self.lines)))


def may_play(player: int, action: type[Action[Any, Any]]) -> bool:
    return player == GM or (player != ONLOOKER and action.role == "player")


class Sight(Struct, frozen=True):
    """One person's eyes on the campaign. A player sees nothing while their character is hidden."""

    player: int
    veil: Veil
    mask: Mask
    answerers: Mapping[int, str]
    """The names of those who answer for themselves. The GM answers for the rest."""

    @property
    def at_table(self) -> bool:
        return self.player in (GM, ONLOOKER) or self.player in self.veil.visible

    def sees(self, character: int) -> bool:
        if self.player == GM:
            return True
        return self.player in (ONLOOKER, character) and character in self.veil.visible

    def status(self, status: Status) -> Status:
        if self.player == GM:
            return status
        return self.mask.over(replace(status, notes=(), notes_left=()))

    def character(self, game: AnyGame, shown: Shown | None) -> Shown | None:
        if self.player == GM:
            return shown
        if not shown or not self.sees(shown.status.id):
            return None
        forms = {k: v for k, v in shown.forms.items() if may_play(self.player, game.actions[k])}
        return self.mask.over(replace(shown, status=self.status(shown.status), forms=forms))

    def story(self, own: Story | None) -> Story:
        return self.mask.over(own) if own and self.at_table else Story([], [], False, {}, {})

    def party(self, everyone: Iterable[Shown]) -> list[Companion]:
        others = self.veil.visible - {self.player}
        return [
            self.mask.over(Companion(each.name, each.looks))
            for each in sorted(everyone, key=lambda each: each.status.id)
            if self.at_table and each.status.id in others and not each.status.foe
        ]

    def entry(self, entry: Entry, earlier: Callable[[int], Entry]) -> Entry:
        """It may be left with no lines. `earlier` gives an entry by its number."""
        if self.player == GM:
            return self.veil.marked(entry)
        lines = self._open_lines(entry)
        # Its own lines may speak of anything, but whoever read of the action must hear of this.
        if entry.command in _FATES and self._open_lines(_root(entry, earlier)):
            told = f"Entry {_target(entry)} is {_FATES[entry.command]}."
            lines = (Line(told, entry.lines[0].clock),)
        return replace(entry, input={}, lines=lines)

    def dialogue(self, pending: Pending) -> Dialogue | None:
        prompt, begun, gm = pending.prompt, pending.begun, self.player == GM
        if not prompt or not self.sees(prompt.character):
            return None
        prompt = self.veil.marked_prompt(prompt)
        if not gm:
            prompt = self.mask.over(replace(prompt, story=self._open(prompt.story)))
        return Dialogue(
            pending.id,
            pending.step,
            begun.command,
            prompt,
            begun.starter,
            self._still_to_answer(pending),
            pending.changed,
            pending.gist if gm else begun.command,
            bool(last_answer(pending, self.player)),
        )

    def dialogues(self, pending: Iterable[Pending]) -> list[Dialogue]:
        return list(filter(None, map(self.dialogue, pending)))

    def waiting(self, pending: Iterable[Pending]) -> list[Waiting]:
        found = []
        for each in self._involving(pending):
            if not self.dialogue(each):
                names = self._still_to_answer(each)
                text = _whose_turn(names, self._answerer(self.player))
                found.append(Waiting(each.id, each.begun.command, names, text))
        return found

    def dropped(self, dropped: Iterable[Pending]) -> str:
        notices = (notice(each, self.player) for each in self._involving(dropped))
        return self.mask.over(" ".join(dict.fromkeys(filter(None, notices))))

    def turn(self, outcome: Standing, earlier: Callable[[int], Entry]) -> Turn:
        if isinstance(outcome, Pending):
            return Turn(False, dialogue=self.dialogue(outcome), waiting=outcome.id)
        entry = self.entry(outcome.entry, earlier)
        if entry.of and self.player != GM:  # Several undos at once have an entry and a line each.
            numbers = range(entry.number + 1 - len(outcome.entry.lines), entry.number + 1)
            told = (self.entry(earlier(number), earlier) for number in numbers)
            entry = replace(entry, lines=tuple(line for each in told for line in each.lines))
        report = replace(outcome, entry=entry) if self.player == GM else None
        return Turn(True, entry.lines, report, summary=summary(entry.lines), entry=entry.number)

    def _open_lines(self, entry: Entry) -> tuple[Line, ...]:
        """What befell a player's own character while hidden is theirs to read afterwards."""
        if entry.command == Reveal.command and self.player == ONLOOKER:
            return tuple(replace(e, secret=False) for e in entry.lines if self.sees(e.character))
        marked = self.veil.marked(entry) if self.player == ONLOOKER else entry
        return self.mask.over(self._open(marked.lines))

    def _open(self, lines: tuple[Line, ...]) -> tuple[Line, ...]:
        if self.player == ONLOOKER:
            return tuple(line for line in lines if not line.secret)
        return lines_for(self.player, lines) if self.at_table else ()

    def _involving(self, pending: Iterable[Pending]) -> list[Pending]:
        return [each for each in pending if self.at_table and each.involves(self.player)]

    def _answerer(self, character: int) -> str:
        named = character in self.veil.visible and self.answerers.get(character)
        return named or "the GM"

    def _still_to_answer(self, pending: Pending) -> list[str]:
        return list(dict.fromkeys(self._answerer(e.prompt.character) for e in pending.ahead))


def _target(entry: Entry) -> int:
    return entry.of or int(entry.input["entry"])


def _root(entry: Entry, earlier: Callable[[int], Entry]) -> Entry:
    """The action that an undo or a strike is of, though by way of other strikes."""
    while entry.command in _FATES and _target(entry) < entry.number:
        entry = earlier(_target(entry))
    return entry


def _whose_turn(names: list[str], own: str) -> str:
    """Questions are put one at a time, so only the first of these can answer now."""
    now, *later = ("you" if each == own else each for each in names)
    then = f" Next: {', then '.join(later)}." if later else ""
    return f"waiting for {now} to answer.{then}"
