"""A whole campaign as one JSON document, history included."""

from typing import Annotated, Any, Generic, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from sawbones import limits
from sawbones.campaign import journal
from sawbones.campaign.records import Marks, Record, Snapshot
from sawbones.campaign.store import Store, decoder
from sawbones.core.options import Options
from sawbones.core.party import Character
from sawbones.core.reading import check_size
from sawbones.errors import Refusal
from sawbones.words import fold, printable

S = TypeVar("S")
R = TypeVar("R", bound=Options)

FORMAT = 1


class Label(Struct, frozen=True):
    """The fields that every format begins with."""

    sawbones: int
    """The format's version."""
    game: str


class Export(Label, Generic[S, R], frozen=True, forbid_unknown_fields=True):
    seed: Annotated[int, Meta(ge=0, le=limits.SEED)] | None
    now: Snapshot[S, R]
    journal: list[Record[S, R]]


def export(store: Store[S, R]) -> bytes:
    whole = Export(FORMAT, store.game.id, store.seed(), _now(store), list(store.records()))
    data = msgspec.json.encode(whole) + b"\n"
    if len(data) > limits.EXPORT_BYTES:  # It would be a backup that could not be restored.
        raise Refusal(
            f"An export holds {limits.EXPORT_BYTES // 2**20} MB. Copy the campaign's file instead."
        )
    return data


def game_of(data: bytes) -> str:
    if len(data) > limits.EXPORT_BYTES:
        raise Refusal(f"An export can be at most {limits.EXPORT_BYTES // 2**20} MB.")
    label: Label = _decode(decoder(Label), data)
    if label.sawbones > FORMAT:
        raise Refusal(
            f"That export is from a newer Sawbones (format {label.sawbones}). Upgrade first."
        )
    return label.game


def restore(store: Store[S, R], data: bytes) -> None:
    """Fill a blank store, checking that each entry follows from the last, so that undo is safe."""
    whole: Export[S, R] = _decode(decoder(Export, store.game.state, store.game.options), data)
    snapshots = [*(record.before for record in whole.journal), whole.now]
    rules = next((each.rules for each in snapshots if each.rules is not None), None)
    if rules is None:
        raise _unusable("it has no rules")
    store.begin(rules, whole.seed)
    for number, record in enumerate(whole.journal, start=1):
        marks = _marks_after(store, record, number)
        check_size(record.entry.input)
        rules = record.after.rules or rules
        if fault := _fault(store, record.after, rules):
            raise _unusable(f"entry {number} has {fault}")
        store.append(record, marks)
        if None in record.before.characters.values() and store.headcount() > limits.CHARACTERS:
            raise _unusable(f"entry {number} has over {limits.CHARACTERS:,} characters")
    if _now(store) != whole.now:
        raise _unusable("its characters do not match its journal")


def _now(store: Store[S, R]) -> Snapshot[S, R]:
    everyone = {character.id: character for character in store.everyone()}
    return replace(store.moment(), rules=store.rules(), characters=everyone)


def _marks_after(store: Store[S, R], record: Record[S, R], number: int) -> Marks:
    """Refuses a record that could not be the store's next."""
    entry = record.entry
    characters = {id: store.character(id) for id in record.after.characters}
    rules = None if record.after.rules is None else store.rules()
    before = replace(store.moment(), rules=rules, characters=characters)
    if entry.kind == "undo" or entry.kind == "redo":
        expected, marks = journal.reversal(store, entry.kind)
        fits = entry.of == expected.entry.of and record.after == expected.after
    else:
        marks, fits = Marks(number, undo=number), not entry.of
    if not fits or entry.number != number or entry.undone or record.before != before:
        raise _unusable(f"entry {number} does not follow from the one before")
    return marks


def _fault(store: Store[S, R], after: Snapshot[S, R], rules: R) -> str | None:
    if after.rules and not all(store.game.sound(each.state, rules) for each in store.everyone()):
        return "rules that do not fit its characters"
    present = {id: character for id, character in after.characters.items() if character}
    if len({fold(character.name) for character in present.values()}) < len(present):
        return "two characters of one name"
    if not all(_sound(store, id, character, rules) for id, character in present.items()):
        return "a character that the rules cannot produce"
    return None


def _sound(store: Store[S, R], id: int, character: Character[S], rules: R) -> bool:
    namesake = store.named(character.name) or character
    named = bool(fold(character.name)) and len(character.name) <= limits.NAME
    numbered = 0 < id == character.id == namesake.id
    return named and numbered and store.game.sound(character.state, rules)


def _decode(reader: msgspec.json.Decoder[Any], data: bytes) -> Any:
    try:
        return reader.decode(data.decode("utf-8-sig"))
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise _unusable(printable(str(error))[:200]) from None


def _unusable(why: str) -> Refusal:
    return Refusal(f"That is not a whole Sawbones export: {why}. Export the campaign again.")
