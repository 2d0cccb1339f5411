"""Everything that is wrong with a file's tables, each with its place and a repair."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice, pairwise
from typing import Literal

from msgspec import Struct

from sawbones.core.answer import percent
from sawbones.errors import Refusal
from sawbones.tables.model import RecoveryTable, RollTable, Row, shares, totals
from sawbones.tables.spans import Span
from sawbones.words import fold, quote, series
from sawbones.workshop.document import Source, read
from sawbones.workshop.ladders import MOST_STEPS_WITH_ODDS, as_ladder, fate

Kind = Literal["gap", "overlap", "blank", "unreachable", "sum", "endless", "disagree"]


class Finding(Struct, frozen=True):
    kind: Kind
    message: str
    repair: str
    table: str
    place: str


def check(source: Source) -> list[Finding]:
    """Every fault at once. None stops a table from being shown or rolled."""
    document = read(source)
    found = [finding for table in document.tables for finding in _faults(table, table.title)]
    found += _roll_versions(document.tables)
    for ladder in document.ladders:
        for step in ladder.steps:
            # A table with one set of columns has each fault once, not once for each care.
            alike = step.untreated.rows == step.treated.rows
            for each in [step.untreated] if alike else step.checks.values():
                name = step.name if alike else each.title
                found += _faults(each, ", ".join(filter(None, [ladder.title, name])))
        found += _endless(ladder)
    return found + list(_ladder_versions(document.ladders))


def _faults(table: RollTable, name: str) -> Iterator[Finding]:
    def finding(kind: Kind, place: str, message: str, repair: str) -> Finding:
        return Finding(kind, message, repair, name, place)

    if not table.rows:
        yield finding("blank", table.place, f"{table.title} has no chances.", "Fill in its cells.")
        return
    for place, cell in table.unread:
        message = f"{quote(cell)} is not a roll, so no die reaches that row."
        repair = (
            "Write it as 3 or 3-5. A spreadsheet turns 3-5 into a date unless the cell is text."
        )
        yield finding("unreachable", place, message, repair)
    for row in table.rows:
        if not row.text:
            repair = "Give it a result, or say to roll again."
            label = percent(row.chance) if table.notation == "percent" else row.span.written()
            yield finding("blank", row.place, f"Row {label} is blank.", repair)
    if table.notation == "percent":
        if (total := sum((row.chance for row in table.rows), Fraction(0))) != 1:
            change = f"{'Add' if total < 1 else 'Take away'} {float(abs(1 - total) * 100):g} points"
            largest = max(table.rows, key=lambda row: row.chance)
            message = f"The shares add up to {float(total * 100):g}%, not 100%."
            yield finding(
                "sum", table.place, message, f"{change}, perhaps at {quote(largest.text)}."
            )
        return
    for kind, place, message, repair in (*_coverage(table), *_beyond(table)):
        yield finding(kind, place, message, repair)


def _coverage(table: RollTable) -> Iterator[tuple[Kind, str, str, str]]:
    die = totals(table.die)
    starts, stops = defaultdict[int, list[Row]](list), defaultdict[int, list[Row]](list)
    for row in table.rows:
        if (part := die.slice(row.span)).start < part.stop:
            starts[part.start].append(row)
            stops[part.stop].append(row)
    edges = sorted({0, len(die.all), *starts, *stops})
    holders: dict[Row, None] = {}
    for start, stop in pairwise(edges):
        for row in stops[start]:
            holders.pop(row, None)
        holders |= dict.fromkeys(starts[start])
        span = Span(die.all[start], die.all[stop - 1])
        rolls = f"{span.written()} on {table.die} ({percent(die.chance(span))})"
        if not holders:
            beside = next(iter(stops[start] or starts[stop]), table.rows[0])
            repair = f"Add a row for it, or widen row {beside.span.written()}."
            if stop == len(die.all) and table.die == f"d{die.all[-1]}" and start > 1:
                repair = f"{repair[:-1]}; or roll a d{start}."
            yield "gap", beside.place, f"No row has {rolls}.", repair
        elif len(holders) > 1:
            rows = list(islice(holders, 4))
            message = f"Rows {series(row.span.written() for row in rows)} share {rolls}."
            yield "overlap", rows[1].place, message, f"Leave {span.written()} in one row only."


def _beyond(table: RollTable) -> Iterator[tuple[Kind, str, str, str]]:
    die = totals(table.die)
    low, high = die.all[0], die.all[-1]
    shows = "two digits from 1 to 6" if table.die == "d66" else f"{low} to {high}"
    for row in table.rows:
        if not row.chance:
            message = f"{table.die} shows {shows}, so it cannot reach row {row.span.written()}."
            repair = "If no modifier is meant to reach it, renumber the row or change the die."
            yield "unreachable", row.place, message, repair
        elif None not in (row.low, row.high) and ((row.low or 0) < low or (row.high or 0) > high):
            message = (
                f"{table.die} shows {shows}, so it reaches only part of row {row.span.written()}."
            )
            yield "unreachable", row.place, message, "Shorten the row, or change the die."


def _endless(ladder: RecoveryTable) -> Iterator[Finding]:
    """A step is trapped if one at or below it never recovers, and one at or above never worsens."""
    traps: dict[tuple[int, int], list[str]] = defaultdict(list)
    for care in ("untreated", "treated"):
        rows = [shares(step.checks[care]) for step in ladder.steps]
        floor = None
        for index, (recover, stay, aggravate) in enumerate(rows):
            floor = floor if recover else index
            if floor is not None and not aggravate and (recover or stay):
                traps[floor, index].append(care)
                floor = None
    for (floor, ceiling), cares in traps.items():
        first, last = ladder.steps[floor], ladder.steps[ceiling]
        yield Finding(
            "endless",
            f"This may never end: {series(cares, 'or')}, {first.name} never recovers and "
            f"{last.name} never aggravates.",
            f"Give {first.name} a chance to recover, or {last.name} a chance to aggravate.",
            ladder.title,
            first.untreated.place,
        )


def _grain(table: RollTable) -> Fraction:
    """The most that rounding to its die can have moved a chance."""
    return Fraction(0) if table.notation == "percent" else totals(table.die).likeliest


def _differ(one: Fraction, other: Fraction, *tables: RollTable) -> bool:
    return one != other and abs(one - other) >= max(map(_grain, tables))


def _checks_differ(one: RollTable, other: RollTable) -> bool:
    return any(_differ(a, b, one, other) for a, b in zip(shares(one), shares(other), strict=True))


def _ladder_versions(ladders: Sequence[RecoveryTable]) -> Iterator[Finding]:
    """Recovery tables with the same severities are versions of one table."""
    groups: dict[tuple[str, ...], list[RecoveryTable]] = defaultdict(list)
    for ladder in ladders:
        groups[ladder.step_names].append(ladder)
    for names, versions in groups.items():
        with_care = [version for version in versions if version.tells_of_care]
        for index in range(len(names)):
            yield from _disagreement(versions, index, "untreated")
            yield from _disagreement(with_care, index, "treated")


def _disagreement(versions: Sequence[RecoveryTable], index: int, care: str) -> Iterator[Finding]:
    checks = [version.steps[index].checks[care] for version in versions]
    odd = [each for each in checks[1:] if _checks_differ(checks[0], each)]
    if not odd:
        return
    readings: dict[tuple[Fraction, ...], list[RecoveryTable]] = defaultdict(list)
    for version, each in zip(versions, checks, strict=True):
        readings[shares(each)].append(version)
    told = [_reading(row, holders, index + 1, care) for row, holders in readings.items()]
    commonest = max(readings, key=lambda row: len(readings[row]))
    yield Finding(
        "disagree",
        f"The versions disagree on {checks[0].title}: {'; '.join(told)}.",
        f"Choose one, such as {_percents(commonest)}, and convert it to make the others.",
        versions[0].title,
        series(each.place for each in odd if each.place),
    )


def _percents(row: Sequence[Fraction]) -> str:
    return "/".join(f"{float(share * 100):.4g}" for share in row)


def _reading(
    row: Sequence[Fraction], holders: list[RecoveryTable], severity: int, care: str
) -> str:
    text = f"{_percents(row)} in {series(each.title or each.place for each in holders)}"
    if len(holders[0].steps) > MOST_STEPS_WITH_ODDS:
        return text
    with suppress(Refusal):  # A version that does not add up has no odds.
        death, _ = fate(as_ladder(holders[0]), severity, care == "treated")
        text += f", where {percent(death)} die"
    return text


def _roll_versions(tables: Sequence[RollTable]) -> Iterator[Finding]:
    """The same results, under the same title or for another die, are versions of one table."""
    firsts: dict[frozenset[str], tuple[RollTable, dict[str, Fraction]]] = {}
    for table in tables:
        chances: dict[str, Fraction] = defaultdict(Fraction)
        for row in table.rows:
            chances[fold(row.text)] += row.chance
        first, theirs = firsts.setdefault(frozenset(chances), (table, chances))
        same_die = (first.die, first.notation) == (table.die, table.notation)
        if same_die and first.title != table.title:
            continue
        texts = {fold(row.text): row.text for row in table.rows}
        odd = [key for key in chances if _differ(theirs[key], chances[key], first, table)]
        if odd:
            told = (
                f"{quote(texts[k])} is {percent(chances[k])} against {percent(theirs[k])}"
                for k in odd
            )
            message = f"It disagrees with the version at {first.place}: {series(told)}."
            repair = "Choose one, and remake the other with table convert."
            yield Finding("disagree", message, repair, table.title, table.place)
