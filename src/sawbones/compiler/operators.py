"""Checking the operators of an expression."""

import ast
import operator
from collections.abc import Callable
from functools import partial, reduce
from typing import Any

from sawbones.compiler import hints, operations, tree
from sawbones.compiler.expressions import NOTED, Expressions, Forms
from sawbones.compiler.kinds import FAULTY, FLAG, NUMBER, TEXT, TIME, Type, wider
from sawbones.compiler.scope import TypedNode, Variable
from sawbones.compiler.tree import Get, If, Node, apply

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


def arithmetic(
    checker: Expressions,
    sign: ast.operator,
    left: TypedNode,
    other: ast.expr,
    node: ast.expr | ast.stmt,
) -> TypedNode:
    if type(sign) not in _ARITHMETIC:
        return checker.not_allowed(sign, node)
    operate, timed = _ARITHMETIC[type(sign)]
    is_time = left.type == TIME and not isinstance(sign, ast.Mult)
    right = checker.check(other, TIME if is_time else None)
    kinds = tuple(NUMBER if each.type == FLAG else each.type for each in (left, right))
    if FAULTY in kinds:
        return NOTED
    if kinds != (NUMBER, NUMBER) and kinds not in timed:
        odd = next((kind for kind in kinds if kind not in (NUMBER, TIME)), NUMBER)
        hint = hints.TO_MAKE.get((odd.sort, "time" if TIME in kinds else "number"), "Use numbers.")
        return checker.fault(node, f"This cannot be done with {kinds[0]} and {kinds[1]}.", hint)
    checked = operations.arithmetic(operate, partial(checker.source.spot, node))
    return TypedNode(apply(checked, left.node, right.node), timed.get((kinds[0], kinds[1]), NUMBER))


def _unary(checker: Expressions, node: ast.UnaryOp, wanted: Type | None) -> TypedNode:
    if isinstance(node.op, ast.Not):
        return TypedNode(apply(operator.not_, checker.test(node.operand)), FLAG)
    if isinstance(node.op, ast.Invert):
        return checker.not_allowed(node.op, node)
    number = checker.expect(node.operand, NUMBER)
    return TypedNode(
        apply(operator.neg, number) if isinstance(node.op, ast.USub) else number, NUMBER
    )


def _binary(checker: Expressions, node: ast.BinOp, wanted: Type | None) -> TypedNode:
    left = checker.check(node.left, TIME if wanted == TIME else None)
    return arithmetic(checker, node.op, left, node.right, node)


def _logical(checker: Expressions, node: ast.BoolOp, wanted: Type | None) -> TypedNode:
    """Between texts, `or` gives the first that is not blank."""
    for each in node.values:
        if isinstance(each, ast.Constant) and type(each.value) is int:
            checker.fault(each, "A number by itself tests nothing.", "Write x in [3, 4].")
    found = list(map(checker.check, node.values))
    are_texts = all(each.type.sort == "text" for each in found)
    if isinstance(node.op, ast.Or) and are_texts and wanted != FLAG:
        return TypedNode(reduce(partial(_either, checker), (each.node for each in found)), TEXT)
    tests = map(partial(_truth, checker), found, node.values)
    if isinstance(node.op, ast.And):
        return TypedNode(reduce(tree.both, tests), FLAG)
    return TypedNode(reduce(lambda one, other: If(one, tree.TRUE, other), tests), FLAG)


def _either(checker: Expressions, text: Node, otherwise: Node) -> Node:
    slot = checker.scope.local()
    return tree.call_with(slot, text, If(Get(slot), Get(slot), otherwise))


def _truth(checker: Expressions, found: TypedNode, node: ast.expr) -> Node:
    return found.node if found.type == FLAG else apply(bool, checker.testable(found, node))


def _conditional(checker: Expressions, node: ast.IfExp, wanted: Type | None) -> TypedNode:
    test = checker.test(node.test)
    in_text = wanted is None and checker.source.code.spot.offset is not None
    if not in_text:
        (then, otherwise), kind = checker.alike([node.body, node.orelse], wanted)
        return TypedNode(If(test, then, otherwise), kind)
    # Inside text, the two sides need only both be fit to show.
    one, other = checker.check(node.body), checker.check(node.orelse)
    if one.type == other.type:
        return TypedNode(If(test, one.node, other.node), one.type)
    return TypedNode(
        If(test, checker.shown(one, node.body), checker.shown(other, node.orelse)), TEXT
    )


def _compare(checker: Expressions, node: ast.Compare, wanted: Type | None) -> TypedNode:
    sides = [node.left, *node.comparators]
    if len(node.ops) == 1 and isinstance(node.ops[0], ast.In | ast.NotIn):
        within = _within(checker, *sides)
        return TypedNode(
            within if isinstance(node.ops[0], ast.In) else apply(operator.not_, within), FLAG
        )
    if odd := next((sign for sign in node.ops if type(sign) not in _COMPARISONS), None):
        return checker.not_allowed(odd, node)
    nodes, kind = checker.alike(sides, None)
    signs = [_COMPARISONS[type(sign)] for sign in node.ops]
    ordered = any(sign not in (operator.eq, operator.ne) for sign in signs)
    able = ("number", "flag", "time", "faulty", *(() if ordered else ("text", "state")))
    if kind.sort not in able:
        hint = hints.TO_MAKE.get((kind.sort, "number"), "Compare numbers or times.")
        return checker.fault(node, f"This is {kind}, which cannot be compared so.", hint)
    if len(signs) == 1:
        _note_if_never_below(checker, node)
        return TypedNode(apply(signs[0], *nodes), FLAG)
    return TypedNode(apply(partial(operations.chained, signs), *nodes), FLAG)


def _note_if_never_below(checker: Expressions, node: ast.Compare) -> None:
    """`hp < 0` is a common way to die, and a number stops at 0 unless it is told not to."""

    def stops_at_0(side: ast.expr) -> bool:
        value = checker.scope.names.get(side.id.lower()) if isinstance(side, ast.Name) else None
        return isinstance(value, Variable) and value.spec.type == NUMBER and value.spec.low >= 0

    match node.ops[0], node.comparators[0]:
        case ast.Lt(), ast.Constant(0):
            below = True
        case ast.Lt() | ast.LtE(), ast.UnaryOp(ast.USub(), amount):
            below = isinstance(amount, ast.Constant) or stops_at_0(amount)
        case _:
            below = False
    if below and stops_at_0(node.left):
        checker.fault(node, "This never goes below 0.", "Declare it with low = -99.")


def _within(checker: Expressions, one: ast.expr, many: ast.expr) -> Node:
    if isinstance(many, ast.List | ast.Tuple):
        element = checker.check(one)
        elements = checker.check(many, Type("list", element.type))
    else:
        elements = checker.check(many)
        choices = elements.type.sort == "choices"
        wanted = Type("text", elements.type.of) if choices else checker.element(elements, many)
        element = checker.check(one, wanted)
        if choices:
            return apply(operations.among, checker.fitted(element, TEXT, one), elements.node)
    kind = wider(element.type, checker.element(elements, many))
    if kind.sort not in ("number", "flag", "time", "text", "state", "faulty"):
        checker.fault(one, f"This is {kind}, which cannot be looked for.", "Use any(...).")
    checker.fitted(elements, Type("list", kind), many)
    return apply(operations.within, checker.fitted(element, kind, one), elements.node)


OPERATORS: Forms = {
    ast.UnaryOp: _unary,
    ast.BinOp: _binary,
    ast.BoolOp: _logical,
    ast.IfExp: _conditional,
    ast.Compare: _compare,
}
