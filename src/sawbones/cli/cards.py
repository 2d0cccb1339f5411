"""Drawing characters in a terminal."""

from collections.abc import Iterator, Sequence

from rich.table import Table
from rich.text import Text

from sawbones.cli.terminal import console
from sawbones.core.status import Bar, Card, Fact, Pips, Status, Track, Widget
from sawbones.words import printable

BAR_WIDTH = 12
MOST_PIPS = 20
TONES = {"plain": "", "penalty": "yellow", "lasting": "magenta", "detail": "dim"}
DANGERS = {"none": "", "faint": "bold yellow", "may-die": "yellow", "death": "bold red"}


def print_cards(characters: Sequence[tuple[Status, Card]], details: bool) -> None:
    screen = console()
    marks = "#." if screen.options.ascii_only else "█░"
    table = Table.grid(padding=(0, 2))
    table.add_column(max_width=20, overflow="fold")
    table.add_column(overflow="fold")
    for status, card in characters:
        name = Text(printable(status.name), "bold")
        if status.status != "ok":
            name.append("\n" + status.status.replace("deaths-door", "death's door").upper(), "red")
        if status.hidden:
            name.append("\n(hidden)", "not bold dim")
        table.add_row()
        table.add_row(name, Text("\n").join(_lines(status, card, details, marks)))
    with screen.capture() as captured:
        screen.print(table)
    screen.file.write("".join(f"{line.rstrip()}\n" for line in captured.get().splitlines()))


def _lines(status: Status, card: Card, details: bool, marks: str) -> Iterator[Text]:
    shown = [w for w in card.widgets if details or not (isinstance(w, Fact) and w.tone == "detail")]
    if not shown:
        yield Text(printable(status.summary))
    for widget in shown:
        tone = TONES[widget.tone] if isinstance(widget, Fact) else ""
        yield Text(printable(f"{widget.label}: {_drawn(widget, marks)}"), tone)
    for countdown in status.coming:
        lead = "Next:" if countdown.danger == "none" else "!"
        yield Text(printable(f"{lead} {countdown.text}"), DANGERS[countdown.danger])
    if status.forecast:
        yield Text(printable(f"Forecast: {status.forecast}"), "cyan")
    for number, note in enumerate(status.notes if details else (), start=1):
        yield Text(printable(f"Note {number}: {note}"), "dim")


def _drawn(widget: Widget, marks: str) -> str:
    full, empty = marks[0], marks[1]
    match widget:
        case Bar():
            filled = -(-BAR_WIDTH * widget.value // max(widget.full, 1))
            bar = full * filled + empty * (BAR_WIDTH - filled)
            return "  ".join([f"{widget.value}/{widget.full} {bar}", *(m for _, m in widget.marks)])
        case Pips():
            number = f"{widget.value}/{widget.slots}" if widget.slots else str(widget.value)
            if widget.shape == "box" and widget.value <= MOST_PIPS:
                number += " " + full * widget.value + empty * (widget.slots - widget.value)
            return f"{number} ({widget.note})" if widget.note else number
        case Track():
            return f"{widget.steps[widget.at]}. {widget.note}"
        case Fact():
            return widget.text
