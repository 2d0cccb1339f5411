"""The `status` command: a line for each character, or cards for those who are named."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, get_args

import click
from msgspec import to_builtins
from msgspec.structs import replace

from sawbones.cli.cards import DANGERS, notes_of, pool, print_card
from sawbones.cli.columns import abridged, padded, page_width, width
from sawbones.cli.context import campaign_in, examples, json_option
from sawbones.cli.reports import show_waiting
from sawbones.cli.terminal import paragraph, print_json, say
from sawbones.core.action import Action
from sawbones.core.durations import clock_face
from sawbones.core.status import Bar, Danger
from sawbones.inputs.fields import Several
from sawbones.playing.characters import forecast_lines
from sawbones.playing.reader import Reader
from sawbones.playing.screen import Screen, Shown
from sawbones.playing.summary import roll_call
from sawbones.words import appearance, fold, one_line, spelled_out

NAME_WIDTHS = (10, 28)
BAR_WIDTH = 6
NARROW = 70
"""A terminal of fewer columns has no room for bars."""


class Looking(Action[Any, Any], frozen=True):
    """Never played: it lets names be read here as they are in any action."""

    command = "status"
    example = "Roo Pip"
    arguments = ("who",)
    who: Several


@click.command("status", epilog=examples("status", "status Roo", "status Pip rat1-3"))
@click.argument("name", nargs=-1, metavar="[NAME]...")
@click.option("--full", is_flag=True, help="Show everyone's card.")
@json_option
@click.pass_context
def status_command(ctx: click.Context, name: tuple[str, ...], full: bool, as_json: bool) -> None:
    """Show everyone in a line each, or those who are named in full."""
    campaign = campaign_in(ctx)
    ids: list[int] = []
    if name:
        looking = Reader(campaign).order(Looking, ["--", *name]).action
        assert isinstance(looking, Looking)
        ids, one_by_name = campaign.whom(looking.who)
        if as_json and one_by_name:
            print_json(to_builtins(campaign.status(looking.who[0])))
            return
    if as_json:
        now = campaign.overview()
        chosen = tuple(each for each in now.characters if not ids or each.id in ids)
        print_json(to_builtins(replace(now, characters=chosen)))
    else:
        print_status(campaign, ids, full)
        show_waiting(campaign)


def print_status(campaign: Screen, ids: Sequence[int] = (), full: bool = False) -> None:
    game = campaign.game
    with forecast_lines(bool(ids or full)):
        moment, shown = campaign.cards(campaign.character(ids[0]).name if len(ids) == 1 else None)
    shown = [each for each in shown if not ids or each.status.id in ids]
    say(", ".join(filter(None, [game.title, clock_face(moment.clock), moment.phase])), bold=True)
    titles = _titles(shown)
    if not shown:
        say(f"Nobody is here yet. Try: sawbones add {game.actions['add'].example}")
    elif ids or full:
        for each in shown:
            print_card(titles[each.status.id], each, details=bool(ids))
    else:
        _print_sides(shown, titles)


def _titles(shown: list[Shown]) -> dict[int, str]:
    """Names that look the same are spelled out until they do not."""
    names = {each.status.id: each.status.name for each in shown}
    looks = Counter(map(appearance, names.values()))
    return {
        id: one_line(spelled_out(name, shaping=looks[appearance(name)] > 1))
        for id, name in names.items()
    }


def _print_sides(shown: list[Shown], titles: dict[int, str]) -> None:
    party = [each for each in shown if not each.status.foe]
    foes = [each for each in shown if each.status.foe and not each.out]
    out = [titles[each.status.id] for each in shown if each.status.foe and each.out]
    margins = _margins(party + foes, titles)
    for each in party:
        _print_row(margins[each.status.id], each)
    if foes or out:
        say("Foes", bold=True)
    for each in foes:
        _print_row(margins[each.status.id], each)
    if out:
        paragraph(roll_call(out), "Out: ", dim=True)


def _margins(rows: list[Shown], titles: dict[int, str]) -> dict[int, str]:
    """Each name and bar, all of one width."""
    page, (least, most) = page_width(), NAME_WIDTHS
    names = {e.status.id: titles[e.status.id] for e in rows}
    column = min(max(map(width, names.values()), default=0), most, max(least, page // 4))
    short = {id: abridged(name, column) for id, name in names.items()}
    copies = Counter(short.values())
    bars = {
        each.status.id: pool(bar, BAR_WIDTH) + " "
        for each in rows
        if page >= NARROW
        if (bar := next((w for w in each.card.widgets if isinstance(w, Bar)), None))
    }
    blank = " " * (BAR_WIDTH + 1) if bars else ""
    return {
        id: f"{padded(name if copies[name] == 1 else names[id], column)}  {bars.get(id, blank)}"
        for id, name in short.items()
    }


def _print_row(margin: str, shown: Shown) -> None:
    """If room is short, the end of the summary gives way. A danger never does."""
    status = shown.status
    badge = shown.badge.upper()
    repeats = badge and fold(status.summary) in (fold(badge), fold(status.status))
    clauses = [] if repeats else status.summary.split(", ")
    dangers = [each for each in status.coming if each.danger != "none"]
    worst = max(dangers, key=lambda each: get_args(Danger).index(each.danger), default=None)
    after = [
        badge,
        f"! {worst.text}" if worst else "",
        *(f"[{note}]" for note, timed in notes_of(status) if timed),
        "(hidden)" if status.hidden else "",
    ]

    def row(kept: int) -> str:
        summary = ", ".join(clauses[:kept]) + (".." if kept < len(clauses) else "")
        return "  ".join(filter(None, [summary, *after]))

    room = page_width() - width(margin)
    kept = next((n for n in range(len(clauses), 1, -1) if width(row(n)) <= room), 1)
    colour = DANGERS[worst.danger] if worst else "yellow" if badge and not shown.out else None
    paragraph(row(kept), margin, fg=colour, dim=shown.out)
