"""A sample character to play on while a game is being written. Nothing is kept between calls."""

from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import Any

from msgspec import Struct, field

from sawbones import limits
from sawbones.campaign.dealer import Prompt
from sawbones.campaign.records import Entry
from sawbones.catalog.games import AnyGame
from sawbones.commands.line import split
from sawbones.core.common import Add
from sawbones.errors import PastLimit, Refusal
from sawbones.inputs.reading import as_given, read
from sawbones.kit.random_play import NAMES, random_addition
from sawbones.playing.campaign import Campaign
from sawbones.playing.examples import SEED, cues, perform
from sawbones.playing.screen import Screen, Shown
from sawbones.playing.story import Folds, Times, folds_of, times_of
from sawbones.words import match


class Deed(Struct, frozen=True, forbid_unknown_fields=True):
    """A typed line, or else a command with its form's input."""

    line: str = ""
    command: str = ""
    input: dict[str, Any] = field(default_factory=dict)
    answers: tuple[str, ...] = ()
    """The replies to its questions, in order."""


class Sample(Struct, frozen=True):
    """The table after every deed that could be done."""

    characters: list[Shown]
    rules: dict[str, str]
    entries: list[Entry]
    times: Times
    folds: Folds
    refusals: list[str]
    """For each deed, why it was not done, or nothing."""
    prompt: Prompt | None
    """What the last deed asks before it can be done."""


class _Asks(Exception):
    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt


def replay(game: AnyGame, deeds: list[Deed], example: str = "", seed: int = SEED) -> Sample:
    """Start from the end of an `example`, or else with one new character."""
    if len(deeds) > limits.EXAMPLE_LINES:
        raise PastLimit(f"A sample takes at most {limits.EXAMPLE_LINES} commands. Start it again.")
    with Screen.of(Campaign.new(game, seed=SEED if example else seed)) as screen:
        _set_the_scene(screen, example)
        refusals, prompt = [""] * len(deeds), None
        for number, deed in enumerate(deeds):
            try:
                _do(screen, deed, _answers(deed, last=number + 1 == len(deeds)))
            except Refusal as refusal:
                refusals[number] = str(refusal)
            except _Asks as asks:
                prompt = asks.prompt
        everyone, entries = screen.cards()[1], screen.log()
        names = {each.status.id: each.name for each in everyone}
        times = times_of(line for entry in entries for line in entry.lines)
        folds = folds_of({entry.number: entry.lines for entry in entries}, names)
        return Sample(everyone, screen.overview().rules, entries, times, folds, refusals, prompt)


def _set_the_scene(screen: Screen, title: str) -> None:
    """An example that goes wrong says so where it is checked. Here it only stops."""
    examples = screen.game.examples
    with suppress(Refusal):
        if chosen := next((each for each in examples if each.title == title), None):
            for cue in cues(chosen):
                perform(screen, cue.words)
        elif examples:
            additions = [cue for cue in cues(examples[0]) if cue.words[0] == Add.command]
            for cue in additions[:1]:
                perform(screen, cue.words)
    if not screen.everyone():
        with suppress(Refusal):
            screen.do(random_addition(screen.game, NAMES[0], Random(SEED)), yes=True)


def _do(screen: Screen, deed: Deed, ask: Callable[[Prompt], str]) -> None:
    if not deed.command:
        perform(screen, split(deed.line), ask)
        return
    actions = screen.game.actions
    kind = actions[match(deed.command, actions, "command")]
    screen.do(read(kind, as_given(deed.input, "The input")), yes=True, ask=ask)


def _answers(deed: Deed, last: bool) -> Callable[[Prompt], str]:
    """A question that new rules have put into an earlier deed takes its usual answer."""
    left = list(deed.answers)

    def answer(prompt: Prompt) -> str:
        if not left and last:
            raise _Asks(prompt)
        return left.pop(0) if left else ""

    return answer
