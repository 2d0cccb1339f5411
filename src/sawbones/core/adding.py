"""Adding characters, and naming them. A game subclasses `Add`."""

import re
from itertools import count, islice
from typing import Annotated, Any, Self, TypeVar

from msgspec import field
from msgspec.structs import replace

from sawbones import limits
from sawbones.core.action import Action, Prefill
from sawbones.core.party import Character, Party
from sawbones.dice import parse
from sawbones.errors import BadInput, PastLimit, Refusal
from sawbones.inputs.fields import Field, Input, Text, Who, about, fields_of, group_type
from sawbones.inputs.reading import as_given, as_mapping, read
from sawbones.probability.chance import Chance
from sawbones.words import appearance, as_saved, fold, id_in, visible

S = TypeVar("S")
R = TypeVar("R")

_DICE = re.compile(r"(?<![a-z])d[\d%f]", re.IGNORECASE)


class _Extras(Action[S, R], frozen=True, kw_only=True):
    """Given by keyword, so that a game's own fields come straight after `hidden`."""

    others: Annotated[tuple[Text, ...], about("More characters, with the same sheet.")] = ()
    foe: Annotated[bool, about("A foe takes harm, and nothing more.")] = False
    roll: Annotated[
        dict[str, Text], about("Dice for a number of the sheet, rolled for each character.")
    ] = field(default_factory=dict)


class Add(_Extras[S, R], frozen=True):
    """Add a character, or several alike."""

    command = "add"
    arguments = ("name", "others")
    name: Annotated[Text, about("The character's name.")]
    count: Annotated[int, about("How many to add, numbered.", 1, limits.CHARACTERS)] = 1
    hidden: Annotated[bool, about("Keep out of players' sight.")] = False

    @classmethod
    def gather(cls, given: dict[str, Any]) -> dict[str, Any]:
        """Dice that are typed on the sheet go to `roll`. A number typed there replaces them."""
        if not (sheet := _sheet_field(cls)) or not given.get(sheet.name):
            return given
        values = as_given(given[sheet.name], sheet.name)
        words = {fold(each.name) for each in sheet.fields if each.kind != "number"}
        typed = {k: v for k, v in values.items() if isinstance(v, str) and fold(k) not in words}
        earlier = as_given(given.get("roll") or {}, "roll")
        roll = {k: v for k, v in earlier.items() if fold(k) not in map(fold, typed)}
        roll |= {key: values.pop(key) for key, text in typed.items() if _DICE.search(text)}
        return given | {sheet.name: values, "roll": roll}

    def create(self, party: Party[S, R], chance: Chance) -> S:
        raise NotImplementedError

    def play(self, party: Party[S, R]) -> None:
        stems = (self.name, *map(_further_name, self.others))
        check_headcount(party, len(stems) * self.count)
        taken = _namesakes(party)
        for stem in stems:
            for name in self._names(stem, taken):
                taken[appearance(name)] = name
                id = party.new_id()
                chance = party.dealer.chance(id, name, gm_rolls=self.foe, foe=self.foe)
                state = self._rolled(chance).create(party, chance)
                party.save(Character(id, name, state, self.hidden, foe=self.foe))
                chance.tell("joins the campaign as a foe." if self.foe else "joins the campaign.")

    def _names(self, typed: str, taken: dict[str, str]) -> list[str]:
        if self.count == 1:
            return [_new_name(typed, taken)]
        stem = _new_name(typed, {})  # A number must not make a blank name pass.
        numbered = (f"{stem} {number}" for number in count(1))
        free = (name for name in numbered if appearance(name) not in taken)
        return [_new_name(name, taken) for name in islice(free, self.count)]

    def _rolled(self, chance: Chance) -> Self:
        """With one character's dice rolled, each held to the range of its number."""
        if not self.roll:
            return self
        if not (sheet := _sheet_field(type(self))):
            raise BadInput("This game has no sheet, so there is nothing to roll.")
        fields = {fold(each.name): each for each in sheet.fields}
        values = as_mapping(getattr(self, sheet.name))
        for key, dice in self.roll.items():
            number = fields.get(fold(key)) or Field(key, "number")
            total = max(chance.roll(parse(dice), key), number.low or 0)
            values[number.name] = total if number.high is None else min(total, number.high)
        return replace(
            self, **{sheet.name: read(group_type(type(self), sheet.name), values, "key")}
        )


def check_headcount(party: Party[S, R], joining: int) -> None:
    if party.roster.headcount() + joining > limits.CHARACTERS:
        raise PastLimit(f"A campaign holds {limits.CHARACTERS:,} characters. Remove some first.")


def fit_for_a_name(text: str) -> bool:
    one_line = not re.search("[\t\n\u2028\u2029]", text)
    return bool(appearance(text)) and len(text) <= limits.NAME and one_line


def _sheet_field(add: type[Input]) -> Field | None:
    return next((each for each in fields_of(add) if each.kind == "group"), None)


def _further_name(word: str) -> str:
    if word.isdecimal():
        raise BadInput(
            f"For that many, write --count {word[:20]}. "
            "If the number is part of a name, put the whole name in quotation marks."
        )
    if word in ("foe", "hidden"):
        raise BadInput(f"Write that as --{word}.")
    return word


def _namesakes(party: Party[S, R], but: int = 0) -> dict[str, str]:
    """The names in use, by how they look."""
    return {appearance(each.name): each.name for each in party.roster.everyone() if each.id != but}


def _new_name(typed: str, taken: dict[str, str]) -> str:
    name = visible(typed)
    if not fit_for_a_name(name):
        raise BadInput(f"A name is one line of 1 to {limits.NAME} characters that can be seen.")
    if as_saved(name) != name:
        raise BadInput("<U+...> stands for a hidden character, so a name cannot hold it.")
    if id_in(fold(name)) is not None:
        raise BadInput(f"{name} would be taken for a character's id. Choose another name.")
    if other := taken.get(appearance(name)):
        raise Refusal(f"There is already a character called {other}. Choose another name.")
    return name


class Rename(Action[Any, Any], frozen=True):
    """Give a character another name."""

    command = "rename"
    example = "Roo Springtail"
    arguments = ("who", "name")
    role = "correction"
    needs_living = False
    who: Who
    name: Annotated[Text, about("The new name.")]

    @classmethod
    def prefill(cls, character: Character[Any], rules: Any) -> Prefill:
        return Prefill({"name": character.name})

    def play(self, party: Party[Any, Any]) -> None:
        character = party.find(self.who)
        name = _new_name(self.name, _namesakes(party, but=character.id))
        party.chance(character).tell(f"is now called {name}.")
        party.save(replace(character, name=name))
