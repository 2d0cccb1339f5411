"""Where each key and each character of a string stands in a TOML text, which tomllib forgets."""

import re
import tomllib
from bisect import bisect_right

_GAP = re.compile(r"(?:[ \t\r\n]|#[^\n]*)*+")
_STRING = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{3,5}'
    r"|'''.*?'{3,5}"
    r'|"(?:[^"\\]|\\.)*+"'
    r"|'[^']*'",
    re.DOTALL,
)
_BARE_KEY = re.compile(r"[\w-]+")
_SCALAR = re.compile(r"[^,\]}#\n]+")
_NEWLINE = re.compile(r"\r?\n")
# One match for each character of the value, but for a backslash that joins lines.
_LITERAL = re.compile(r"(\r\n|.)", re.DOTALL)
_ESCAPED = re.compile(r"\\[ \t\r\n]+|(\\x.{2}|\\u.{4}|\\U.{8}|\\.|\r\n|.)", re.DOTALL)


class _Node:
    """A table, an array or a value."""

    def __init__(self, start: int) -> None:
        self.start = start
        self.within: dict[str | int, _Node] = {}
        self.characters: list[int] = []
        """For a string: where each of its characters is written, and then its closing quote."""

    def child(self, key: str | int, start: int) -> "_Node":
        return self.within.setdefault(key, _Node(start))


class Places:
    """Lines and columns, counted from 1, in a text that tomllib has already accepted."""

    def __init__(self, text: str) -> None:
        self._text, self._at, self._root = text, 0, _Node(0)
        self._lines = [0, *(found.end() for found in _NEWLINE.finditer(text))]
        table = self._root
        while self._skip() < len(text):
            if self._takes("[["):
                array = self._key(self._root)
                table = array.child(len(array.within), array.start)
                self._takes("]]")
            elif self._takes("["):
                table = self._key(self._root)
                self._takes("]")
            else:
                self._pair(table)

    def of(self, path: tuple[str | int, ...], offset: int | None = None) -> tuple[int, int]:
        """Where a key or an item is written, or failing that the nearest that encloses it.

        With an `offset`, where that character of its string is written.
        """
        node = self._root
        for key in path:
            if key not in node.within:
                return self._place(node.start)
            node = node.within[key]
        if offset is None or not node.characters:
            return self._place(node.start)
        return self._place(node.characters[min(offset, len(node.characters) - 1)])

    def _place(self, index: int) -> tuple[int, int]:
        line = bisect_right(self._lines, index)
        return line, index - self._lines[line - 1] + 1

    def _skip(self) -> int:
        self._read(_GAP)
        return self._at

    def _read(self, pattern: re.Pattern[str]) -> str:
        found = pattern.match(self._text, self._at)
        self._at = found.end() if found else self._at
        return found[0] if found else ""

    def _takes(self, sign: str) -> bool:
        there = self._text.startswith(sign, self._skip())
        self._at += len(sign) if there else 0
        return there

    def _key(self, node: _Node) -> _Node:
        while True:
            start = self._skip()
            name = self._read(_BARE_KEY) or tomllib.loads(f"key = {self._read(_STRING)}")["key"]
            node = node.child(name, start)
            if not self._takes("."):
                node.start = start
                return node
            node = node.within.get(len(node.within) - 1, node)  # An array's latest table.

    def _pair(self, table: _Node) -> None:
        node = self._key(table)
        self._takes("=")
        self._value(node)

    def _value(self, node: _Node) -> None:
        start = self._skip()
        if self._takes("["):
            while not self._takes("]"):
                self._value(node.child(len(node.within), self._at))
                self._takes(",")
        elif self._takes("{"):
            while not self._takes("}"):
                self._pair(node)
                self._takes(",")
        elif self._read(_STRING):
            node.characters = _characters(self._text, start, self._at)
        else:
            self._read(_SCALAR)


def _characters(text: str, start: int, end: int) -> list[int]:
    quote = text[start]
    quotes = 3 if text.startswith(quote * 3, start) else 1
    start, end = start + quotes, end - quotes
    if opening := _NEWLINE.match(text, start):
        start = opening.end()
    pattern = _ESCAPED if quote == '"' else _LITERAL
    return [*(found.start() for found in pattern.finditer(text, start, end) if found[1]), end]
