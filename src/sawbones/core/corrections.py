"""What every game's corrections share (G5)."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Annotated, Any, TypeVar, cast

from msgspec import to_builtins
from msgspec.structs import replace

from sawbones.core.action import Personal, Prefill
from sawbones.core.durations import ROUND, span
from sawbones.core.party import Character, Party
from sawbones.core.status import Status
from sawbones.errors import BadInput, Refusal
from sawbones.inputs.fields import Input, about, fields_of
from sawbones.inputs.reading import as_mapping
from sawbones.probability.chance import Chance
from sawbones.words import series

S = TypeVar("S")
R = TypeVar("R")
T = TypeVar("T")
Facts = dict[str, Any]
Foe = Annotated[bool | None, about("Whether they are a foe, who takes harm and nothing more.")]


class CommonValues(Input, frozen=True):
    foe: Foe = None


class Correction(Personal[S, R], frozen=True):
    """A game's `correct`. It declares `values`, a group that has `foe`; `change` sets the rest."""

    command = "correct"
    role = "correction"

    def play(self, party: Party[S, R]) -> None:
        values = as_mapping(self)["values"]
        only_foe, foe = given(values) == ["foe"], values.foe
        for character in party.targets(self.who):
            chance = party.chance(character)
            if foe is not None and foe != character.foe:
                chance.tell("is now a foe." if foe else "is no longer a foe.")
                character = replace(character, foe=foe, state=self.turn(character.state, foe))
                party.save(character)
            elif only_foe:
                tell_changes({}, {}, chance)
            if not only_foe:
                party.update(character, self.change(character.state, party.rules, chance))

    def turn(self, state: S, foe: bool) -> S:
        """For a game whose rules treat a foe differently, and so keep that in their state."""
        return state


class CorrectFoe(Correction[Any, Any], frozen=True):
    """Make a character a foe, or a foe a character."""

    example = "Rat foe=true"
    values: CommonValues = CommonValues()

    @classmethod
    def prefill(cls, character: Character[Any], rules: Any) -> Prefill:
        return Prefill(form(CommonValues(character.foe)), partial=True)


def given(values: Input) -> list[str]:
    """The attributes that the GM has given a value. There must be one."""
    names = [name for name in values.__struct_fields__ if getattr(values, name) not in (None, {})]
    if not names:
        raise BadInput(f"Give a value to correct: {series(as_mapping(values), 'or')}.")
    return names


def corrected(values: Input, name: str, now: T) -> T:
    """One attribute after the correction: as given, changed by a signed number, or as it is."""
    value = getattr(values, name)
    field = fields_of(type(values))[values.__struct_fields__.index(name)]
    if value is None:
        return now
    if field.signed:
        value = applied(value, cast(int, now), field.name, field.low or 0, field.high or 0)
    return cast(T, value)


def applied(value: int | str, now: int, name: str, low: int, high: int) -> int:
    """A number, or what a `Change` makes of `now`."""
    new = now + int(value) if isinstance(value, str) else value
    if not low <= new <= high:
        raise Refusal(
            f"{name} is {now:,}, and that would make it {new:,}. Keep it from {low:,} to {high:,}."
        )
    return new


def form(values: Input) -> dict[str, Any]:
    """These values as a `Prefill` holds them, for a correction whose group is called `values`."""
    return {"values": {key: v for key, v in as_mapping(values).items() if v is not None}}


def facts(status: Status, omit: Collection[str] = ()) -> Facts:
    """What a status says, less what only repeats the rest. Each wound or scar is one fact."""
    omit = {*omit, *Status.__struct_fields__} - {"status"}
    found: Facts = {}
    for name, value in to_builtins(status).items():
        if name in omit:
            continue
        if isinstance(value, list | tuple) and all(isinstance(item, dict) for item in value):
            one = re.sub("ies$", "y", name).removesuffix("s")
            for item in value:
                found[f"{one} {item['id']}"] = {k: v for k, v in item.items() if k not in omit}
        else:
            found[name] = value
    return found


def tell_changes(
    before: Facts, after: Facts, chance: Chance, labels: Mapping[str, str] = {}, round: int = ROUND
) -> None:
    """Log all that differs, so that no knock-on effect of a correction goes unsaid."""
    if changes := "; ".join(_changes("", before, after, labels, round)):
        chance.tell(f"is corrected: {changes}.")
    else:
        chance.tell("is corrected, and nothing changes.", "steady")


def _changes(
    owner: str, before: Facts, after: Facts, labels: Mapping[str, str], round: int
) -> Iterator[str]:
    for key in before | after:
        name, old, new = owner + _label(key, labels), before.get(key), after.get(key)
        if old == new:
            continue
        if isinstance(old, dict) and isinstance(new, dict):
            yield from _changes(f"{name} ", old, new, labels, round)
        elif isinstance(old, dict):
            yield f"{name} removed ({_shown(key, old, round)})"
        elif isinstance(new, dict):
            yield f"{name} added ({_shown(key, new, round)})"
        else:
            yield f"{name} from {_shown(key, old, round)} to {_shown(key, new, round)}"


def _label(key: str, labels: Mapping[str, str] = {}) -> str:
    return " ".join(labels.get(w, w) for w in key.split("_")) if key.isidentifier() else key


def _shown(key: str, value: Any, round: int) -> str:
    """A fact in words. A number whose name ends in `_in` is a countdown."""
    match value:
        case bool():
            return "yes" if value else "no"
        case int():
            return span(value, round) if key.endswith("_in") else str(value)
        case str() if value:
            return value if value.isalpha() and value != "none" else f'"{value}"'
        case dict():
            parts = {
                _label(k): "" if v is True else _shown(k, v, round) for k, v in value.items() if v
            }
            return ", ".join(f"{name} {text}".strip() for name, text in parts.items()) or "nothing"
        case [_, *_]:
            return series(map(str, value))
        case _:
            return "none"
