"""What one player may read of the journal."""

from collections.abc import Iterable, Mapping
from itertools import islice, takewhile
from typing import Any

from msgspec import Struct

from sawbones.campaign.records import Line
from sawbones.campaign.store import END, Store
from sawbones.core.durations import clock_face
from sawbones.playing.summary import folded

PAGE = 30
SHORT = 8
"""An entry of so many lines is told in full."""

Times = dict[int, str]
"""Each line's `clock` in words."""
Folds = dict[int, list[Line]]
"""For each entry that is long, by number: what happened, in fewer lines."""


class Story(Struct, frozen=True):
    """A stretch of one player's story, oldest first."""

    story: list[tuple[Line, ...]]
    """Their lines of each action."""
    story_numbers: list[int]
    earlier: bool
    """Whether there is more of what was asked for before it."""
    times: Times
    folds: Folds


def story_of(store: Store[Any, Any], player: int, before: int = END, after: int = 0) -> Story:
    stretch = takewhile(lambda entry: entry.number > after, store.entries_about(player, before))
    entries = (each for each in stretch if not (each.undone or each.struck))
    told = ((each.number, lines_for(player, each.lines)) for each in entries)
    found = list(islice((pair for pair in told if pair[1]), PAGE + 1))
    page = dict(found[:PAGE][::-1])
    times = times_of(line for lines in page.values() for line in lines)
    own = store.character(player)
    folds = folds_of(page, {player: own.name} if own else {})
    return Story(list(page.values()), list(page), len(found) > PAGE, times, folds)


def lines_for(player: int, lines: Iterable[Line]) -> tuple[Line, ...]:
    return tuple(line for line in lines if line.character in (0, player) and not line.secret)


def folds_of(entries: Mapping[int, tuple[Line, ...]], names: Mapping[int, str]) -> Folds:
    return {n: folded(lines, names) for n, lines in entries.items() if len(lines) > SHORT}


def times_of(lines: Iterable[Line]) -> Times:
    return {clock: clock_face(clock) for clock in {line.clock for line in lines}}
