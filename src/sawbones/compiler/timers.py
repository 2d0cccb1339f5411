"""Timers, and the game's `Timing` that they make (G1).

A timer holds the seconds left, or None while it is stopped. One with `every` or `after` is wound
whenever its condition holds and stopped when it does not. Any other is set by rules, and pauses.
"""

import operator
import re
from collections.abc import Callable
from typing import Any, get_args

from msgspec import Struct

from sawbones.compiler import times, tree
from sawbones.compiler.character import Anatomy
from sawbones.compiler.kinds import FLAG, TIME
from sawbones.compiler.machine import Routine
from sawbones.compiler.names import is_free
from sawbones.compiler.operations import roll_time
from sawbones.compiler.rules import formula, statements, template
from sawbones.compiler.scope import (
    FOE_SLOT,
    STATE_SLOT,
    Condition,
    GameScope,
    ItemList,
    Local,
    Name,
)
from sawbones.compiler.sections import Code, Section, identifier
from sawbones.compiler.specs import Spec
from sawbones.compiler.tree import PASS, TRUE, Const, Get, If, Node, apply
from sawbones.core.status import Danger
from sawbones.core.timing import Timing
from sawbones.errors import Refusal

STOPPED = Const(None)
_NOT_A_FOE = apply(operator.not_, Get(FOE_SLOT))


class Timer:
    def __init__(
        self, name: str, section: Section, anatomy: Anatomy, state: Condition | None = None
    ) -> None:
        """Takes its slot. Its rules are checked later, when every name is known."""
        self.name, self.section, self.state = name, section, state
        self.scope = scope = anatomy.scope
        spec = Spec(name=name, type=TIME, spot=section.spot, round=scope.round, is_timer=True)
        self.items = None if state else _list_of(section, scope)
        if self.items:
            is_free(name, section.spot, {"id", "gather", *self.items.fields})
            field = self.items.hold(spec)
            self.aspect, self.seen = field.aspect, field.seen
        else:
            variable = anatomy.variable(spec, section.inner({}, section.spot) if state else section)
            self.slot = variable.slot
            if state:
                scope.state_timers[state.name] = self.slot
            self.aspect, self.seen = tree.bit(self.slot), variable.seen

    def check(self) -> None:
        scope, section = self.scope, self.section
        self.item = Get(scope.local())
        own: dict[str, Name] = {}
        if self.items:
            own[self.items.one] = Local(self.item.slot, self.items.item)
        self.holds: Node = TRUE
        if self.state:
            self.holds = apply(operator.eq, Get(STATE_SLOT), Const(self.state.key))
        elif code := section.code("while"):
            self.holds = formula(scope, code, FLAG, own).node
        self.for_foes = section.flag("foes")
        self.counts = self.holds if self.for_foes else tree.both(self.holds, _NOT_A_FOE)
        """A foe's timer is wound all the same, in case they stop being one."""
        every, after, then = map(section.code, ("every", "after", "then"))
        self.repeats = bool(every)
        self.length = _length(scope, code, own, self.name) if (code := every or after) else None
        if self.items and self.length:
            outside = scope.lasting & ~tree.bit(self.items.slot)
            self.items.rewound |= bool(tree.survey(self.holds).reads & outside)
        if every and after:
            after.spot.fault("A timer has every or after, and not both.", "Take one out.")
        if self.length or self.state:
            section.need("then", '"become(dead)"')
        self.then = statements(scope, then, own) if then else None
        self.survey = tree.survey(self.then or PASS)
        if then and self.survey.writes & tree.REFUSES:
            then.spot.fault("Time cannot be refused.", "Use refuse() only in an action.")
        self.danger: Danger = section.choice("danger", get_args(Danger), self._danger())
        self.left = Get(scope.local())
        shows = section.code("shows") or Code(self._usual_words(), section.spot)
        self.shows = template(scope, shows, own | {"time": Local(self.left.slot, TIME)})

    @property
    def saved(self) -> Node:
        return self.items.saved(self.item, self.name, self.aspect) if self.items else Get(self.slot)

    def save(self, value: Node) -> Node:
        if self.items:
            return self.items.save(self.item, self.name, value)
        return tree.Set(self.slot, value)

    def for_each(self, body: Node, in_order: bool = False) -> Node:
        if not self.items:
            return body
        items = Get(self.items.slot, self.items.timed | in_order * self.items.order)
        return tree.Loop(self.item.slot, items, body)

    def winding(self) -> Node:
        if not self.length:
            return PASS
        round = self.scope.round

        def wound(seconds: int) -> int:
            return times.SPENT if times.held(seconds) is None else max(seconds, round)

        is_stopped = apply(operator.is_, self.saved, STOPPED)
        wind = If(is_stopped, self.save(apply(wound, self.length)), PASS)
        step = If(tree.both(self.holds, self.scope.in_play), wind, self.save(STOPPED))
        # One item's length may depend on whether another's timer has been wound yet.
        return self.for_each(step, in_order=bool(tree.survey(self.length).reads & self.seen))

    def running(self, step: Node) -> Node:
        """For each of its countdowns that is not paused."""
        return self.for_each(If(self.counts, step, PASS))

    def firing(self, follow: Callable[[Node], Node]) -> Node:
        """`follow` adds to a rule all that comes after it."""
        assert self.then
        due: Node = apply(operator.eq, self.saved, Const(0))
        if self.items:  # An earlier item's rule may have removed this one.
            due = tree.both(due, apply(_has, Get(self.items.slot), self.item))
        reset = self.save(Const(times.SPENT) if self.length and not self.repeats else STOPPED)
        due = tree.both(tree.both(due, self.counts), self.scope.in_play)
        return self.for_each(If(due, follow(tree.block(reset, self.then)), PASS), in_order=True)

    def _danger(self) -> Danger:
        if not any(e.final and e.entered & self.survey.writes for e in self.scope.states.values()):
            return "none"
        # Only a lone `become` is sure to happen.
        body = self.then.body if isinstance(self.then, tree.RuleCall) else PASS
        certain = isinstance(body, If) and self.survey.reads == tree.bit(STATE_SLOT)
        return "death" if certain and not self.survey.writes & tree.ROLLS else "may-die"

    def _usual_words(self) -> str:
        if self.danger == "death":
            return "has {time} left"
        if self.state and not self.repeats:
            return "is {state} for {time} more"
        return (
            "has a roll due in {time}" if self.survey.writes & tree.ROLLS else "changes in {time}"
        )


class Clockwork(Struct, frozen=True):
    """The trees behind a `Timing`."""

    due_in: Node
    elapse: Node
    fall_due: tuple[Node, ...]
    seconds: int
    """The slot that tells `elapse` how long."""
    round: int
    foes: bool

    def timing(self, routine: Callable[[Node], Routine]) -> Timing[Any, Any]:
        elapse, slot = routine(self.elapse).change, self.seconds
        return Timing(
            due_in=routine(self.due_in).value,
            elapse=lambda state, seconds, rules: elapse(state, rules, None, {slot: seconds}),
            fall_due=tuple(routine(stage).change for stage in self.fall_due),
            round=self.round,
            foes=self.foes,
        )


def declare_timers(top: Section, anatomy: Anatomy) -> list[Timer]:
    timed = {n: s for n, s in anatomy.states.items() if s.code("every") or s.code("after")}
    return [
        *(Timer(f"{n}_timer", s, anatomy, anatomy.scope.states[n]) for n, s in timed.items()),
        *(Timer(name, section, anatomy) for name, section in top.section("timers").each()),
    ]


def clockwork(scope: GameScope, timers: list[Timer], follow: Callable[[Node], Node]) -> Clockwork:
    soonest, seconds = Get(scope.local()), Get(scope.local())
    counted = sum(timer.seen for timer in timers)
    for timer in timers:
        if tree.survey(timer.holds).reads & counted:
            message = "A timer's condition cannot read a timer."
            timer.section.at("while").fault(message, "Have that timer's rule set a flag.")

    def due(timer: Timer) -> Node:
        # One that should have been wound, as after a change of house rules, is due at once.
        stopped = Const(0 if timer.length else None)
        sooner = apply(_sooner, soonest, timer.saved, stopped)
        return timer.running(tree.Set(soonest.slot, sooner, timer.aspect))

    def run_down(timer: Timer) -> Node:
        left = apply(_run_down, timer.saved, seconds, Const(0 if timer.then else None))
        return timer.running(timer.save(left))

    def while_in_play(*steps: Node) -> Node:
        return If(scope.in_play, tree.block(*steps), PASS)

    events = [timer for timer in timers if timer.then]
    deadlines = [timer.firing(follow) for timer in events if not timer.survey.writes & tree.ROLLS]
    rolls = [timer.firing(follow) for timer in events if timer.survey.writes & tree.ROLLS]
    stages = (*deadlines, *(timer.winding() for timer in timers)), rolls
    due_in = (
        tree.Set(soonest.slot, STOPPED),
        while_in_play(*map(due, events)),
        tree.RuleExit(soonest),
    )
    return Clockwork(
        tree.call(tree.block(*due_in)),
        while_in_play(*map(run_down, timers)),
        tuple(tree.block(*stage) for stage in stages),
        seconds.slot,
        scope.round,
        any(timer.for_foes for timer in timers),
    )


def _list_of(section: Section, scope: GameScope) -> ItemList | None:
    name = identifier(section.text("of"))
    if name and name not in scope.lists:
        section.at("of").unknown(name, scope.lists, "list")
    return scope.lists.get(name)


def _length(scope: GameScope, code: Code, own: dict[str, Name], name: str) -> Node:
    """`6h`, `1d4 hours`, or a formula."""
    if re.fullmatch(r"(?i)\s*d?\d[\w\s.,+-]*", code.text):
        try:
            time = Const(times.rolled_time(code.text, scope.round))
        except Refusal as refusal:
            code.spot.fault("This is not a time.", str(refusal))
            return Const(0)
        if not time.value.dice:
            return Const(time.value.seconds)
        why = Const(f"time {name.removesuffix('_timer').replace('_', ' ')}")
        return tree.Draw(roll_time, (time, why), tree.ROLLS)
    return formula(scope, code, TIME, own, may=tree.ROLLS).node


def _has(items: tuple[Any, ...], item: Any) -> bool:
    return any(each.id == item.id for each in items)


def _sooner(soonest: int | None, saved: int | None, stopped: int | None) -> int | None:
    left = stopped if saved is None else saved
    if left is None or left == times.SPENT:
        return soonest
    return left if soonest is None else min(soonest, left)


def _run_down(saved: int | None, seconds: int, run_out: int | None) -> int | None:
    if saved is None or saved == times.SPENT:
        return saved
    return saved - seconds if saved > seconds else run_out
