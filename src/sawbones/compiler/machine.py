"""Running trees on a character."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import astuple

from sawbones import limits
from sawbones.compiler.running import CHANCE, METER, Builder, Frame, Meter, Run, meter_in_use
from sawbones.compiler.scope import FOE_SLOT, STATE_SLOT, GameScope
from sawbones.compiler.tree import Node
from sawbones.inputs.fields import Whole
from sawbones.probability.chance import Chance

Inputs = Mapping[int, Any]
"""Values for some slots."""
NO_INPUTS: Inputs = {}


class Machine:
    def __init__(self, scope: GameScope) -> None:
        self.scope = scope

    @cached_property
    def state(self) -> type[Any]:
        """Saved by name, so that a revised game can take a character over."""
        scope = self.scope
        keys = tuple(each.key for each in scope.states.values())
        kinds: dict[int, tuple[Any, Any]] = {STATE_SLOT: (Literal[keys], keys[0])}
        kinds[FOE_SLOT] = bool, False
        kinds |= {each.slot: (each.spec.as_saved(), each.spec.blank) for each in scope.variables}
        for items in scope.lists.values():
            held = Annotated[tuple[items.struct, ...], Meta(max_length=limits.WOUNDS)]  # type: ignore[name-defined]
            kinds |= {items.slot: (held, ()), items.counter: (Whole, 0)}
        fields = [(name, *kinds[slot]) for slot, name in enumerate(scope.saved_as)]
        return scope.struct("state", fields, forbid_unknown_fields=True, cache_hash=True)

    @cached_property
    def builder(self) -> Builder:
        return Builder(self.scope.slots)

    def routine(self, node: Node) -> "Routine":
        return Routine(self, node)


class Routine:
    """One tree, built when it is first run."""

    def __init__(self, machine: Machine, node: Node, meter: Meter | None = None) -> None:
        self._machine, self.node, self._meter = machine, node, meter
        self._kept = len(machine.scope.saved_as)

    def value(self, state: Any, rules: Any, inputs: Inputs = NO_INPUTS, chance: Any = None) -> Any:
        return self._run(self._frame(state, rules, inputs, chance))

    def change(
        self, state: Any, rules: Any, chance: Chance | None, inputs: Inputs = NO_INPUTS
    ) -> Any:
        frame = self._frame(state, rules, inputs, chance)
        self._run(frame)
        return type(state)(*frame[: self._kept])

    def bound(self, rules: Any, inputs: Inputs) -> Callable[[Any, Chance], Any]:
        """As `change`, for a question, which calls it on every branch with the same inputs."""
        make, kept, run = self._machine.state, self._kept, self._run
        rest = self._frame(make(), rules, inputs, None)[kept:]

        def change(state: Any, chance: Chance) -> Any:
            frame = [*astuple(state), *rest]
            frame[CHANCE] = chance
            run(frame)
            return make(*frame[:kept])

        return change

    @cached_property
    def _run(self) -> Run:
        # A question's trees are its own, and are not kept for as long as the game is.
        builder = Builder(self._machine.scope.slots) if self._meter else self._machine.builder
        return builder.build(self.node)

    @cached_property
    def _blanks(self) -> Frame:
        scope = self._machine.scope
        return [None] * (scope.slots + 2 - self._kept - scope.rule_slots)

    def _frame(self, state: Any, rules: Any, inputs: Inputs, chance: Any) -> Frame:
        frame = [*astuple(state), *astuple(rules), *self._blanks]
        frame[CHANCE], frame[METER] = chance, self._meter or meter_in_use()
        for slot in inputs:
            frame[slot] = inputs[slot]
        return frame
