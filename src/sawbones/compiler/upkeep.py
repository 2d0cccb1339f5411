"""What follows any change to a character: their bounds, the `watch`, and winding their timers."""

from contextlib import suppress
from functools import cached_property
from typing import Any, NoReturn, cast

from sawbones.compiler import tree
from sawbones.compiler.character import Anatomy
from sawbones.compiler.machine import Machine, Routine
from sawbones.compiler.running import metered
from sawbones.compiler.timers import Timer
from sawbones.compiler.tree import PASS, Node
from sawbones.errors import Refusal
from sawbones.probability.chance import Chance

EVERYTHING = -1


class _NotNow(Refusal):
    pass


class _Unattended:
    """Chance for a preview, which must come out the same when it is agreed to."""

    def roll(self, *how: object) -> NoReturn:
        raise _NotNow(
            "The game's watch would roll dice for them at once, or add to a list. "
            "Correct them first."
        )

    number = roll

    def part(self, rule: Any, given: object) -> Any:
        return rule(given, self)

    def choose(self, choice: object) -> int:
        return 0

    def tell(self, *line: object) -> None:
        pass


class Upkeep:
    def __init__(
        self, anatomy: Anatomy, machine: Machine, watch: Node, timers: list[Timer]
    ) -> None:
        self.scope, self.machine, self.bounding = anatomy.scope, machine, anatomy.bounding
        self.watch = watch
        self.windings = [tree.call(each.winding()) for each in timers if each.length]

    def follow(self, rule: Node, changed: int = 0) -> Node:
        """A rule, and then whatever reads what it can change."""
        changed |= tree.survey(rule).writes & self.scope.character
        return tree.block(rule, tree.call(tree.block(*self._steps(changed)), common=True))

    @cached_property
    def whole(self) -> Node:
        return self.follow(PASS, EVERYTHING)

    def corrected(self, state: Any, rules: Any, chance: Chance, whom: str = "them") -> Any:
        state = self._routine.change(state, rules, chance)
        if self.scope.is_final(state.state):
            raise Refusal(f"That would leave {whom} {state.state}, which a correction cannot do.")
        return state

    def revised(self, state: Any, rules: Any) -> Any:
        """For a character who has just been carried over. A timer that must roll is left."""
        chance, (watching, *windings) = cast(Chance, _Unattended()), self._stages
        with metered():
            state = watching.change(state, rules, chance)
            for winding in windings:
                with suppress(_NotNow):
                    state = winding.change(state, rules, chance)
        return state

    @property
    def reads_house_rules(self) -> bool:
        return bool(tree.survey(self.whole).reads & self.scope.lasting & ~self.scope.character)

    @cached_property
    def _routine(self) -> Routine:
        return self.machine.routine(self.whole)

    @cached_property
    def _stages(self) -> list[Routine]:
        return list(map(self.machine.routine, self._steps(EVERYTHING)))

    def _steps(self, changed: int) -> list[Node]:
        """The bounds and the `watch` as one, and then each timer."""
        character = self.scope.character
        steps = [self.bounding(changed)]
        changed |= tree.survey(steps[-1]).writes & character
        watch = tree.survey(self.watch)
        if watch.reads & changed:
            watched = watch.writes & character
            steps += [tree.If(self.scope.in_play, self.watch, PASS), self.bounding(watched)]
            changed |= watched | (tree.survey(steps[-1]).writes & character)
        return [tree.block(*steps), *(e for e in self.windings if e.survey.reads & changed)]
