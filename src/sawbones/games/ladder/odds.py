"""The ladder's odds: how an injury ends, and when."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache, partial
from math import prod
from typing import Annotated, Any, ClassVar, get_args

from msgspec.structs import replace

from sawbones import limits
from sawbones.core import game
from sawbones.core.durations import DAY
from sawbones.errors import PastLimit, Refusal
from sawbones.games.ladder.rules import due_checks, treated
from sawbones.games.ladder.state import CareLevel, Injury, Options, Patient, Scar
from sawbones.inputs.fields import Offer, about
from sawbones.probability import answer
from sawbones.probability.answer import (
    EVERY_PART,
    Answer,
    Breakdown,
    Figure,
    Outcome,
    Part,
    percent,
)
from sawbones.probability.chance import Chance
from sawbones.probability.distribution import Distribution
from sawbones.probability.lab import Course, Fate, Lab, Step
from sawbones.words import count, series

LEANS_ON = ("L2", "L4", "L5", "L6", "L7", "L8")
LONGEST_CURVE = 365
MOST_RUNGS_FOR_SCARS = 20
"""Remembering the worst point squares the number of states, so long ladders go without."""

DEAD = Patient(dead=True)
ENDS: dict[str, Callable[[Patient], bool]] = {
    "dead": lambda patient: patient.dead,
    "healed": lambda patient: not patient.dead and not patient.injuries,
    "ongoing": lambda patient: not patient.dead and bool(patient.injuries),
}
FATES: dict[str, Callable[[Fate], bool]] = {
    "dead": lambda fate: fate == "failed",
    "healed": lambda fate: fate == "done",
    "ongoing": lambda fate: fate == "open",
}
NO_MEAN = "Mean days are left out: their exact fractions are too long to work out."

BRIEF: frozenset[Part] = frozenset({"outcomes", "days"})


def settled(fate: Fate) -> bool:
    return fate != "open"


def over(patient: Patient) -> bool:
    return patient.dead or not patient.injuries


def severity_only(patient: Patient) -> Patient:
    """Keep what decides life and death, for one injury."""
    if patient.dead:
        return DEAD
    return injured(patient.injuries[0].severity) if patient.injuries else injured()


@lru_cache(maxsize=4096)
def injured(*severities: int) -> Patient:
    return Patient(injuries=tuple([Injury(id, s, s, 0) for id, s in enumerate(severities, 1)]))


def with_scars(patient: Patient) -> Patient:
    """Keep as well the worst point reached so far, and whether any scar is certain."""
    if patient.dead:
        return DEAD
    injuries = tuple(Injury(1, each.severity, each.worst, 0) for each in patient.injuries[:1])
    if not patient.scars:
        return Patient(injuries=injuries)
    worst, possible = max(s.worst for s in patient.scars), all(s.possible for s in patient.scars)
    return Patient(injuries=injuries, scars=(Scar(0, worst, possible),))


def checks(
    rules: Options, care: CareLevel, projection: Callable[[Patient], Patient] = severity_only
) -> Step[Patient]:
    """One interval under this care. Projections make each injury due, so it is checked once."""

    def interval(patient: Patient, chance: Chance) -> Patient:
        cared_for = patient if patient.care == care else replace(patient, care=care)
        return due_checks(cared_for, rules, chance)

    return Step(interval, projection=projection, over=over)


def course_of(severity: int, rules: Options, care: CareLevel, lab: Lab) -> Course[Patient]:
    """One injury, under care that never changes."""
    return lab.follow([lab.certain(injured(severity))], checks(rules, care))


class Case:
    """A patient, with care that changes to `care` after `delay` checks.

    Injuries are independent (L7), so each is followed alone. Whenever its checks fall, it has one
    in each interval from now, and time is counted in those whole intervals.
    """

    def __init__(self, patient: Patient, rules: Options, care: CareLevel, delay: int = 0) -> None:
        self.patient, self.rules, self.care, self.delay = patient, rules, care, delay
        self.step_days = Fraction(rules.ladder.interval, DAY)
        alone = [replace(patient, injuries=(injury,), scars=()) for injury in patient.injuries]
        self.alone = alone or [patient]

    def _lead_ins(
        self, lab: Lab, projection: Callable[[Patient], Patient] = severity_only
    ) -> list[list[Distribution[Patient]]]:
        before = checks(self.rules, self.patient.care, projection)
        return [lab.run(lab.certain(projection(part)), before, self.delay) for part in self.alone]

    def answer(
        self, title: str, lab: Lab, parts: frozenset[Part] = EVERY_PART, steps: int | None = None
    ) -> Answer:
        course = lab.follow_parts(self._lead_ins(lab), checks(self.rules, self.care), ENDS["dead"])
        found = self._to_the_end(course, parts) if steps is None else self._so_far(course, steps)
        if steps is None and parts & {"figures", "breakdowns"}:
            found = self._with_scars(found, lab)
        if "curve" in parts:
            shares = course.curves(self._worth_drawing(course) if steps is None else steps, FATES)
            found = replace(found, curve=answer.curve(shares, "day", self.step_days))
        return replace(found, title=title)

    def _worth_drawing(self, course: Course[Fate]) -> int:
        """The steps until nearly all is settled. Each injury lengthens every fraction drawn."""
        longest = LONGEST_CURVE * limits.ODDS_INJURIES // max(len(self.alone), limits.ODDS_INJURIES)
        nearly_all = course.ends.given(settled) and course.steps_until(Fraction(99, 100), settled)
        return min(nearly_all or longest, longest)

    def _so_far(self, course: Course[Fate], steps: int) -> Answer:
        patients = course.after(steps)
        return Answer(
            title="", outcomes={k: Outcome(patients.share(end)) for k, end in FATES.items()}
        )

    def _to_the_end(self, course: Course[Fate], parts: frozenset[Part]) -> Answer:
        def days(end: Callable[[Fate], bool]) -> dict[str, Any]:
            if "days" in parts:
                return answer.days(course, end, self.step_days)
            if "mean_days" in parts and course.ends.given(end):
                return {"mean_days": course.mean_time(end, self.step_days)}
            return {}

        outcomes = {
            key: Outcome(course.ends.share(FATES[key]), **days(FATES[key]))
            for key in ("dead", "healed")
        }
        endless = course.ends.share(FATES["ongoing"])
        outcomes["ongoing"] = Outcome(endless)
        if endless:
            note = f"This may never end: {percent(endless)} are neither healed nor dead, for ever."
            return Answer(title="", outcomes=outcomes, notes=(note,))
        overall = days(settled)
        notes = (NO_MEAN,) if overall and overall["mean_days"] is None else ()
        return Answer(title="", outcomes=outcomes, notes=notes, **overall)

    def _with_scars(self, found: Answer, lab: Lab) -> Answer:
        """L8: the worst severity that survivors reach, which is their risk of a scar."""
        ladder, rules = self.rules.ladder, self.rules
        if len(ladder.rungs) > MOST_RUNGS_FOR_SCARS:
            note = f"Scars are worked out for ladders of up to {MOST_RUNGS_FOR_SCARS} steps."
            return replace(found, notes=(*found.notes, note))
        # With no scar dice, every injury that could scar is listed with its worst point.
        listed = self._survivors(replace(rules, scar_severe=None, scar_mortal=None), lab)
        if not listed or not self.patient.injuries:
            return found
        worst = listed.shares(lambda patient: patient.scars[0].worst if patient.scars else 1)
        shares = {ladder.name(severity): worst[severity] for severity in sorted(worst)}
        risk = listed.share(lambda patient: patient.scars)
        figures = {"scar_risk": Figure("Survivors at risk of a scar", risk, "chance")}
        if rules.scar_severe is not None or rules.scar_mortal is not None:
            rolled = self._survivors(rules, lab)
            scarred = rolled.share(lambda patient: patient.scars and not patient.scars[0].possible)
            figures["scarred"] = Figure("Survivors scarred by the dice", scarred, "chance")
        breakdowns = {"worst": Breakdown("Worst severity reached, among survivors", shares)}
        return replace(found, figures=figures, breakdowns=breakdowns)

    def _survivors(self, rules: Options, lab: Lab) -> Distribution[Patient]:
        case = Case(self.patient, rules, self.care, self.delay)
        step = checks(rules, self.care, with_scars)
        return lab.ends_of_parts(case._lead_ins(lab, with_scars), step, _both).given(ENDS["healed"])


def _both(one: Patient, other: Patient) -> Patient:
    """The ends of two injuries as one patient's. One that never ends stands for all such."""
    injuries = one.injuries + other.injuries
    scars, dead = one.scars + other.scars, one.dead or other.dead
    return with_scars(Patient(injuries=injuries, scars=scars, dead=dead))


class Question(game.Question[Options], frozen=True, rename="kebab"):
    """How do these injuries end, and in how many days?"""

    example = "--start severe --care facility --care-from 3"
    sample: ClassVar[dict[str, Any]] = {"start": ["Severe"], "care": "none"}
    leans_on = LEANS_ON

    start: Annotated[
        tuple[str, ...], Offer("severities"), about("An injury's severity; repeat it for several.")
    ] = ()
    care: Annotated[CareLevel | None, about("The care given.")] = None
    care_from: Annotated[
        int, about("The first day whose check has that care.", 1, limits.ODDS_DAYS)
    ] = 1
    days: Annotated[
        Annotated[int, about("", 0, limits.ODDS_DAYS)] | None,
        about("Stop after this many days, instead of at the end."),
    ] = None

    @classmethod
    def offers(cls, rules: Options) -> dict[str, dict[str, str]]:
        return {"severities": {name: name for name in rules.ladder.names[1:-1]}}

    def overview(self, rules: Options) -> Mapping[str, tuple[str, ...]]:
        if self.start:
            return {}
        starts = {"start": rules.ladder.names[1:-1]}
        return starts if self.care else starts | {"care": ("none", "facility")}

    def ask(self, rules: Options, lab: Lab, brief: bool) -> Answer:
        return self.answer(rules, lab, BRIEF if brief else EVERY_PART)

    def answer(self, rules: Options, lab: Lab, parts: frozenset[Part]) -> Answer:
        ladder, care = rules.ladder, self.care or "none"
        if not 1 <= len(self.start) <= limits.ODDS_INJURIES:
            raise Refusal(
                f"Give start 1 to {limits.ODDS_INJURIES} times, such as {ladder.name(1)}."
            )
        severities = [ladder.severity(name) for name in self.start]
        patient = DEAD if ladder.death in severities else injured(*filter(None, severities))
        delay = (self.care_from - 1) * DAY // ladder.interval
        steps = None if self.days is None else self.days * DAY // ladder.interval
        if max(delay, steps or 0) > limits.ODDS_DAYS:
            raise PastLimit(f"That is over {limits.ODDS_DAYS:,} checks. Ask about fewer days.")
        title = (
            f"{series(map(ladder.name, severities))}, {_CARE[care]}"
            + (f" from day {self.care_from}" if delay and care != "none" else "")
            + ("" if self.days is None else f", after {count(self.days, 'day')}")
        )
        found = Case(patient, rules, care, delay).answer(title, lab, parts, steps)
        if delay and not self.care:
            note = "No care was named, so the day that it arrives changes nothing."
            return replace(found, notes=(*found.notes, note))
        return found


_CARE: dict[CareLevel, str] = {
    "none": "no care",
    "skilled": "skilled care",
    "facility": "a facility",
}


def forecast_line(patient: Patient, rules: Options, lab: Lab) -> str:
    if over(patient):
        return ""

    def death(care: CareLevel) -> str:
        # Injuries are independent (L7), so one small chain each is enough.
        lives = {
            severity: 1 - course_of(severity, rules, care, lab).ends.share(ENDS["dead"])
            for severity in {injury.severity for injury in patient.injuries}
        }
        return percent(1 - prod(lives[injury.severity] for injury in patient.injuries), 0)

    line = f"{death(patient.care)} die with {_CARE[patient.care]}"
    return line if patient.care == "facility" else f"{line}; {death('facility')} in a facility"


def forecast_choices(patient: Patient, rules: Options) -> dict[str, Callable[[Lab], Answer]]:
    if over(patient):
        return {}
    cases = {
        _CARE[care] + (" (as now)" if care == patient.care else ""): Case(patient, rules, care)
        for care in get_args(CareLevel)
    }
    rungs = range(1, rules.ladder.death)
    if not all(treated(severity, patient.care, rules) for severity in rungs):
        unit = "day" if rules.ladder.interval == DAY else "check"
        for delay in (1, 2):
            cases[f"a facility after {count(delay, unit)}"] = Case(
                patient, rules, "facility", delay
            )
    return {label: partial(case.answer, label) for label, case in cases.items()}


FORECASTS = game.Forecasts(forecast_line, forecast_choices, LEANS_ON)
