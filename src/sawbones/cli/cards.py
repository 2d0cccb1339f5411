"""Drawing a character in a terminal."""

from sawbones.cli.terminal import bar, say
from sawbones.core.status import Bar, Card, Fact, Pips, Status, Track, Widget

BAR_WIDTH = 12
MOST_PIPS = 20
COLOURS = {"penalty": "yellow", "lasting": "magenta"}
DANGERS = {"faint": "yellow", "may-die": "yellow", "death": "red"}


def print_card(status: Status, card: Card, details: bool) -> None:
    state = status.status.replace("deaths-door", "death's door").upper()
    marks = [state] * (status.status != "ok") + ["(hidden)"] * status.hidden
    say()
    say("  ".join([status.name, *marks]), bold=True, fg="red" * (status.status != "ok"))
    tones = [widget.tone if isinstance(widget, Fact) else "plain" for widget in card.widgets]
    shown = [(w, t) for w, t in zip(card.widgets, tones, strict=True) if details or t != "detail"]
    if not shown:
        say(f"  {status.summary}")
    for widget, tone in shown:
        say(f"  {widget.label}: {_drawn(widget)}", fg=COLOURS.get(tone), dim=tone == "detail")
    for countdown in status.coming:
        colour = DANGERS.get(countdown.danger)
        say(f"  {'!' if colour else 'Next:'} {countdown.text}", fg=colour, bold=bool(colour))
    if status.forecast:
        say(f"  Forecast: {status.forecast}", fg="cyan")
    for number, note in enumerate(status.notes if details else (), start=1):
        say(f"  Note {number}: {note}", dim=True)


def _drawn(widget: Widget) -> str:
    match widget:
        case Bar():
            filled = min(-(-BAR_WIDTH * widget.value // max(widget.full, 1)), BAR_WIDTH)
            drawn = f"{widget.value}/{widget.full} {bar(filled, BAR_WIDTH - filled)}"
            return "  ".join([drawn, *(mark for _, mark in widget.marks)])
        case Pips():
            number = f"{widget.value}/{widget.slots}" if widget.slots else str(widget.value)
            if widget.shape == "box" and widget.value <= MOST_PIPS:
                number += f" {bar(widget.value, widget.slots - widget.value)}"
            return f"{number} ({widget.note})" if widget.note else number
        case Track():
            return f"{widget.steps[widget.at]}. {widget.note}"
        case Fact():
            return widget.text
