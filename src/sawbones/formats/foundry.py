"""Foundry VTT's RollTable JSON, of every version."""

import html
import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from sawbones.errors import Refusal
from sawbones.formats.markup import plain_text
from sawbones.tables.grid import Grid, check_cells
from sawbones.tables.model import RollTable, Row, totals
from sawbones.tables.spans import Span

OPEN = 1_000_000
"""A range needs two numbers, so this stands for an open end."""

_INLINE_ROLL = re.compile(r"\[\[(?:/\w+ )?([^\]#]{0,200})[^\]]{0,200}\]{2,3}(?:\{([^}]{0,200})\})?")
_LINK = re.compile(r"@\w+\[([^\]]{0,300})\](?:\{([^}]{0,200})\})?")


def recognises(text: str) -> bool:
    return bool(re.match(r'\s*(\[[\s\[]*)?\{\s*["}]|\s*\[\s*[\[\]]\s*[\[\]]?\s*(\Z|\[)', text))


def read(text: str) -> list[Grid]:
    """One table, a list of them, or one on each line as in a compendium."""
    try:
        values = list(_values(text))
    except (ValueError, RecursionError) as error:
        why = "it nests too deeply" if isinstance(error, RecursionError) else error
        raise Refusal(f"That JSON cannot be read: {why}. Export the table again.") from None
    tables = [each for value in values for each in (value if isinstance(value, list) else [value])]
    tables = [
        each for each in tables if isinstance(each, dict) and isinstance(each.get("results"), list)
    ]
    check_cells(sum(2 * len(table["results"]) for table in tables))
    return [_grid(table) for table in tables]


def _values(text: str) -> Iterator[Any]:
    decoder, position = json.JSONDecoder(strict=False), 0  # Real exports hold raw control codes.
    while start := re.compile(r"\S").search(text, position):
        value, position = decoder.raw_decode(text, start.start())
        yield value


def _grid(table: dict[str, Any]) -> Grid:
    rows, places, below = [(str(table.get("formula") or "Roll"), "Result")], ["the formula"], 0
    results = [each for each in table["results"] if isinstance(each, dict)]
    numbered = []
    for number, result in enumerate(results, start=1):
        ends = result.get("range") or [result.get("rangeL"), result.get("rangeH")]
        if not (isinstance(ends, list) and len(ends) == 2 and all(map(_is_whole, ends))):
            weight = result.get("weight")
            ends = [below + 1, below + (int(weight) if _is_whole(weight) and weight else 1)]
        low, below = map(int, ends)
        numbered.append((low, number, below, _wording(result)))
    for low, number, high, wording in sorted(numbered):
        span = Span(None if low <= -OPEN else low, None if high >= OPEN > abs(low) else high)
        rows.append((span.written(), wording))
        places.append(f"result {number}")
    return Grid(tuple(rows), " ".join(str(table.get("name") or "").split()), "", tuple(places))


def _is_whole(value: Any) -> bool:
    return bool(re.fullmatch(r"-?[0-9]{1,7}(\.0)?", str(value)))


def _wording(result: dict[str, Any]) -> str:
    parts = [result.get("name"), result.get("description") or result.get("text")]
    return " — ".join(dict.fromkeys(filter(None, (_plain(str(part)) for part in parts if part))))


def _plain(markup: str) -> str:
    for pattern in (_INLINE_ROLL, _LINK):
        markup = pattern.sub(lambda found: found[2] or found[1].strip(), markup)
    return plain_text(markup) if re.search("[<&]", markup) else " ".join(markup.split())


def write(tables: Sequence[RollTable]) -> str:
    """Each result has its wording both where version 12 looks for it and where 13 does."""
    written = [
        {
            "name": table.title,
            "formula": "10*1d6+1d6" if table.die == "d66" else re.sub(r"(?<!\d)d", "1d", table.die),
            "replacement": True,
            "displayRoll": True,
            "results": [_result(table, row) for row in table.rows],
        }
        for table in tables
    ]
    return (
        json.dumps(written[0] if len(written) == 1 else written, indent=2, ensure_ascii=False)
        + "\n"
    )


def _result(table: RollTable, row: Row) -> dict[str, Any]:
    text = html.escape(row.text, quote=False).replace("[", "&#91;")
    return {
        "type": "text",
        "text": text,
        "description": text,
        "range": [-OPEN if row.low is None else row.low, OPEN if row.high is None else row.high],
        "weight": max(1, round(row.chance * totals(table.die).throws)),
        "drawn": False,
    }
