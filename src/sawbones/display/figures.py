"""An answer's figures by the names that a reader sees, and which of them to look at."""

from collections.abc import Mapping
from fractions import Fraction

from msgspec.structs import replace

from sawbones.errors import Refusal
from sawbones.probability.answer import (
    CHARACTER,
    ONGOING,
    UNSET,
    Answer,
    Breakdown,
    Comparison,
    Days,
    Figure,
)
from sawbones.words import completions, fold, quote

Cell = tuple[Fraction | None, str]
"""A figure and its unit."""
BLANK: Cell = (None, "")
Labels = Mapping[str, str]
"""A game's own way of writing some of its keys."""

DAYS = ("Mean days", "Median days", "90% by day")
OUTCOMES = "Outcomes"


def outcome_name(key: str, labels: Labels) -> str:
    return labels.get(key, key.replace("-", " ").capitalize())


def heading(key: str, labels: Labels) -> str:
    """A key as it was typed, in whatever case."""
    return labels.get(key.lower(), key.replace("-", " ").replace("_", " ").capitalize())


def days_of(days: Days) -> dict[str, Cell]:
    values = days.mean_days, days.median_days, days.p90_days
    return {name: (value, "days") for name, value in zip(DAYS, values, strict=True)}


def _label(figure: Figure) -> str:
    return f"{figure.label} (days)" if figure.unit == "days" else figure.label


def lesser_figures(answer: Answer, labels: Labels) -> dict[str, Cell]:
    """The game's own figures, and the mean of each measure."""
    own: dict[str, Cell] = {_label(f): (f.value, f.unit) for f in answer.figures.values()}
    return own | {
        f"Mean {labels.get(key.lower(), key.replace('_', ' '))}": (measure.mean, "number")
        for key, measure in answer.measures.items()
    }


def breakdowns(answer: Answer, labels: Labels) -> list[Breakdown]:
    measured = (Breakdown(heading(key, labels), m.shares) for key, m in answer.measures.items())
    return [*measured, *answer.breakdowns.values()]


def summary(answer: Answer, labels: Labels) -> dict[str, Cell]:
    """An answer's figures, as one row of a comparison."""
    row: dict[str, Cell] = {
        outcome_name(key, labels): (outcome.p, "chance") for key, outcome in answer.outcomes.items()
    }
    return row | days_of(answer) | lesser_figures(answer, labels)


def columns(comparison: Comparison, labels: Labels) -> dict[str, list[Cell]]:
    """Each figure that some row has, with its cell in every row."""
    rows = [summary(variant.answer, labels) for variant in comparison.variants]
    names = dict.fromkeys(name for row in rows for name in row)
    found = {name: [row.get(name, BLANK) for row in rows] for name in names}
    ongoing = outcome_name(ONGOING, labels)
    return {
        name: cells
        for name, cells in found.items()
        if any(value if name == ongoing else value is not None for value, _ in cells)
    }


def unit_of(cells: list[Cell]) -> str:
    return max(unit for _, unit in cells)


def settings_of(comparison: Comparison) -> list[dict[str, str]]:
    """Each row's value for all that is varied."""
    variants = comparison.variants
    keys = dict.fromkeys(key for variant in variants for key in variant.settings)
    return [{key: (v.as_asked | v.settings).get(key, "") for key in keys} for v in variants]


def row_names(comparison: Comparison) -> list[str]:
    """By what tells them apart, since what all share would crowd that out."""
    rows = settings_of(comparison)
    if rows and CHARACTER in rows[0]:
        return [": ".join(row.values()) for row in rows]
    telling = {key for row in rows for key in row if row[key] != rows[0][key]}
    named = ((f"{k}={v}" for k, v in row.items() if k in telling and v != UNSET) for row in rows)
    return [", ".join(each) or "as asked" for each in named]


def focused(result: Answer | Comparison) -> Answer | Comparison:
    """One character's played forecast is a comparison of one row, and reads best as an answer."""
    if isinstance(result, Answer) or len(result.variants) != 1:
        return result
    settings, answer = result.variants[0].settings, result.variants[0].answer
    if settings != {"choice": answer.title} or not (answer.measures or _has_steps(answer)):
        return result
    title, notes = f"{result.title}. Then: {answer.title}", result.notes + answer.notes
    return replace(answer, title=title, notes=notes, rulings=result.rulings)


def _has_steps(answer: Answer) -> bool:
    return bool(answer.curve and answer.curve.labels)


def chartable(result: Answer | Comparison, labels: Labels) -> list[str]:
    if isinstance(result, Comparison):
        return list(columns(result, labels))
    return [OUTCOMES, *(each.title for each in breakdowns(result, labels))]


def offers(result: Answer | Comparison, labels: Labels, typed: str) -> bool:
    return bool(_meant(typed, chartable(result, labels)))


def charted(result: Answer | Comparison, labels: Labels, typed: str = "") -> str:
    """The figure that was typed. Failing that, the first in which the rows really differ."""
    names = chartable(result, labels)
    if typed and names:
        meant = _meant(typed, names)
        if len(meant) != 1:
            problem = "could be several figures" if meant else "is no figure of this answer"
            choices = "; ".join(meant or names)
            raise Refusal(f"{quote(typed)} {problem}. Chart one of these: {choices}.")
        return meant[0]
    if isinstance(result, Comparison):
        for name, cells in columns(result, labels).items():
            values = {value for value, _ in cells}
            if len(values) > 1 and not (unit_of(cells) == "chance" and values <= {0, 1}):
                return name
    return next(iter(names), "")


def _meant(typed: str, names: list[str]) -> list[str]:
    """By the start of a name, or else by any part of it."""
    return completions(typed, names) or [name for name in names if fold(typed) in fold(name)]
