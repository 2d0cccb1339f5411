"""Deriving what a question may forget, from what the rules that it plays read and write."""

from collections.abc import Callable, Sequence
from functools import cache, partial, reduce
from operator import attrgetter, or_
from typing import Any

from msgspec.structs import astuple, replace

from sawbones import limits
from sawbones.compiler import times, tree
from sawbones.compiler.actions import ActionRule
from sawbones.compiler.machine import Machine, Routine
from sawbones.compiler.operations import Declined
from sawbones.compiler.performing import FileAction, rule_of
from sawbones.compiler.running import Meter, NoChance, Uncertain
from sawbones.compiler.scope import FOE_SLOT, STATE_SLOT, ItemList
from sawbones.compiler.slicing import Slicer
from sawbones.compiler.timers import Clockwork
from sawbones.compiler.tree import Node, bit
from sawbones.core.action import Action
from sawbones.core.common import Wait
from sawbones.core.foresight import Foresight, Forgetting, Lasting
from sawbones.core.sessions import NewSession
from sawbones.engine.budget import TooBig
from sawbones.errors import BadInput, Refusal
from sawbones.probability.chance import Chance
from sawbones.words import quote

Stage = Callable[[Any, Chance], Any]
_STATUS = attrgetter("state")
USUAL_SIZE = 2_000
"""The engine's budget allows for a rule of this size. A bigger one is charged for the rest."""


def forgets(machine: Machine, clock: Clockwork, ahead: Foresight, rules: Any) -> Forgetting[Any]:
    """Nothing is forgotten for a correction, or for a wait that what happens in it can stop."""
    for action in ahead.actions:
        if isinstance(action, FileAction):
            _check_playable(machine, action, rules)
    foreseen = all(isinstance(each, FileAction | Wait | NewSession) for each in ahead.actions)
    if not (foreseen and ahead.starts) or ahead.seconds is None:
        return Forgetting(status=_STATUS)
    plan = _Plan(machine, clock, ahead, rules)
    return Forgetting(plan.project, stages=plan.stages, status=_STATUS, lasting=plan.lasting)


class _QuestionMeter(Meter):
    """A question that runs out of steps is too big to work out, and may yet be simulated."""

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise TooBig


class _Plan:
    def __init__(self, machine: Machine, clock: Clockwork, ahead: Foresight, rules: Any) -> None:
        self.machine, self.scope, self.rules = machine, machine.scope, rules
        self.start, self.meter = astuple(ahead.starts[0]), _QuestionMeter(limits.ODDS_GAME_STEPS)
        self.actions: list[FileAction] = []
        for action in ahead.actions:
            if isinstance(action, FileAction) and action not in self.actions:
                self.actions.append(action)
        lengths = [rule_of(each).seconds(each, rules) for each in self.actions]
        self.horizon = (ahead.seconds or 0) + ahead.plays * max(lengths, default=0)
        """No timer that has longer than this to run can go off."""
        self.observed = bit(STATE_SLOT) | bit(FOE_SLOT)
        for name in ahead.fields:
            self.observed |= tree.survey(self.scope.names[name].read().node).reads
        self._sorted = cache(self._sort)
        self.revives = any(not each.needs_living for each in self.actions)
        ticking = [clock.due_in, clock.elapse, *clock.fall_due] if self.horizon else []
        self._slice(ahead, [*map(_trees, self.actions), ticking], clock.due_in)
        self.timing = clock.timing(partial(self._routine, len(self.actions))) if ticking else None
        unwound = self.timing and 0 in (self.timing.due_in(each, rules) for each in ahead.starts)
        self.stopped_for_good = not (unwound or self.revives)

    def _slice(self, ahead: Foresight, groups: list[list[Node]], gives_value: Node) -> None:
        """Any command may follow any other, so what one needs is live after all of them."""
        surveys = {id(node): tree.survey(node) for group in groups for node in group}
        self.sizes = {key: each.size for key, each in surveys.items()}
        written = reduce(or_, (each.writes for each in surveys.values()), 0)
        starts = list(map(astuple, ahead.starts))
        fixed = dict(enumerate((*self.start, *astuple(self.rules))))
        for slot, value in enumerate(self.start):
            if written & bit(slot) or any(start[slot] != value for start in starts):
                del fixed[slot]
        self.inputs = [*map(_inputs, self.actions), {}]
        slicers = [
            Slicer(fixed | {slot: v for slot, v in given.items() if not written & bit(slot)})
            for given in self.inputs
        ]
        self.live, before = self.observed | tree.REFUSES | tree.CHOOSES * ahead.chooses, 0
        self.sliced: dict[tuple[int, int], Node] = {}
        lasting, cut_for = ~self.scope.working, set[tuple[int, int, int]]()
        while self.live != before:
            before = self.live
            for number, (slicer, group) in enumerate(zip(slicers, groups, strict=True)):
                for node in group:
                    does = surveys[id(node)]
                    key = number, id(node), self.live & (does.writes | does.holds)
                    if key in cut_for:
                        continue  # No more of what it does is live than when it was last cut.
                    cut_for.add(key)
                    slicer.live = self.live
                    cut = slicer.value if node is gives_value else slicer.effect
                    self.sliced[number, id(node)] = cut(node)
                    self.live |= slicer.live & lasting

    def _routine(self, number: int, node: Node) -> Routine:
        sliced, excess = self.sliced[number, id(node)], self.sizes[id(node)] - USUAL_SIZE
        if excess > 0:
            sliced = tree.Apply(tree.costs(excess)(lambda result: result), (sliced,))
        return Routine(self.machine, sliced, self.meter)

    def stages(self, action: Action[Any, Any]) -> Sequence[Stage]:
        if isinstance(action, Wait):
            return [partial(self._wait, action.length(self.scope.round))]
        if not isinstance(action, FileAction):
            return []
        if rule_of(action).is_instant:
            number = self.actions.index(action)
            whole = self._routine(number, rule_of(action).whole)
            return [whole.bound(self.rules, self.inputs[number])]
        seconds, objection, finish = self._in_parts(action)

        def stage(state: Any, chance: Chance) -> Any:
            finishes = not objection(state)
            state = self._wait(seconds, state, chance)
            return finish(state, chance) if finishes else state

        return [stage]

    def lasting(self, action: Action[Any, Any]) -> Lasting[Any] | None:
        """One that may be refused is played whole, since then no time has passed."""
        if not (isinstance(action, FileAction) and rule_of(action).party):
            return None
        body = self.sliced[self.actions.index(action), id(rule_of(action).rolled_body)]
        return None if tree.survey(body).writes & tree.REFUSES else self._in_parts(action)

    def _in_parts(self, action: FileAction) -> Lasting[Any]:
        number, rule, rules = self.actions.index(action), rule_of(action), self.rules
        opening, body = (self._routine(number, node) for node in _trees(action))
        inputs = self.inputs[number]

        def objection(state: Any) -> str:
            if rule.party and state.foe:
                return "They are a foe."
            try:
                opening.value(state, rules, inputs)
            except Declined as declined:
                if not rule.party:
                    raise
                return _in_full(rule, state, rules, inputs) or str(declined)
            return ""

        def finish(state: Any, chance: Chance) -> Any:
            if self.scope.is_final(state.state) and not rule.for_the_out:
                return state
            return body.change(state, rules, chance, inputs)

        return Lasting(rule.seconds(action, rules), objection, finish)

    def _wait(self, seconds: int, state: Any, chance: Chance) -> Any:
        timing = self.timing
        if not timing or (state.foe and not timing.foes):
            return state
        return timing.wait(state, seconds, self.rules, chance)

    def project(self, state: Any) -> Any:
        """A dead value is put back to what it was at the start, and a dead timer is spent."""
        over = not self.revives and self.scope.is_final(state.state)
        live, values = self.observed if over else self.live, list(astuple(state))
        dead, timers = self._sorted(live)
        for slot, value in dead:
            values[slot] = value
        for slot in timers:
            if values[slot] is not None and values[slot] > self.horizon:
                values[slot] = times.SPENT
        for items in self.scope.lists.values():
            if values[items.slot] or values[items.counter]:
                self._project_list(items, values, live)
        return type(state)(*values)

    def _sort(self, live: int) -> tuple[list[tuple[int, Any]], list[int]]:
        """The dead slots with what each is put to, and the live timers that no rule reads."""
        dead, timers = [], []
        for each in self.scope.variables:
            slot, is_timer = each.slot, each.spec.is_timer
            if not live & bit(slot):
                dead.append((slot, times.SPENT if is_timer else self.start[slot]))
            elif is_timer and not live & each.seen:
                timers.append(slot)
        return dead, timers

    def _timer(self, left: int | None, live: int, aspect: int, seen: int) -> int | None:
        too_far = left is not None and left > self.horizon and not live & seen
        return times.SPENT if too_far or not live & aspect else left

    def _project_list(self, items: ItemList, values: list[Any], live: int) -> None:
        def projected(item: Any) -> Any:
            changes = {}
            for name, field in items.fields.items():
                if field.spec.is_timer:
                    changes[name] = self._timer(getattr(item, name), live, field.aspect, field.seen)
                elif not live & field.aspect:
                    changes[name] = field.spec.blank
            return replace(item, **changes)

        def is_ticking(item: Any) -> bool:
            timers = (name for name, field in items.fields.items() if field.spec.is_timer)
            return any(getattr(item, name) not in (None, times.SPENT) for name in timers)

        reached = live & (items.listed | items.timed)
        kept = list(map(projected, values[items.slot])) if reached else []
        if self.stopped_for_good and not (live & items.listed or items.rewound):
            kept = list(filter(is_ticking, kept))  # Only its own timer could lead a rule to one.
        if not live & items.numbers:
            if not live & items.order:
                kept.sort(key=lambda item: repr(astuple(item)[1:]))
            kept = [replace(item, id=number) for number, item in enumerate(kept, 1)]
            values[items.counter] = len(kept)
        values[items.slot] = tuple(kept)


def _in_full(rule: ActionRule, state: Any, rules: Any, inputs: dict[int, Any]) -> str:
    """Why an action is declined, with the words that slicing drops."""
    try:
        rule.routine(rule.opening).value(state, rules, inputs)
    except Refusal as refusal:
        return str(refusal)
    return ""


def _check_playable(machine: Machine, action: FileAction, rules: Any) -> None:
    """A rule that refuses what was typed, whomever it is done to, is a slip in the question."""
    body, slicer = rule_of(action).rolled_body, Slicer({})
    if not tree.survey(body).writes & tree.REFUSES:
        return
    slicer.live = tree.REFUSES
    refusing = Routine(machine, slicer.effect(body), _QuestionMeter(limits.ODDS_GAME_STEPS))
    if not slicer.live & machine.scope.character:
        try:
            refusing.value(machine.state(), rules, _inputs(action), NoChance())
        except Declined as declined:
            raise BadInput(f"Cannot play {quote(action.command)}. {declined}") from None
        except Uncertain:
            pass


def _trees(action: FileAction) -> list[Node]:
    """An action that takes time is tested before its time passes, and done after."""
    rule = rule_of(action)
    return [rule.whole] if rule.is_instant else [rule.opening, rule.rolled_body]


def _inputs(action: FileAction) -> dict[int, Any]:
    return rule_of(action).inputs(action, lambda each: next(iter(each.values()), None))
