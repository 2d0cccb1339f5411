"""Finding roll tables in a grid."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from msgspec import Struct, field

from sawbones.tables import build, which_die
from sawbones.tables.grid import Grid
from sawbones.tables.model import RollTable
from sawbones.tables.spans import Span, number, spans, tidy

ROLLS = re.compile(r"\b(rolls?|rolled|die|dice|range|total)\b")
SHARES = re.compile(r"\b(chance|probability|percent|percentage|odds|share|weight)\b|^%$")
DC = re.compile(r"^dcs?\b")
LOW, HIGH = ("low", "min", "minimum", "from", "start"), ("high", "max", "maximum", "to", "end")
NOT_ROLLS = re.compile(
    r"\b(level|lvl|year|age|cost|price|rank|tier|xp|cr|hp|days?|weeks?|hours?|page|step|score|qty)\b"
)

Line = tuple[str, Sequence[str]]
"""A row's place, and its cells."""


class Found(Struct, frozen=True):
    table: RollTable
    sure: bool
    """Something says that it is rolled. Otherwise it is only a numbered table or list."""


class Part(Struct):
    """One table's share of a grid."""

    above: list[Line]
    body: list[Line] = field(default_factory=list)


def roll_tables(grid: Grid) -> Iterator[Found]:
    width = max(map(len, grid.rows), default=0)
    padded = [(*row, *[""] * (width - len(row))) for row in grid.rows]
    lines: list[Line] = [(grid.place(i), row) for i, row in enumerate(padded) if any(row)]
    lines = _with_ends_joined(lines)
    if (column := _roll_column(lines)) is None:
        return
    for part in _parts(_stacked(lines, column), column):
        if found := _table(grid, part, column):
            yield found


def _is_roll(cell: str) -> bool:
    return bool(spans(_without_dc(cell))) or number(cell) is not None


def _without_dc(cell: str) -> str:
    return re.sub(r"(?i)^dc ?", "", cell)


def _with_ends_joined(lines: list[Line]) -> list[Line]:
    """Columns headed Min and Max become one column of ranges."""
    for index, (_, cells) in enumerate(lines[:20]):
        for at, (low, high) in enumerate(pairwise(map(tidy, cells))):
            if low in LOW and high in HIGH:
                ranges = ["Roll"] + [_joined(*row[at : at + 2]) for _, row in lines[index + 1 :]]
                joined = zip(lines[index:], ranges, strict=True)
                return lines[:index] + [(p, (*c[:at], r, "", *c[at + 2 :])) for (p, c), r in joined]
    return lines


def _joined(low: str, high: str) -> str:
    return f"{low} to {high}" if low and high else low or (high and f"{high} or less")


def _roll_column(lines: list[Line]) -> int | None:
    """Of the columns that are mostly rolls, the one whose header says so most plainly."""
    ranked = []
    for column, cells in enumerate(zip(*(cells for _, cells in lines), strict=True)):
        rolls = [index for index, cell in enumerate(cells) if cell and _is_roll(cell)]
        if rolls and 2 * len(rolls) >= sum(map(bool, cells[rolls[0] :])):
            header = tidy(cells[rolls[0] - 1]) if rolls[0] else ""
            shares = "%" in cells[rolls[0]] or bool(SHARES.search(header))
            named = (
                ROLLS.search(header) or DC.search(header) or next(which_die.dice_in(header), None)
            )
            ranges = any(span.low != span.high for cell in cells for span in spans(cell))
            ranked.append((bool(named) and not shares, ranges and not shares, -column))
    return -max(ranked)[2] if ranked else None


def _stacked(lines: list[Line], column: int) -> list[Line]:
    """A table printed in side-by-side halves has its halves put one below the other."""
    first = next(index for index, (_, cells) in enumerate(lines) if _is_roll(cells[column]))
    header, width = lines[first - 1][1], len(lines[0][1])
    starts = [
        at for at in range(column, width) if first and header[at] and header[at] == header[column]
    ]
    if len(starts) < 2:
        return lines
    halves = [
        (place, (*[""] * column, *cells[start:stop], *[""] * (width - column - stop + start)))
        for start, stop in pairwise([*starts, width])
        for place, cells in lines[first - 1 :]
    ]
    return lines[: first - 1] + [line for line in halves if any(line[1])]


def _parts(lines: list[Line], column: int) -> list[Part]:
    """Words between rolls start a new table if the numbers start again or the die changes."""
    parts: list[Part] = []
    between: list[Line] = []
    seen: set[int | None] = set()
    for line in lines:
        if not _is_roll(line[1][column]):
            between.append(line)
            continue
        starts = {span.low for span in spans(line[1][column])}
        header = parts[-1].above[-1][1] if parts and parts[-1].above else None
        headings = [cells for _, cells in between if cells[column]]
        new_die = any(
            c != header and re.fullmatch(r"\d*d(\d+|%)", tidy(c[column])) for c in headings
        )
        if not parts or (headings and (new_die or starts & seen or not starts or 1 in starts)):
            parts.append(Part(between))
            seen = set()
        else:
            parts[-1].body += [each for each in between if each[1] != header]
        parts[-1].body.append(line)
        seen |= starts
        between = []
    parts[-1].body += between
    return parts


def _table(grid: Grid, part: Part, column: int) -> Found | None:
    header: Sequence[str] = [""] * len(part.body[0][1])
    above = [cells for _, cells in part.above]
    if above and (len(set(above[-1]) - {""}) > 1 or _names_rolls(above[-1][column])):
        header = above.pop()
    # Notes above a header spread over several cells. A title has one.
    titles = [next(filter(None, cells)) for cells in above if len(set(cells) - {""}) == 1]
    title, heading = grid.title or next(iter(titles), ""), tidy(header[column])
    if titles and part.above and grid.title and not grid.prose:
        title = titles[0]
    cells, labels, unread = _read_body(part.body, header, column)
    if not any(text for text, _ in labels) or (len(cells) < 2 and not _names_rolls(heading)):
        return None
    fields = {
        "title": title,
        "place": (part.above[-1:] or part.body)[0][0],
        "unread": tuple(unread),
    }

    def found(die: str, rows: object, sure: bool, **how: object) -> Found:
        return Found(RollTable(die=die, rows=rows, **fields, **how), sure)  # type: ignore[arg-type]

    if DC.search(heading):
        dcs = [next(iter(spans(_without_dc(cell))), None) for cell in cells]
        return found(
            "d20", build.from_dcs(list(zip(dcs, labels, strict=True))), False, notation="dc"
        )
    if shares := _shares(cells, heading):
        sides = build.sides_for(shares)
        rows = build.from_shares(sides, list(zip(shares, labels, strict=True)))
        sure = bool(SHARES.search(heading)) and "weight" not in heading
        return found(f"d{sides}", rows, sure, notation="percent", die_from="guess")
    pairs = [
        (span, label) for each, label in zip(_spans(cells), labels, strict=True) for span in each
    ]
    rolls = [span for span, _ in pairs]
    if not rolls:
        return None
    if die := which_die.stated(heading, rolls):
        return found(die, build.from_spans(die, pairs), True)
    if NOT_ROLLS.search(heading) and not ROLLS.search(heading):
        return None
    if die := which_die.in_prose(" ".join([grid.title, grid.prose, *titles, *header]), rolls):
        return found(die, build.from_spans(die, pairs), True, die_from="prose")
    ranged = any(span.low != span.high for span in rolls)
    if not (ranged or ROLLS.search(heading) or min(span.low or 0 for span in rolls) <= 11):
        return None
    die = which_die.guess(rolls)
    return found(
        die,
        build.from_spans(die, pairs),
        bool(ROLLS.search(heading)) or (ranged and not heading),
        die_from="guess",
    )


def _names_rolls(cell: str) -> bool:
    text = tidy(cell)
    return len(text) < 16 and bool(
        ROLLS.fullmatch(text) or next(which_die.dice_in(text), ("", 1))[1] == 0
    )


def _read_body(
    body: list[Line], header: Sequence[str], column: int
) -> tuple[list[str], list[build.Label], list[tuple[str, str]]]:
    """Each roll cell with its text, and the cells that could not be read."""
    cells: list[str] = []
    labels: list[build.Label] = []
    unread = []
    for place, row in body:
        text = _text(row, header, column)
        if _is_roll(row[column]):
            cells.append(row[column])
            labels.append((text, place))
        elif not row[column]:
            labels[-1] = (" ".join(filter(None, [labels[-1][0], text])), labels[-1][1])
        elif (
            text and len(set(row) - {""}) > 1 and not tidy(row[column]).startswith(("total", "sum"))
        ):
            unread.append((place, row[column]))
    return cells, labels, unread


def _text(row: Sequence[str], header: Sequence[str], column: int) -> str:
    """The row's other cells. Among several, one that is not words goes with its column's name."""
    others = [(header[at], cell) for at, cell in enumerate(row) if cell and at != column]
    if sum(bool(name) for at, name in enumerate(header) if at != column) < 2:
        return " — ".join(dict.fromkeys(cell for _, cell in others))
    bare = re.compile(r"(?i)true|false|yes|no|[\W\d]+")
    return " — ".join(
        dict.fromkeys(f"{n}: {c}" if n and bare.fullmatch(c) else c for n, c in others)
    )


def _shares(cells: list[str], heading: str) -> list[Fraction] | None:
    values = [value for value in map(number, cells) if value is not None]
    signed = all("%" in cell for cell in cells)
    if len(values) < len(cells) or not any(values) or not (signed or SHARES.search(heading)):
        return None
    whole = sum(values) if "weight" in heading else 1 if max(values) <= 1 and not signed else 100
    return [value / whole for value in values]


def _spans(cells: list[str]) -> list[list[Span]]:
    """A `00` that follows higher numbers is 100, and a `0` after 9 is 10."""
    found = [spans(cell) for cell in cells]
    highest = max((span.high or 0 for each in found for span in each), default=0)
    for index, cell in enumerate(cells):
        top = 10 ** len(cell)
        descending = index == 0 and len(found) > 1 and any(s.high == top - 1 for s in found[1])
        after = index > 0 and any(
            span.high for span in found[index - 1][:1] if (span.high or 0) > 1
        )
        if cell in ("0", "00", "000") and top // 2 < highest < top and (after or descending):
            found[index] = [Span(top, top)]
    return found
