"""The answer to an odds question, in a shape that every game shares."""

from collections.abc import Callable
from decimal import Decimal, localcontext
from fractions import Fraction
from typing import Any, Literal, TypeVar, get_args

from msgspec import Struct, field
from msgspec.structs import replace

from sawbones.probability.lab import Course

S = TypeVar("S")

Part = Literal["outcomes", "days", "mean_days", "figures", "breakdowns", "curve", "measures"]
"""`days` are the mean, the median and the 90th percentile; `mean_days` is the first alone."""
EVERY_PART: frozenset[Part] = frozenset(get_args(Part))

ONGOING = "ongoing"
"""The outcome of a story that has not ended. It is shown only if it can happen."""
CHARACTER = "character"
"""The setting that says whom a row of a group's forecast is about."""
UNSET = "not given"
"""A row's value for an input that it lacks, and that has no default."""
_WRITTEN_IN_FULL = 10**100


class Printable(Struct, frozen=True):
    """An exact fraction can have more digits than Python will write, so a long one is rounded."""

    def __repr__(self) -> str:
        fields = (f"{name}={_written(getattr(self, name))}" for name in self.__struct_fields__)
        return f"{type(self).__name__}({', '.join(fields)})"


def _written(value: object) -> str:
    match value:
        case Fraction() if max(abs(value.numerator), value.denominator) > _WRITTEN_IN_FULL:
            with localcontext(prec=6):
                return f"Fraction(about {Decimal(value.numerator) / value.denominator})"
        case dict():
            return f"{{{', '.join(f'{key!r}: {_written(each)}' for key, each in value.items())}}}"
        case tuple():
            return f"({', '.join(map(_written, value))}{',' * (len(value) == 1)})"
    return repr(value)


class Days(Printable, frozen=True, kw_only=True):
    """How long something takes. A figure is None if there is none, or it is too far to count."""

    mean_days: Fraction | None = None
    median_days: Fraction | None = None
    p90_days: Fraction | None = None


class Outcome(Days, frozen=True):
    """One way that things can end: its chance, and how long it takes when it does."""

    p: Fraction


class Figure(Printable, frozen=True):
    label: str
    value: Fraction
    unit: Literal["chance", "days", "number"]


class Breakdown(Printable, frozen=True):
    """Chances, by name."""

    title: str
    shares: dict[str, Fraction]


class Curve(Printable, frozen=True):
    """The chance of each outcome, step by step."""

    unit: str
    at: tuple[Fraction, ...]
    shares: dict[str, tuple[Fraction, ...]]
    labels: tuple[str, ...] = ()
    """For a question that is played, what has just been played at each step."""


class Measure(Printable, frozen=True):
    """One number of the status, at the end."""

    mean: Fraction
    shares: dict[str, Fraction]


class Ruling(Struct, frozen=True):
    """A clause that an answer depends on and the game's page does not settle."""

    rule: str
    origin: str
    text: str
    setting: str = ""
    title: str = ""
    """The title of the rule that the clause is from."""


class Simulation(Struct, frozen=True):
    lives: int
    seed: int


class Answer(Days, frozen=True, kw_only=True):
    """Every figure is a `Fraction`. Unless `exact`, chances and means also have an `interval`."""

    title: str
    exact: bool = True
    outcomes: dict[str, Outcome]
    figures: dict[str, Figure] = field(default_factory=dict)
    breakdowns: dict[str, Breakdown] = field(default_factory=dict)
    curve: Curve | None = None
    notes: tuple[str, ...] = ()
    rulings: tuple[Ruling, ...] = ()
    simulation: Simulation | None = None
    measures: dict[str, Measure] = field(default_factory=dict)

    def only(self, parts: frozenset[Part]) -> "Answer":
        """With no other part. The outcomes always stay."""
        blank: dict[str, Any] = {"figures": {}, "breakdowns": {}, "curve": None, "measures": {}}
        dropped = {name: value for name, value in blank.items() if name not in parts}
        if "days" not in parts:
            blanks = dict.fromkeys(set(Days.__struct_fields__) - parts)
            outcomes = {key: replace(each, **blanks) for key, each in self.outcomes.items()}
            dropped |= blanks | {"outcomes": outcomes}
        return replace(self, **dropped)


class Variant(Struct, frozen=True):
    """One row of a comparison: what was varied, and the answer."""

    settings: dict[str, str]
    answer: Answer
    as_asked: dict[str, str] = field(default_factory=dict)
    """This row's values for what only other rows set."""


class Comparison(Struct, frozen=True):
    """Answers side by side."""

    title: str
    exact: bool
    variants: tuple[Variant, ...]
    notes: tuple[str, ...] = ()
    rulings: tuple[Ruling, ...] = ()


def days(
    course: Course[S], end: Callable[[S], bool], step_days: Fraction = Fraction(1)
) -> dict[str, Fraction | None]:
    """The fields of `Days` for those who come to an end; none if nobody does."""
    if not course.ends.given(end):
        return {}
    median, late = (course.steps_until(Fraction(tenths, 10), end) for tenths in (5, 9))
    return {
        "mean_days": course.mean_time(end, step_days),
        "median_days": None if median is None else median * step_days,
        "p90_days": None if late is None else late * step_days,
    }


def curve(
    shares: dict[str, tuple[Fraction, ...]], unit: str, step_length: Fraction = Fraction(1)
) -> Curve:
    steps = max(map(len, shares.values()))
    return Curve(unit, tuple(step * step_length for step in range(steps)), shares)


def percent(chance: Fraction | float, places: int = 1) -> str:
    """A chance for people. Only the impossible is 0%, and only the certain is 100%."""
    least = 10.0**-places
    if chance in (0, 1):
        return f"{int(chance) * 100}%"
    if chance * 100 < least:
        return f"<{least:g}%"
    if chance * 100 > 100 - least:
        return f">{100 - least:g}%"
    return f"{float(chance * 100):.{places}f}%"
