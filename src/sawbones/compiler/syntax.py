"""Parsing a rule with the standard `ast` module, and finding the place of each part of it."""

import ast
import re
import warnings
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from keyword import iskeyword

from sawbones import limits
from sawbones.compiler import hints
from sawbones.compiler.faults import Spot
from sawbones.compiler.sections import Code
from sawbones.words import printable


class Source:
    """The text of one rule or formula."""

    def __init__(self, code: Code) -> None:
        self.code = code
        first = next((line for line in code.text.split("\n") if _says_something(line)), "")
        # An indented rule is parsed as a block, which keeps its columns as they are.
        self._opening = "if 1:\n" if first[:1].isspace() else ""

    def statements(self) -> list[ast.stmt] | None:
        """None if they cannot be read, which is noted."""
        module = self._parse(self.code.text, "exec")
        body = module.body if isinstance(module, ast.Module) else None
        if body and self._opening and isinstance(body[0], ast.If):
            return body[0].body + body[1:]
        return body

    def expression(self) -> ast.expr | None:
        self._opening = "(\n"
        if (name := self.code.text).isidentifier() and name.isascii() and not iskeyword(name):
            return ast.Name(name, ast.Load(), lineno=2, col_offset=0)  # As most are, and quicker.
        if not self.code.text.strip():
            self.code.spot.fault("A formula is missing here.", "Give one.")
            return None
        module = self._parse(f"{self.code.text}\n)", "eval")
        return module.body if isinstance(module, ast.Expression) else None

    def spot(self, node: ast.expr | ast.stmt | ast.keyword) -> Spot:
        line = self._line(node.lineno)
        text = self._lines[line]
        before = (
            text if text.isascii() else text.encode()[: node.col_offset].decode(errors="ignore")
        )
        return self.code.spot.on(self._starts[line] + min(node.col_offset, len(before)))

    def line_of(self, node: ast.stmt) -> str:
        return self._lines[self._line(node.lineno)]

    @cached_property
    def _lines(self) -> list[str]:
        return self.code.text.split("\n")

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self._lines)]

    def _line(self, number: int) -> int:
        return min(max(number - 1 - bool(self._opening), 0), len(self._lines) - 1)

    def _parse(self, text: str, mode: str) -> ast.AST | None:
        if len(text) > limits.RULE:
            message = f"A rule can be at most {limits.RULE:,} characters long."
            self.code.spot.fault(message, "Split it into several under [rules].")
            return None
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(self._opening + text, mode=mode)
        except SyntaxError as error:
            self.code.spot.findings.unread = True
            line = self._line(error.lineno or 1)
            typed = self._lines[line]
            spot = self.code.spot.on(self._starts[line] + min((error.offset or 1) - 1, len(typed)))
            likely = (hint for pattern, hint in hints.SLIPS if re.search(pattern, typed[:200]))
            if hint := next(likely, ""):  # Python's own words would only mislead.
                spot.fault("This cannot be read.", hint)
            else:
                problem = printable(error.msg.split(" on line ")[0].rstrip("."))
                spot.fault(f"This cannot be read: {problem}.", _general_hint(error))
        except (ValueError, RecursionError, MemoryError):
            self.code.spot.fault("This is too tangled to read.", "Write it in shorter lines.")
        return None


def pieces(code: Code) -> Iterator[str | tuple[Code, str]]:
    """Text, and each `{formula}` or `{formula:noun}` in it. A formula's own text may have more."""
    depth = start = 0
    for brace in re.finditer("[{}]", code.text):
        depth += 1 if brace[0] == "{" else -1
        if depth < 0:
            break
        if (depth, brace[0]) in ((1, "{"), (0, "}")):
            piece = code.text[start : brace.start()]
            counted = re.fullmatch(r"""(.*):([^:'"()\[\]{}]+)""", piece, re.DOTALL)
            formula, noun = counted.groups() if counted else (piece, "")
            yield piece if depth else (Code(formula, code.spot.on(start)), noun.strip())
            start = brace.end()
    if depth:
        code.spot.on(start).fault("The braces in this text do not pair up.", "Write {name}.")
    yield code.text[start:]


def _says_something(line: str) -> bool:
    return bool(line.strip()) and not line.lstrip().startswith("#")


def _general_hint(error: SyntaxError) -> str:
    if isinstance(error, IndentationError):
        return "Indent what belongs to an if or a for by four spaces, and line the rest up."
    return "Check its brackets, commas and quotation marks."
