"""Reading dice as people write them. docs/dice.md has the notation, and the choices made.

whole   = sum [label] {("+" | "-") sum [label]}
sum     = product {("+" | "-") product}
product = factor {("*" | "x" | "/") factor}
factor  = {"+" | "-"} (term | number | "(" sum ")" | function "(" sums ")" | "{" sums "}" keep)
"""

import re
from fractions import Fraction
from functools import lru_cache
from typing import cast

from msgspec.structs import replace

from sawbones import limits
from sawbones.dice.modifiers import read_term
from sawbones.dice.scanner import Scanner
from sawbones.dice.term import Term
from sawbones.dice.tree import (
    FUNCTIONS,
    Applied,
    Best,
    Dice,
    Function,
    Labelled,
    Node,
    Product,
    Sum,
    bounds,
)
from sawbones.errors import PastLimit
from sawbones.words import GROUPED, quote

_PASTED = re.compile(
    r"\s*(?:\[\[)?\s*(?:[/!](?:r|roll|gmr|gmroll|br|blindroll|damage)\s+)?(?P<dice>.*?)"
    r"(?:\s*#[^\]]*)?\s*(?:\]\](?:\{[^{}]*\})?)?\s*",
    re.IGNORECASE | re.DOTALL,
)
_NUMBER = r"\d*\.\d{1,6}(?!\d)|\d+"
_WORDS = (
    r"\[(?P<bracketed>[^\[\]\d]{1,30})\]|(?<=[\s)])(?P<words>[^\W\d_]{3,}(?:[ -][^\W\d_]+){0,2})"
)
_ARITHMETIC = (
    r"\b(plus|minus|add\w*|less|more|times|multipl\w+|divided?|over|half|halved?|quarter\w*|double"
    r"d?|twice|thrice|triple\w*|per|each|every|or|and|to|with|if|max\w*|min|minimum|most|least|av"
    r"(g|erage)|(dis)?adv(antage)?|dis|crit\w*|drop\w*|keep\w*|highest|lowest|best|worst|re-?roll"
    r"\w*|explod\w*|success\w*|round(ed)?|bonus|mod(ifier)?|level|squared|percent|zero|one|two|three"
    r"|four|five|six|seven|eight|nine|ten|eleven|twelve|twenty|hundred|thousand)\b"
)
"""Words that are no kind of damage. Passing over one would give a wrong total."""


def parse(expression: int | str, *, foundry: bool = False) -> Dice:
    """Read `3`, `2d6+1`, `4d6dl1`, `ceil(1d12/2)`, `1d8 slashing` and the like.

    In `foundry`'s dialect `x` explodes, `r` rerolls once, and a d66 has 66 sides.
    """
    text = str(expression)
    if len(text) > limits.EXPRESSION:
        raise PastLimit(f"A dice expression can be at most {limits.EXPRESSION} characters long.")
    return _parse(text, foundry)


@lru_cache(maxsize=256)
def _parse(text: str, foundry: bool) -> Dice:
    pasted = _PASTED.fullmatch(text)
    assert pasted
    parser = _Parser(Scanner(text, *pasted.span("dice")), foundry)
    dice = Dice(parser.whole(), tuple(parser.unknowns))
    if sum(term.count for term in dice.terms) > limits.DICE:
        raise PastLimit(f"One expression can roll at most {limits.DICE} dice.")
    if max(abs(dice.low), abs(dice.high)) > limits.TOTAL:
        raise PastLimit(f"{quote(text)} can come to over {limits.TOTAL:,}. Use smaller numbers.")
    return dice


class _Parser:
    def __init__(self, scanner: Scanner, foundry: bool) -> None:
        self.scanner, self.foundry = scanner, foundry
        self.unknowns: list[str] = []
        self._in_list = False

    def whole(self) -> Node:
        scanner = self.scanner
        average = scanner.take(r"(\d+)\s*(?=\()")  # A stat block's `7 (2d6)`.
        parts = [self._labelled(self._sum())]
        while isinstance(parts[-1], Labelled) and scanner.sees(r"[-+]"):
            parts.append(self._labelled(self._sum()))
        if not scanner.done:
            raise scanner.unreadable()
        tree = parts[0] if len(parts) == 1 else Sum(tuple(parts))
        if average and int(average[1]) != sum(bounds(tree)) // 2:
            raise scanner.fault("to multiply, write * before the bracket", average.end())
        return tree

    def _labelled(self, node: Node) -> Node:
        if not (found := self.scanner.take(_WORDS)):
            return node
        label = (found["bracketed"] or found["words"]).strip()
        if changes := found["words"] and re.search(_ARITHMETIC, label, re.IGNORECASE):
            problem = f"{quote(changes[0])} would change the sum, so write it in figures and signs"
            raise self.scanner.fault(problem, found.start() + changes.start())
        return Labelled((node,), label)

    def _sum(self) -> Node:
        parts = [self._product()]
        while self.scanner.sees(r"[-+]"):
            parts.append(self._product())
        flat = [p for part in parts for p in (part.parts if isinstance(part, Sum) else [part])]
        number = sum(part for part in flat if isinstance(part, int))
        if abs(number) > limits.NUMBER:
            raise PastLimit(f"A number in dice can be at most {limits.NUMBER:,}.")
        rest: list[Node] = [part for part in flat if not isinstance(part, int)]
        rest += [number] if number or not rest else []
        return rest[0] if len(rest) == 1 else Sum(tuple(rest))

    def _product(self) -> Node:
        node = self._factor()
        times = r"[*/÷×]" if self.foundry else r"[*/÷×]|x(?=\s*[\d(.{]|\s*d\d)"
        while sign := self.scanner.take(times):
            node = Product((node, self._factor()), divide=sign[0] in "/÷")
            try:
                bounds(node)
            except ZeroDivisionError:
                raise self.scanner.fault("this can divide by zero", sign.start()) from None
        return node

    def _factor(self) -> Node:
        negative = False
        while sign := self.scanner.take(r"[-+]"):
            negative ^= sign[0] == "-"
        node = self._atom()
        if not negative:
            return node
        if isinstance(node, Term):
            return replace(node, negative=not node.negative)
        return -node if isinstance(node, int | Fraction) else Product((-1, node))

    def _atom(self) -> Node:
        scanner = self.scanner
        if term := read_term(scanner, self.foundry):
            return term
        if number := scanner.take(_NUMBER if self._in_list else rf"{GROUPED}(?!\d)|{_NUMBER}"):
            value = Fraction(number[0].replace(",", ""))
            if value > limits.NUMBER:
                raise PastLimit(f"A number in dice can be at most {limits.NUMBER:,}.")
            return int(value) if value.denominator == 1 else value
        if name := self.foundry and scanner.take(r"@([\w.]+)"):
            self.unknowns.append(name[1])
            return 0
        if scanner.take(r"\("):
            return self._list(r"\)", most=1)[0]
        if call := scanner.take(rf"(?:math\.)?({'|'.join(FUNCTIONS)})\s*\("):
            return Applied((self._list(r"\)", most=1)[0],), cast(Function, call[1].lower()))
        if call := scanner.take(r"(?:math\.)?(max|min)\s*\("):
            return Best(self._list(r"\)"), 1 if call[1].lower() == "max" else -1)
        if scanner.take(r"\{"):
            return self._pool(self._list(r"\}"))
        raise scanner.unreadable()

    def _list(self, closing: str, most: int = limits.DICE) -> tuple[Node, ...]:
        """In a list, a comma parts its items and never groups thousands."""
        outer, self._in_list = self._in_list, self._in_list or most > 1
        parts = [self._sum()]
        while len(parts) < most and self.scanner.take("[,;]"):
            parts.append(self._sum())
        self._in_list = outer
        if not self.scanner.take(closing):
            raise self.scanner.fault(f"a closing {closing[1]} is wanted here")
        return tuple(parts)

    def _pool(self, parts: tuple[Node, ...]) -> Node:
        if not (found := self.scanner.take(r"([kd])([hl]?)(\d*)", spaced=False)):
            return Sum(parts)
        letter, end, number = found[1].lower(), found[2].lower(), int(found[3] or 1)
        keep = number if letter == "k" else len(parts) - number
        if not 1 <= keep <= len(parts):
            raise self.scanner.fault(f"from 1 to {len(parts)} of these can be kept", found.start())
        return Best(parts, -keep if letter + end in ("kl", "dh") else keep)
