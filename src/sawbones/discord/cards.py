"""Drawing characters: an embed for one, and a line each for many."""

from itertools import zip_longest
from math import ceil

from discord import Colour, Embed

from sawbones import Shown
from sawbones.discord import limits
from sawbones.discord.text import bold, clipped, escaped, pages
from sawbones.kit import Bar, Fact, Pips, Track, Widget

BAR_WIDTH = 10


def line_of(shown: Shown) -> str:
    status = shown.status
    dangers = ", ".join(each.text for each in status.coming if each.danger != "none")
    words = "; ".join(filter(None, [status.summary, dangers]))
    return f"{bold(shown.name)}{' (hidden)' * status.hidden}: {escaped(words)}"


def embeds_of(shown: Shown) -> list[Embed]:
    """One, unless the card is more than an embed can hold."""
    status = shown.status
    title = " · ".join(filter(None, [shown.name, shown.badge, "hidden" * status.hidden]))
    about = [status.summary, *(each.text for each in status.coming)]
    about += [f"Forecast: {status.forecast}"] if status.forecast else []
    embeds = [
        Embed(
            title=clipped(escaped(title), limits.TITLE),
            description=clipped("\n".join(map(escaped, about)), limits.EMBED_TEXT),
            colour=_colour(shown),
        )
    ]
    fields = [(each.label, _drawn(each), not isinstance(each, Fact)) for each in shown.card.widgets]
    for number, (note, left) in enumerate(zip_longest(status.notes, status.notes_left), start=1):
        fields.append((f"Note {number}", f"{note}, {left.text}" if left else note, False))
    for label, text, inline in fields:
        name = clipped(escaped(label), limits.TITLE) or "…"
        for value in pages(escaped(text) or "…", limits.FIELD):
            last = embeds[-1]
            if len(last.fields) == limits.FIELDS or len(last) + len(name + value) > limits.EMBED:
                embeds.append(Embed(colour=last.colour))
            embeds[-1].add_field(name=name, value=value, inline=inline)
    return embeds


def _colour(shown: Shown) -> Colour:
    if shown.out:
        return Colour.dark_grey()
    if any(each.danger != "none" for each in shown.status.coming):
        return Colour.red()
    return Colour.orange() if shown.badge else Colour.green()


def _drawn(widget: Widget) -> str:
    match widget:
        case Bar(value=value, full=full):
            # Full only if nothing is lost, and empty only if all is.
            filled = max(0, min(ceil(BAR_WIDTH * value / max(full, 1)), BAR_WIDTH - (value < full)))
            return f"{value}/{full} {'▰' * filled}{'▱' * (BAR_WIDTH - filled)}"
        case Pips():
            number = f"{widget.value}/{widget.slots}" if widget.slots else str(widget.value)
            return f"{number} ({widget.note})" if widget.note else number
        case Track():
            return f"{widget.steps[widget.at]}. {widget.note}"
        case Fact():
            return widget.text
