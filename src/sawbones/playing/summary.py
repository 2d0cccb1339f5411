"""An action in short: a few sentences with what matters most first, or its story folded."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import get_args

from msgspec.structs import replace

from sawbones.campaign.records import Line
from sawbones.probability.chance import Trend
from sawbones.words import series

BRIEF = 4
WEIGHTS: tuple[Trend, ...] = get_args(Trend)
PASSING: tuple[Trend, ...] = ("worse", "better", "steady")
"""A long story can do without these, since the character's status shows where they led."""
SCREENFUL = 12
"""How many folded lines the characters share."""
MOST_ROLLS = 6
"""A folded line shows no more than this many."""

_NUMBER = re.compile(r"[0-9]{1,18}")
_Run = list[Line]


def summary(lines: Iterable[Line]) -> str:
    told = [line for line in lines if not line.rolls]
    if len(told) <= BRIEF and not any(line.trend == "steady" for line in told):
        return " ".join(line.text for line in told)
    stories: dict[int, list[Line]] = {}
    for line in told:
        stories.setdefault(line.character, []).append(line)
    ends = [line for story in stories.values() for line in _upshot(story)]
    ends.sort(key=lambda line: WEIGHTS.index(line.trend))
    room = max(BRIEF, sum(line.trend == "grave" for line in ends))
    more = [f"And {len(ends) - room} more."] if len(ends) > room else []
    return " ".join([*(line.text for line in ends[:room]), *more])


def _upshot(story: list[Line]) -> list[Line]:
    """Where one character's story ends, since a wound that got worse may since have healed."""
    latest = {line.trend: line for line in story}
    if "grave" in latest:
        return [latest["grave"]]
    turns = [line for line in story if line.trend in ("worse", "better")]
    lasting = [latest["lasting"]] if "lasting" in latest else []
    return [*turns[-1:], *lasting] or [latest.get("") or latest["steady"]]


def folded(lines: Sequence[Line], names: Mapping[int, str]) -> list[Line]:
    """The story of a wait or of an action on a group, told character by character.

    Rolls join the sentence that they led to, a run of like sentences is one line, and those who
    fared alike share theirs. A long wait keeps what lasts and each character's latest turns.
    `names` is by id; the lines of anyone who is not in it are left as they are. A shared
    line is about no one character, so choose what a player may see before folding it.
    """
    stories: dict[int, list[Line]] = {}
    opening: list[Line] = []
    closing: list[Line] = []
    for line in lines:
        if line.character in names and _rest(line, names[line.character]) is not None:
            stories.setdefault(line.character, []).append(line)
        else:
            (closing if stories else opening).append(line)
    room = max(2, SCREENFUL // max(1, len(stories)))
    alike: dict[object, list[tuple[int, list[_Run]]]] = {}
    for id, story in stories.items():
        runs = _weightiest(_runs(_moments(story, names[id])), room)
        fate = tuple((_merged(run), len(run), run[-1].clock, run[-1].secret) for run in runs)
        alike.setdefault(fate, []).append((id, runs))
    told = [
        _told(run, [names[id] for id, _ in group])
        for group in alike.values()
        for run in group[0][1]
    ]
    return [*opening, *told, *closing]


def roll_call(names: Iterable[str]) -> str:
    """`Roo, Pip and Rat 1-8`, with numbers as a group is typed."""
    runs: list[tuple[str, list[int]]] = []
    for name in names:
        parts = re.fullmatch(r"(.*\D)([1-9][0-9]{0,8})", name)
        stem, number = (parts[1], [int(parts[2])]) if parts else (name, [])
        if runs and number and (runs[-1][0], runs[-1][1][-1:]) == (stem, [number[0] - 1]):
            runs[-1][1].extend(number)
        else:
            runs.append((stem, number))
    called: list[str] = []
    for stem, numbers in runs:
        if len(numbers) > 2:
            called.append(f"{stem}{numbers[0]}-{numbers[-1]}")
        else:
            called += [f"{stem}{number}" for number in numbers] or [stem]
    return series(called)


def _rest(line: Line, name: str) -> str | None:
    """What a line says after its character's name, if it starts with that."""
    start = f"{name}, " if line.rolls else f"{name} "
    return line.text.removeprefix(start).removesuffix(".") if line.text.startswith(start) else None


def _moments(story: list[Line], name: str) -> Iterator[Line]:
    """One nameless line for all that happened to a character at each moment."""
    for _, group in groupby(story, lambda line: line.clock):
        lines = list(group)
        told = [line for line in lines if not line.rolls]
        told = [line for line in told if line.trend != "steady"] or told
        clauses = "; ".join(_rest(line, name) or "" for line in told or lines)
        trends = [line.trend for line in told] or ["steady"]
        # A plain remark, such as that a note has run out, is in no status afterwards.
        lasts = [trend for trend in trends if trend not in PASSING]
        yield replace(
            lines[0],
            text=clauses if told else f"rolls for {clauses}",
            secret=any(line.secret for line in lines),
            rolls=tuple(roll for line in lines if told for roll in line.rolls),
            trend=min(lasts or trends, key=WEIGHTS.index),
        )


def _runs(moments: Iterable[Line]) -> list[_Run]:
    """Lines are alike if only their numbers differ."""
    return [list(run) for _, run in groupby(moments, lambda line: _NUMBER.split(line.text))]


def _weightiest(runs: list[_Run], room: int) -> list[_Run]:
    def weight(place: int) -> tuple[bool, bool, int]:
        trend = runs[place][-1].trend
        return trend not in PASSING, trend != "steady", place

    kept = sorted(range(len(runs)), key=weight)[-room:]
    return [run for place, run in enumerate(runs) if place in kept or weight(place)[0]]


def _merged(run: _Run) -> str:
    """The run's one sentence, with `1 or 3` or `2 to 9` wherever its numbers differ."""
    columns = zip(*(_NUMBER.findall(line.text) for line in run), strict=True)

    def spread(_: object) -> str:
        values = list(dict.fromkeys(next(columns)))
        if len(values) <= 2:  # Not with a slash, since `2/3` is how a pool is shown.
            return (" then " if len(run) == 2 else " or ").join(values)
        return f"{min(values, key=int)} to {max(values, key=int)}"

    return _NUMBER.sub(spread, run[0].text)


def _told(run: _Run, names: list[str]) -> Line:
    rolls = [roll for line in run for roll in line.rolls] if len(names) == 1 else []
    asides = [f"{len(run)} times"] if len(run) > 1 else []
    if len(rolls) <= MOST_ROLLS:
        for dice, like in groupby(rolls, lambda roll: roll.dice):
            asides.append(f"{dice} = {', '.join(str(roll.total) for roll in like)}")
    who = names[0] if len(names) == 1 else f"Each of {roll_call(names)}"
    aside = f" ({'; '.join(asides)})" if asides else ""
    return replace(
        run[-1],
        text=f"{who} {_merged(run)}{aside}.",
        character=run[-1].character if len(names) == 1 else 0,
        secret=any(line.secret for line in run),
        rolls=(),
    )
