"""A checked rule, as a tree over numbered slots. No text of the file is ever executed.

Sets of things that a rule reads or writes are bit masks. A slot has a bit, and so does whatever
else a rule can depend on or do: one field of a list's items, the list's order, rolling dice.

Nodes are told apart with `type(node) is`, since `isinstance` is slow to say no of a struct.
"""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar, final

from msgspec import Struct

F = TypeVar("F", bound=Callable[..., Any])

SMALL = 50
"""In nodes."""

ROLLS, CHOOSES, TELLS, REFUSES = 1, 2, 4, 8
EFFECTS = ROLLS | CHOOSES | TELLS | REFUSES


def bit(slot: int) -> int:
    return 16 << 2 * slot


def aspect(number: int) -> int:
    """The bit of something that is not a slot."""
    return 32 << 2 * number


@final
class Const(Struct, frozen=True):
    value: Any


@final
class Get(Struct, frozen=True):
    slot: int
    aspects: int = 0
    """What else this depends on."""


@final
class Apply(Struct, frozen=True):
    """A pure function."""

    function: Callable[..., Any]
    args: "tuple[Node, ...]"


@final
class Draw(Struct, frozen=True):
    """A function that is given chance first."""

    function: Callable[..., Any]
    args: "tuple[Node, ...]"
    effect: int = 0


@final
class If(Struct, frozen=True):
    test: "Node"
    then: "Node"
    otherwise: "Node"


@final
class Switch(Struct, frozen=True):
    index: "Node"
    cases: "tuple[Node, ...]"


@final
class Each(Struct, frozen=True):
    """A list, made from those elements of another that pass a test."""

    slot: int
    over: "Node"
    test: "Node"
    value: "Node"


@final
class Held(Struct, frozen=True):
    """A value that serves one aspect, such as a new item's field. If that is dead, it is blank."""

    aspect: int
    value: "Node"
    blank: Any


@final
class Set(Struct, frozen=True):
    slot: int
    value: "Node"
    serves: int = 0
    """If it matters only to these, and not to the whole slot."""


class Drop(Struct, frozen=True):
    value: "Node"


@final
class Steps(Struct, frozen=True):
    steps: "tuple[Node, ...]"


@final
class Loop(Struct, frozen=True):
    slot: int
    over: "Node"
    body: "Node"


class RuleExit(Struct, frozen=True):
    value: "Node"


@final
class RuleCall(Struct, frozen=True):
    """No rule calls itself, so each one's parameters and working values have slots of their own."""

    slots: tuple[int, ...]
    args: "tuple[Node, ...]"
    body: "Node"
    survey: "Survey"
    """Of the body."""
    common: bool = False
    """Whether it reads only the character, so that many branches come to it alike."""


class SubRule(Struct, frozen=True):
    """Work whose odds depend only on the `given` slots, and that changes only the `changed`."""

    given: tuple[int, ...]
    changed: tuple[int, ...]
    value: "Node"


Node = (
    Const | Get | Apply | Draw | If | Switch | Each | Held
    | Set | Drop | Steps | Loop | RuleExit | RuleCall | SubRule
)  # fmt: skip

PASS, TRUE, FALSE = Const(None), Const(True), Const(False)
_WITH_ARGS, LEAVES = (Apply, Draw, RuleCall), (Const, Get)


class Survey(Struct, frozen=True):
    reads: int
    writes: int
    """With its effects."""
    size: int
    """In nodes, with every call written out."""
    depth: int
    holds: int
    """The fields that it gives to new items."""


def apply(function: Callable[..., Any], *args: Node) -> Apply:
    return Apply(function, args)


def costs(steps: int) -> Callable[[F], F]:
    """Marks a function that can take as long as so many steps, as work on text can."""

    def mark(function: F) -> F:
        vars(function)["steps"] = steps
        return function

    return mark


def shared(value: Node) -> Node:
    """For use in many places, each of which would otherwise have to walk a big one."""
    return call(RuleExit(value)) if survey(value).size > SMALL else value


def block(*steps: Node) -> Node:
    kept: list[Node] = []
    for step in steps:
        if isinstance(step, Steps):
            kept += step.steps
        elif step is not PASS:
            kept.append(step)
    return Steps(tuple(kept)) if len(kept) > 1 else kept[0] if kept else PASS


def call(body: Node, common: bool = False) -> RuleCall:
    return RuleCall((), (), body, survey(body), common)


def call_with(slot: int, given: Node, value: Node) -> RuleCall:
    """A value that reads a slot, in which what is `given` has been put."""
    body = RuleExit(value)
    return RuleCall((slot,), (given,), body, survey(body))


def both(one: Node, other: Node) -> Node:
    return other if one is TRUE else If(one, other, FALSE)


def survey(node: Node) -> Survey:
    reads = writes = size = depth = holds = 0
    level: list[Node] = [node]
    deepest = 0
    while level:
        depth, size, inner = depth + 1, size + len(level), list[Node]()
        for each in level:
            if type(each) is Const:
                continue
            if type(each) is Get:
                reads |= bit(each.slot) | each.aspects
                continue
            if type(each) is Apply:  # With those two, most nodes.
                inner += each.args
                continue
            if type(each) is Set:
                writes |= bit(each.slot) | each.serves
            elif type(each) is Draw:
                writes |= each.effect
            elif type(each) is Held:
                holds |= each.aspect
            elif type(each) is RuleCall:
                body = each.survey
                holds |= body.holds
                reads, writes, size = reads | body.reads, writes | body.writes, size + body.size
                deepest = max(deepest, depth + body.depth)
            inner += parts(each)
        level = inner
    return Survey(reads, writes, size, max(depth, deepest), holds)


def parts(node: Node) -> Iterable[Node]:
    """Without a call's body, which has been surveyed already."""
    if isinstance(node, _WITH_ARGS):
        return node.args
    if type(node) is Steps:
        return node.steps
    if type(node) is If:
        return node.test, node.then, node.otherwise
    if type(node) is Switch:
        return node.index, *node.cases
    if type(node) is Each:
        return node.over, node.test, node.value
    if type(node) is Loop:
        return node.over, node.body
    return () if isinstance(node, LEAVES) else (node.value,)
