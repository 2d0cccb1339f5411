"""An answer for a program to pass on: as plain text, or as a picture."""

from collections.abc import Mapping
from typing import Literal

from sawbones.display import figures, grids
from sawbones.formats.grid import Grid
from sawbones.inputs.reading import expect
from sawbones.probability.answer import Answer, Comparison
from sawbones.words import one_line

WIDEST = 60
"""A comparison that is wider is told row by row, so that a chat need not wrap it."""


def answer_text(result: Answer | Comparison, labels: Mapping[str, str] | None = None) -> str:
    """Its tables and remarks, for a font of fixed width. `labels` are a `Declaration`'s."""
    result, labels = figures.focused(_result(result)), _labels(labels)
    named = bool(grids.word_columns(result))
    blocks = [one_line(result.title), *(_laid_out(g, named) for g in grids.grids(result, labels))]
    return "\n\n".join([*blocks, *map(one_line, grids.remarks(result))])


def answer_chart(
    result: Answer | Comparison,
    labels: Mapping[str, str] | None = None,
    format: Literal["png", "svg"] = "png",
) -> bytes:
    """Its chart, as a file's bytes."""
    from sawbones.display.plot import plot  # slow to import

    return plot(_result(result), _labels(labels), format)


def _result(result: Answer | Comparison) -> Answer | Comparison:
    return expect(result, (Answer, Comparison), "The result")


def _labels(labels: Mapping[str, str] | None) -> Mapping[str, str]:
    return {} if labels is None else expect(labels, Mapping, "labels")


def _laid_out(grid: Grid, named: bool) -> str:
    """If `named`, each row starts with its name."""
    header, *body = rows = [list(map(one_line, row)) for row in grid.rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    if sum(widths) + 2 * len(widths) <= WIDEST or len(header) <= 2:
        return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    told = []
    for row in body:
        cells = [f"{key}: {cell}" for key, cell in zip(header, row, strict=True) if cell]
        told += [row[0], *(f"  {cell}" for cell in cells[bool(row[0]) :])] if named else cells
    return "\n".join(told)
