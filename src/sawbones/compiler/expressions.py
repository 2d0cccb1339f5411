"""Checking an expression's names and types, and making its tree. Only listed syntax passes."""

import ast
import operator
from collections.abc import Callable
from functools import partial, reduce
from typing import Any

from msgspec import Struct

from sawbones import limits
from sawbones.compiler import operations, times, tree
from sawbones.compiler.faults import Spot
from sawbones.compiler.kinds import DICE, FAULTY, FLAG, NUMBER, ROLLED_TIME, STATE, TEXT, TIME, Type
from sawbones.compiler.names import is_free
from sawbones.compiler.scope import GameScope, Name, TypedNode
from sawbones.compiler.sections import Code, fit_to_show
from sawbones.compiler.syntax import Source, pieces
from sawbones.compiler.tree import Const, Get, If, Node, apply
from sawbones.dice import parse
from sawbones.errors import Refusal
from sawbones.words import fold, match, quote

NOTED = TypedNode(Const(0), FAULTY)
TOO_DEEP = f"This nests over {limits.GAME_DEPTH} deep, counting the rules that call it."

_COMPARISONS: dict[type, Callable[[Any, Any], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_ARITHMETIC: dict[type, tuple[Callable[[int, int], int], dict[tuple[Type, Type], Type]]] = {
    ast.Add: (operator.add, {(TIME, TIME): TIME}),
    ast.Sub: (operator.sub, {(TIME, TIME): TIME}),
    ast.Mult: (operator.mul, {(TIME, NUMBER): TIME, (NUMBER, TIME): TIME}),
    ast.FloorDiv: (operator.floordiv, {(TIME, NUMBER): TIME, (TIME, TIME): NUMBER}),
    ast.Mod: (operator.mod, {(TIME, TIME): TIME}),
}
_INSTEAD: dict[type, str] = {
    ast.JoinedStr: "Leave out the f: any text fills in its {names}.",
    ast.Subscript: "Use lookup(list, n), which counts from 1.",
    ast.Div: "Write // to round down, or ceil(a / b) to round up.",
    ast.BitAnd: 'Write and. To join text, write "{a}{b}".',
    ast.BitOr: "Write or.",
    ast.BitXor: "Multiply instead.",
    ast.Pow: "Multiply instead.",
    ast.Is: "Write ==.",
    ast.IsNot: "Write !=.",
    ast.While: "Use for n in range(10), with an if inside.",
    ast.FunctionDef: "Put it under [rules].",
    ast.Break: "Put the loop in a rule of its own, and return from that.",
    ast.Continue: "Put the rest of the loop under an if.",
}
_TO_MAKE = {
    ("dice", "number"): "Roll them: roll(dice).",
    ("rolled time", "time"): "Roll it: roll(time).",
    ("text", "number"): 'Dice are rolled with roll("2d6"), and a number has no quotation marks.',
    ("number", "time"): "Give it a unit, as in hours(2).",
    ("number", "flag"): "Compare it, as in x > 0.",
    ("number", "text"): 'Put it in text, as in "{x}".',
    ("text", "dice"): 'Declare it as dice, or write "{name}".',
    ("list", "number"): "Use count(), sum() or max() of it.",
    ("text", "state"): "A state's name has no quotation marks.",
    ("text", "trend"): "Write worse, better, lasting, grave or steady, with no quotation marks.",
}


class Local(Struct, eq=False):
    """An input, a parameter or a working value."""

    slot: int
    type: Type
    given: Node | None = None
    """For an option, whether it was typed."""
    used: bool = False

    def read(self) -> TypedNode:
        self.used = True
        return TypedNode(Get(self.slot), self.type)


class Expressions:
    """The checker of one piece of code."""

    def __init__(self, scope: GameScope, source: Source, own: dict[str, Name]) -> None:
        self.scope, self.source, self.own = scope, source, own
        self.unset: set[str] = set()
        """Working values that are not set on every way to here."""

    def check(self, node: ast.expr, wanted: Type | None = None) -> TypedNode:
        """`wanted` only says how to read a literal, such as `"2d6"`."""
        if not (method := _EXPRESSIONS.get(type(node))):
            return self.not_allowed(node, node)
        if self.scope.depth >= limits.GAME_DEPTH:
            return self.fault(node, TOO_DEEP, "Work it out in steps, with fewer rules in a chain.")
        self.scope.depth += 1
        typed = method(self, node, wanted)
        self.scope.depth -= 1
        return typed

    def call(self, node: ast.Call, wanted: Type | None) -> TypedNode:
        raise NotImplementedError

    def expect(self, node: ast.expr, wanted: Type) -> Node:
        return self.fitted(self.check(node, wanted), wanted, node)

    def fitted(self, found: TypedNode, wanted: Type, node: ast.expr | ast.stmt) -> Node:
        if found.type == TEXT and wanted.sort == "text" and wanted.of:
            spot = partial(self.source.spot, node)
            return apply(partial(_read, partial(_among, wanted.of), spot), found.node)
        if not wanted.accepts(found.type):
            hint = _TO_MAKE.get((found.type.sort, wanted.sort), f"Give {wanted}.")
            self.fault(node, f"This is {found.type}, where {wanted} is wanted.", hint)
        return found.node

    def test(self, node: ast.expr) -> Node:
        """0, blank text, an empty list and no time count as false."""
        return self._testable(self.check(node), node)

    def shown(self, found: TypedNode, node: ast.expr) -> Node:
        """As text."""
        if not (words := operations.wording(found.type, self.scope)):
            self.fault(node, f"This is {found.type}, which text cannot show.", "Show a part of it.")
        if found.type.sort == "text":
            return found.node
        return apply(
            words or str, self.in_order(found) if found.type.sort == "list" else found.node
        )

    def _testable(self, found: TypedNode, node: ast.expr) -> Node:
        if found.type.sort in ("state", "trend", "dice", "nothing", "row", "item"):
            hint = "Compare it with something, as in state == ok."
            self.fault(node, f"This is {found.type}, which is neither true nor false.", hint)
        return found.node

    def fault(self, node: ast.expr | ast.stmt | ast.keyword, message: str, hint: str) -> TypedNode:
        self.source.spot(node).fault(message, hint)
        return NOTED

    def not_allowed(self, what: ast.AST, node: ast.expr | ast.stmt) -> TypedNode:
        self.source.code.spot.findings.unread = True
        hint = _INSTEAD.get(type(what), "The reference lists all that a rule can say.")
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

    def arithmetic(
        self, sign: ast.operator, left: TypedNode, other: ast.expr, node: ast.expr | ast.stmt
    ) -> TypedNode:
        if type(sign) not in _ARITHMETIC:
            return self.not_allowed(sign, node)
        operate, timed = _ARITHMETIC[type(sign)]
        is_time = left.type == TIME and not isinstance(sign, ast.Mult)
        right = self.check(other, TIME if is_time else None)
        kinds = tuple(NUMBER if each.type == FLAG else each.type for each in (left, right))
        if FAULTY in kinds:
            return NOTED
        if kinds != (NUMBER, NUMBER) and kinds not in timed:
            odd = next((kind for kind in kinds if kind not in (NUMBER, TIME)), NUMBER)
            hint = _TO_MAKE.get((odd.sort, "time" if TIME in kinds else "number"), "Use numbers.")
            return self.fault(node, f"This cannot be done with {kinds[0]} and {kinds[1]}.", hint)
        checked = operations.arithmetic(operate, partial(self.source.spot, node))
        return TypedNode(
            apply(checked, left.node, right.node), timed.get((kinds[0], kinds[1]), NUMBER)
        )

    def alike(self, nodes: list[ast.expr], wanted: Type | None) -> tuple[list[Node], Type]:
        """Expressions of one type. Literals come last, since the others say how to read them."""
        found: dict[int, TypedNode] = {}
        for place, node in sorted(enumerate(nodes), key=lambda e: isinstance(e[1], ast.Constant)):
            found[place] = self.check(node, wanted)
            wanted = wanted if isinstance(node, ast.Constant) else found[place].type
        kind = reduce(_wider, (each.type for each in found.values()))
        return [self.fitted(found[n], kind, node) for n, node in enumerate(nodes)], kind

    def _may_hold(self, elements: TypedNode, items: Any) -> bool:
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
        if name not in names:
            self.source.spot(node).unknown(name, names, f"field of {owner.type.of.name} called")
            return NOTED
        found: TypedNode = owner.type.of.field(owner.node, name)
        return found

    def _unaryop(self, node: ast.UnaryOp, wanted: Type | None) -> TypedNode:
        if isinstance(node.op, ast.Not):
            return TypedNode(apply(operator.not_, self.test(node.operand)), FLAG)
        if isinstance(node.op, ast.Invert):
            return self.not_allowed(node.op, node)
        number = self.expect(node.operand, NUMBER)
        return TypedNode(
            apply(operator.neg, number) if isinstance(node.op, ast.USub) else number, NUMBER
        )

    def _binop(self, node: ast.BinOp, wanted: Type | None) -> TypedNode:
        left = self.check(node.left, TIME if wanted == TIME else None)
        return self.arithmetic(node.op, left, node.right, node)

    def _boolop(self, node: ast.BoolOp, wanted: Type | None) -> TypedNode:
        """Between texts, `or` gives the first that is not blank."""
        for each in node.values:
            if isinstance(each, ast.Constant) and type(each.value) is int:
                self.fault(each, "A number by itself tests nothing.", "Write x in [3, 4].")
        found = list(map(self.check, node.values))
        are_texts = all(each.type.sort == "text" for each in found)
        if isinstance(node.op, ast.Or) and are_texts and wanted != FLAG:
            return TypedNode(reduce(self._either, (each.node for each in found)), TEXT)
        tests = map(self._truth, found, node.values)
        if isinstance(node.op, ast.And):
            return TypedNode(reduce(tree.both, tests), FLAG)
        return TypedNode(reduce(lambda one, other: If(one, tree.TRUE, other), tests), FLAG)

    def _either(self, text: Node, otherwise: Node) -> Node:
        slot = self.scope.local()
        return tree.call_with(slot, text, If(Get(slot), Get(slot), otherwise))

    def _truth(self, found: TypedNode, node: ast.expr) -> Node:
        return found.node if found.type == FLAG else apply(bool, self._testable(found, node))

    def _ifexp(self, node: ast.IfExp, wanted: Type | None) -> TypedNode:
        test = self.test(node.test)
        in_text = wanted is None and self.source.code.spot.offset is not None
        if not in_text:
            (then, otherwise), kind = self.alike([node.body, node.orelse], wanted)
            return TypedNode(If(test, then, otherwise), kind)
        # Inside text, the two sides need only both be fit to show.
        one, other = self.check(node.body), self.check(node.orelse)
        if one.type == other.type:
            return TypedNode(If(test, one.node, other.node), one.type)
        return TypedNode(If(test, self.shown(one, node.body), self.shown(other, node.orelse)), TEXT)

    def _compare(self, node: ast.Compare, wanted: Type | None) -> TypedNode:
        sides = [node.left, *node.comparators]
        if len(node.ops) == 1 and isinstance(node.ops[0], ast.In | ast.NotIn):
            within = self._within(*sides)
            return TypedNode(
                within if isinstance(node.ops[0], ast.In) else apply(operator.not_, within), FLAG
            )
        if odd := next((sign for sign in node.ops if type(sign) not in _COMPARISONS), None):
            return self.not_allowed(odd, node)
        nodes, kind = self.alike(sides, None)
        signs = [_COMPARISONS[type(sign)] for sign in node.ops]
        ordered = any(sign not in (operator.eq, operator.ne) for sign in signs)
        able = ("number", "flag", "time", "faulty", *(() if ordered else ("text", "state")))
        if kind.sort not in able:
            hint = _TO_MAKE.get((kind.sort, "number"), "Compare numbers or times.")
            return self.fault(node, f"This is {kind}, which cannot be compared so.", hint)
        if len(signs) == 1:
            return TypedNode(apply(signs[0], *nodes), FLAG)
        return TypedNode(apply(partial(operations.chained, signs), *nodes), FLAG)

    def _within(self, one: ast.expr, many: ast.expr) -> Node:
        if isinstance(many, ast.List | ast.Tuple):
            element = self.check(one)
            elements = self.check(many, Type("list", element.type))
        else:
            elements = self.check(many)
            choices = elements.type.sort == "choices"
            wanted = Type("text", elements.type.of) if choices else self.element(elements, many)
            element = self.check(one, wanted)
            if choices:
                return apply(operations.among, self.fitted(element, TEXT, one), elements.node)
        kind = _wider(element.type, self.element(elements, many))
        if kind.sort not in ("number", "flag", "time", "text", "state", "faulty"):
            self.fault(one, f"This is {kind}, which cannot be looked for.", "Use any(...).")
        self.fitted(elements, Type("list", kind), many)
        return apply(operations.within, self.fitted(element, kind, one), elements.node)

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


_EXPRESSIONS: dict[type, Callable[[Expressions, Any, Type | None], TypedNode]] = {
    ast.Constant: Expressions._constant,
    ast.Name: Expressions._name,
    ast.Attribute: Expressions._attribute,
    ast.UnaryOp: Expressions._unaryop,
    ast.BinOp: Expressions._binop,
    ast.BoolOp: Expressions._boolop,
    ast.IfExp: Expressions._ifexp,
    ast.Compare: Expressions._compare,
    ast.List: Expressions._list,
    ast.Tuple: Expressions._list,
    ast.ListComp: Expressions._listcomp,
    ast.GeneratorExp: Expressions._listcomp,
    ast.Call: lambda checker, node, wanted: checker.call(node, wanted),
}


def _wider(one: Type, other: Type) -> Type:
    if one.sort == other.sort == "text" and one != other:
        return TEXT
    return other if other.accepts(one) and not one.accepts(other) else one


def _among(choices: tuple[str, ...], text: str) -> str:
    return text and match(text, choices, "choice")


def _read(reader: Callable[[str], Any], spot: Callable[[], Spot], text: str) -> Any:
    try:
        return reader(text)
    except Refusal as refusal:
        raise spot().failure(f"This came to {quote(text)}.", str(refusal)) from None
