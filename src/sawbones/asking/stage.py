"""Playing a passage of commands on every life at once."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial, reduce
from itertools import repeat
from operator import add
from typing import Any

from msgspec.structs import replace

from sawbones import limits
from sawbones.asking.scenario import Command, Passage, Policy
from sawbones.asking.solo import OUT, Chooser, Life, Solo, make_life
from sawbones.core.action import Action
from sawbones.core.common import Wait
from sawbones.core.durations import tick
from sawbones.core.foresight import Forgetting
from sawbones.core.status import Status
from sawbones.engine.budget import TooBig
from sawbones.errors import Faulty, PastLimit, Refusal, Unknown, refusal_of
from sawbones.probability.chance import Chance, Choice
from sawbones.probability.distribution import Distribution
from sawbones.probability.lab import Lab, Sometimes, Step
from sawbones.words import quote

Rule = Callable[[Life, Chance], Life]
Lives = Distribution[Life]

STEPS_AT_ONCE = 20
"""Of a long repeat, only so many steps are held in memory."""
PROJECTIONS_KEPT = 2**12
ROLLS_PER_EVENT = 15
BITS_PER_ROLL = 4_000
"""What filing lives and long weights cost, in the time that it takes to follow a roll."""


class Stage:
    def __init__(
        self, solo: Solo, lab: Lab, status: Callable[[Any], Status], forgetting: Forgetting[Any]
    ) -> None:
        self.solo, self.lab, self.status, self.forgetting = solo, lab, status, forgetting
        self._forget = forgetting.projection
        self.project = lru_cache(PROJECTIONS_KEPT)(self._project)
        self._round = solo.game.timing.round
        self._tick = tick(self._round)
        self._played: set[str] = set()
        self._passed_over: dict[str, str] = {}
        self._idle: dict[tuple[str, str], str] = {}
        """By command, the words that have matched nothing so far. They may well be mistyped."""
        self._matched: set[tuple[str, str]] = set()

    def _project(self, life: Life) -> Life:
        state, phase, waiting = life
        return make_life((self._forget(state), phase, waiting))

    def play(self, lives: Lives, passage: Passage, every: bool = True) -> Iterator[Lives]:
        """The lives after `every` time through it, or else at least after the last."""
        for after, times in self._repeat(lives, passage, every):
            self.lab.charge(times * after.bits // BITS_PER_ROLL)
            yield after

    def remarks(self) -> tuple[str, ...]:
        unplayed = (item for item in self._passed_over.items() if item[0] not in self._played)
        idle = (why for key, why in self._idle.items() if key not in self._matched)
        return (*(f"Nobody plays {quote(text)}. {why}" for text, why in unplayed), *idle)

    def _watch(self, command: Command, word: str, matches: bool, otherwise: str) -> None:
        if matches:
            self._matched.add((command.text, word))
        elif (command.text, word) not in self._idle:
            self._idle[command.text, word] = f"In {quote(command.text)}, {otherwise} {quote(word)}."

    def _meets(self, command: Command, status: Status) -> bool:
        for test in command.tests:
            if isinstance(test.value, str) and test.sign == "!=":
                self._watch(command, test.value, not test.holds(status), "nobody's status is")
        return all(test.holds(status) for test in command.tests)

    def _choose(self, command: Command, policy: Policy, choice: Choice) -> int:
        if policy.on:
            self._watch(command, policy.on, policy.applies(choice), "no choice speaks of")
        return policy(choice)

    def _repeat(self, lives: Lives, passage: Passage, every: bool) -> Iterator[tuple[Lives, int]]:
        """Each with the number of times through that it stands for."""
        commands = list(map(self._timed, passage.commands))
        if any(command.seconds > self._round for command in commands):
            moves = [self._move(command) for command in commands]
            for _ in range(passage.times):
                for move in moves:
                    lives = move(lives)
                yield lives, 1
            return
        step = self._step(*(rule for command in commands for rule in self._rules(command)))
        for done in range(0, passage.times, STEPS_AT_ONCE):
            times = min(STEPS_AT_ONCE, passage.times - done)
            if every:
                history = self.lab.run(lives, step, times)[1:]
                yield from zip(history, repeat(1))
                lives = history[-1]
            else:
                lives = self.lab.after(lives, step, times)
                yield lives, times

    def _timed(self, command: Command) -> Command:
        """An action that takes time is sat out like a wait, if its game can give it in parts."""
        lasting = self.forgetting.lasting(command.action)
        if lasting and not lasting.seconds % self._tick:
            return replace(command, seconds=lasting.seconds)
        return command

    def _step(self, *rules: Rule) -> Step[Life]:
        parts = self.forgetting.part_projections
        return Step(*rules, projection=self.project, part_projections=parts)

    def _rules(self, command: Command) -> list[Rule]:
        """A wait of more than a round is only begun."""
        living = command.action.needs_living and not isinstance(command.action, Wait)
        if command.seconds > self._round:
            return [Sometimes(_begin_wait, partial(self._odds, command, living))]
        first, *later = self._played_by(command, command.action)
        # An action that is played whole refuses for itself.
        staged = bool(self.forgetting.stages(command.action))
        return [Sometimes(first, partial(self._odds, command, living and staged)), *later]

    def _odds(self, command: Command, needs_living: bool, life: Life) -> tuple[int, int]:
        """That a life tries a command."""
        if command.tests and not self._meets(command, self.status(life.state)):
            self._passed_over.setdefault(command.text, "Its condition is never met.")
            return 0, 1
        if needs_living and self.solo.game.out(life.state):
            self._passed_over[command.text] = OUT
            return 0, 1
        return command.chance.as_integer_ratio()

    def _move(self, command: Command) -> Callable[[Lives], Lives]:
        begin = self._step(*self._rules(command))
        if command.seconds <= self._round:
            return lambda lives: self.lab.after(lives, begin, 1)
        lasting, length = self.forgetting.lasting(command.action), command.seconds // self._tick
        whole: Wait[Any, Any] = command.action if isinstance(command.action, Wait) else Wait()
        finish = lasting and self._step(self._attempt(command, _on_state(lasting.finish)))

        @cache
        def wait(ticks: int) -> Step[Life]:
            piece = replace(whole, duration=f"{ticks * self._tick}s")
            return self._step(*self._played_by(command, piece))

        def takes_part(life: Life) -> bool:
            if not (lasting and life.waiting):
                return False
            if why := lasting.objection(life.state):
                note = f"Nobody takes part in {quote(command.text)}. {why}"
                self._idle.setdefault((command.text, ""), note)
            else:
                self._matched.add((command.text, ""))
            return not why

        def move(lives: Lives) -> Lives:
            ends = []
            for finishes, group in self.lab.after(lives, begin, 1).split(takes_part).items():
                later = self._sit_out(group, length, wait)
                ends.append(self.lab.after(later, finish, 1) if finish and finishes else later)
            return reduce(add, ends)

        return move

    def _sit_out(self, lives: Lives, ticks: int, wait: Callable[[int], Step[Life]]) -> Lives:
        """Short waits come to the same as a long one (G1), so each life goes from event to event.

        Lives are filed by the ticks that they have left, which is no part of their state. So equal
        lives merge, and what an event does to a state is worked out once.
        """
        split = lives.split(lambda life: life.waiting * ticks)
        left = {n: each.map(lambda life: life._replace(waiting=False)) for n, each in split.items()}
        for _ in range(limits.WAIT_EVENTS + 1):
            if not (most := max(left)):
                return left[0]
            for due, group in left.pop(most).split(partial(self._due, most)).items():
                self.lab.charge(ROLLS_PER_EVENT + group.bits // BITS_PER_ROLL)
                later = self.lab.after(group, wait(due), 1)
                left[most - due] = left[most - due] + later if most - due in left else later
        if not lives.sampled:
            raise TooBig  # The unlikeliest lives go on longest, and a simulation has none of them.
        raise PastLimit(f"More than {limits.WAIT_EVENTS:,} things happen in that wait. Wait less.")

    def _due(self, most: int, life: Life) -> int:
        """The ticks until something happens to a life, or until its wait is over."""
        solo = self.solo
        if not solo.ages(life.state):
            return most
        seconds = solo.game.timing.due_in(life.state, solo.rules)
        return min(-(-seconds // self._tick), most) if seconds else most

    def _played_by(self, command: Command, action: Action[Any, Any]) -> list[Rule]:
        """The action's stages, if it has any. The common wait needs no party, so is one."""
        stages = self.forgetting.stages(action)
        if not stages and isinstance(action, Wait) and type(action).play is Wait.play:
            seconds = action.length(self._round)
            stages = [partial(self.solo.pass_time, seconds)] if seconds else []
        first, *later = list(map(_on_state, stages)) or [partial(self.solo.play, action)]
        return [self._attempt(command, first), *later]

    def _attempt(self, command: Command, play: Rule) -> Rule:
        text, played, waits = command.text, self._played.add, bool(command.seconds)
        choosing = command.policy and Chooser(
            partial(self._choose, command, command.policy), self.forgetting.part_projections or {}
        )

        def attempt(life: Life, chance: Chance) -> Life:
            try:
                life = play(life, choosing(chance) if choosing else chance)
            except Unknown as typo:
                raise refusal_of(typo.code, f"Cannot play {quote(text)}. {typo}") from None
            except Faulty:
                raise
            except Refusal as refusal:
                if waits and isinstance(refusal, PastLimit):  # Time cannot be passed over.
                    if self.lab.certain(life).sampled:
                        raise
                    raise TooBig from None  # Perhaps only the unlikeliest lives come to this.
                self._passed_over[text] = str(refusal)
                return life
            played(text)
            return life

        return attempt


def _on_state(rule: Callable[[Any, Chance], Any]) -> Rule:
    return lambda life, chance: make_life((rule(life.state, chance), life.phase, False))


def _begin_wait(life: Life, chance: Chance) -> Life:
    return life._replace(waiting=True)
