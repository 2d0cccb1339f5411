"""A whole campaign as one JSON document, history included."""

from typing import Annotated, Any, Generic, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from sawbones import limits
from sawbones.campaign.desk import Desk
from sawbones.campaign.edits import Misfit, difference, inverse
from sawbones.campaign.pending import Begun, Shelf
from sawbones.campaign.records import Entry, Record, Snapshot, Unplayable, to_part
from sawbones.campaign.store import Compiler, Store, copied_game, decoder
from sawbones.campaign.vetting import Vet
from sawbones.core.game import Game
from sawbones.core.options import Options
from sawbones.errors import PastLimit, Refusal
from sawbones.words import printable

S = TypeVar("S")
R = TypeVar("R", bound=Options)
J = TypeVar("J")

FORMAT = 3


class Label(Struct, frozen=True, kw_only=True):
    """What must be known of an export before the rest of it can be read."""

    sawbones: int
    """The format's version."""
    game: str
    source: str = ""
    """The game's file, if it has one."""


class Export(Label, Generic[S, R, J], frozen=True, kw_only=True, forbid_unknown_fields=True):
    seed: Annotated[int, Meta(ge=0, le=limits.SEED)] | None
    now: Snapshot[S, R]
    journal: list[J]
    pending: tuple[Begun, ...] = ()


class FirstRecord(Struct, frozen=True, forbid_unknown_fields=True):
    """In format 1, a record held the whole of each character whom it changed, twice."""

    entry: Entry
    before: msgspec.Raw
    after: msgspec.Raw

    def upgraded(self) -> Record:
        before, after = (decoder(dict[str, Any]).decode(raw) for raw in (self.before, self.after))
        return Record(self.entry, tuple(difference(before, after)))


def export(store: Store[S, R]) -> bytes:
    journal = list(store.records())
    pending = tuple(each.begun for each in Shelf(store.database).having("open"))
    whole = Export(
        sawbones=FORMAT,
        game=store.game.id,
        source=store.game.source,
        seed=store.seed(),
        now=store.whole(),
        journal=journal,
        pending=pending,
    )
    data = msgspec.json.encode(whole) + b"\n"
    if len(data) > limits.EXPORT_BYTES:  # It would be a backup that could not be restored.
        raise PastLimit(
            f"An export holds {limits.EXPORT_BYTES // 2**20} MB. Copy the campaign's file instead."
        )
    return data


def label_of(data: bytes) -> Label:
    if len(data) > limits.EXPORT_BYTES:
        raise PastLimit(f"An export can be at most {limits.EXPORT_BYTES // 2**20} MB.")
    try:
        label: Label = decoder(Label).decode(data.decode("utf-8-sig"))
    except _UNREADABLE as error:
        raise _unusable(error) from None
    if label.sawbones > FORMAT:
        raise Refusal(
            f"That export is from a newer Sawbones (format {label.sawbones}). Upgrade first."
        )
    return label


def game_of(label: Label, compiler: Compiler) -> Game[Any, Any, Any]:
    """The game file that an export carries."""
    try:
        game = copied_game(label.source, compiler)
        if game.id != label.game:
            raise Unplayable("its game file is of another game")
    except Unplayable as error:
        raise _unusable(error) from None
    return game


def restore(store: Store[S, R], label: Label, data: bytes) -> None:
    """Fill a blank store, checking that each entry follows from the last, so that undo is safe."""
    first = label.sawbones == 1
    last = store.versions[label.source]
    reader = decoder(Export, last.state, last.options, FirstRecord if first else Record)
    try:
        whole: Export[S, R, Any] = reader.decode(data.decode("utf-8-sig"))
        records = [each.upgraded() for each in whole.journal] if first else whole.journal
        _begin(store, whole, records)
        vet = Vet(store)
        for record in records:
            store.append(record, *vet.admit(record))
        if (store.whole(), store.game.source) != (whole.now, whole.source):
            raise Unplayable("its characters do not match its journal")
        for begun in whole.pending:
            Desk(store).take_up(begun)
    except (*_UNREADABLE, Misfit, Unplayable) as error:
        raise _unusable(error) from None


def _begin(store: Store[S, R], whole: Export[S, R, Any], records: list[Record]) -> None:
    """With the game and the rules that it had before its first entry."""
    edits = [edit for record in records for edit in record.edits]
    changes = [*to_part("rules", edits), *to_part("source", edits)]
    first = store.patched(replace(whole.now, characters={}, source=whole.source), inverse(changes))
    if first.rules is None or first.source is None:
        raise Unplayable("it has no rules")
    store.begin(store.game_at(first), first.rules, whole.seed)


_UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


def _unusable(error: Exception) -> Refusal:
    why = printable(str(error))[:200]
    return Refusal(f"That is not a whole Sawbones export: {why}. Export the campaign again.")
