"""What to chart for an answer. The terminal, the browser and `plot` each draw it their own way."""

import re
from fractions import Fraction
from math import nextafter
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from sawbones.display import figures
from sawbones.display.figures import Labels, heading, outcome_name
from sawbones.probability.answer import CHARACTER, Answer, Comparison

Values = tuple[float | None, ...]
HUGE = Fraction(10**300)
"""A long ladder's mean days can be more than a float holds."""


class Chart(Struct, frozen=True):
    """Each series has a value for each of `x`. Chances run from 0 to 1."""

    kind: Literal["line", "bar", "heat"]
    title: str
    x_label: str
    y_label: str
    x: tuple[str, ...]
    series: dict[str, Values]
    legend: str = ""
    unit: str = "chance"
    steps: tuple[str, ...] = ()
    """For commands that were played, what had just been played at each of `x`."""


def chart(result: Answer | Comparison, labels: Labels, figure: str = "") -> Chart | None:
    """`figure` is one of `figures.chartable`, or enough of its name."""
    name = figures.charted(result, labels, figure)
    if isinstance(result, Comparison):
        return _compared(result, labels, name) if result.variants else None
    for each in figures.breakdowns(result, labels):
        if each.title == name != figures.OUTCOMES:
            shares: Values = tuple(map(_plotted, each.shares.values()))
            return Chart("bar", result.title, name, "Chance", (*each.shares,), {"Chance": shares})
    if not (curve := result.curve) or len(curve.at) < 2:
        names = tuple(outcome_name(key, labels) for key in result.outcomes)
        chances = tuple(_plotted(outcome.p) for outcome in result.outcomes.values())
        return Chart("bar", result.title, "Outcome", "Chance", names, {"Chance": chances})
    series: dict[str, Values] = {
        outcome_name(key, labels): tuple(map(_plotted, line)) for key, line in curve.shares.items()
    }
    x = tuple(f"{float(at):g}" for at in curve.at)
    along = curve.unit.capitalize()
    return Chart("line", result.title, along, "Chance", x, series, "Outcome", steps=curve.labels)


def heat_map(result: Answer | Comparison, labels: Labels, figure: str = "") -> Chart | None:
    """For two things that are varied, each over every value of the other."""
    if isinstance(result, Answer) or {*map(len, figures.settings_of(result))} != {2}:
        return None
    drawing = _compared(result, labels, figures.charted(result, labels, figure))
    square = len(drawing.x) > 1 and len(drawing.series) > 1
    return replace(drawing, kind="heat") if square else None


def _compared(comparison: Comparison, labels: Labels, name: str) -> Chart:
    variants, title = comparison.variants, comparison.title
    cells = figures.columns(comparison, labels)[name]
    values = tuple(None if value is None else _plotted(value) for value, _ in cells)
    unit = figures.unit_of(cells)
    y_label = f"Chance: {name}" if unit == "chance" else name
    settings = figures.settings_of(comparison)
    keys = list(settings[0])
    if keys:
        first, *rest = keys
        x = tuple(dict.fromkeys(each[first] for each in settings))
        lines: dict[str, dict[str, float | None]] = {}
        for each, value in zip(settings, values, strict=True):
            line = each[rest[0]] if len(rest) == 1 else _listed(each, rest) or name
            lines.setdefault(line, {})[each[first]] = value
        whole = sum(map(len, lines.values())) == len(lines) * len(x) == len(variants)
        if whole and (len(x) > 1 or len(rest) < 2):
            series = {line: tuple(map(points.get, x)) for line, points in lines.items()}
            numeric = len(x) > 2 and all(re.fullmatch(r"\d+(\.\d+)?", each) for each in x)
            legend = "Variant" if len(rest) > 1 else "".join(heading(key, labels) for key in rest)
            kind: Literal["line", "bar"] = "line" if numeric and _ordered(x) else "bar"
            return Chart(kind, title, heading(first, labels), y_label, x, series, legend, unit)
    x = tuple(figures.row_names(comparison))
    along = "Character and choice" if keys == [CHARACTER, "choice"] else "Variant"
    return Chart("bar", title, along, y_label, x, {name: values}, unit=unit)


def _plotted(value: Fraction) -> float:
    """Rounding never makes a chance impossible or certain."""
    near = float(min(value, HUGE))
    return nextafter(near, 0.5) if near in (0, 1) and 0 < value < 1 else near


def _ordered(numbers: tuple[str, ...]) -> bool:
    return list(numbers) == sorted(numbers, key=float)


def _listed(settings: dict[str, str], keys: list[str]) -> str:
    return ", ".join(f"{key}={settings[key]}" for key in keys)
