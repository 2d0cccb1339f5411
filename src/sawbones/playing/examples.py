"""Playing a game's examples: commands as they are typed at the table, one to a line."""

from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from pathlib import Path

from msgspec import Struct

from sawbones.campaign.dealer import Prompt
from sawbones.catalog.games import AnyGame
from sawbones.commands.line import Word, words_of
from sawbones.core.game import Example
from sawbones.core.status import Status
from sawbones.errors import Refusal
from sawbones.playing.campaign import Campaign
from sawbones.playing.reader import Reader
from sawbones.playing.reports import Report
from sawbones.playing.screen import Screen
from sawbones.playing.typed import REVERSALS

SEED = 1
"""For the dice that an example does not give."""
ARROW = "->"
REFUSED = "refused"


class Cue(Struct, frozen=True):
    """One line of an example. Its words' places are within that line."""

    command: list[Word]
    expected: list[Word]
    """What follows the arrow."""

    @classmethod
    def of(cls, line: str) -> "Cue":
        def is_comment(word: Word) -> bool:
            return word.typed == "#" or (word.typed[0] == "#" and not line[: word.start].strip())

        words = list(takewhile(lambda word: not is_comment(word), words_of(line)))
        command = list(takewhile(lambda word: word.typed != ARROW, words))
        return cls(command, words[len(command) + 1 :])

    @property
    def words(self) -> list[str]:
        return [word.text for word in self.command]

    @property
    def expects_refusal(self) -> bool:
        return bool(self.expected) and self.expected[0].text == REFUSED


def cues(example: Example) -> list[Cue]:
    """Those that are meant to be carried out."""
    read = map(Cue.of, example.text.split("\n"))
    return [cue for cue in read if cue.command and not cue.expects_refusal]


def perform(
    screen: Screen, words: Sequence[str], ask: Callable[[Prompt], str] | None = None
) -> Report[Status]:
    """An action, an undo or a redo. Nothing needs confirming, and no other command is known."""
    reader = Reader(screen, REVERSALS)
    command, rest = reader.command(words)
    if kind := REVERSALS.get(command):
        return screen.reverse(kind, " ".join(rest) or 1, None, None)
    order = reader.order(screen.game.actions[command], rest)
    how = order.how
    return screen.do(
        order.action, dice=how.dice, yes=True, ask=ask, real_dice=how.real_dice, choose=how.choose
    )


def evening(screen: Screen) -> Iterator[Report[Status]]:
    """Play the game's example evening, or else its first example."""
    game = screen.game
    if not game.evening and not game.examples:
        raise Refusal(f"{game.title} has no example to play.")
    for action, dice in game.evening:
        yield screen.do(action, dice=dice)
    for cue in [] if game.evening else cues(game.examples[0]):
        yield perform(screen, cue.words)


def save_example(game: AnyGame, path: Path) -> None:
    """A campaign that goes on from the example evening. It has no seed, or all would roll alike."""
    with Screen.of(Campaign.new(game)) as screen:
        for _ in evening(screen):
            pass
        Campaign.restore(screen.export(), path).close()
