"""Whether play could have made an imported record.

The measure is what any release's play could make, so it is laxer than today's checks on input.
"""

from collections.abc import Iterator
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from sawbones import limits
from sawbones.campaign import journal
from sawbones.campaign.edits import document, inverse
from sawbones.campaign.records import Marks, Record, Snapshot, Unplayable, to_part
from sawbones.campaign.revising import REVISE
from sawbones.campaign.store import Store
from sawbones.core import notes
from sawbones.core.game import Game
from sawbones.core.mistakes import REWRITES
from sawbones.core.options import Options
from sawbones.core.party import Character
from sawbones.errors import Refusal
from sawbones.inputs.reading import check_size, texts_in
from sawbones.words import UNPRINTABLE, fold

S = TypeVar("S")
R = TypeVar("R", bound=Options)


class Vet(Generic[S, R]):
    def __init__(self, store: Store[S, R]) -> None:
        self.store = store
        self._designed = set[str]()
        """A state may quote a designer's table, whose text has limits of its own."""
        self._allow_for(store.game, store.rules())

    def _allow_for(self, game: Game[S, R, Any], rules: R) -> None:
        try:
            game.tables(rules)
        except Refusal as refusal:
            raise Unplayable(f"its table cannot be played ({refusal})") from None
        self._designed |= set(texts_in(document(rules)))
        if UNPRINTABLE.search("".join(self._designed)):
            raise Unplayable("its rules have a control character")

    def admit(self, record: Record) -> tuple[Snapshot[S, R], Marks]:
        """Where a record leads, if it could be the store's next."""
        store, entry = self.store, record.entry
        number, before = store.marks().number + 1, store.touched(record.edits)
        check_size(entry.input)
        after = store.patched(before, record.edits)
        if entry.kind == "undo" or entry.kind == "redo":
            expected, marks = journal.reversal(store, entry.kind)
            fits = entry.of == expected.record.entry.of and after == expected.after
        else:
            marks, fits = Marks(number, undo=number), not entry.of
        fits = fits and store.patched(after, inverse(record.edits)) == before
        if not fits or entry.number != number or entry.undone or entry.struck:
            raise Unplayable(f"entry {number} does not follow from the one before")
        # An undo or a redo only goes back to what has already been admitted.
        if fault := next(self._faults(record, before, after, bool(entry.of)), None):
            raise Unplayable(f"entry {number} has {fault}")
        return after, marks

    def _faults(
        self, record: Record, before: Snapshot[S, R], after: Snapshot[S, R], known: bool
    ) -> Iterator[str]:
        store, game = self.store, self.store.game_at(after)
        # What a game file may hold is for the compiler to say, and it has.
        others = tuple(edit for edit in record.edits if edit.at != ("source",))
        if UNPRINTABLE.search("".join(texts_in(document(replace(record, edits=others))))):
            yield "a control character"
        if known:
            return
        revised = record.entry.command == REVISE
        if (revised and (record.script or not game.source)) or (
            to_part("source", record.edits) and not revised
        ):
            yield "a change of game that revise did not make"
        if after.rules and game.source:
            self._allow_for(game, after.rules)
        rewrite = record.entry.command in REWRITES
        targets = [record.entry.input.get("entry"), *record.retold] if rewrite else []
        if not all(type(n) is int and 0 < n < record.entry.number for n in targets) or (
            record.retold and not rewrite
        ):
            yield "changes to an entry that is not before it"
        rules = after.rules or store.rules()
        if game.phases and after.phase not in game.phases:
            yield "a phase that the game does not have"
        present = {id: each for id, each in after.characters.items() if each}
        left = sum(map(bool, before.characters.values()))
        if len(present) > left and store.headcount() - left + len(present) > limits.CHARACTERS:
            yield f"over {limits.CHARACTERS:,} characters"
        if len({fold(character.name) for character in present.values()}) < len(present):
            yield "two characters of one name"
        for id, character in present.items():
            namesake, was = store.named(character.name), before.characters.get(id)
            if namesake and namesake.id not in after.characters:
                yield "two characters of one name"
            if not 0 < id == character.id or not _within_limits(character, self._designed):
                yield "a character whose name, notes or number no campaign could hold"
            if not notes.sound(character, after.clock):
                yield "a note whose time no campaign could hold"
            state, earlier = character.state, was.state if was else None
            if not game.sound(state, rules) or not (
                rewrite or revised or game.reachable(earlier, state)
            ):
                yield "a character that the rules cannot produce"
        everyone = store.everyone() if after.rules else []
        rest = (each for each in everyone if each.id not in after.characters)
        if not all(game.sound(each.state, rules) for each in rest):
            yield "rules that do not fit its characters"


def _within_limits(character: Character[S], designed: set[str]) -> bool:
    name = character.name
    named = bool(fold(name)) and len(name) <= limits.NAME and "\n" not in name and "\t" not in name
    brief = all(len(text) <= limits.TEXT for text in {*texts_in(document(character))} - designed)
    return named and brief and len(character.notes) <= limits.NOTES
