"""Asking a game for its odds: one question, several variants, or a character's forecast."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import product
from math import prod
from typing import Any

from msgspec.structs import replace

from sawbones import limits
from sawbones.core.answer import Answer, Comparison, Ruling, Variant
from sawbones.core.fields import fields_of
from sawbones.core.game import Question
from sawbones.core.party import Character
from sawbones.core.reading import as_given, read
from sawbones.engine import work_out
from sawbones.engine.budget import Progress
from sawbones.errors import Refusal
from sawbones.service.games import AnyGame, find_game
from sawbones.words import fold, quote, series

Given = Mapping[str, object]


def odds(
    game: str | AnyGame,
    question: Question[Any] | Given,
    *,
    rules: Given | None = None,
    simulate: int | None = None,
    seed: int | None = None,
    progress: Progress | None = None,
) -> Answer:
    """Answer a game's odds question, given as its `Question` or as a mapping of the same fields.

    The answer is exact unless `simulate` gives a number of lives, or the question is too big.
    """
    game = find_game(game)
    house, asked = game.rules(rules), read(game.question, as_given(question, "The question"))
    answer = work_out(partial(asked.ask, house, brief=False), simulate, seed, progress)
    notes = (*answer.notes, *game.cautions(house))
    return replace(answer, notes=notes, rulings=_rulings(game, asked.leans_on, house))


def compare(
    game: str | AnyGame,
    question: Question[Any] | Given,
    *,
    sweep: Mapping[str, Iterable[object]] | None = None,
    variants: Sequence[Given] = (),
    rules: Given | None = None,
    simulate: int | None = None,
    seed: int | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """Answer a question for each variant, and for each value of up to two swept inputs.

    A key may be a field of the question, a key of the sheet or a house rule. With nothing to vary,
    the game's overview is given: for the ladder, each severity with and without care.
    """
    game, given = find_game(game), as_given(question, "The question")
    house = game.rules(rules)
    axes = {key: list(values) for key, values in (sweep or {}).items()}
    if len(axes) > 2:
        raise Refusal("Sweep one or two inputs. For more, compare variants.")
    if not axes and not variants:
        axes = {key: list(values) for key, values in overview(game, given, rules).items()}
    if not 1 <= max(len(variants), 1) * prod(map(len, axes.values())) <= limits.ODDS_VARIANTS:
        raise Refusal(f"A comparison has 1 to {limits.ODDS_VARIANTS} rows. Change the sweep.")
    rows = [
        {**variant, **dict(zip(axes, values, strict=True))}
        for variant in variants or [{}]
        for values in product(*axes.values())
    ]
    asked = [_varied(game, given, house, settings) for settings in rows]
    answered, notes = [], dict[str, None]()
    for settings, (each, its_rules) in zip(rows, asked, strict=True):
        answer = work_out(partial(each.ask, its_rules, brief=True), simulate, seed, progress)
        answered.append(Variant({key: _label(value) for key, value in settings.items()}, answer))
        notes |= dict.fromkeys(game.cautions(its_rules))
    varied = list(dict.fromkeys(key for settings in rows for key in settings))
    return Comparison(
        f"{game.title}, by {series(varied)}" if varied else game.title,
        all(variant.answer.exact for variant in answered),
        tuple(answered),
        tuple(notes),
        _rulings(game, game.question.leans_on, house, varied),
    )


def ask(
    game: AnyGame,
    question: Given,
    sweep: Mapping[str, str],
    variants: Sequence[Given],
    **how: Any,
) -> Answer | Comparison:
    """One answer if the question is whole and nothing is varied, and otherwise a comparison."""
    axes = {key: swept(values) for key, values in sweep.items()}
    if axes or variants or overview(game, question, how["rules"]):
        return compare(game, question, sweep=axes, variants=variants, **how)
    return odds(game, question, **how)


def overview(game: AnyGame, given: Given, rules: Given | None) -> Mapping[str, tuple[str, ...]]:
    """The inputs that a question leaves open, and that the game would sweep."""
    return read(game.question, given).overview(game.rules(rules))


def forecast(
    game: AnyGame, character: Character[Any], rules: Any, progress: Progress | None = None
) -> Comparison:
    if not game.forecasts:
        raise Refusal(f"{game.title} has no forecasts. Ask its odds instead.")
    variants = tuple(
        Variant({"choice": label}, work_out(choice, progress=progress))
        for label, choice in game.forecasts.choices(character.state, rules).items()
    )
    summary = game.status(character.state, rules).summary
    return Comparison(
        f"{character.name}: {summary}",
        all(variant.answer.exact for variant in variants),
        variants,
        () if variants else ("There is nothing to forecast.",),
        _rulings(game, game.forecasts.leans_on, rules) if variants else (),
    )


def swept(values: str) -> list[str]:
    """Read `6..18` or `none,skilled,facility`."""
    if ends := re.fullmatch(r"\s*(\d{1,9})\s*(?:\.\.|-|to)\s*(\d{1,9})\s*", values):
        low, high = sorted(map(int, ends.groups()))
        if high - low >= limits.ODDS_VARIANTS:
            raise Refusal(f"{quote(values)} is over {limits.ODDS_VARIANTS} values. Sweep fewer.")
        return [str(number) for number in range(low, high + 1)]
    return [value.strip() for value in values.split(",") if value.strip()]


def _label(value: object) -> str:
    return ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def _varied(game: AnyGame, given: Given, house: Any, settings: Given) -> tuple[Question[Any], Any]:
    switches = {fold(name) for name in house.switches()}
    lists = {fold(field.name) for field in fields_of(game.question) if field.kind == "list"}
    changed = {fold(key) for key in settings}
    inputs = {key: value for key, value in given.items() if fold(key) not in changed}
    for key, value in settings.items():
        if fold(key) in switches:
            house = house.switched({key: value})
        else:
            inputs[key] = swept(value) if fold(key) in lists and isinstance(value, str) else value
    return read(game.question, inputs), house


def _rulings(
    game: AnyGame, leans_on: Sequence[str], rules: Any, varied: Sequence[str] = ()
) -> tuple[Ruling, ...]:
    settings = {name: f"{name}={value}" for name, value in rules.switches().items()}
    settings |= {name: f"{name} varies" for name in settings if fold(name) in map(fold, varied)}
    return tuple(
        Ruling(rule.id, clause.origin, clause.text, settings.get(clause.switch, ""))
        for rule in game.rulebook
        if rule.id in leans_on
        for clause in rule.clauses
        if clause.origin != "page" or clause.switch
    )
