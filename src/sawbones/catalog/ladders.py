"""Between a recovery table as written and a ladder that can be played."""

from collections.abc import Iterable
from fractions import Fraction
from math import lcm

from sawbones import limits
from sawbones.core.durations import DAY, parse_duration, shorthand
from sawbones.engine.exact import ExactLab
from sawbones.errors import Refusal, refusal_of
from sawbones.games.ladder.odds import ENDS, course_of, over
from sawbones.games.ladder.state import Options
from sawbones.games.ladder.tables import Ladder, Row, Rung
from sawbones.tables import build
from sawbones.tables.model import RESULTS, RecoveryStep, RecoveryTable, RollTable, shares, totals
from sawbones.tables.spans import Span

MOST_STEPS_WITH_ODDS = 30
"""Odds that come unasked, beside a table or in a finding, stop at ladders this long."""


def as_ladder(table: RecoveryTable) -> Ladder:
    chances = {id(check): shares(check) for check in table.checks}
    for check in table.checks:
        if (total := sum(chances[id(check)])) != 1:
            raise refusal_of(
                "faulty-game",
                f"{check.title} ({check.place}) adds up to {float(total * 100):g}%, so it "
                "cannot be played. Mend it; table check lists every fault.",
            )
    sides = lcm(*(share.denominator for each in chances.values() for share in each))
    throws = totals(table.checks[0].die).throws if table.steps else 1
    sides = throws if throws % sides == 0 and throws <= limits.SIDES else sides
    if sides > limits.SIDES:
        raise Refusal(f"No die of up to {limits.SIDES:,} sides fits those chances. Round them.")

    def faces(check: RollTable) -> Row:
        recover, stay, aggravate = (int(share * sides) for share in chances[id(check)])
        return recover, stay, aggravate

    rungs = tuple(
        Rung(step.name, faces(step.untreated), faces(step.treated)) for step in table.steps
    )
    interval, title = parse_duration(table.interval), table.title or "A ladder"
    try:
        return Ladder(rungs, sides, _high_is_good(table), interval, table.healed, table.dead, title)
    except ValueError as error:
        raise refusal_of("faulty-game", f"That ladder cannot be played: {error}.") from None


def _high_is_good(table: RecoveryTable) -> bool:
    return any(
        len(check.rows) > 1 and (check.rows[0].low or 0) > (check.rows[-1].low or 0)
        for check in table.checks
    )


def _check_of(title: str, faces: Row, sides: int, high_good: bool, place: str) -> RollTable:
    """A check from its counts of faces, which need not add up."""
    counts = [
        (count, build.Wording(result, place))
        for count, result in zip(faces, RESULTS, strict=True)
        if count
    ]
    # Ranges cannot show counts that do not add up, and a d66 has not 66 faces.
    if sum(faces) != sides or sides == 66 or (sides == 100 and not high_good):
        parts = [(Fraction(count, sides), label) for count, label in counts]
        sides = build.sides_for([Fraction(1, sides)])
        rows = build.from_shares(sides, parts)
        return RollTable(title, f"d{sides}", rows, "header", "percent", place)
    spans, below = [], 0
    for count, label in counts:
        low = sides - below - count + 1 if high_good else below + 1
        spans.append((Span(low, low + count - 1), label))
        below += count
    return RollTable(title, f"d{sides}", build.from_spans(f"d{sides}", spans), place=place)


def step_of(rung: Rung, sides: int, high_good: bool, place: str = "") -> RecoveryStep:
    untreated = _check_of(f"{rung.name}, untreated", rung.untreated, sides, high_good, place)
    treated = _check_of(f"{rung.name}, treated", rung.treated, sides, high_good, place)
    return RecoveryStep(rung.name, untreated, treated)


def as_table(ladder: Ladder) -> RecoveryTable:
    steps = tuple(step_of(rung, ladder.die, ladder.high_is_good) for rung in ladder.rungs)
    interval = shorthand(ladder.interval)
    return RecoveryTable(ladder.title, ladder.healed, ladder.dead, steps, "", interval)


def fate(ladder: Ladder, severity: int, treated: bool) -> tuple[Fraction, Fraction | None]:
    """The exact chance of death, and the mean days if it is sure to end."""
    rules = Options(own_ladder=ladder)
    course = course_of(severity, rules, "facility" if treated else "none", ExactLab())
    death = course.ends.share(ENDS["dead"])
    if course.ends.share(ENDS["ongoing"]):
        return death, None
    return death, course.mean_time(over, Fraction(ladder.interval, DAY))


def slashed(percents: Iterable[Fraction | int]) -> str:
    """`50/30/20`: the percents that recover, continue and aggravate."""
    return "/".join(f"{float(each):.4g}" for each in percents)
