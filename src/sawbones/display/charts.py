"""What to chart for an answer. The terminal, the browser and `plot` each draw it their own way."""

from typing import Literal

from msgspec import Struct

from sawbones.core.answer import Answer, Comparison
from sawbones.display.grids import outcome_name


class Chart(Struct, frozen=True):
    """Chances from 0 to 1, with one value in each series for each of `x`."""

    kind: Literal["line", "bar"]
    title: str
    x_label: str
    y_label: str
    x: tuple[str, ...]
    series: dict[str, tuple[float, ...]]
    legend: str = ""


def chart(result: Answer | Comparison) -> Chart | None:
    if isinstance(result, Comparison):
        return _compared(result) if result.variants else None
    if not (curve := result.curve) or len(curve.at) < 2:
        names = tuple(map(outcome_name, result.outcomes))
        chances = tuple(float(outcome.p) for outcome in result.outcomes.values())
        return Chart("bar", result.title, "Outcome", "Chance", names, {"Chance": chances})
    series = {outcome_name(key): tuple(map(float, line)) for key, line in curve.shares.items()}
    x = tuple(f"{float(at):g}" for at in curve.at)
    return Chart("line", result.title, curve.unit.capitalize(), "Chance", x, series, "Outcome")


def _compared(comparison: Comparison) -> Chart:
    """The first outcome, which is the bad one, against what was varied."""
    variants = comparison.variants
    key = next(iter(variants[0].answer.outcomes))
    y_label, chances = (
        f"Chance: {outcome_name(key)}",
        [float(v.answer.outcomes[key].p) for v in variants],
    )
    keys = list(variants[0].settings)
    if 1 <= len(keys) <= 2 and all(list(variant.settings) == keys for variant in variants):
        x = tuple(dict.fromkeys(variant.settings[keys[0]] for variant in variants))
        series: dict[str, tuple[float, ...]] = {}
        for variant, chance in zip(variants, chances, strict=True):
            name = variant.settings[keys[1]] if keys[1:] else outcome_name(key)
            series[name] = (*series.get(name, ()), chance)
        if all(len(line) == len(x) for line in series.values()):
            kind: Literal["line", "bar"] = "line" if x[2:] and all(map(str.isdecimal, x)) else "bar"
            legend = "".join(keys[1:]).capitalize()
            return Chart(kind, comparison.title, keys[0].capitalize(), y_label, x, series, legend)
    labels = (", ".join(f"{k}={v}" for k, v in each.settings.items()) for each in variants)
    x = tuple(label or "as asked" for label in labels)
    return Chart(
        "bar", comparison.title, "Variant", y_label, x, {outcome_name(key): tuple(chances)}
    )
