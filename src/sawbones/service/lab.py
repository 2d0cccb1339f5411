"""Asking a game for its odds: one question, several variants, or a character's forecast."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import islice, product
from math import prod
from typing import Any

from msgspec.structs import replace

from sawbones import limits
from sawbones.core.answer import Answer, Comparison, Ruling, Variant
from sawbones.core.fields import fields_of
from sawbones.core.game import Question
from sawbones.core.party import Character
from sawbones.core.reading import as_given, read
from sawbones.engine import vet, work_out
from sawbones.engine.budget import Allowance, Progress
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
    sweep: Mapping[str, str | Iterable[object]] | None = None,
    variants: Sequence[Given] = (),
    detail: bool = False,
    rules: Given | None = None,
    simulate: int | None = None,
    seed: int | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """Answer a question for each variant, and for each value of up to two swept inputs.

    A key may be a field of the question, a key of the sheet or a house rule. What the question
    leaves open is swept too: for the ladder, each severity with and without care. Answers have
    their costlier figures only with `detail`, or if they would all be alike without them.
    """
    game, given = find_game(game), as_given(question, "The question")
    house = game.rules(rules)
    rows = _rows(game, given, house, sweep or {}, variants or [{}])
    asked = [_varied(game, given, house, settings) for settings in rows]

    def answers(brief: bool) -> list[Answer]:
        questions = (partial(each.ask, its_rules, brief=brief) for each, its_rules in asked)
        allowance = Allowance(len(asked))
        # A curve can take megabytes, and no row keeps it.
        return [
            replace(work_out(each, simulate, seed, progress, allowance), curve=None)
            for each in questions
        ]

    for later, its_rules in asked[1:]:  # A slip in the last row should not wait for the rest.
        vet(partial(later.ask, its_rules, brief=True))
    found = answers(brief=not detail)
    if not detail and all(replace(each, title=found[0].title) == found[0] for each in found):
        found = answers(brief=False)
    varied = list(dict.fromkeys(key for settings in rows for key in settings))
    fixed = {key: value for key, value in given.items() if fold(key) not in map(fold, varied)}
    return Comparison(
        _title(game, {**fixed, **(rules or {})}, varied),
        all(answer.exact for answer in found),
        tuple(
            Variant({key: _label(value) for key, value in settings.items()}, answer)
            for settings, answer in zip(rows, found, strict=True)
        ),
        tuple(dict.fromkeys(note for _, its_rules in asked for note in game.cautions(its_rules))),
        _rulings(game, game.question.leans_on, house, varied),
    )


def ask(
    game: AnyGame,
    question: Given,
    sweep: Mapping[str, str],
    variants: Sequence[Given],
    detail: bool,
    **how: Any,
) -> Answer | Comparison:
    """One answer if the question is whole and nothing is varied, and otherwise a comparison."""
    if sweep or variants or read(game.question, question).overview(game.rules(how["rules"])):
        return compare(game, question, sweep=sweep, variants=variants, detail=detail, **how)
    return odds(game, question, **how)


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


def _rows(
    game: AnyGame,
    given: Given,
    house: Any,
    sweep: Mapping[str, str | Iterable[object]],
    variants: Sequence[Given],
) -> list[Given]:
    """The settings of each row of a comparison."""
    if len(sweep) > 2:
        raise Refusal("Sweep one or two inputs. For more, compare variants.")
    too_many = Refusal(f"A comparison has 1 to {limits.ODDS_VARIANTS} rows. Change the sweep.")
    axes = {
        key: _swept(each) if isinstance(each, str) else list(islice(each, limits.ODDS_VARIANTS + 1))
        for key, each in sweep.items()
    }
    if not 1 <= len(variants) * prod(map(len, axes.values())) <= limits.ODDS_VARIANTS:
        raise too_many
    rows: list[Given] = []
    for settings in (each | {**variant} for variant in variants for each in _product(axes)):
        asked, its_rules = _varied(game, given, house, settings)
        rows += [settings | each for each in _product(asked.overview(its_rules))]
        if len(rows) > max(limits.ODDS_VARIANTS, 2 * limits.LADDER_STEPS):
            raise too_many
    return rows


def _product(axes: Mapping[str, Iterable[object]]) -> list[dict[str, object]]:
    return [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]


def _title(game: AnyGame, fixed: Given, varied: Sequence[str]) -> str:
    sheet = as_given(fixed.get("sheet", {}), "sheet")
    given = {key: value for key, value in {**fixed, **sheet}.items() if key != "sheet" and value}
    about = ", ".join(f"{key} {_label(value)}" for key, value in given.items())
    return game.title + f" ({about})" * bool(about) + f", by {series(varied)}" * bool(varied)


def _swept(values: str) -> list[Any]:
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
            inputs[key] = (
                str(value).split(",") if fold(key) in lists and isinstance(value, str) else value
            )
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
