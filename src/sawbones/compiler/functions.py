"""The functions that a rule can call."""

import ast
import operator
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import Struct

from sawbones import limits
from sawbones.compiler import operations, tree
from sawbones.compiler.expressions import NOTED, Expressions
from sawbones.compiler.kinds import (
    DICE,
    FAULTY,
    FLAG,
    NOTHING,
    NUMBER,
    ROLLED_TIME,
    TEXT,
    TIME,
    TREND,
    Type,
)
from sawbones.compiler.operators import arithmetic
from sawbones.compiler.scope import STATE_SLOT, Condition, ItemList, Local, TypedNode
from sawbones.compiler.specs import amount_for
from sawbones.compiler.tree import Const, Draw, Get, If, Node, apply
from sawbones.core.durations import DAY, HOUR, MINUTE, WEEK

NUMBERS, FLAGS = Type("list", NUMBER), Type("list", FLAG)
_UNIT = re.compile(r"(?i)[\d)}]\s*(r|s|h|w|min|(second|round|minute|hour|day|week|month|year)s?)$")


class Arguments(Struct):
    """One call, as it is written."""

    check: Expressions
    node: ast.Call
    wanted: Type | None

    def __len__(self) -> int:
        return len(self.node.args)

    def __getitem__(self, place: int) -> ast.expr:
        return self.node.args[place]

    def of(self, place: int, kind: Type, default: Any = None) -> Node:
        return self.check.expect(self[place], kind) if place < len(self) else Const(default)

    def name(self, place: int) -> str:
        """Blank unless the argument is a bare name."""
        return node.id.lower() if isinstance(node := self[place], ast.Name) else ""

    def elements(self, place: int = 0) -> tuple[TypedNode, Type]:
        found = self.check.check(self[place])
        return found, self.check.element(found, self[place])

    def not_empty(self, elements: TypedNode) -> Node:
        spot = partial(self.check.source.spot, self.node)

        def checked(values: tuple[Any, ...]) -> tuple[Any, ...]:
            if not values:
                raise spot().failure("This list was empty.", "Test it first with an if.")
            return values

        return apply(checked, self.check.in_order(elements))


class Function(Struct, frozen=True):
    check: Callable[[Arguments], TypedNode]
    fewest: int
    most: int
    usage: str


def _extreme(pick: Callable[..., int], call: Arguments) -> TypedNode:
    if len(call) == 1:
        elements, kind = call.elements()
        node = apply(partial(pick, default=0), elements.node)
    else:
        nodes, kind = call.check.alike(call.node.args, call.wanted)
        node = apply(pick, *nodes)
    return _quantity(call, node, kind)


def _sum(call: Arguments) -> TypedNode:
    elements, kind = call.elements()
    return _quantity(call, apply(sum, elements.node), kind)


def _quantity(call: Arguments, node: Node, kind: Type) -> TypedNode:
    if kind == TIME:
        return TypedNode(node, TIME)
    return TypedNode(call.check.fitted(TypedNode(node, kind), NUMBER, call.node), NUMBER)


def _several(call: Arguments) -> TypedNode:
    elements = call.check.check(call[0])
    if elements.type.sort != "choices":
        call.check.element(elements, call[0])
    return elements


def _quantifier(holds: Callable[[Any], bool], call: Arguments) -> TypedNode:
    return TypedNode(apply(holds, _several(call).node), FLAG)


def _count(call: Arguments) -> TypedNode:
    """Of a list of tests, those that pass. The type decides, as a number may be held as a bool."""
    elements = _several(call)
    return TypedNode(apply(sum if elements.type == FLAGS else len, elements.node), NUMBER)


def _join(call: Arguments) -> TypedNode:
    return TypedNode(call.check.shown(call.elements()[0], call[0]), TEXT)


def _rounded(up: bool, call: Arguments) -> TypedNode:
    if not (isinstance(share := call[0], ast.BinOp) and isinstance(share.op, ast.Div)):
        return call.check.fault(call.node, "This has no division in it.", "Write ceil(a / b).")
    whole = call.check.check(share.left)
    if up and whole.type in (NUMBER, FLAG, TIME):
        whole = TypedNode(apply(operator.neg, whole.node), whole.type)
    down = arithmetic(call.check, ast.FloorDiv(), whole, share.right, share)
    return TypedNode(apply(operator.neg, down.node), down.type) if up else down


def _length(seconds: int, call: Arguments) -> TypedNode:
    unit = TypedNode(Const(seconds or call.check.scope.round), TIME)
    if (found := arithmetic(call.check, ast.Mult(), unit, call[0], call.node)).type == FAULTY:
        return found
    return TypedNode(found.node, TIME)


def _range(call: Arguments) -> TypedNode:
    spot = partial(call.check.source.spot, call.node)

    def numbers(last: int) -> tuple[int, ...]:
        if last > limits.GAME_LIST:
            message = f"This came to {last:,}, and a range runs to {limits.GAME_LIST} at most."
            raise spot().failure(message, "Hold it down with min().")
        return tuple(range(1, last + 1))

    return TypedNode(apply(numbers, call.of(0, NUMBER)), NUMBERS)


def _lookup(call: Arguments) -> TypedNode:
    source = call.check.check(call[0])
    if source.type.sort == "amounts":
        choice = call.of(1, Type("text", source.type.of))
        return TypedNode(apply(amount_for, source.node, choice), NUMBER)
    key = call.check.check(call[1])
    if key.type.sort == "text" and key.type.of:  # A choice counts as its place among the others.
        key = TypedNode(apply(("", *key.type.of).index, key.node), NUMBER)
    number = call.check.fitted(key, NUMBER, call[1])
    if source.type.sort == "table":
        table = source.type.of
        rows = limits.GAME_ROWS if table.brought else len(table.own.rows)
        at = tree.costs(3 * rows)(lambda table, number: table.at(number))
        return TypedNode(apply(at, source.node, number), Type("row", table))
    kind = call.check.element(source, call[0])
    return TypedNode(apply(operations.nth, call.not_empty(source), number), kind)


def _roll(call: Arguments) -> TypedNode:
    written = call[0].value if isinstance(call[0], ast.Constant) else None
    timed = isinstance(written, str) and _UNIT.search(written)
    source = call.check.check(call[0], ROLLED_TIME if timed else DICE)
    why = _only_told(call.of(1, TEXT, "roll"))
    if source.type.sort == "table":
        args = (source.node, why, call.of(2, NUMBER, 0))
        if not source.type.of.can_be_rolled:
            call.check.fault(call[0], "This table has no dice.", "Give it some, or use lookup.")
        rolled = Draw(lambda chance, table, *how: table.roll(chance, *how), args, tree.ROLLS)
        return TypedNode(rolled, Type("row", source.type.of))
    if len(call) > 2:
        call.check.fault(call[2], "Only a table takes a modifier.", "Add it to the result.")
    if source.type.sort == "list":
        among = Draw(operations.roll_among, (call.not_empty(source), why), tree.ROLLS)
        return TypedNode(among, source.type.of)
    if source.type == ROLLED_TIME:
        return TypedNode(Draw(operations.roll_time, (source.node, why), tree.ROLLS), TIME)
    dice = call.check.fitted(source, DICE, call[0])
    return TypedNode(Draw(operations.roll, (dice, why), tree.ROLLS), NUMBER)


def _pool(call: Arguments) -> TypedNode:
    args = call.of(0, NUMBER), call.of(1, DICE), _only_told(call.of(2, TEXT, "roll"))
    return TypedNode(Draw(operations.pool, args, tree.ROLLS), NUMBERS)


def _tell(call: Arguments) -> TypedNode:
    args = call.of(0, TEXT), call.of(1, TREND, "")
    return TypedNode(Draw(operations.tell, args, tree.TELLS), NOTHING)


def _refuse(call: Arguments) -> TypedNode:
    return TypedNode(refusal(call.of(0, TEXT)), NOTHING)


def refusal(reason: Node) -> Node:
    return Draw(operations.refuse, (_only_told(reason),), tree.REFUSES)


def _only_told(text: Node, aspect: int = tree.TELLS) -> Node:
    """Words that change nothing. The odds leave out whatever is filled in."""
    if isinstance(text, Const):
        return text
    parts = text.args if isinstance(text, tree.Apply) and text.function is operations.joined else ()
    outline = "".join(part.value if isinstance(part, Const) else "…" for part in parts)
    return tree.Held(aspect, text, outline if outline.strip("…") else "cannot do that")


def _choose(call: Arguments) -> TypedNode:
    question, *answers = (call.of(place, TEXT) for place in range(len(call)))
    args = _only_told(question, tree.CHOOSES), *answers
    return TypedNode(Draw(operations.choose, args, tree.CHOOSES), TEXT)


def _ask(call: Arguments) -> TypedNode:
    args = _only_told(call.of(0, TEXT), tree.CHOOSES), Const("No"), Const("Yes")
    return TypedNode(apply("Yes".__eq__, Draw(operations.choose, args, tree.CHOOSES)), FLAG)


def _become(call: Arguments) -> TypedNode:
    name, states = call.name(0), call.check.scope.states
    if name not in states:
        typed = call[0].value if isinstance(call[0], ast.Constant) else name
        call.check.source.code.spot.findings.unread = True
        if typed in states or not typed:
            hint = "Write become(ok). To pick one of two, use an if."
            return call.check.fault(call[0], "This takes a state's name.", hint)
        call.check.source.spot(call[0]).unknown(str(typed), states, "state")
        return NOTED
    return TypedNode(_entering(states[name], call), NOTHING)


def _entering(state: Condition, call: Arguments) -> Node:
    key, line = Const(state.key), call.of(1, TEXT, state.tell)
    change: Node = tree.Set(STATE_SLOT, key, tree.bit(STATE_SLOT) | state.entered)
    if timer := call.check.scope.state_timers.get(state.name):
        # They may have left this state only a moment ago, with its timer not yet stopped.
        change = tree.block(change, tree.Set(timer, Const(None)))
    told = Draw(operations.tell, (line, Const(state.trend)), tree.TELLS)
    return If(apply(operator.ne, Get(STATE_SLOT), key), tree.block(change, told), tree.PASS)


def _add(call: Arguments) -> TypedNode:
    check, name = call.check, call.name(0)
    if name not in check.scope.lists:
        check.source.spot(call[0]).unknown(name, check.scope.lists, "list")
        return NOTED
    items, given = check.scope.lists[name], {}
    for keyword in call.node.keywords:
        if field := items.fields.get((keyword.arg or "").lower()):
            given[field.spec.name] = check.expect(keyword.value, field.spec.type)
        else:
            check.source.spot(keyword).unknown(keyword.arg or "**", items.fields, "field")
            check.check(keyword.value)
    return TypedNode(items.add(given), items.item)


def _remove(call: Arguments) -> TypedNode:
    item = call.check.check(call[0])
    if isinstance(items := item.type.of, ItemList):
        return TypedNode(items.remove(item.node), NOTHING)
    hint = "Loop over the list, and remove each item that should go."
    return NOTED if item.type == FAULTY else call.check.fault(call[0], "This is no item.", hint)


def _given(call: Arguments) -> TypedNode:
    option = call.check.own.get(call.name(0))
    if isinstance(option, Local) and option.given:
        return TypedNode(option.given, FLAG)
    hint = "Name one of its options that has no default."
    return call.check.fault(call[0], "This is no input of the action that can be left blank.", hint)


def _plain(function: Callable[[Any], Any], takes: Type, gives: Type, call: Arguments) -> TypedNode:
    return TypedNode(apply(function, call.of(0, takes)), gives)


_MANY = limits.GAME_LIST
_UNITS = {"rounds": 0, "minutes": MINUTE, "hours": HOUR, "days": DAY, "weeks": WEEK}

FUNCTIONS = {
    "roll": Function(_roll, 1, 3, 'roll("2d6", "what it is for")'),
    "pool": Function(_pool, 2, 3, 'pool(3, "d6", "what it is for")'),
    "lookup": Function(_lookup, 2, 2, "lookup(table_or_list, number)"),
    "tell": Function(_tell, 1, 2, 'tell("is hurt.", worse)'),
    "become": Function(_become, 1, 2, 'become(dead, "dies.")'),
    "refuse": Function(_refuse, 1, 1, 'refuse("is not hurt.")'),
    "ask": Function(_ask, 1, 1, 'ask("Spend a point?")'),
    "choose": Function(_choose, 3, 26, 'choose("Which?", "This", "That")'),
    "add": Function(_add, 1, 1, "add(wounds, level=2)"),
    "remove": Function(_remove, 1, 1, "remove(wound)"),
    "given": Function(_given, 1, 1, "given(option)"),
    "min": Function(partial(_extreme, min), 1, _MANY, "min(a, b)"),
    "max": Function(partial(_extreme, max), 1, _MANY, "max(a, b)"),
    "sum": Function(_sum, 1, 1, "sum(wound.level for wound in wounds)"),
    "count": Function(_count, 1, 1, "count(wounds)"),
    "any": Function(partial(_quantifier, any), 1, 1, "any(w.open for w in wounds)"),
    "all": Function(partial(_quantifier, all), 1, 1, "all(w.open for w in wounds)"),
    "join": Function(_join, 1, 1, "join(wound.name for wound in wounds)"),
    "range": Function(_range, 1, 1, "range(3)"),
    "abs": Function(partial(_plain, abs, NUMBER, NUMBER), 1, 1, "abs(number)"),
    "floor": Function(partial(_rounded, False), 1, 1, "floor(a / b)"),
    "ceil": Function(partial(_rounded, True), 1, 1, "ceil(a / b)"),
    "twice": Function(partial(_plain, operations.twice, DICE, DICE), 1, 1, "twice(dice)"),
    "sides": Function(partial(_plain, operations.sides, DICE, NUMBERS), 1, 1, "sides(dice)"),
    **{name: Function(partial(_length, s), 1, 1, f"{name}(2)") for name, s in _UNITS.items()},
}
_SYNONYMS = {"len": "count", "print": "tell", "say": "tell", "append": "add", "round": "floor"}
_SYNONYMS |= {"roundup": "ceil", "rounddown": "floor", "int": "floor", "vlookup": "lookup"}
INSTEAD = {name: FUNCTIONS[ours].usage for name, ours in _SYNONYMS.items()}
INSTEAD |= {"if": "b if a else c", "and": "a and b", "or": "a or b", "not": "not a", "mod": "a % b"}
"""What to write for the functions of Python and of spreadsheets."""
