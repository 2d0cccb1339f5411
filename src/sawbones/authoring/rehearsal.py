"""Running a file's examples, which are its author's tests."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct

from sawbones.authoring.expectations import Miss, misses
from sawbones.catalog.games import AnyGame
from sawbones.commands.line import Word
from sawbones.compiler.faults import Fault, Faults
from sawbones.compiler.places import Places
from sawbones.core.game import Example
from sawbones.core.status import Status
from sawbones.errors import Faulty, Refusal, Unknown
from sawbones.playing.campaign import Campaign
from sawbones.playing.examples import ARROW, REFUSED, SEED, Cue, perform
from sawbones.playing.reports import Report
from sawbones.playing.screen import Screen
from sawbones.words import quote


class Rehearsed(Struct, frozen=True):
    """How one example went. It stops at the first line that goes wrong."""

    title: str
    line: int
    faults: tuple[Fault, ...]


class Rehearsal:
    """One example, played on a campaign of its own."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.who = 0
        """The character last named, whom an expectation is about."""

    def run(self, example: Example) -> list[tuple[int, str]]:
        """What went wrong, each with its offset in the example's text."""
        start = 0
        for line in example.text.split("\n"):
            try:
                cue = Cue.of(line)
            except Refusal as refusal:
                return [(start, str(refusal))]
            if found := list(self._misses(cue)):
                return [(start + each.word.start, each.message) for each in found]
            start += len(line) + 1
        return []

    def _misses(self, cue: Cue) -> Iterator[Miss]:
        if not cue.command:
            if cue.expected:
                yield Miss(cue.expected[0], f"Put a command before {ARROW}, on the same line.")
            return
        try:
            report = perform(self.screen, cue.words)
        except Faults as failed:
            first = failed.faults[0]
            yield Miss(cue.command[0], f"The rule on line {first.line} failed. {first.message}")
            return
        except Refusal as refusal:
            # A slip in the line or in a rule must not pass for the refusal that was meant.
            if isinstance(refusal, Unknown | Faulty) or not cue.expects_refusal:
                yield Miss(_blamed(cue, refusal), f"This was refused. {refusal}")
                return
            for word in cue.expected[1:]:
                if word.text.casefold() not in str(refusal).casefold():
                    yield Miss(word, f"Expected {quote(word.text)} in the refusal: {refusal}")
            return
        self.who = self._subject(report)
        if cue.expects_refusal:
            yield Miss(cue.expected[0], f"Expected this to be {REFUSED}, but: {report.entry.gist}")
        else:
            yield from misses(self.screen, self.who, cue.expected)

    def _subject(self, report: Report[Status]) -> int:
        given = report.entry.input
        named = given.get("who") or given.get("name") or ""
        if first := named if isinstance(named, str) else named[0]:
            with suppress(Refusal):
                return self.screen.status(first).id
            return next((each.id for each in report.characters), self.who)  # It was a group.
        return self.who


def _blamed(cue: Cue, refusal: Refusal) -> Word:
    """The word that a refusal quotes, or else the first."""
    quoted = (word for word in cue.command if quote(word.text.partition("=")[0]) in str(refusal))
    return next(quoted, cue.command[0])


def rehearse(game: AnyGame) -> tuple[Rehearsed, ...]:
    places = Places(game.source)

    def one(example: Example) -> Rehearsed:
        path = ("examples", example.title)
        with Screen.of(Campaign.new(game, seed=SEED)) as screen:
            wrong = Rehearsal(screen).run(example)
        faults = tuple(Fault(*places.of(path, offset), message) for offset, message in wrong)
        return Rehearsed(example.title, places.of(path)[0], faults)

    return tuple(map(one, game.examples))
