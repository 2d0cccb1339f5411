"""Checking a game file's `[actions]`."""

import operator
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Any

from sawbones.compiler import tree
from sawbones.compiler.character import own_label
from sawbones.compiler.functions import refusal
from sawbones.compiler.inputs import Parameter, named_by, picking
from sawbones.compiler.kinds import FLAG, TIME
from sawbones.compiler.machine import Machine, Routine
from sawbones.compiler.names import RESERVED_INPUTS, is_free
from sawbones.compiler.rules import formula, statements, template
from sawbones.compiler.sections import Code, Section, kind_or_default, typed_as
from sawbones.compiler.times import fixed_time
from sawbones.compiler.tree import PASS, TRUE, Const, Get, If, Node, apply
from sawbones.core.durations import LONGEST
from sawbones.errors import PastLimit, Refusal

Share = Callable[[dict[str, int]], int | None]
INSTANT = Const(0)
CAUSE = {"is": "text", "default": "", "about": "What did it, for the log and the recap."}


class ActionRule:
    """One action's trees."""

    def __init__(
        self,
        name: str,
        section: Section,
        machine: Machine,
        body_of: "Callable[[ActionRule], Node]",
        first: bool,
    ) -> None:
        self.command, self.section, self.machine = typed_as(name), section, machine
        scope = machine.scope
        self.label = own_label(section) or scope.label(name)
        self.party = section.flag("party")
        self.for_the_out = not self.party and section.flag("out")
        self.by_player = not self.party and section.flag("player")
        self.button = not self.party and section.flag("button")
        if first and (self.party or self.for_the_out):
            section.spot.fault("The first action is the one that deals harm.", "Move this down.")
        self.parameters = self._parameters(section.flag("harms", first))
        self.pick = next((each for each in self.parameters.values() if each.picks), None)
        plain = {n: p.local for n, p in self.parameters.items() if not (p.is_amount or p.picks)}
        self.amounts = {p: p.rolling(scope, plain) for p in self.parameters.values() if p.is_amount}
        self.able, self.opening, self._found = self._admission()
        section.need("rule", '"become(dead)"')
        self._rule, self._body_of = section.code("rule"), body_of
        self._routines: dict[int, Routine] = {}
        self.lasts = self._lasts({n: plain[n] for n in plain if not self.parameters[n].each})
        self.about = section.text("about", f"{self.label}.")
        self.example = section.text("example", self._example())
        self.says = section.text("says", f"{self.label}, for the party.") if self.party else ""

    def check_rule(self, follow: Callable[[Node], Node]) -> Node:
        own = {name: each.local for name, each in self.parameters.items()}
        return tree.block(self._found, follow(statements(self.machine.scope, self._rule, own)))

    @cached_property
    def body(self) -> Node:
        return self._body_of(self)

    def inputs(self, action: Any, share: Share = lambda each: None) -> dict[int, Any]:
        """`share` finds one character's part of an option that is given for each."""
        typed = {name: getattr(action, name) for name in self.parameters}
        values: dict[int, Any] = {}
        for amount in self.amounts:
            values |= amount.read(typed.pop(amount.name))
            if name := amount.names:
                typed[name] = named_by(values[amount.typed], self.parameters[name], typed[name])
        for name, value in typed.items():
            values |= self.parameters[name].read(share(value) if isinstance(value, dict) else value)
        return values

    def seconds(self, action: Any, rules: Any) -> int:
        """How long it lasts, as it was typed."""
        seconds: int = self.routine(self.lasts).value(
            self.machine.state(), rules, self.inputs(action)
        )
        if seconds > LONGEST:
            raise PastLimit(f"That {self.command} would last longer than any wait can.")
        return max(0, seconds)

    @property
    def is_instant(self) -> bool:
        return self.lasts is INSTANT and not self.party

    @cached_property
    def rolled_body(self) -> Node:
        """As one character meets it. In play, amounts are rolled apart, since the GM rolls them."""
        rolls = (tree.Set(each.local.slot, node) for each, node in self.amounts.items())
        return tree.block(*rolls, self.body)

    @cached_property
    def whole(self) -> Node:
        return tree.block(self.opening, self.rolled_body)

    def routine(self, node: Node) -> Routine:
        if id(node) not in self._routines:
            self._routines[id(node)] = self.machine.routine(node)
        return self._routines[id(node)]

    def _parameters(self, harms: bool) -> dict[str, Parameter]:
        section, scope = self.section, self.machine.scope
        declared = [(*each, True) for each in section.section("takes").each(kind_or_default)]
        declared += [(*each, False) for each in section.section("options").each(kind_or_default)]
        if harms and all(name != "cause" for name, *_ in declared):
            declared.append(("cause", section.inner(CAUSE, section.spot), False))
        found: dict[str, Parameter] = {}
        for name, spec, in_order in declared:
            is_free(name, spec.spot, {*scope.taken, *RESERVED_INPUTS, *found})
            new = Parameter(name, spec, scope, in_order)
            if new.required and not all(each.required for each in found.values()):
                message = "This must be typed, so it cannot follow a default or an item's number."
                spec.spot.fault(message, "Move it up.")
            if new.picks and (self.party or any(each.picks for each in found.values())):
                spec.spot.fault("An action picks one item, of one character.", "Take this out.")
            if new.each and not self.party:
                spec.at("each").fault("This is for an action of the party.", "Add party = true.")
            found[name] = new
        choices = [name for name, each in found.items() if each.spec.type.of]
        for each in found.values():
            if each.names and each.names not in choices:
                each.section.at("names").unknown(each.names, choices, "option with choices called")
        return found

    def _admission(self) -> tuple[Node, Node, Node]:
        """Whether it can be done, or to which items; refusing if not; and finding the item."""
        section, scope, pick = self.section, self.machine.scope, self.pick
        own = {name: p.local for name, p in self.parameters.items() if p is pick or p.each}
        test = formula(scope, code, FLAG, own).node if (code := section.code("when")) else TRUE
        words = section.code("otherwise") or Code(f"cannot {self.command} now.", section.spot)
        check: Node = If(test, PASS, refusal(template(scope, words, own)))
        if self.for_the_out:
            check = If(scope.in_play, refusal(Const("is still in the game.")), check)
            test = tree.both(apply(operator.not_, scope.in_play), test)
        if not (pick and pick.picks):
            return test, check, PASS
        able = tree.Each(pick.local.slot, pick.picks.read().node, test, Get(pick.local.slot))
        found = picking(pick.picks, pick, able, self.command.split("-")[0])
        return able, tree.block(found, check), found

    def _lasts(self, own: dict[str, Any]) -> Node:
        scope = self.machine.scope
        if not (code := self.section.code("lasts")):
            return INSTANT
        with suppress(Refusal):
            return Const(fixed_time(code.text, scope.round))
        lasts = formula(scope, code, TIME, own).node
        if tree.survey(lasts).reads & scope.character:
            code.spot.fault("The party has one clock.", "Use only options and house rules here.")
        return lasts

    def _example(self) -> str:
        words = [each.sample() for each in self.parameters.values() if each.required]
        words += [f"--{each.spec.key} Ana=1" for each in self.parameters.values() if each.each]
        words += [f"--{self.pick.spec.key} 1"] if self.pick else []
        return " ".join([*([] if self.party else ["Ana"]), *words]).replace('"', "")
