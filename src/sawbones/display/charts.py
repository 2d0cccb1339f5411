"""What to chart for an answer. The terminal, the browser and `plot` each draw it their own way."""

from fractions import Fraction
from typing import Literal

from msgspec import Struct

from sawbones.core.answer import Answer, Comparison
from sawbones.display.grids import BLANK, Cell, heading, outcome_name, summary

Values = tuple[float | None, ...]
HUGE = Fraction(10**300)
"""A long ladder's mean days can be more than a float holds."""


class Chart(Struct, frozen=True):
    """Each series has a value for each of `x`. Chances run from 0 to 1."""

    kind: Literal["line", "bar"]
    title: str
    x_label: str
    y_label: str
    x: tuple[str, ...]
    series: dict[str, Values]
    legend: str = ""
    unit: str = "chance"


def chart(result: Answer | Comparison) -> Chart | None:
    if isinstance(result, Comparison):
        return _compared(result) if result.variants else None
    if not (curve := result.curve) or len(curve.at) < 2:
        names = tuple(map(outcome_name, result.outcomes))
        chances = tuple(float(outcome.p) for outcome in result.outcomes.values())
        return Chart("bar", result.title, "Outcome", "Chance", names, {"Chance": chances})
    series: dict[str, Values] = {
        outcome_name(key): tuple(map(float, line)) for key, line in curve.shares.items()
    }
    x = tuple(f"{float(at):g}" for at in curve.at)
    return Chart("line", result.title, curve.unit.capitalize(), "Chance", x, series, "Outcome")


def _compared(comparison: Comparison) -> Chart:
    variants, title = comparison.variants, comparison.title
    name, unit, values = _telling([summary(variant.answer) for variant in variants])
    y_label = f"Chance: {name}" if unit == "chance" else name
    keys = list(variants[0].settings)
    if 1 <= len(keys) <= 2 and all(list(variant.settings) == keys for variant in variants):
        x = tuple(dict.fromkeys(variant.settings[keys[0]] for variant in variants))
        series: dict[str, Values] = {}
        for variant, value in zip(variants, values, strict=True):
            line = variant.settings[keys[1]] if len(keys) == 2 else name
            series[line] = (*series.get(line, ()), value)
        if all(len(line) == len(x) for line in series.values()):
            numeric = len(x) > 2 and all(map(str.isdecimal, x))
            x_label, legend = heading(keys[0]), heading(keys[1]) if len(keys) == 2 else ""
            return Chart(
                "line" if numeric else "bar", title, x_label, y_label, x, series, legend, unit
            )
    labels = (", ".join(f"{k}={v}" for k, v in each.settings.items()) for each in variants)
    x = tuple(label or "as asked" for label in labels)
    return Chart("bar", title, "Variant", y_label, x, {name: values}, unit=unit)


def _telling(rows: list[dict[str, Cell]]) -> tuple[str, str, Values]:
    """The chance of the bad outcome, or else the first figure in which the variants differ."""
    columns = []
    for name, (_, unit) in max(rows, key=len).items():
        cells = (row.get(name, BLANK)[0] for row in rows)
        values = tuple(None if cell is None else float(min(cell, HUGE)) for cell in cells)
        foregone = unit == "chance" and set(values) <= {0, 1}
        if len(set(values)) > 1 and not foregone:
            return name, unit, values
        columns.append((name, unit, values))
    return columns[0]
