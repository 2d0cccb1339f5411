"""Cutting a tree down to what some results depend on: a backward slice, by live variables.

Whatever the question fixes is folded in first. Work that rolls dice becomes a sub-rule, so that
the odds merge its branches before going on.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from sawbones.compiler import tree
from sawbones.compiler.tree import (
    FALSE,
    PASS,
    REFUSES,
    ROLLS,
    Apply,
    Const,
    Get,
    If,
    Node,
    bit,
    block,
)
from sawbones.errors import Refusal

Pure = tuple[Node, int]
"""An expression with no effects, and what it reads."""
WORTH_KEEPING = 10
"""So many statements take longer to run than their result does to look up."""


class _Body(NamedTuple):
    """A rule's body as it was cut, and what cutting it added to the slicer's account."""

    node: Node
    live: int
    read: int
    written: int
    kept: int
    returns: bool


class Slicer:
    """It walks each tree from its end to its start. `live` is what is needed after that point."""

    def __init__(self, known: Mapping[int, Any]) -> None:
        self.live = 0
        self._known = known
        self._read = self._written = 0
        """By what has been kept, since the innermost sub-rule began."""
        self._returns = self._kept = 0
        """How many returns, and how many tests and settings, have been kept."""
        self._exits: list[tuple[int, bool]] = []
        """For each call under way: what is live after it, and whether its value is wanted."""
        self._folded: dict[int, Pure | None] = {}
        self._loops: dict[int, int] = {}
        self._bodies: dict[tuple[int, int, bool, bool], _Body] = {}

    def value(self, node: Node) -> Node:
        if pure := self._pure(node):
            self.live |= pure[1]
            self._read |= pure[1]
            return pure[0]
        return self._cut(node, True, False)

    def effect(self, node: Node, last: bool = False) -> Node:
        """A statement that does what is needed of it. After the `last`, its rule just ends."""
        return PASS if type(node) in tree.LEAVES else self._cut(node, False, last)

    def _cut(self, node: Node, wanted: bool, last: bool) -> Node:
        cut: Node = _CUTTERS[type(node)](self, node, wanted, last)
        return cut

    def _values(self, nodes: Sequence[Node]) -> tuple[Node, ...]:
        return tuple([self.value(each) for each in reversed(nodes)])[::-1]

    def _effects(self, nodes: Sequence[Node], last: bool = False) -> Node:
        kept: list[Node] = []
        for node in reversed(nodes):
            if (step := self.effect(node, last and not kept)) is not PASS:
                kept.append(step)
        return block(*reversed(kept))

    def _pure(self, node: Node) -> Pure | None:
        if type(node) is Const:
            return node, 0
        if type(node) is Get:
            if node.slot in self._known:
                return Const(self._known[node.slot]), 0
            return node, bit(node.slot) | node.aspects
        if id(node) not in self._folded:
            self._folded[id(node)] = self._fold(node)
        return self._folded[id(node)]

    def _fold(self, node: Node) -> Pure | None:
        if type(node) is If and (test := self._pure(node.test)) and isinstance(test[0], Const):
            return self._pure(node.then if test[0].value else node.otherwise)
        if type(node) is tree.RuleCall and type(node.body) is tree.RuleExit:
            return None if node.args else self._pure(node.body.value)
        if type(node) is not Apply and type(node) is not If:
            return None
        parts, reads = [], 0
        for part in tree.parts(node):
            if not (pure := self._pure(part)):
                return None
            parts.append(pure[0])
            reads |= pure[1]
        if type(node) is If:
            return (FALSE, 0) if parts[1] == parts[2] == FALSE else (If(*parts), reads)
        values = [each.value for each in parts if type(each) is Const]
        if len(values) == len(parts):
            with suppress(Refusal):  # It may be on a path that is never taken.
                return Const(node.function(*values)), 0
        return Apply(node.function, tuple(parts)), reads

    def _merging(self, cut: Callable[[], Node], common: bool = False) -> Node:
        """One that may refuse is left as it is, since that would stop all of its branches."""
        read, written, after, kept = self._read, self._written, self.live, self._kept
        self._read = self._written = 0
        node = cut()
        worthy = self._written & ROLLS or (common and self._kept - kept >= WORTH_KEEPING)
        if worthy and not self._written & REFUSES:
            given, changed = self.live & (self._read | self._written), self._written & after
            node = tree.SubRule(_slots(given), _slots(changed), node)
            self._written &= ~ROLLS
        self._read |= read
        self._written |= written
        return node

    def _apply(self, node: Apply, wanted: bool, last: bool) -> Node:
        return Apply(node.function, self._values(node.args)) if wanted else self._effects(node.args)

    def _draw(self, node: tree.Draw, wanted: bool, last: bool) -> Node:
        if not (wanted or node.effect & self.live):
            return self._effects(node.args)
        self._written |= node.effect
        draw = tree.Draw(node.function, self._values(node.args), node.effect)
        return draw if wanted else tree.Drop(draw)

    def _if(self, node: If, wanted: bool, last: bool) -> Node:
        def branch(side: Node) -> Node:
            return self.value(side) if wanted else self.effect(side, last)

        if (test := self._pure(node.test)) and isinstance(test[0], Const):
            return branch(node.then if test[0].value else node.otherwise)
        after, otherwise = self.live, branch(node.otherwise)
        one_way, self.live = self.live, after
        then = branch(node.then)
        self.live |= one_way
        if not wanted and then is PASS and otherwise is PASS:
            return PASS if test else self.effect(node.test)
        tested = self.value(node.test) if test else self._merging(lambda: self.value(node.test))
        self._kept += 1
        return If(tested, then, otherwise)

    def _switch(self, node: tree.Switch, wanted: bool, last: bool) -> Node:
        after, before, cases = self.live, 0, []
        for case in node.cases:
            self.live = after
            cases.append(self.effect(case))
            before |= self.live
        self.live = before
        if all(case is PASS for case in cases):
            return self.effect(node.index)
        return tree.Switch(self.value(node.index), tuple(cases))

    def _each(self, node: tree.Each, wanted: bool, last: bool) -> Node:
        if not wanted:
            return self.effect(node.over)
        after = self.live
        test, value = self._values((node.test, node.value))
        self.live = after | (self.live & ~bit(node.slot))
        return tree.Each(node.slot, self.value(node.over), test, value)

    def _held(self, node: tree.Held, wanted: bool, last: bool) -> Node:
        if wanted and node.aspect & self.live:
            return self.value(node.value)
        done = self.effect(node.value)
        if not wanted:
            return done
        return Const(node.blank) if done is PASS else Apply(lambda _: node.blank, (done,))

    def _set(self, node: tree.Set, wanted: bool, last: bool) -> Node:
        if not self.live & (node.serves or bit(node.slot)):
            return self.effect(node.value)
        self.live &= ~bit(node.slot)
        self._written |= bit(node.slot)
        self._kept += 1
        return tree.Set(node.slot, self.value(node.value))

    def _drop(self, node: tree.Drop, wanted: bool, last: bool) -> Node:
        return self.effect(node.value)

    def _block(self, node: tree.Steps, wanted: bool, last: bool) -> Node:
        return self._effects(node.steps, last)

    def _loop(self, node: tree.Loop, wanted: bool, last: bool) -> Node:
        # Starting from what an earlier pass found keeps nested loops from multiplying the work.
        after, each_turn = self.live, -1
        self.live |= self._loops.get(id(node), 0)
        while self.live != each_turn:
            each_turn = self.live
            body = self.effect(node.body)
            self.live = each_turn | (self.live & ~bit(node.slot))
        if body is PASS:
            self.live = after
            return self.effect(node.over)
        self._loops[id(node)] = self._loops.get(id(node), 0) | (each_turn & ~after)
        return tree.Loop(node.slot, self.value(node.over), body)

    def _return(self, node: tree.RuleExit, wanted: bool, last: bool) -> Node:
        self.live, gives = self._exits[-1]
        if last and not gives:
            return self.effect(node.value)
        self._returns += 1
        if gives:
            return tree.RuleExit(self.value(node.value))
        return block(self.effect(node.value), tree.RuleExit(PASS))

    def _call(self, node: tree.RuleCall, wanted: bool, last: bool) -> Node:
        if not (wanted or node.survey.writes & self.live):
            return self._effects(node.args)
        body, returning = self._body(node, wanted)
        needed = [bool(self.live & bit(slot)) for slot in node.slots]
        self.live &= ~sum(map(bit, node.slots))
        given = zip(reversed(node.args), reversed(needed), strict=True)
        args = [self.value(arg) if is_needed else self.effect(arg) for arg, is_needed in given]
        args.reverse()
        kept = [n for n, arg in enumerate(args) if needed[n] or arg is not PASS]
        if not returning and len(kept) < 2:
            return block(*(tree.Set(node.slots[n], args[n]) for n in kept), body)
        slots = tuple(node.slots[n] for n in kept)
        return tree.RuleCall(slots, tuple(args[n] for n in kept), body, node.survey)

    def _body(self, call: tree.RuleCall, wanted: bool) -> tuple[Node, bool]:
        """With whether it returns. It is cut again only if more of what it does is now live."""
        bearing = self.live & (call.survey.writes | call.survey.holds)
        merges = call.common or bool(self._exits)  # An action's own are about to be merged anyway.
        key = id(call.body), bearing, wanted, merges
        if key not in self._bodies:
            around = self.live, self._read, self._written, self._kept, self._returns
            self.live = bearing
            self._read = self._written = self._kept = self._returns = 0
            self._exits.append((bearing, wanted))
            cut = partial(self.effect, call.body, last=True)
            node = self._merging(cut, call.common) if merges else cut()
            self._exits.pop()
            account = self.live, self._read, self._written, self._kept, bool(self._returns)
            self._bodies[key] = _Body(node, *account)
            self.live, self._read, self._written, self._kept, self._returns = around
        body = self._bodies[key]
        self.live = self.live & ~bearing | body.live
        self._read |= body.read
        self._written |= body.written
        self._kept += body.kept
        return body.node, body.returns


_CUTTERS: dict[type, Callable[[Slicer, Any, bool, bool], Node]] = {
    tree.Apply: Slicer._apply,
    tree.Draw: Slicer._draw,
    tree.If: Slicer._if,
    tree.Switch: Slicer._switch,
    tree.Each: Slicer._each,
    tree.Held: Slicer._held,
    tree.Set: Slicer._set,
    tree.Drop: Slicer._drop,
    tree.Steps: Slicer._block,
    tree.Loop: Slicer._loop,
    tree.RuleExit: Slicer._return,
    tree.RuleCall: Slicer._call,
}


def _slots(bits: int) -> tuple[int, ...]:
    return tuple(slot for slot in range(bits.bit_length() // 2) if bits & bit(slot))
