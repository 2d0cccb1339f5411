"""Finding recovery tables in a grid: severities down the side, and three results across."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from statistics import mode

from msgspec import Struct
from msgspec.structs import replace

from sawbones.errors import Refusal
from sawbones.tables import build, which_die
from sawbones.tables.grid import Grid
from sawbones.tables.model import RESULTS, Notation, RecoveryTable, RollTable, Step, shares
from sawbones.tables.spans import Span, number, spans, tidy
from sawbones.words import fold, quote

RESULT_WORDS = (
    re.compile(r"\b(recover|improv|better|heal)"),
    re.compile(r"\b(continu|stay|same|stable|unchanged|no change|hold)"),
    re.compile(r"\b(aggravat|wors|deteriorat)"),
)
UNTREATED = re.compile(r"\b(without|w/o|untreated|unaided|no (care|treat|medic|interv|help|aid))")
TREATED = re.compile(r"\b(with|w/|treat|care|medical|intervention|aided|facility)")
HEALED = {"none", "healed", "well", "healthy", "unhurt", "uninjured", "fine", "recovered"}
DEAD = {"death", "dead", "dies", "killed"}
NOTHING = {"", "-", "--", "n/a", "none"}


class Draft(Struct):
    """A severity's cells under each care that the grid gives, as text."""

    name: str
    place: str
    cells: dict[str, list[str]]


def recovery_tables(grid: Grid) -> Iterator[RecoveryTable]:
    width = max(map(len, grid.rows), default=0)
    rows = [(*row, *[""] * (width - len(row))) for row in grid.rows]
    headers = [index for index, row in enumerate(rows) if _groups(row)]
    start = 0
    for header, stop in zip(headers, [*headers[1:], len(rows)], strict=False):
        above = [row for row in rows[start:header] if any(row)]
        columns = _columns(rows[header], above[-1] if above else ())
        drafts, start = _drafts(grid, rows, range(header + 1, stop), columns)
        titles = [row[0] for row in above if row[0] and len(set(row) - {""}) == 1]
        title = grid.title if grid.title and (grid.prose or not titles) else "".join(titles[:1])
        if drafts:
            yield _table(
                drafts, title, f"{title} {rows[header][0]}", grid.prose, grid.place(header)
            )


def joined(tables: Sequence[RecoveryTable]) -> list[RecoveryTable]:
    """A table titled as without care, followed by the same titled as with it, is one table."""
    found: list[RecoveryTable] = []
    for table in tables:
        pair = {_care(each.title): each for each in [*found[-1:], table]}
        alike = len({tuple(fold(step.name) for step in each.steps) for each in pair.values()}) == 1
        single = all(
            s.untreated.rows == s.treated.rows for each in pair.values() for s in each.steps
        )
        if pair.keys() == {"untreated", "treated"} and alike and single:
            halves = zip(pair["untreated"].steps, pair["treated"].steps, strict=True)
            steps = tuple(replace(step, treated=other.treated) for step, other in halves)
            table = replace(found.pop(), title="", steps=steps)
        found.append(table)
    return found


def _care(text: str) -> str:
    return (
        "untreated"
        if UNTREATED.search(tidy(text))
        else "treated" * bool(TREATED.search(tidy(text)))
    )


def _groups(row: Sequence[str]) -> list[tuple[int, ...]]:
    """The columns of Recover, Continue and Aggravate: once, or once for each care."""
    short = [tidy(cell) if len(cell) < 60 else "" for cell in row]
    columns = [
        [at for at, cell in enumerate(short) if words.search(cell)] for words in RESULT_WORDS
    ]
    groups = list(zip(*columns, strict=False))[:2]
    return groups if all(len(set(group)) == 3 for group in groups) else []


def _columns(header: Sequence[str], above: Sequence[str]) -> dict[str, tuple[int, ...]]:
    groups = _groups(header)
    if len(groups) == 1:
        return {"": groups[0]}
    first = " ".join(row[at] for row in (header, above) if row for at in groups[0])
    cares = ("treated", "untreated") if _care(first) == "treated" else ("untreated", "treated")
    return dict(zip(cares, groups, strict=True))


def _drafts(
    grid: Grid, rows: Sequence[Sequence[str]], body: range, columns: dict[str, tuple[int, ...]]
) -> tuple[list[Draft], int]:
    """Each severity's cells, and the row after the last of them."""
    used = {at for group in columns.values() for at in group}
    numbered = [i for i in body if any(re.match(r"(?i)(dc|[\W\d])*\d", rows[i][at]) for at in used)]
    if not numbered:
        return [], body.start
    end = numbered[-1] + 1
    if end < body.stop and DEAD & set(map(fold, rows[end])):
        end += 1
    drafts: list[Draft] = []
    for index in range(body.start, end):
        row = rows[index]
        words = [cell for at, cell in enumerate(row) if cell and at not in used]
        care = next((_care(word) for word in words[-1:] if "" in columns and len(word) < 32), "")
        names = [word for word in words[: -1 if care else None] if number(word) is None] or words
        if not any(row) or (not care and not names):
            continue
        name = drafts[-1].name if care and len(words) == 1 and drafts else names[0]
        cells = {care or key: [row[at] for at in group] for key, group in columns.items()}
        if earlier := next((each for each in drafts if care and each.name == name), None):
            earlier.cells |= cells
        else:
            drafts.append(Draft(name, grid.place(index), cells))
    return drafts, end


def _table(drafts: list[Draft], title: str, heading: str, prose: str, place: str) -> RecoveryTable:
    if fold(drafts[0].name) in DEAD or fold(drafts[-1].name) in HEALED:
        drafts.reverse()
    reader = Reader([cells for draft in drafts for cells in draft.cells.values()], heading, prose)
    steps = []
    for draft in drafts:
        untreated = draft.cells.get("untreated") or next(iter(draft.cells.values()))
        checks = {"untreated": untreated, "treated": draft.cells.get("treated", untreated)}
        named = (
            reader.check(c, f"{draft.name}, {care}", draft.place) for care, c in checks.items()
        )
        steps.append(Step(draft.name, *named))
    healed = steps.pop(0).name if _is_end(steps[0], HEALED) else "Healed"
    dead = steps.pop().name if steps and _is_end(steps[-1], DEAD) else "Dead"
    return RecoveryTable(title, healed, dead, tuple(steps), place)


def _is_end(step: Step, names: set[str]) -> bool:
    """The ends never change. A table may also leave them out."""
    return fold(step.name) in names or not any(any(shares(c)[::2]) for c in step.checks.values())


class Reader:
    """Reads checks in the one notation that a whole table uses."""

    def __init__(self, checks: list[list[str]], heading: str, prose: str) -> None:
        cells = [tidy(cell) for check in checks for cell in check if tidy(cell) not in NOTHING]
        rolls = [span for cell in cells for span in spans(cell)]
        sums = [sum(number(cell) or 0 for cell in check) for check in checks]
        usual: Fraction = mode([Fraction(total) for total in sums if total] or [Fraction(100)])
        signed = any("%" in cell for cell in cells)
        self.notation: Notation = "percent"
        self.whole = 100 if signed or usual > 50 else 1 if usual < 2 else usual
        if any(
            None not in (s.low, s.high) and s.low != s.high and "/" not in c and "," not in c
            for c in cells
            for s in spans(c)
        ):
            self.notation = "ranges"
        elif (
            not signed and re.search(r"\bdcs?\b|[<>+]|dc\d", tidy(" ".join([heading, *cells])))
        ) or (self.whole not in (1, 100) and len({total for total in sums if total}) > 2):
            self.notation = "dc"
        stated = which_die.stated(heading, rolls)
        self.die = stated or which_die.in_prose(prose, rolls) or which_die.guess(rolls)
        if self.notation == "percent":
            self.sides = build.sides_for([self._share(cell) or Fraction(0) for cell in cells])
            self.die = f"d{self.sides}"
        self.guessed = self.notation == "ranges" and not stated

    def check(self, cells: list[str], title: str, place: str) -> RollTable:
        given = [
            (c, (result, place))
            for c, result in zip(cells, RESULTS, strict=True)
            if tidy(c) not in NOTHING
        ]
        if self.notation == "percent":
            values = [(self._share(cell), label) for cell, label in given]
            self._understood(given, [value is not None for value, _ in values])
            rows = build.from_shares(self.sides, [(v, label) for v, label in values if v])
            return RollTable(title, self.die, rows, "guess", "percent", place)
        read = [(spans(re.sub(r"(?i)dc ?", "", cell)), label) for cell, label in given]
        self._understood(given, [bool(found) for found, _ in read])
        if self.notation == "ranges":
            rows = build.from_spans(
                self.die, [(span, label) for each, label in read for span in each]
            )
            return RollTable(
                title, self.die, rows, "guess" if self.guessed else "header", place=place
            )
        dcs: list[tuple[Span | None, build.Label]] = [(each[0], label) for each, label in read]
        if dcs and given[-1][1][0] != RESULTS[2] and all(((s and s.low) or 0) > 1 for s, _ in dcs):
            dcs.append((None, (RESULTS[2], place)))
        return RollTable(title, "d20", build.from_dcs(dcs), notation="dc", place=place)

    def _share(self, cell: str) -> Fraction | None:
        value = number(cell)
        if value is None or "/" in cell:
            return value
        return value / (100 if "%" in cell else self.whole)

    def _understood(self, given: list[tuple[str, build.Label]], read: list[bool]) -> None:
        for (cell, (result, place)), understood in zip(given, read, strict=True):
            if not understood:
                example = {"percent": "60% or 0.6", "ranges": "1-60", "dc": "13 or <13"}[
                    self.notation
                ]
                raise Refusal(
                    f"{result} at {place} is {quote(cell)}, which cannot be read. "
                    f"Write it as the table's other cells are, such as {example}."
                )
