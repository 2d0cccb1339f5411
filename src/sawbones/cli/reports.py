"""What an action did, in a terminal: what changed, and no more."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import to_builtins

from sawbones.campaign.desk import notice
from sawbones.campaign.records import Line
from sawbones.catalog.games import AnyGame
from sawbones.cli.columns import width
from sawbones.cli.terminal import paragraph, print_json, say
from sawbones.core.durations import DAY, clock_face
from sawbones.core.mistakes import REWRITES
from sawbones.core.party import Character
from sawbones.core.status import Status
from sawbones.playing.reports import Report
from sawbones.playing.screen import Screen
from sawbones.playing.summary import folded, roll_call
from sawbones.words import fold

COLOURS = {"grave": "red", "lasting": "magenta"}
LONG_LINE = 80
# A semicolon between the changes of a preview, and not one inside brackets.
_BETWEEN_CHANGES = re.compile(r"; (?![^()]*\))")


def show(
    campaign: Screen,
    report: Report[Any],
    as_json: bool = False,
    told: int = 0,
    before: Sequence[Character[Any]] = (),
) -> None:
    """What happened, and then what comes next for everyone whom it touched."""
    if as_json:
        print_json(to_builtins(report) | (report.result or {}))
        return
    entry, touched = report.entry, report.characters
    lines = entry.lines[told:]
    if entry.of or entry.command in REWRITES:
        print_lines(lines)
    elif entry.lines and report.clock != entry.lines[0].clock:
        _print_wait(folded(lines, _names(campaign, report)), entry.lines[0].clock, report.clock)
        hidden = {each.id for each in touched if each.hidden}
        told_of = (line for line in entry.lines if line.character in hidden or not line.secret)
        seen = (line for line in told_of if not line.rolls)
        news = {line.character for line in seen if line.trend != "steady"}
        touched = _unsaid(entry.lines, [each for each in touched if each.id in news])
    elif len({line.character for line in entry.lines if not line.rolls} - {0}) > 1:
        touched = _unsaid(entry.lines, touched)
        # A foe takes one line in all.
        ends = [Line(f"{e.name} now {e.summary}.", report.clock, e.id) for e in touched if e.foe]
        names = {each.id: each.name for each in before} | _names(campaign, report)
        for line in folded([*lines, *ends], names):
            paragraph(line.text, fg=COLOURS.get(line.trend))
        touched = tuple(each for each in touched if not each.foe)
    else:
        for line in lines:
            paragraph(line.text, dim=bool(line.rolls), fg=COLOURS.get(line.trend))
    alike: dict[str, list[str]] = {}
    for each in touched:
        alike.setdefault(_outlook(campaign.game, each), []).append(each.name)
    for outlook, group in alike.items():
        paragraph(f"{roll_call(group)}: {outlook}.", bold=True)


def print_lines(lines: Iterable[Line], err: bool = False) -> None:
    """Unfolded. A long list of changes to one character, as in a preview, gets a line for each."""
    for line in lines:
        who, _, rest = line.text.partition(": ")
        changes = _BETWEEN_CHANGES.split(rest)
        if line.secret and line.character and len(changes) > 1 and width(line.text) > LONG_LINE:
            say(f"{who}:", err=err)
            for change in changes:
                paragraph(change.removesuffix("."), "  ", err=err)
        else:
            paragraph(line.text, err=err)


def show_waiting(campaign: Screen, after: int = 0) -> None:
    """On standard error: what has become of the actions that were waiting for an answer."""
    waiting, dropped = campaign.waiting()
    for pending in dropped:
        if pending.entry >= after and (text := notice(pending, 0)):
            say(text, err=True, fg="yellow")
    for pending in waiting:
        question = pending.prompt.text if pending.prompt else ""
        say(
            f"Waiting ({pending.gist}): {question} Use: sawbones answer",
            err=True,
            fg="yellow",
        )


def _print_wait(lines: Sequence[Line], start: int, end: int) -> None:
    """A line says when it happened, unless everything did as the wait ended."""
    timed = any(start < line.clock < end for line in lines)
    for line in lines:
        day, _, time = clock_face(line.clock).partition(", ")
        when = day if line.clock // DAY > start // DAY else time
        margin = f"{when:<9} " if timed and line.clock > start else ""
        paragraph(line.text, margin, dim=line.trend == "steady", fg=COLOURS.get(line.trend))
    say(f"It is now {clock_face(end)}.")


def _names(campaign: Screen, report: Report[Any]) -> dict[int, str]:
    names = {each.id: each.name for each in report.characters}
    if {line.character for line in report.entry.lines} - {0, *names}:
        return {each.id: each.name for each in campaign.everyone()} | names
    return names


def _unsaid(lines: Iterable[Line], touched: Iterable[Status]) -> tuple[Status, ...]:
    """Less those whose end has just been told, and who have nothing left to come."""
    ended = {line.character for line in lines if line.trend == "grave"}
    return tuple(each for each in touched if each.id not in ended or each.coming)


def _outlook(game: AnyGame, character: Status) -> str:
    badge = game.badge(character).lower()
    state = "" if fold(character.summary) in (fold(badge), fold(character.status)) else badge
    coming = ", ".join(countdown.text for countdown in character.coming)
    now = ", ".join(filter(None, [character.summary, state]))
    return "; ".join(filter(None, [now, coming]))
