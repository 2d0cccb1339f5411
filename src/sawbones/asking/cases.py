"""One question, put to one game under one set of house rules."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from heapq import nlargest
from typing import Any, TypeVar, cast, get_args

from msgspec import Struct

from sawbones.asking.sweeps import swept
from sawbones.catalog.games import AnyGame
from sawbones.core.game import Question
from sawbones.core.options import Options
from sawbones.engine import vet
from sawbones.engine.budget import Budget, TooBig
from sawbones.engine.exact import ExactLab
from sawbones.errors import Refusal
from sawbones.inputs.fields import Field, fields_of
from sawbones.inputs.reading import as_given, one_or_more, read
from sawbones.probability.answer import Answer, Part, Ruling
from sawbones.probability.distribution import Distribution
from sawbones.probability.lab import Lab, Step
from sawbones.words import fold, match, quote

S = TypeVar("S")
R = TypeVar("R", bound=Options)
Given = Mapping[str, object]
Only = Iterable[str] | None
"""The parts of an answer that are wanted; None for all."""

REHEARSED_LIVES, REHEARSED_ROLLS = 4, 2_000


class Case(Struct, frozen=True):
    question: Question[Any]
    rules: Any

    def work(self, brief: bool, parts: frozenset[Part] | None = None) -> Callable[[Lab], Answer]:
        if parts is not None:
            return lambda lab: self.question.answer(self.rules, lab, parts).only(parts)
        return partial(self.question.ask, self.rules, brief=brief)

    def vet(self, played: bool) -> None:
        """Raise a slip's refusal without doing the work. One in a command shows only in play."""
        if played:
            with suppress(TooBig):
                self.work(brief=True)(_Rehearsal(Budget(REHEARSED_ROLLS)))
        else:
            vet(self.work(brief=True))


class _Rehearsal(ExactLab):
    """Takes each step once, with a few lives. Its figures mean nothing."""

    def run(self, crowd: Distribution[S], step: Step[S], times: int) -> list[Distribution[S]]:
        weights = super().run(crowd, step, min(times, 1))[-1].weights
        few = nlargest(REHEARSED_LIVES, weights, key=weights.__getitem__)
        return [crowd, *[Distribution(dict.fromkeys(few, 1), len(few))] * times]

    after = Lab.after


def parts_of(only: Only) -> frozenset[Part] | None:
    if only is None:
        return None
    texts = one_or_more(only, (str,), "Each of only")
    words = (word for text in texts for word in text.split(","))
    return frozenset(cast(Part, match(word, get_args(Part), "part of an answer")) for word in words)


def question_of(game: AnyGame, given: Given) -> Question[Any]:
    """The game's own question, or with `play` one that is answered by playing it."""
    if is_played(given) or not game.question:
        from sawbones.asking.enactment import enactment  # kept out of start-up

        return enactment(game, completed(game, given)[0])
    own = {key: value for key, value in given.items() if fold(key) != "play"}
    if "measure" not in inputs_of(game, own) and own.pop("measure", None):
        raise Refusal("A measure is taken after commands are played. Give --play as well.")
    _refuse_a_rolled_sheet(game, own)
    return read(game.question, own)


def completed(game: AnyGame, given: Given) -> tuple[Given, tuple[str, ...]]:
    """With no commands and no question of the game's own, its first ready one, and a note of it."""
    if game.question or is_played(given):
        return given, ()
    from sawbones.asking.composing import forms  # kept out of start-up

    first, *others = game.ready_questions or forms(game, game.rules()).ready
    own = {key: value for key, value in given.items() if fold(key) not in ("play", "sheet")}
    own |= as_given(given.get("sheet") or {}, "sheet")
    usual: dict[str, object] = {key: swept(values)[0] for key, values in first.sweep.items()}
    usual |= {**first.given, "play": first.play, "measure": first.measure}
    set_here = set(map(fold, own))
    usual = {key: value for key, value in usual.items() if fold(key) not in set_here}
    another = " ".join(f'--play "{text}"' for text in (*others, first)[0].play)
    note = f"This is the game's ready question {quote(first.title)}. Ask another as in: {another}"
    return usual | own, (note,)


def own_fields(game: AnyGame) -> tuple[Field, ...]:
    return fields_of(game.question) if game.question else ()


def _refuse_a_rolled_sheet(game: AnyGame, given: Given) -> None:
    sheet = (key for group in own_fields(game) for key in group.fields)
    numbers = {fold(key.name) for key in sheet if key.kind == "number"}
    for key, value in {**given, **as_given(given.get("sheet") or {}, "sheet")}.items():
        if fold(key) in numbers and re.match(r"(?i)\d{0,9}d\d", str(value)):
            raise Refusal(
                f"{key} is a number in this question, not {quote(value)}. To roll the sheet, "
                f'ask with --play "{game.own_actions[0].command} ...".'
            )


def is_played(given: Given) -> bool:
    return any(fold(key) == "play" and value for key, value in given.items())


def inputs_of(game: AnyGame, given: Given) -> dict[str, Field]:
    """All that such a question takes, the keys of its sheet too, by their folded names."""
    fields, (given, _) = list(own_fields(game)), completed(game, given)
    if is_played(given):
        from sawbones.asking.scenario import BLANK  # kept out of start-up

        play = " ".join(str(value) for key, value in given.items() if fold(key) == "play")
        fields = [*fields_of(game.actions["add"]), Field("measure", "list")]
        fields += [Field(name, "text") for name in ("play", *BLANK.findall(play))]
    keys = [key for group in fields for key in group.fields]
    return {fold(field.name): field for field in keys + fields}


def house_rules(rules: R, given: Given | None) -> tuple[R, tuple[str, ...]]:
    """With these switches and cells of a table set, and a note of what gave way to the cells."""
    given = as_given(given or {}, "rules")
    cells = {key: value for key, value in given.items() if rules.is_cell(key)}
    if switches := {key: value for key, value in given.items() if key not in cells}:
        rules = rules.switched(switches)
    return rules.with_cells(cells) if cells else (rules, ())


def rulings(game: AnyGame, leans_on: Iterable[str], houses: Iterable[Any]) -> tuple[Ruling, ...]:
    """Each with its house rule's value. One that a designer's table overrides is left out."""
    if not leans_on:
        return ()
    values: dict[str, set[str]] = {}
    in_force = {""}
    for rules in houses:
        for name, value in rules.switches().items():
            values.setdefault(name, set()).add(bearing := rules.value_of(name))
            if bearing == value:
                in_force.add(name)
    settings = {
        name: f"{name} varies" if len(each) > 1 else f"{name}={min(each)}"
        for name, each in values.items()
    }
    return tuple(
        Ruling(rule.id, clause.origin, clause.text, settings.get(clause.switch, ""), rule.title)
        for rule in game.rulebook
        if rule.id in leans_on
        for clause in rule.clauses
        if (clause.origin != "page" or clause.switch) and clause.switch in in_force
    )
