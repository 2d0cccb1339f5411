"""Turning sweeps and variants into the rows of a comparison."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from math import prod
from typing import Any

from msgspec import Struct

from sawbones import limits
from sawbones.asking.cases import (
    Case,
    Given,
    completed,
    house_rules,
    inputs_of,
    is_played,
    own_fields,
    question_of,
)
from sawbones.asking.sweeps import swept
from sawbones.catalog.games import AnyGame, find_game
from sawbones.core.game import Game
from sawbones.errors import PastLimit, Refusal
from sawbones.inputs.reading import as_given
from sawbones.words import fold

Sweep = Mapping[str, str | Iterable[object]]


class Setup(Struct, frozen=True):
    """One row of a comparison, before it is answered."""

    settings: Given
    game: AnyGame
    inputs: Given
    case: Case
    notes: tuple[str, ...]

    def value_of(self, key: str) -> object:
        """What this row has for a key: set here, given for all, or by default."""
        if fold(key) == "game":
            return self.game
        if self.settings.get(key) is not None:
            return self.settings[key]
        if _is_rule(self.case.rules, key):
            return self.case.rules.value_of(key)
        field = inputs_of(self.game, self.inputs).get(fold(key))
        return _under(self.inputs, key, field and field.default)


def setups_of(
    game: AnyGame, given: Given, rules: Given, sweep: Sweep, variants: Sequence[Given]
) -> list[Setup]:
    """Each variant, at each swept value, and at each value of what its question leaves open."""
    if len(sweep) > 2:
        raise Refusal("Sweep one or two inputs. For more, compare variants.")
    too_many = PastLimit(f"A comparison has 1 to {limits.ODDS_VARIANTS} rows. Change the sweep.")
    axes = {key: swept(values) for key, values in sweep.items()}
    if not 1 <= len(variants) * prod(map(len, axes.values())) <= limits.ODDS_VARIANTS:
        raise too_many
    variants = [_flat(game, as_given(each, "A variant")) for each in variants]
    common = _Common(game, given, rules, list(product(variants, _points(axes))))
    setups: list[Setup] = []
    for variant, point in product(variants, _points(axes)):
        whole = common.setup(variant, point)
        left_open = _points(whole.case.question.overview(whole.case.rules))
        if len(setups) + len(left_open) > max(limits.ODDS_VARIANTS, 2 * limits.LADDER_STEPS):
            raise too_many
        setups += [
            common.setup({**variant, **each}, point) if each else whole for each in left_open
        ]
    return setups


class _Common:
    """What every row starts from. A row passes over what only other rows have a use for."""

    def __init__(
        self, game: AnyGame, given: Given, rules: Given, rows: Iterable[tuple[Given, Given]]
    ) -> None:
        self.game, self.given, self.rules = game, _flat(game, given), rules
        self.spelling: dict[str, str] = {}
        self.known = {key for variant, point in rows for key in self._takes({**point, **variant})}

    def setup(self, variant: Given, point: Given) -> Setup:
        settings = {
            self.spelling.setdefault(fold(key), key): value
            for key, value in (*point.items(), *variant.items())
        }
        game, unused = self._game(settings), self.known - self._takes(settings)

        def used(given: Given) -> dict[str, object]:
            return {key: value for key, value in given.items() if fold(key) not in unused}

        house, notes = house_rules(game.rules(), used(self.rules))
        own = set(map(fold, variant))
        changes = {
            key: value
            for key, value in settings.items()
            if fold(key) != "game" and (fold(key) in own or fold(key) not in unused)
        }
        ruled = {key: value for key, value in changes.items() if _is_rule(house, key)}
        switches = {key: value for key, value in ruled.items() if not house.is_cell(key)}
        house = house.varied(switches) if switches else house
        house, more = house_rules(house, {k: v for k, v in ruled.items() if k not in switches})
        inputs = _over(used(self.given), {k: v for k, v in changes.items() if k not in ruled})
        fields = inputs_of(game, inputs)
        for key, value in changes.items():
            if isinstance(value, str) and (field := fields.get(fold(key))) and field.kind == "list":
                inputs[key] = value.split(",")
        whole, ready = completed(game, inputs)
        case = Case(question_of(game, whole), house)
        return Setup(settings, game, whole, case, notes + more + ready)

    def _game(self, settings: Given) -> AnyGame:
        named = _under(settings, "game") or self.game
        return named if isinstance(named, Game) else find_game(str(named))

    def _takes(self, settings: Given) -> set[str]:
        game = self._game(settings)
        rules = game.rules()
        cells = filter(rules.is_cell, (*self.rules, *settings))
        inputs = inputs_of(game, _over(self.given, settings))
        return {*inputs, *map(fold, (*rules.switches(), *cells))}


def all_played(setups: Iterable[Setup]) -> bool:
    return all(is_played(each.inputs) for each in setups)


def _flat(game: AnyGame, given: Given) -> Given:
    """With the keys of the sheet beside the rest, wherever their names allow."""
    own = {fold(field.name) for field in own_fields(game)}
    sheet = as_given(given.get("sheet") or {}, "sheet")
    if not own.isdisjoint(map(fold, sheet)):
        return given
    return sheet | {key: value for key, value in given.items() if key != "sheet"}


def _over(given: Given, changes: Given) -> dict[str, object]:
    """None takes a key away."""
    changed = set(map(fold, changes))
    kept = {key: value for key, value in given.items() if fold(key) not in changed}
    return {key: value for key, value in {**kept, **changes}.items() if value is not None}


def _under(given: Given, key: str, default: object = None) -> object:
    return next((value for name, value in given.items() if fold(name) == fold(key)), default)


def _is_rule(rules: Any, key: str) -> bool:
    return fold(key) in map(fold, rules.switches()) or bool(rules.is_cell(key))


def _points(axes: Mapping[str, Iterable[object]]) -> list[dict[str, object]]:
    return [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]
