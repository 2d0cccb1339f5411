"""HTML, and Markdown by way of it."""

import re

from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser, LexborNode

from sawbones import limits
from sawbones.errors import Refusal
from sawbones.tables.grid import Grid, check_cells
from sawbones.tables.spans import spans

_TAG = re.compile(r"<(/?)([a-zA-Z][\w:-]{0,30})")
# These need no closing tag, so they say nothing of depth.
_UNCLOSED = {
    *("area", "base", "br", "col", "dd", "dt", "embed", "hr", "img", "input", "li", "link", "meta"),
    *("option", "p", "path", "source", "td", "th", "tr", "use", "wbr"),
}
_BREAKS = "br, p, div, li, td, th"


def is_html(text: str) -> bool:
    begins = re.match(r"\s*<[!?a-zA-Z]", text) and re.search(r"(?i)<(table|ol)\b", text)
    return bool(begins) and not _has_pipe_table(text)


def is_markdown(text: str) -> bool:
    return _has_pipe_table(text) or bool(re.search(r"(?im)^ {0,3}(<[^>\n]{1,200}>)?<table\b", text))


def _has_pipe_table(text: str) -> bool:
    rules = (line for line in text.split("\n") if "|" in line and "-" in line)
    return any(
        re.fullmatch(r"[\s>]*[|:\-\s]+", line) and ("--" in line or ":-" in line or "|-" in line)
        for line in rules
    )


def read_markdown(text: str) -> list[Grid]:
    check_cells(text.count("|") // 2)
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable(["code", "list"])
    tokens = parser.parse(text)
    for token in tokens:
        if token.type == "tr_open" and token.map:
            token.attrSet("data-line", token.map[0] + 1)
    return read_html(parser.renderer.render(tokens, parser.options, {}))


def plain_text(html: str) -> str:
    body = _parsed(html).body
    return _text(body) if body else ""


def read_html(html: str) -> list[Grid]:
    grids: list[Grid] = []
    title, prose, cells = "", [""], 0
    for node in _parsed(html).css("h1, h2, h3, h4, h5, h6, p, table, ol"):
        if node.tag == "p":
            prose.append(_text(node)[-1000:])
        elif node.tag == "ol":
            grids.append(_list(node, title, prose[-1]))
        elif node.tag != "table":
            title, prose = _text(node), [""]
        elif len(node.css("table")) == 1:  # A table that holds tables is only a page's layout.
            caption = node.css_first("caption")
            name = _text(caption) if caption else title
            grids.append(_table(node, name, " ".join([title, *prose[-3:]]), len(grids) + 1))
            check_cells(cells := cells + sum(map(len, grids[-1].rows)))
            prose = [""]
    return grids


def _parsed(html: str) -> LexborHTMLParser:
    check_cells(html.count("<") // 4)
    depth = 0
    for closing, tag in _TAG.findall(html):
        if tag.lower() not in _UNCLOSED:
            depth = max(depth - 1, 0) if closing else depth + 1
            if depth > limits.NESTING:
                raise Refusal(
                    f"That HTML nests over {limits.NESTING} deep. Copy out just the table."
                )
    tree = LexborHTMLParser(html)
    tree.strip_tags(["script", "style", "nav", "sup"])
    for node in tree.css(_BREAKS):
        node.insert_before(" ")
    return tree


def _text(node: LexborNode) -> str:
    return " ".join(node.text().split())


def _number(node: LexborNode, attribute: str, most: int) -> int:
    value = (node.attributes.get(attribute) or "").strip()
    return min(max(int(value), 1), most) if re.fullmatch("[0-9]{1,9}", value) else 1


def _list(node: LexborNode, title: str, prose: str) -> Grid:
    items = [_text(item) for item in node.iter() if item.tag == "li"]
    rows = tuple((str(n), text) for n, text in enumerate(items, _number(node, "start", 10**6)))
    return Grid(rows, title, prose, listed=True)


def _table(node: LexborNode, title: str, prose: str, ordinal: int) -> Grid:
    """A cell that spans several is repeated in each, unless it names rolls."""
    lines = node.css("tr")
    rows: list[dict[int, str]] = [{} for _ in lines]
    cells = 0
    for index, line in enumerate(lines):
        column = 0
        for cell in (each for each in line.iter() if each.tag in ("td", "th")):
            while column in rows[index]:
                column += 1
            text, wide = _text(cell), _number(cell, "colspan", 100)
            below = rows[index : index + _number(cell, "rowspan", 1000)]
            check_cells(cells := cells + wide * len(below))
            for row in below:
                row |= dict.fromkeys(range(column, column + wide), "" if spans(text) else text)
            rows[index][column] = text
    numbers = (line.attributes.get("data-line") for line in lines)
    places = (f"line {n}" if n else f"table {ordinal}, row {i}" for i, n in enumerate(numbers, 1))
    dense = (tuple(row.get(at, "") for at in range(max(row, default=-1) + 1)) for row in rows)
    return Grid(tuple(dense), title, prose, tuple(places))
