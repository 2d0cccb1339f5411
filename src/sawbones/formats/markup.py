"""HTML's tables and numbered lists."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from sawbones import limits
from sawbones.errors import PastLimit
from sawbones.formats import lists
from sawbones.formats.grid import Grid, check_cells, check_tables
from sawbones.tables.spans import spans

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser, LexborNode

_TAG = re.compile(r"<(/?)([a-z][\w:-]{0,30})")
# These need no closing tag, so they say nothing of depth.
_UNCLOSED = {
    *("area", "base", "br", "circle", "col", "embed", "hr", "img", "input", "li", "line", "link"),
    *("meta", "option", "p", "path", "polygon", "rect", "source", "td", "th", "tr", "use", "wbr"),
}
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BREAKS = {*_HEADINGS, "br", "div", "hr", "li", "p", "td", "th"}
_UNSEEN = {"nav", "script", "style", "sup"}


def recognises(text: str) -> bool:
    return bool(
        re.match(r"\s*<[!?a-zA-Z]", text) and re.search(r"(?i)<(table|ol|ul|br|p|pre|div)\b", text)
    )


def plain_text(html: str) -> str:
    body = _parsed(html).body
    return _text(body, with_tables=True) if body else ""


def read(html: str) -> list[Grid]:
    grids: list[Grid] = []
    typed: list[str] = []
    title, prose, tables, cells = "", [""], 0, 0
    for node in _blocks(_parsed(html)):
        if isinstance(node, str):
            typed.append(node)
            continue
        if node.tag == "p":
            prose.append(_text(node)[-1000:])
            # Markdown's own paragraphs are searched for lists in its source, which has lines.
            typed.append("\n" if _number(node, "data-line", 0) else f"\n{_lines(node)}\n")
            continue
        if node.tag == "ul":
            typed += [f"\n- {_text(item)}" for item in _children(node, "li")] + ["\n\n"]
            continue
        grids += _typed_lists(title, typed)
        typed = []
        if node.tag in _HEADINGS:
            title = _text(node)
        elif node.tag == "ol":
            grids.append(_list(node, title, prose[-1]))
        else:
            check_tables(tables := tables + 1)
            grids.append(_table(node, title, "\n".join(prose[-3:]), tables))
            check_cells(cells := cells + grids[-1].area)
        prose = [""]
    return grids + _typed_lists(title, typed)


def _parsed(html: str) -> LexborHTMLParser:
    """The parser's time grows with the square of the depth, so that is measured first."""
    from selectolax.lexbor import LexborHTMLParser  # slow to import

    check_cells(html.count("<") // 4)
    opened: Counter[str] = Counter()
    depth = cells = 0
    for closing, tag in _TAG.findall(html.lower()):
        if tag in ("td", "th") and not closing:
            check_cells(cells := cells + 1)
        elif tag not in _UNCLOSED and (opened[tag] or not closing):
            opened[tag] += -1 if closing else 1
            depth += -1 if closing else 1
        if depth > limits.NESTING:
            raise PastLimit(f"That HTML nests over {limits.NESTING} deep. Copy out just the table.")
    return LexborHTMLParser(html)


def _blocks(tree: LexborHTMLParser) -> Iterator[LexborNode | str]:
    """Headings, paragraphs, lists and tables in order, and the loose text between them.

    Inside a block, only a table is worth a look.
    """
    holders = set()
    for table in tree.css("table"):
        parent = table.parent
        while parent and parent.mem_id not in holders:
            holders.add(parent.mem_id)
            parent = parent.parent
    stack = [(tree.body, False)] if tree.body else []
    while stack:
        node, in_block = stack.pop()
        holds_table = node.mem_id in holders
        is_block = node.tag in _HEADINGS or node.tag in ("p", "ol", "ul", "table")
        if node.tag == "table" or (is_block and not holds_table):
            yield node
        elif not in_block:
            yield "\n" if node.tag in _BREAKS else _own_text(node)
        if holds_table or not (is_block or node.tag in _UNSEEN):
            inside = reversed(list(node.iter(include_text=True)))
            stack += [(child, in_block or is_block) for child in inside]


def _own_text(node: LexborNode) -> str:
    """A text node's words. Only in a `<pre>` does a line end where it does in the file."""
    text = (node.text_content or "") if node.tag == "-text" else ""
    return text if node.parent and node.parent.tag == "pre" else text.replace("\n", " ")


def _text(node: LexborNode, with_tables: bool = False) -> str:
    return " ".join(_lines(node, with_tables).split())


def _lines(node: LexborNode, with_tables: bool = False) -> str:
    pieces = []
    stack: list[LexborNode | str] = [node]
    while stack:
        each = stack.pop()
        if isinstance(each, str):
            pieces.append(each)
        elif each.tag == "-text":
            pieces.append(_own_text(each))
        elif each.tag not in _UNSEEN and (with_tables or each.tag != "table"):
            gap = "\n" if each.tag in _BREAKS else ""
            end = "" if each.tag == "br" else gap
            stack += [end, *reversed(list(each.iter(include_text=True))), gap]
    return "".join(pieces).strip()


def _children(node: LexborNode, *tags: str) -> list[LexborNode]:
    return [child for child in node.iter() if child.tag in tags]


def _number(node: LexborNode, attribute: str, default: int = 1) -> int:
    value = (node.attributes.get(attribute) or "").strip()
    return int(value) if re.fullmatch("[0-9]{1,6}", value) else default


def _list(node: LexborNode, title: str, prose: str) -> Grid:
    rows, number = [], _number(node, "start") - 1
    for item in _children(node, "li"):
        number = _number(item, "value", number + 1)
        rows.append((str(number), _text(item)))
    return Grid(tuple(rows), title, prose, listed=True)


def _typed_lists(title: str, pieces: list[str]) -> list[Grid]:
    """Lists whose numbers are part of their text. Those lines are not the file's own."""
    lines = [f"# {title}", *(line.strip() for line in "".join(pieces).split("\n"))]
    check_cells(len(lines) // 4)
    place = f"under {title[:60]}" if title else "the page"
    return [
        replace(grid, places=(), unread=tuple(replace(each, place=place) for each in grid.unread))
        for grid in lists.read("\n".join(lines))
    ]


def _table(node: LexborNode, title: str, prose: str, ordinal: int) -> Grid:
    sections = _children(node, "thead") + _children(node, "tbody") + _children(node, "tfoot")
    lines = [line for section in sections for line in _children(section, "tr")]
    numbers = (_number(line, "data-line", 0) for line in lines)
    places = (f"line {n}" if n else f"table {ordinal}, row {i}" for i, n in enumerate(numbers, 1))
    caption = " ".join(map(_text, _children(node, "caption")))
    if caption:
        title, prose = caption, f"{title} {prose}"
    return Grid(_rows(lines), title, prose, tuple(places))


def _rows(lines: list[LexborNode]) -> tuple[tuple[str, ...], ...]:
    """A cell that spans several is repeated in each, unless it names rolls."""
    rows: list[dict[int, str]] = [{} for _ in lines]
    cells = 0
    for index, line in enumerate(lines):
        column = 0
        for cell in _children(line, "td", "th"):
            while column in rows[index]:
                column += 1
            text = _text(cell)
            columns = range(column, column + min(_number(cell, "colspan") or 1, 100))
            covered = rows[index : index + (_number(cell, "rowspan") or 1)]
            check_cells(cells := cells + len(columns) * len(covered))
            repeated = dict.fromkeys(columns, "" if spans(text) else text)
            for row in covered:
                row.update(repeated)
            rows[index][column] = text
    width = max((max(row) + 1 for row in rows if row), default=0)
    check_cells(width * len(rows))
    return tuple(tuple(row.get(at, "") for at in range(width)) for row in rows)
