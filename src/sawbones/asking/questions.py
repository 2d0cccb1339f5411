"""Asking a game for its odds: one question, or several variants of it."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from sawbones.asking.cases import (
    Case,
    Given,
    Only,
    completed,
    house_rules,
    is_played,
    parts_of,
    question_of,
    rulings,
)
from sawbones.asking.rows import idle_keys, side_by_side
from sawbones.asking.variants import Setup, Sweep, all_played, setups_of
from sawbones.catalog.games import AnyGame, find_game
from sawbones.core.game import Game, Question
from sawbones.engine import work_out
from sawbones.engine.budget import Progress
from sawbones.inputs.fields import Input
from sawbones.inputs.reading import as_given, one_or_more
from sawbones.probability.answer import UNSET, Answer, Comparison, Ruling, Variant
from sawbones.words import fold, series

if TYPE_CHECKING:
    from sawbones.catalog.bringing import Brought


def odds(
    game: str | AnyGame,
    question: Question[Any] | Given,
    *,
    rules: Given | None = None,
    simulate: int | None = None,
    seed: int | None = None,
    only: Only = None,
    progress: Progress | None = None,
    table: "Brought | None" = None,
) -> Answer:
    """Answer a game's odds question, given as its `Question` or as a mapping of the same fields.

    A mapping with `play` is answered by playing those commands. Without, a game that has no
    question of its own plays its first ready one. `only` names the parts of the answer that are
    wanted, such as `outcomes`, and nothing else is then worked out. `table` is the GM's own, as for
    `Campaign.new`.

    The answer is exact unless `simulate` gives a number of lives, or the question is too big.
    """
    game = _bringing(find_game(game), table)
    house, gave_way = house_rules(game.rules(), rules)
    given, ready = completed(game, as_given(question, "The question"))
    asked = question_of(game, given)
    answer = work_out(Case(asked, house).work(False, parts_of(only)), simulate, seed, progress)
    notes = (*answer.notes, *gave_way, *game.cautions(house), *ready)
    return replace(answer, notes=notes, rulings=rulings(game, asked.leans_on, [house]))


def compare(
    game: str | AnyGame,
    question: Question[Any] | Given,
    *,
    sweep: Sweep | None = None,
    variants: Sequence[Given] = (),
    detail: bool = False,
    rules: Given | None = None,
    simulate: int | None = None,
    seed: int | None = None,
    only: Only = None,
    progress: Progress | None = None,
    table: "Brought | None" = None,
) -> Comparison:
    """Answer a question for each variant, and for each value of up to two swept inputs.

    A key may be a field of the question, a key of the sheet, a blank in its commands, a house
    rule, a cell of a table, `play` or `game`. What the question leaves open is swept too: for the
    ladder, each severity with and without care. Answers have their costlier figures only with
    `detail`, or if an input would change nothing without them.
    """
    game = _bringing(find_game(game), table)
    given, parts = as_given(question, "The question"), parts_of(only)
    rules = as_given(rules or {}, "rules")
    sweep = as_given(sweep or {}, "sweep")
    variants = one_or_more(variants or [{}], (Mapping, Input), "A variant")
    setups = setups_of(game, given, rules, sweep, variants)
    for setup in setups:  # A slip in the last row should not wait for the rest.
        setup.case.vet(is_played(setup.inputs))
    keys = list(dict.fromkeys(key for setup in setups for key in setup.settings))
    values = _values(setups, keys)

    def answers(brief: bool) -> list[Answer]:
        rows = [setup.case.work(brief, parts) for setup in setups]
        return side_by_side(rows, simulate, seed, progress)

    found = answers(brief=not detail)
    has_more = not detail and parts is None and not all_played(setups)
    if has_more and (len(setups) == 1 or idle_keys(values, found)):
        found = answers(brief=False)
    notes = [
        note for each in setups for note in (*each.notes, *each.game.cautions(each.case.rules))
    ]
    if len({(each.game.id, is_played(each.inputs)) for each in setups}) > 1:
        notes.append("These questions name their outcomes differently. One that a row lacks is 0.")
    if idle := idle_keys(values, found):
        notes.append(f"Varying {series(idle, 'or')} changes nothing that is shown.")
    return Comparison(
        _title(game, {**given, **rules}, keys),
        all(answer.exact for answer in found),
        tuple(map(_variant, setups, values, found)),
        tuple(dict.fromkeys(notes)),
        _rulings(setups),
    )


def _bringing(game: AnyGame, table: "Brought | None") -> AnyGame:
    if table is None:
        return game
    from sawbones.catalog.bringing import with_table  # slow to import

    return with_table(game, table)


def _values(setups: Sequence[Setup], keys: Sequence[str]) -> list[dict[str, str]]:
    """Each row's value for every key, as text. Games of one title are told apart."""
    titles: dict[AnyGame, str] = {}
    for game in sorted(dict.fromkeys(t.game for t in setups), key=lambda g: bool(g.designed)):
        taken = game.title in titles.values()
        titles[game] = f"{game.title} (own {len(titles)})" if taken else game.title
    rows = [{key: setup.value_of(key) for key in keys} for setup in setups]
    return [
        {key: titles[v] if isinstance(v, Game) else _label(key, v) for key, v in row.items()}
        for row in rows
    ]


def _variant(setup: Setup, values: dict[str, str], answer: Answer) -> Variant:
    settings = {key: values[key] for key in setup.settings}
    return Variant(settings, answer, {k: v for k, v in values.items() if k not in settings})


def _title(game: AnyGame, given: Given, varied: Sequence[str]) -> str:
    sheet = as_given(given.get("sheet") or {}, "sheet")
    left_out = {"sheet", "measure", *map(fold, varied)}
    about = ", ".join(
        f"{key} {_label(key, value)}"
        for key, value in {**given, **sheet}.items()
        if value and fold(key) not in left_out
    )
    subject = "Odds" if "game" in left_out else game.title
    title = f"{subject} ({about})" if about else subject
    return f"{title}, by {series(varied)}" if varied else title


def _label(key: str, value: object) -> str:
    if value is None:
        return UNSET
    if isinstance(value, list | tuple):
        return (", then " if fold(key) == "play" else ", ").join(map(str, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def _rulings(setups: Sequence[Setup]) -> tuple[Ruling, ...]:
    found: list[Ruling] = []
    for game in {setup.game.id: setup.game for setup in setups}.values():
        cases = [setup.case for setup in setups if setup.game.id == game.id]
        leans_on = {id for case in cases for id in case.question.leans_on}
        found += rulings(game, leans_on, [case.rules for case in cases])
    return tuple(dict.fromkeys(found))
