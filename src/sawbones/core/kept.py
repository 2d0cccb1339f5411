"""Creatures and parties that are kept outside any campaign, and the action that adds them again."""

import re
from base64 import b64decode, b64encode
from collections.abc import Callable, Mapping, Sequence
from itertools import count, islice
from typing import Annotated, Any, Protocol, cast

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from sawbones import limits
from sawbones.core.action import Action
from sawbones.core.adding import Add, check_headcount
from sawbones.core.party import Character, Party
from sawbones.errors import PastLimit, Refusal
from sawbones.inputs.fields import Field, Text, about, fields_of
from sawbones.inputs.reading import check_size, read, texts_in
from sawbones.words import UNPRINTABLE, appearance, printable, quote

FORMAT = 1
Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME, pattern=r"^[^\t\n]*\Z")]
Copies = Annotated[int, about("How many of each to add, numbered.", 1, limits.CHARACTERS)]
Hidden = Annotated[bool, about("Keep out of players' sight.")]


class Member(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One character as they stood, or some creatures alike that are made afresh each time."""

    name: Name
    state: Any = None
    recipe: dict[str, Any] | None = None
    """In place of a state, the input of the `add` that made them."""
    count: Copies = 1
    foe: bool = False
    hidden: bool = False
    notes: Annotated[tuple[str, ...], Meta(max_length=limits.NOTES)] = ()


class _Label(Struct, frozen=True):
    sawbones_kept: int
    """The format's version."""


class Band(_Label, frozen=True, forbid_unknown_fields=True):
    """All that is kept under one name."""

    game: str
    name: Name
    phase: str
    members: Annotated[tuple[Member, ...], Meta(min_length=1, max_length=limits.CHARACTERS)]


class _Game(Protocol):
    """What a party's game has beyond its `Lifecycle`."""

    id: str
    state: Any
    actions: Mapping[str, type[Action[Any, Any]]]
    adopt: Callable[[Mapping[str, Any], Any], Any] | None

    def sound(self, state: Any, rules: Any) -> bool: ...

    def reachable(self, before: Any, after: Any) -> bool: ...


def without_number(name: str) -> str:
    return re.sub(r" +[0-9]+$", "", name)


def band_in(data: bytes) -> Band:
    """Read it with the checks that need no campaign."""
    if len(data) > limits.KEPT_BYTES:
        raise PastLimit(
            f"At most {limits.KEPT_BYTES // 2**20} MB is kept under a name. Keep fewer."
        )
    try:
        if (format := msgspec.json.decode(data, type=_Label).sawbones_kept) > FORMAT:
            raise Refusal(f"That was kept by a newer Sawbones (format {format}). Upgrade first.")
        band = msgspec.json.decode(data, type=Band)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise _damaged(error) from None
    for member in band.members:
        check_size(member)
    texts = texts_in(msgspec.to_builtins(band))
    if any(len(text) > limits.TEXT or UNPRINTABLE.search(text) for text in texts):
        raise _damaged("it has a control character, or too long a text")
    if not all(appearance(each.name) for each in band.members):
        raise _damaged("it has a blank name")
    return band


def packed(band: Band) -> tuple[str, ...]:
    """As input, which holds only short texts."""
    text = b64encode(msgspec.json.encode(band)).decode()
    return tuple(text[start : start + limits.TEXT] for start in range(0, len(text), limits.TEXT))


def unpacked(pieces: tuple[str, ...]) -> Band:
    try:
        return band_in(b64decode("".join(pieces), validate=True))
    except ValueError as error:
        raise error if isinstance(error, Refusal) else _damaged(error) from None


class AddKept(Action[Any, Any], frozen=True):
    """Add a creature or a party that was kept."""

    command = "add-kept"
    example = "Rat --count 6"
    arguments = ("name",)
    name: Annotated[Text, about("What they were kept as.")]
    data: Annotated[
        tuple[Text, ...], about("All that was kept, as base64, so that the journal needs no file.")
    ]
    count: Copies = 1
    hidden: Hidden = False

    def play(self, party: Party[Any, Any]) -> None:
        game, band = cast(_Game, party.game), unpacked(self.data)
        if band.game != game.id:
            raise Refusal(f"That was kept for {quote(band.game)}, and this is {game.id}.")
        check_headcount(party, self.count * sum(member.count for member in band.members))
        taken = {appearance(each.name) for each in party.everyone()}
        for member in band.members:
            hidden = self.hidden or member.hidden
            for name in _free_names(member, self.count * member.count, taken):
                taken.add(appearance(name))
                if member.recipe is not None:
                    add, recipe = game.actions[Add.command], member.recipe | {"name": name}
                    given = read(add, _known(recipe, fields_of(add)) if game.adopt else recipe)
                    replace(given, others=(), count=1, hidden=hidden).play(party)
                    continue
                state, id = _state(member, band, party), party.new_id()
                party.save(Character(id, name, state, hidden, member.notes, member.foe))
                party.dealer.chance(id, name).tell("joins the campaign.")


def _free_names(member: Member, number: int, taken: set[str]) -> list[str]:
    if number == 1 and appearance(member.name) not in taken:
        return [member.name]
    if number == 1 and not member.foe:
        raise Refusal(f"There is already a character called {member.name}. Rename them first.")
    numbered = (f"{without_number(member.name)} {n}" for n in count(1))
    names = list(islice((name for name in numbered if appearance(name) not in taken), number))
    if len(names[-1]) > limits.NAME:
        raise PastLimit(
            f"A name has at most {limits.NAME} characters. Keep it under a shorter one."
        )
    return names


def _known(given: dict[str, Any], fields: Sequence[Field]) -> dict[str, Any]:
    """Less the keys that only another version of the game has."""
    return {
        field.name: _known(value, field.fields) if field.kind == "group" else value
        for field in fields
        if (value := given.get(field.name)) is not None
        if field.kind != "group" or isinstance(value, dict)
    }


def _state(member: Member, band: Band, party: Party[Any, Any]) -> Any:
    game = cast(_Game, party.game)
    if band.phase != party.phase:  # A state may depend on it.
        raise Refusal(
            f"{band.name} was kept during {quote(band.phase)}, and it is now "
            f"{quote(party.phase)}. Bring this campaign to that phase first."
        )
    try:
        if game.adopt:
            state = game.adopt(msgspec.convert(member.state, dict[str, Any]), party.rules)
        else:
            state = msgspec.json.decode(msgspec.json.encode(member.state), type=game.state)
    except msgspec.DecodeError as error:
        raise _damaged(error) from None
    if not (game.sound(state, party.rules) and game.reachable(None, state)):
        raise Refusal(
            f"This campaign's rules cannot produce {member.name} as they were kept. "
            "Use the house rules that they were kept under, or keep them again."
        )
    return state


def _damaged(why: object) -> Refusal:
    return Refusal(f"What was kept is damaged: {printable(str(why))[:200]}. Keep it again.")
