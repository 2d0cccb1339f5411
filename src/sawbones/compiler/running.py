"""Running a tree, as nested closures over one list of slots: the frame.

A statement gives None, or the value that it returns inside a tuple.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from operator import itemgetter
from typing import Any, NoReturn, cast

from sawbones import limits
from sawbones.compiler import tree
from sawbones.compiler.tree import Const, Get, Node
from sawbones.errors import Faulty
from sawbones.probability.chance import Chance

Frame = list[Any]
Run = Callable[[Frame], Any]

CHANCE, METER = -1, -2
"""The last two places of a frame."""


class Meter:
    """Counts steps, so that no file can keep a machine busy."""

    def __init__(self, steps: int) -> None:
        self.steps = self.left = steps

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise Faulty(
                f"The game's rules take over {self.steps:,} steps for that. "
                "Do less at once, or give the rules fewer loops or dice."
            )


_METER = ContextVar[Meter | None]("meter", default=None)
action_meter = _METER.get


@contextmanager
def metered(steps: int = 0) -> Iterator[None]:
    """All the rules that one action runs share an allowance. A wait runs many."""
    token = _METER.set(Meter(steps or limits.GAME_STEPS))
    try:
        yield
    finally:
        _METER.reset(token)


def meter_in_use() -> Meter:
    return action_meter() or Meter(limits.FORMULA_STEPS)


class Uncertain(Exception):
    pass


class NoChance:
    """For finding whether a rule can do without."""

    def __getattr__(self, name: str) -> NoReturn:
        raise Uncertain


class Builder:
    """A case, a loop's body or a sub-rule is built when first reached, as many never are."""

    def __init__(self, slots: int) -> None:
        self._slots = slots
        self._bodies: dict[int, tuple[Node, Run]] = {}

    def build(self, node: Node) -> Run:
        run: Run = _BUILDERS[type(node)](self, node)
        if not (steps := getattr(getattr(node, "function", None), "steps", 0)):
            return run

        def charged(frame: Frame) -> Any:
            frame[METER].spend(steps)
            return run(frame)

        return charged

    def _const(self, node: Const) -> Run:
        value = node.value
        return lambda frame: value

    def _get(self, node: Get) -> Run:
        return itemgetter(node.slot)

    def _apply(self, node: tree.Apply) -> Run:
        function = node.function
        match node.args:
            case (Get(slot), Const(value)):
                return lambda frame: function(frame[slot], value)
            case (Get(slot), Get(other)):
                return lambda frame: function(frame[slot], frame[other])
            case (Get(slot),):
                return lambda frame: function(frame[slot])
            case (first, Const(value)):
                one = self.build(first)
                return lambda frame: function(one(frame), value)
        args = list(map(self.build, node.args))
        match args:
            case [one]:
                return lambda frame: function(one(frame))
            case [one, two]:
                return lambda frame: function(one(frame), two(frame))
        return lambda frame: function(*[arg(frame) for arg in args])

    def _draw(self, node: tree.Draw) -> Run:
        function, args = node.function, list(map(self.build, node.args))
        if len(fixed := [arg.value for arg in node.args if isinstance(arg, Const)]) == len(args):
            return lambda frame: function(frame[CHANCE], *fixed)
        return lambda frame: function(frame[CHANCE], *[arg(frame) for arg in args])

    def _if(self, node: tree.If) -> Run:
        then = self.build(node.then)
        match node.test, node.otherwise:  # The commonest test is worth a call less.
            case tree.Apply(holds, (Get(slot), Const(other))), Const(value):
                return lambda frame: then(frame) if holds(frame[slot], other) else value
            case tree.Apply(holds, (Get(slot), Const(other))), _:
                rest = self.build(node.otherwise)
                return lambda frame: then(frame) if holds(frame[slot], other) else rest(frame)
        test = self.build(node.test)
        if isinstance(node.otherwise, Const):
            value = node.otherwise.value
            return lambda frame: then(frame) if test(frame) else value
        otherwise = self.build(node.otherwise)
        return lambda frame: then(frame) if test(frame) else otherwise(frame)

    def _switch(self, node: tree.Switch) -> Run:
        index, case = self.build(node.index), cache(lambda number: self.build(node.cases[number]))
        return lambda frame: case(index(frame))(frame)

    def _each(self, node: tree.Each) -> Run:
        over, test, value = map(self.build, (node.over, node.test, node.value))
        slot, size = node.slot, tree.survey(node).size

        def run(frame: Frame) -> tuple[Any, ...]:
            elements = over(frame)
            frame[METER].spend(size * len(elements))
            return tuple([value(frame) for frame[slot] in elements if test(frame)])

        return run

    def _held(self, node: tree.Held) -> Run:
        return self.build(node.value)

    def _set(self, node: tree.Set) -> Run:
        slot = node.slot
        if isinstance(node.value, tree.Apply) and _is_plain(node.value):
            bound, given = node.value.function, self.build(node.value.args[0])

            def hold(frame: Frame) -> None:  # As nearly every value of a character is set.
                frame[slot] = bound(given(frame))

            return hold
        value = self.build(node.value)

        def run(frame: Frame) -> None:
            frame[slot] = value(frame)

        return run

    def _drop(self, node: tree.Drop) -> Run:
        value = self.build(node.value)

        def run(frame: Frame) -> None:
            value(frame)

        return run

    def _block(self, node: tree.Steps) -> Run:
        steps = list(map(self.build, node.steps))
        if len(steps) == 2:
            first, second = steps
            return lambda frame: first(frame) or second(frame)

        def run(frame: Frame) -> Any:
            for step in steps:
                if returned := step(frame):
                    return returned
            return None

        return run

    def _loop(self, node: tree.Loop) -> Run:
        over, slot = self.build(node.over), node.slot
        built = cache(lambda: (self.build(node.body), tree.survey(node).size))

        def run(frame: Frame) -> Any:
            if not (elements := over(frame)):
                return None
            body, size = built()
            frame[METER].spend(size * len(elements))
            for frame[slot] in elements:
                if returned := body(frame):
                    return returned
            return None

        return run

    def _return(self, node: tree.RuleExit) -> Run:
        value = self.build(node.value)
        return lambda frame: (value(frame),)

    def _call(self, node: tree.RuleCall) -> Run:
        if id(node.body) not in self._bodies:  # The body is kept too, so that its id stays its own.
            self._bodies[id(node.body)] = node.body, self.build(node.body)
        body, slots = self._bodies[id(node.body)][1], node.slots
        args = list(map(self.build, node.args))

        def run(frame: Frame) -> Any:
            if args:  # All are worked out first, since one may call this same rule.
                for slot, value in zip(slots, [arg(frame) for arg in args], strict=True):
                    frame[slot] = value
            returned = body(frame)
            return returned and returned[0]

        return run

    def _sub_rule(self, node: tree.SubRule) -> Run:
        value, given, changed = cache(lambda: self.build(node.value)), node.given, node.changed
        blank: Frame = [None] * (self._slots + 2)

        def rule(values: tuple[Any, ...], chance: Chance) -> tuple[Any, ...]:
            frame = blank.copy()
            frame[CHANCE] = chance
            for place, slot in takes:
                frame[slot] = values[place]
            result = value()(frame)
            return (result, *[frame[slot] for slot in changed]) if changed else (result,)

        takes, places = tuple(enumerate((*given, METER))), tuple(enumerate(changed, 1))
        values = itemgetter(*given, METER) if given else lambda frame: (frame[METER],)

        @cache
        def certain(values: tuple[Any, ...]) -> tuple[Any, ...] | None:
            """Most of the time no die is reached, and the engine need not be troubled."""
            try:
                return rule(values, cast(Chance, NoChance()))
            except Uncertain:
                return None

        def run(frame: Frame) -> Any:
            found = certain(key := values(frame)) or frame[CHANCE].part(rule, key)
            for place, slot in places:
                frame[slot] = found[place]
            return found[0]

        return run


def _is_plain(node: tree.Apply) -> bool:
    return len(node.args) == 1 and not hasattr(node.function, "steps")


_BUILDERS: dict[type, Callable[[Builder, Any], Run]] = {
    tree.Const: Builder._const,
    tree.Get: Builder._get,
    tree.Apply: Builder._apply,
    tree.Draw: Builder._draw,
    tree.If: Builder._if,
    tree.Switch: Builder._switch,
    tree.Each: Builder._each,
    tree.Held: Builder._held,
    tree.Set: Builder._set,
    tree.Drop: Builder._drop,
    tree.Steps: Builder._block,
    tree.Loop: Builder._loop,
    tree.RuleExit: Builder._return,
    tree.RuleCall: Builder._call,
    tree.SubRule: Builder._sub_rule,
}
