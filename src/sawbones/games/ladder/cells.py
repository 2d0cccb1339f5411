"""The cells of a ladder's table, for a designer to vary: `severe.treated.recover`."""

from collections.abc import Mapping
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from msgspec.structs import replace

from sawbones import limits
from sawbones.errors import BadInput, Refusal
from sawbones.games.ladder.tables import RESULTS, Ladder, Result, Row
from sawbones.inputs.reading import chance_of
from sawbones.words import expand, fold, quote, series

CARES = ("untreated", "treated")
GIVING_WAY: tuple[Result, ...] = ("continue", "aggravate", "recover")
"""The first of these that is not set keeps its row whole."""

Shares = dict[Result, Fraction]


class Cell(NamedTuple):
    severity: int
    care: str
    result: Result
    gives_way: Result | None
    """Named after a stroke: `severe.recover/aggravate`."""


def cell_of(ladder: Ladder, key: str) -> Cell:
    row, _, results = key.rpartition(".")
    name, _, care = row.rpartition(".")
    if fold(care) not in CARES:
        name, care = row, "untreated"
    severity = ladder.severity(name)
    if severity in (0, ladder.death):
        raise BadInput(f"{ladder.name(severity)} has no check. Name a step between the ends.")
    result, _, other = results.partition("/")
    return Cell(severity, fold(care), _result(result), _result(other) if other else None)


def names(ladder: Ladder) -> list[str]:
    steps = [ladder.name(severity).lower() for severity in range(1, ladder.death)]
    return [f"{step}.{care}.{result}" for step in steps for care in CARES for result in RESULTS]


def share_in(ladder: Ladder, key: str) -> str:
    cell = cell_of(ladder, key)
    return f"{float(_shares(ladder, cell.severity, cell.care)[cell.result] * 100):.4g}"


def with_cells(ladder: Ladder, given: Mapping[str, object]) -> tuple[Ladder, tuple[str, ...]]:
    """The ladder with these cells set, and for each row that changed, what gave way."""
    cells = {cell_of(ladder, key): _share(key, value) for key, value in given.items()}
    rows = {(s, care): _shares(ladder, s, care) for s in range(1, ladder.death) for care in CARES}
    notes = []
    for place in dict.fromkeys((cell.severity, cell.care) for cell in cells):
        own = {cell: share for cell, share in cells.items() if cell[:2] == place}
        notes.append(_set(rows[place], own, f"{ladder.name(place[0])}, {place[1]}"))
    die = lcm(ladder.die, *(share.denominator for share in cells.values()))
    if die > limits.SIDES:
        raise Refusal(f"No die of up to {limits.SIDES:,} sides fits those chances. Round them.")

    def faces(severity: int, care: str) -> Row:
        recover, stay, aggravate = (int(rows[severity, care][each] * die) for each in RESULTS)
        return recover, stay, aggravate

    rungs = tuple(
        replace(rung, **{care: faces(severity, care) for care in CARES})
        for severity, rung in enumerate(ladder.rungs, 1)
    )
    return replace(ladder, rungs=rungs, die=die), tuple(notes)


def _set(row: Shares, cells: Mapping[Cell, Fraction], title: str) -> str:
    fixed = {cell.result: share for cell, share in cells.items()}
    named = [cell.gives_way for cell in cells if cell.gives_way]
    giver = next((each for each in named or GIVING_WAY if each not in fixed), None)
    if not giver:
        raise BadInput(f"In {title}, one result must be left to give way. Set fewer cells.")
    row |= fixed
    row[giver] += 1 - sum(row.values())
    if row[giver] < 0:
        setting = series(f"{each} at {float(share * 100):g}%" for each, share in fixed.items())
        third = [each for each in RESULTS if each not in (giver, *fixed)]
        way_out = f", or let {third[0]} give way: {min(fixed)}/{third[0]}" if third else ""
        raise BadInput(
            f"In {title}, {setting} leaves {giver} at {float(row[giver] * 100):g}%. "
            f"Set less{way_out}."
        )
    return f"In {title}, {giver.capitalize()} gives way, so that the row adds up to 100%."


def _shares(ladder: Ladder, severity: int, care: str) -> Shares:
    faces = getattr(ladder.rungs[severity - 1], care)
    return {result: Fraction(n, ladder.die) for result, n in zip(RESULTS, faces, strict=True)}


def _result(typed: str) -> Result:
    return RESULTS[RESULTS.index(expand(typed, RESULTS, "result"))]


def _share(key: str, value: object) -> Fraction:
    """A bare number is a percentage, as in a table; but `0.3` is a chance, as anywhere else."""
    text = str(value).strip()
    as_chance = "/" in text or text.endswith("%") or text.startswith(("0.", "."))
    try:
        return chance_of(text if as_chance else f"{text}%")
    except Refusal:
        raise BadInput(f"{quote(key)} is a percentage from 0 to 100, not {quote(value)}.") from None
