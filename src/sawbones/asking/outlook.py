"""Forecasts for a game that has none of its own: what could be done is played, and then a wait."""

import re
import shlex
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cache, cached_property, partial
from itertools import islice
from operator import attrgetter
from textwrap import shorten
from typing import Any

from msgspec.structs import replace

from sawbones import limits
from sawbones.asking.enactment import Enactment
from sawbones.asking.scenario import BOOKKEEPING, HERO
from sawbones.asking.solo import Life
from sawbones.catalog.games import AnyGame
from sawbones.core.action import Action
from sawbones.core.durations import DAY, HOUR, MINUTE, MONTH, WEEK, YEAR, span
from sawbones.core.party import Character
from sawbones.core.status import WELL, deadly
from sawbones.engine.budget import Budget, TooBig
from sawbones.engine.exact import ExactLab
from sawbones.errors import Refusal
from sawbones.inputs.fields import fields_of
from sawbones.probability.answer import Answer, percent
from sawbones.probability.lab import Lab
from sawbones.words import series

SPANS = (MINUTE, 10 * MINUTE, HOUR, DAY, WEEK, MONTH, YEAR)
RISKS_RUN = 5
"""A risk may come round for ever, so a forecast is long enough to run it this many times."""
LABEL = 30
MOST_TRIED = 4 * limits.ODDS_INJURIES


class Outlook:
    """What lies ahead of one character, over a span that suits their dangers."""

    def __init__(self, game: AnyGame, state: Any, rules: Any, phase: str) -> None:
        self.game, self.state, self.rules, self.phase = game, state, rules, phase
        self.dangers = dangers = deadly(game.status(state, rules))
        needed = [
            seconds * (1 if each.danger == "death" else RISKS_RUN) for seconds, each in dangers
        ]
        due = None if game.out(state) else game.timing.due_in(state, rules)
        needed = needed or ([] if due is None else [due])
        self.spans = sorted({next((n for n in SPANS if n >= least), YEAR) for least in needed})
        """One to suit each danger; none if nothing will happen."""
        self._prospects = cache(self._glance)

    def line(self, lab: Lab) -> str:
        """Of the nearest danger alone, which is quick."""
        seconds = self.spans[0] if self.spans else 0
        ends = self._question(seconds).ends(self.rules, lab)
        shares = ends.shares(lambda standing: standing)
        out = [f"{percent(p)} {self._named(each.status)}" for each, p in shares.items() if each.out]
        return f"unaided, {series(out) if out else 'safe'} after {span(seconds)}"

    @cached_property
    def seconds(self) -> int:
        """Long enough for every danger, short of what is hopeless or too much for a glance."""
        nearest, *further = self.spans or [0]
        for seconds in reversed(further):
            best = self._prospects(seconds, *self._best_together(seconds))
            if best and best[0] and self._prospects(seconds):
                return seconds
        return nearest

    def choices(self) -> dict[str, Callable[[Lab], Answer]]:
        """Being left alone, each thing that would do better, and those things together."""
        if not (seconds := self.seconds):
            return {}
        unaided, together = self._prospects(seconds), self._best_together(seconds)
        plans: dict[str, tuple[str, ...]] = {"unaided": ()}
        for label, command in self._commands.items():
            prospects = self._prospects(seconds, command)
            if not prospects or not unaided or prospects > unaided or command in together:
                plans[label] = (command,)
        if len(together) > 1:
            plans["all of these"] = together
        questions = {label: self._question(seconds, *plan) for label, plan in plans.items()}
        return {label: partial(self._answer, label, each) for label, each in questions.items()}

    def notes(self) -> tuple[str, ...]:
        later = [f"Further off: {each.text}." for due, each in self.dangers if due > self.seconds]
        return (f"These are the odds after {span(self.seconds)}.", *later) if self.seconds else ()

    def _question(self, seconds: int, *first: str) -> Enactment:
        play, start = (*first, f"wait {seconds}s"), Life(self.state, self.phase)
        return Enactment(game=self.game, play=play, sheet={}, start=start)

    def _answer(self, label: str, plan: Enactment, lab: Lab) -> Answer:
        return replace(plan.ask(self.rules, lab, brief=True), title=label)

    def _glance(self, seconds: int, *first: str) -> tuple[Fraction, Fraction] | None:
        """The chances of staying in the game, and of being well; None if a glance cannot tell."""
        with suppress(TooBig):
            lab = ExactLab(Budget(limits.GLANCE_ROLLS))
            ends = self._question(seconds, *first).ends(self.rules, lab)
            return 1 - ends.share(attrgetter("out")), ends.share(lambda each: each.status == WELL)
        return None

    def _best_together(self, seconds: int) -> tuple[str, ...]:
        """All that could be done, less each thing that saves no more lives than the rest do."""
        kept = tuple(self._commands.values())
        if not (best := self._prospects(seconds, *kept)):
            return ()
        for command in reversed(kept):
            fewer = tuple(each for each in kept if each != command)
            if (prospects := self._prospects(seconds, *fewer)) and prospects[0] >= best[0]:
                kept, best = fewer, prospects
        return kept

    @cached_property
    def _commands(self) -> dict[str, str]:
        found = {}
        for label, command in islice(self._possible(), MOST_TRIED):
            with suppress(Refusal):  # It needs more input after all.
                self._prospects(self.spans[0], command)
                found[label] = command
        return found

    def _possible(self) -> Iterator[tuple[str, str]]:
        """Each command that needs no more input than a pick, by its label."""
        offers = self.game.card(self.state, self.rules).offers
        for action in filter(self._is_offered, self.game.own_actions[1:]):
            fields = [each for each in fields_of(action) if each.name != "who"]
            picks = [each for each in fields if each.offer in offers]
            needed = [each for each in fields if each.required]
            if not needed and not any(offers[each.offer] for each in picks):
                yield action.command, action.command
            for pick in (each for each in picks if needed in ([], [each])):
                for value, text in offers[pick.offer].items():
                    command = f"{action.command} --{pick.name} {shlex.quote(value)}"
                    yield f"{action.command} {_label(value, text)}", command

    def _is_offered(self, action: type[Action[Any, Any]]) -> bool:
        personal = "who" in action.arguments and action.command not in BOOKKEEPING
        harms = "cause" in action.__struct_fields__
        timely = action.phase in ("", self.phase)
        if harms or action.role == "correction" or not (personal and timely):
            return False
        return action.prefill(Character(1, HERO, self.state), self.rules) is not None

    def _named(self, status: str) -> str:
        return self.game.label(status).lower()


def _label(value: str, text: str) -> str:
    """`2 (Opened thigh)`: a pick, with the first words of how it is offered."""
    words = re.split(r" \(|[.,;:] ", text.removeprefix(value).lstrip(" .:"))[0]
    return f"{value} ({shorten(words, LABEL, placeholder='...')})" if words else value
