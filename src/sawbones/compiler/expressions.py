"""Checking an expression's names and types, and making its tree. Only listed syntax passes."""

import ast
import re
from collections.abc import Callable
from functools import partial, reduce
from typing import Any, ClassVar

from sawbones import limits
from sawbones.compiler import hints, operations, times, tree
from sawbones.compiler.faults import Spot
from sawbones.compiler.kinds import (
    DICE,
    FAULTY,
    FLAG,
    NUMBER,
    ROLLED_TIME,
    STATE,
    TEXT,
    TIME,
    Type,
    wider,
)
from sawbones.compiler.names import is_free
from sawbones.compiler.scope import GameScope, ItemList, Local, Name, TypedNode
from sawbones.compiler.sections import Code, fit_to_show
from sawbones.compiler.syntax import Source, pieces
from sawbones.compiler.tree import Const, Get, Node, apply
from sawbones.dice import parse
from sawbones.errors import Refusal
from sawbones.words import fold, match, quote

NOTED = TypedNode(Const(0), FAULTY)
TOO_DEEP = f"This nests over {limits.GAME_DEPTH} deep, counting the rules that call it."
Forms = dict[type, Callable[[Any, Any, Type | None], TypedNode]]
"""How to check each kind of expression that is allowed."""


class Expressions:
    """The checker of one piece of code."""

    forms: ClassVar[Forms]

    def __init__(self, scope: GameScope, source: Source, own: dict[str, Name]) -> None:
        self.scope, self.source, self.own = scope, source, own
        self.unset: set[str] = set()
        """Working values that are not set on every way to here."""

    def check(self, node: ast.expr, wanted: Type | None = None) -> TypedNode:
        """`wanted` only says how to read a literal, such as `"2d6"`."""
        if not (method := self.forms.get(type(node))):
            return self.not_allowed(node, node)
        if self.scope.depth >= limits.GAME_DEPTH:
            return self.fault(node, TOO_DEEP, "Work it out in steps, with fewer rules in a chain.")
        self.scope.depth += 1
        typed = method(self, node, wanted)
        self.scope.depth -= 1
        return typed

    def expect(self, node: ast.expr, wanted: Type) -> Node:
        return self.fitted(self.check(node, wanted), wanted, node)

    def fitted(self, found: TypedNode, wanted: Type, node: ast.expr | ast.stmt) -> Node:
        if found.type == TEXT and wanted.sort == "text" and wanted.of:
            spot = partial(self.source.spot, node)
            return apply(partial(_read, partial(_among, wanted.of), spot), found.node)
        if not wanted.accepts(found.type):
            hint = hints.TO_MAKE.get((found.type.sort, wanted.sort), f"Give {wanted}.")
            self.fault(node, f"This is {found.type}, where {wanted} is wanted.", hint)
        return found.node

    def test(self, node: ast.expr) -> Node:
        """0, blank text, an empty list and no time count as false."""
        return self.testable(self.check(node), node)

    def shown(self, found: TypedNode, node: ast.expr) -> Node:
        """As text."""
        if not (words := operations.wording(found.type, self.scope)):
            self.fault(node, f"This is {found.type}, which text cannot show.", "Show a part of it.")
        if found.type.sort == "text":
            return found.node
        return apply(
            words or str, self.in_order(found) if found.type.sort == "list" else found.node
        )

    def testable(self, found: TypedNode, node: ast.expr) -> Node:
        if found.type.sort in ("state", "trend", "dice", "nothing", "row", "item"):
            hint = "Compare it with something, as in state == ok."
            self.fault(node, f"This is {found.type}, which is neither true nor false.", hint)
        return found.node

    def fault(self, node: ast.expr | ast.stmt | ast.keyword, message: str, hint: str) -> TypedNode:
        self.source.spot(node).fault(message, hint)
        return NOTED

    def not_allowed(self, what: ast.AST, node: ast.expr | ast.stmt) -> TypedNode:
        self.source.code.spot.findings.unread = True
        hint = hints.FOR_SYNTAX.get(type(what), "The reference lists all that a rule can say.")
        return self.fault(node, "A rule cannot say this.", hint)

    def text(self, code: Code) -> Node:
        """With its `{formulas}` filled in."""
        parts: list[Node] = []
        for piece in pieces(code):
            if isinstance(piece, str):
                parts += [Const(fit_to_show(piece, code.spot))] if piece else []
            else:
                parts.append(self._blank(*piece))
        if len(parts) < 2 and all(isinstance(part, Const) for part in parts):
            return Const(operations.joined(*(getattr(part, "value", "") for part in parts)))
        return apply(operations.joined, *parts)

    def bind(self, target: ast.expr, kind: Type) -> Local:
        """The name that a loop gives to each element."""
        local = Local(self.scope.local(), kind, used=True)
        if not isinstance(target, ast.Name):
            self.fault(target, "A loop takes one name.", "Write: for each in list.")
        elif is_free(name := target.id.lower(), self.source.spot(target), self.scope.taken):
            self.own = self.own | {name: local}
            self.unset = self.unset - {name}
        return local

    def element(self, over: TypedNode, node: ast.expr) -> Type:
        if over.type.sort == "list":
            kind: Type = over.type.of
            return kind
        self.fitted(over, Type("list", FAULTY), node)
        return FAULTY

    def in_order(self, elements: TypedNode) -> Node:
        """A list whose order is going to matter. It may have come from any of the character's."""
        lists = self.scope.lists.values()
        ordered = [Get(each.slot, each.order) for each in lists if self._may_hold(elements, each)]
        return (
            apply(lambda first, *rest: first, elements.node, *ordered) if ordered else elements.node
        )

    def alike(self, nodes: list[ast.expr], wanted: Type | None) -> tuple[list[Node], Type]:
        """Expressions of one type. Literals come last, since the others say how to read them."""
        found: dict[int, TypedNode] = {}
        for place, node in sorted(enumerate(nodes), key=lambda e: isinstance(e[1], ast.Constant)):
            found[place] = self.check(node, wanted)
            wanted = wanted if isinstance(node, ast.Constant) else found[place].type
        kind = reduce(wider, (each.type for each in found.values()))
        return [self.fitted(found[n], kind, node) for n, node in enumerate(nodes)], kind

    def _may_hold(self, elements: TypedNode, items: ItemList) -> bool:
        if elements.type == Type("list", items.item):
            return True
        # A list that a working value holds could have been made from any.
        reads = tree.survey(elements.node).reads
        locals_read = (each for each in self.own.values() if isinstance(each, Local))
        through = any(e.type.sort == "list" and reads & tree.bit(e.slot) for e in locals_read)
        return through or bool(reads & tree.bit(items.slot))

    def _blank(self, code: Code, noun: str) -> Node:
        outer, self.source = self.source, Source(code)
        node = self.source.expression()
        if node and noun:
            text: Node = apply(
                operations.counted(fit_to_show(noun, code.spot)), self.expect(node, NUMBER)
            )
        else:
            text = self.shown(self.check(node), node) if node else Const("")
        self.source = outer
        return text

    def _constant(self, node: ast.Constant, wanted: Type | None) -> TypedNode:
        value = node.value
        if isinstance(value, bool):
            return TypedNode(Const(value), FLAG)
        if isinstance(value, str):
            return self._literal(node, value, wanted)
        if not isinstance(value, int) or value > limits.TOTAL:
            hint = f"Use whole numbers of up to {limits.TOTAL:,}. For a half, write x // 2."
            return self.fault(node, "A rule cannot use this value.", hint)
        return TypedNode(Const(value), TIME if (value, wanted) == (0, TIME) else NUMBER)

    def _literal(self, node: ast.Constant, text: str, wanted: Type | None) -> TypedNode:
        fixed, round = "{" not in text and "}" not in text, self.scope.round
        if wanted is None or wanted.sort not in ("dice", "time", "rolled time"):
            if fixed and wanted and wanted.sort == "text" and wanted.of:
                return self._choice(node, text, wanted)
            filled = Const(text) if fixed and text.isprintable() else self._filled(node, text)
            return TypedNode(filled, TEXT)
        readers: dict[Type, Callable[[str], Any]] = {
            DICE: parse,
            TIME: partial(times.fixed_time, round=round),
            ROLLED_TIME: partial(times.rolled_time, round=round),
        }
        reader = partial(_read, readers[wanted], partial(self.source.spot, node))
        if not fixed:
            return TypedNode(apply(tree.costs(1000)(reader), self._filled(node, text)), wanted)
        try:
            return TypedNode(Const(readers[wanted](text)), wanted)
        except Refusal as refusal:
            return self.fault(node, f"This is not {wanted}.", str(refusal))

    def _filled(self, node: ast.Constant, text: str) -> Node:
        return self.text(Code(text, self.source.spot(node).on(1)))

    def _choice(self, node: ast.Constant, text: str, wanted: Type) -> TypedNode:
        for word in (*wanted.of, ""):
            if fold(word) == fold(text):
                return TypedNode(Const(word), wanted)
        self.source.spot(node).unknown(text, wanted.of, "choice")
        return NOTED

    def _name(self, node: ast.Name, wanted: Type | None) -> TypedNode:
        name = node.id.lower()
        if wanted == STATE and name in self.scope.states:
            return self.scope.states[name].read()
        if not (meaning := self.own.get(name) or self.scope.names.get(name)):
            if wanted and wanted.sort == "text" and name in map(fold, wanted.of or ()):
                return self.fault(node, f"{quote(name)} is a choice.", f'Write "{name}".')
            if name in self.scope.rules:
                return self.fault(node, f"{quote(name)} is a rule.", f"Write {name}().")
            if re.fullmatch(r"d\d+", name):
                return self.fault(node, "These are dice.", f'Write roll("{name}").')
            self.source.spot(node).unknown(node.id, [*self.own, *self.scope.names], "name")
            return NOTED
        if name in self.unset:
            self.fault(node, f"{quote(name)} may have no value yet.", "Give it one further up.")
        return meaning.read()

    def _attribute(self, node: ast.Attribute, wanted: Type | None) -> TypedNode:
        owner, name = self.check(node.value), node.attr.lower()
        if owner.type.sort not in ("item", "row"):
            hint = "A dot reads a field of a list's item, or a cell of a table's row."
            faulty = owner.type == FAULTY
            return NOTED if faulty else self.fault(node, f"This is {owner.type}.", hint)
        names = (
            ["id", *owner.type.of.fields] if owner.type.sort == "item" else owner.type.of.columns
        )
        if owner.type.sort == "row" and name in owner.type.of.rules:
            self.source.code.spot.findings.unread = True
            for rule in owner.type.of.rules[name]:
                rule.called = True
            return self.fault(node, f"{quote(name)} is a column of rules.", "Put () after it.")
        if name not in names:
            self.source.spot(node).unknown(name, names, f"field of {owner.type.of.name} called")
            return NOTED
        found: TypedNode = owner.type.of.field(owner.node, name)
        return found

    def _list(self, node: ast.List | ast.Tuple, wanted: Type | None) -> TypedNode:
        if not 1 <= len(node.elts) <= limits.GAME_LIST:
            return self.fault(node, f"A list has 1 to {limits.GAME_LIST} things.", "Mend that.")
        nodes, kind = self.alike(node.elts, wanted.of if wanted and wanted.sort == "list" else None)
        fixed = tuple(each.value for each in nodes if isinstance(each, Const))
        made = Const(fixed) if len(fixed) == len(nodes) else apply(lambda *all: all, *nodes)
        return self._listing(made, kind, node)

    def _listcomp(self, node: ast.ListComp | ast.GeneratorExp, wanted: Type | None) -> TypedNode:
        loop, *more = node.generators
        if more or loop.is_async:
            return self.fault(node, "This has too many loops.", "Use one for.")
        over, outer = self.check(loop.iter), (self.own, self.unset)
        local = self.bind(loop.target, self.element(over, loop.iter))
        test = reduce(tree.both, [tree.TRUE, *map(self.test, loop.ifs)])
        value = self.check(node.elt)
        self.own, self.unset = outer
        each = tree.Each(local.slot, over.node, test, value.node)
        acts = self.scope.character | tree.CHOOSES | tree.TELLS | tree.REFUSES
        if tree.survey(tree.Steps((test, value.node))).writes & acts:
            return self.fault(node, "This changes something as it goes.", "Use a for loop.")
        return self._listing(each, value.type, node)

    def _listing(self, made: Node, kind: Type, node: ast.expr) -> TypedNode:
        if kind.sort in ("list", "nothing"):
            return self.fault(node, f"A list cannot hold {kind}.", "List numbers or text.")
        return TypedNode(made, Type("list", kind))


TERMS: Forms = {
    ast.Constant: Expressions._constant,
    ast.Name: Expressions._name,
    ast.Attribute: Expressions._attribute,
    ast.List: Expressions._list,
    ast.Tuple: Expressions._list,
    ast.ListComp: Expressions._listcomp,
    ast.GeneratorExp: Expressions._listcomp,
}


def _among(choices: tuple[str, ...], text: str) -> str:
    return text and match(text, choices, "choice")


def _read(reader: Callable[[str], Any], spot: Callable[[], Spot], text: str) -> Any:
    try:
        return reader(text)
    except Refusal as refusal:
        raise spot().failure(f"This came to {quote(text)}.", str(refusal)) from None
