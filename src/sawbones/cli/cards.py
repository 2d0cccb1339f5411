"""Drawing characters in a terminal."""

from itertools import zip_longest
from math import ceil

from sawbones.cli.terminal import bar, say, segments
from sawbones.core.status import Bar, Fact, Pips, Status, Track, Widget
from sawbones.playing.screen import Shown

BAR_WIDTH = 12
MOST_PIPS = 20
COLOURS = {"penalty": "yellow", "lasting": "magenta"}
DANGERS = {"faint": "yellow", "may-die": "yellow", "death": "red"}


def print_card(heading: str, shown: Shown, details: bool) -> None:
    status, card, unwell = shown.status, shown.card, bool(shown.badge)
    if unwell:
        heading += "  " + shown.badge.upper()
    if status.hidden:
        heading += "  (hidden)"
    say()
    say(heading, bold=True, fg="red" if unwell else None)
    widgets = [widget for widget in card.widgets if details or _tone(widget) != "detail"]
    if not widgets:
        say(f"  {status.summary}")
    for widget in widgets:
        tone = _tone(widget)
        say(f"  {widget.label}: {_drawn(widget)}", fg=COLOURS.get(tone), dim=tone == "detail")
    for countdown in status.coming:
        colour = DANGERS.get(countdown.danger)
        say(f"  {'!' if colour else 'Next:'} {countdown.text}", fg=colour, bold=bool(colour))
    if status.forecast:
        say(f"  Forecast: {status.forecast}", fg="cyan")
    for number, (note, timed) in enumerate(notes_of(status), start=1):
        if details or timed:
            say(f"  Note {number}: {note}", dim=not timed)


def notes_of(status: Status) -> list[tuple[str, bool]]:
    """Each note with any time that it has left, and whether it has."""
    return [
        (f"{note}, {left.text}" if left else note, bool(left))
        for note, left in zip_longest(status.notes, status.notes_left)
    ]


def pool(widget: Bar, columns: int) -> str:
    """Full only if nothing is lost, and empty only if all is."""
    most = columns - (widget.value < widget.full)
    filled = min(max(ceil(columns * widget.value / max(widget.full, 1)), 0), most)
    return bar(filled, columns - filled)


def _tone(widget: Widget) -> str:
    return widget.tone if isinstance(widget, Fact) else "plain"


def _drawn(widget: Widget) -> str:
    match widget:
        case Bar():
            drawn = f"{widget.value}/{widget.full} {pool(widget, BAR_WIDTH)}"
            return "  ".join([drawn, *(mark for _, mark in widget.marks)])
        case Pips():
            number = f"{widget.value}/{widget.slots}" if widget.slots else str(widget.value)
            if widget.shape == "box" and widget.value <= MOST_PIPS:
                number += f" {bar(widget.value, widget.slots - widget.value)}"
            if widget.shape == "clock" and widget.value <= widget.slots <= MOST_PIPS:
                number += f" {segments(widget.value, widget.slots - widget.value)}"
            return f"{number} ({widget.note})" if widget.note else number
        case Track():
            return f"{widget.steps[widget.at]}. {widget.note}"
        case Fact():
            return widget.text
