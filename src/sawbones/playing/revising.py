"""What a revised game file, or another table, would do to a campaign."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace

from sawbones.campaign import journal
from sawbones.campaign.dealer import AGREEMENT, Cancelled, Prompt
from sawbones.campaign.desk import Desk
from sawbones.campaign.edits import document
from sawbones.campaign.journal import Done
from sawbones.campaign.preview import differences, readings
from sawbones.campaign.records import Entry, Line, Marks, Record, Snapshot
from sawbones.campaign.revising import REVISE, adopted, with_switches, with_tables
from sawbones.catalog.games import AnyGame, find_game, own_ids
from sawbones.catalog.sources import fingerprint, rewritten
from sawbones.core.options import Options
from sawbones.errors import Refusal, Stale
from sawbones.playing.recap_text import few
from sawbones.playing.summary import roll_call
from sawbones.words import printable, series

if TYPE_CHECKING:
    from sawbones.tables.model import RollTable


class Proposal(Struct, frozen=True):
    """What would change, as the campaign stood at one entry."""

    changes: tuple[Line, ...]
    revision: int

    def put_to(self, ask: Callable[[Prompt], str] | None) -> "Proposal":
        """Itself, once it is agreed to."""
        if not ask:
            told = " ".join(line.text for line in self.changes)
            raise Refusal(f"{told} To go ahead, pass --yes, or set yes in a program.")
        prompt = Prompt("confirm", "That is all that would change.", story=self.changes)
        if not AGREEMENT.get(prompt.check(ask(prompt)).strip().lower()):
            raise Cancelled("Cancelled. Nothing has changed.")
        return self


class Reviser:
    """With no game: today's shipped version, or if there is a table, the version in play.

    Callers hold a transaction.
    """

    def __init__(
        self, desk: Desk[Any, Any], game: AnyGame | None, table: "RollTable | None"
    ) -> None:
        self.desk, self.store, self.table = desk, desk.store, table
        self.old = old = self.store.game
        if not old.source:
            raise Refusal(
                f"This campaign plays {old.title}, which is not a game file of format 2, so it "
                "cannot be revised. Change its house-rules, or start a new campaign."
            )
        if not (game or table or old.id in own_ids()):
            raise Refusal(f"{old.title} does not come with Sawbones. Give its revised file.")
        self.given = game or (old if table else find_game(old.id))
        if not self.given.source:
            raise Refusal(
                f"{self.given.title} is not a game file of format 2. Start a new campaign for it."
            )
        self.new = self.store.version(self.given.source)

    def propose(self) -> Proposal:
        return Proposal(self._plan()[0].entry.lines, self.store.marks().number)

    def carry_out(
        self, request: str | None, yes: bool, agreed: Proposal | None = None
    ) -> Done[Any, Any] | Proposal:
        """What was agreed to stands for as long as the same would come of it."""
        if repeat := journal.repeated(self.store, request, REVISE, self._input()):
            return repeat
        record, after = self._plan()
        number, changes = record.entry.number, record.entry.lines
        if not (yes or agreed):
            return Proposal(changes, number - 1)
        if agreed and [e.text for e in agreed.changes] != [e.text for e in changes]:
            raise Stale("Things have changed, and so has what this would do. Look again.")
        self.store.append(record, after, Marks(number, undo=number), request)
        self.desk.catch_up()
        return Done(record, after)

    def _input(self) -> dict[str, Any]:
        table = printable(self.table.title)[:200] if self.table else None
        return {"game": self.new.id, "version": fingerprint(self.new.source), "table": table}

    def _plan(self) -> tuple[Record, Snapshot[Any, Any]]:
        store, everyone = self.store, self.store.everyone()
        before = replace(
            store.moment(),
            rules=store.rules(),
            characters={each.id: each for each in everyone},
            source=self.old.source,
        )
        rules = with_switches(self._tables(store.rules()), store.rules())
        characters = adopted(self.new, rules, everyone)
        after = replace(before, rules=rules, characters=characters, source=self.new.source)
        if not (edits := journal.edits_between(before, after)):
            raise Refusal("This campaign already plays by those very rules. Nothing would change.")
        opening = Line(self._announcement(), before.clock)
        # They may speak of anything that is hidden, so only the GM reads them.
        told = (Line(text, before.clock, id, secret=True) for id, text in self._told(before, after))
        number = store.marks().number + 1
        entry = Entry(number, "correction", REVISE, self._input(), (opening, *told))
        return Record(entry, edits), after

    def _tables(self, old: Options) -> Options:
        if self.table:
            if not self.new.options.brings:
                raise Refusal(f"{self.new.title} takes no table. Leave it out.")
            rules: Options = self.new.options().with_table(self.table)
            return rules
        own = self.given.designed if self.given is not self.old else None
        return with_tables(self.new, own if own and _tables_of(own) else old)

    def _announcement(self) -> str:
        if self.new.source == self.old.source:
            return f"{self.new.title} is now played with another table."
        if self.new.title == self.old.title:
            return f"{self.new.title} is now played from a revised file."
        return f"The game changes from {self.old.title} to {self.new.title}."

    def _told(
        self, before: Snapshot[Any, Any], after: Snapshot[Any, Any]
    ) -> Iterator[tuple[int, str]]:
        """Sentences, each with the character whom it is about, or 0."""
        assert before.rules and after.rules
        general = [*self._file(), *self._house_rules(before.rules, after.rules)]
        yield from ((0, text) for text in general)
        yield from ((0, text) for text in self._table(before.rules, after.rules))
        alike: dict[str, dict[int, str]] = {}
        for id, old in before.characters.items():
            new = after.characters[id]
            assert old and new
            cards = readings(self.old, old, before.rules), readings(self.new, new, after.rules)
            if found := _values(old.state, new.state) or differences(*cards):
                alike.setdefault(found, {})[id] = old.name
        for found, names in alike.items():
            yield min(names) if len(names) == 1 else 0, f"{roll_call(names.values())}: {found}."
        if not alike:
            yield 0, "Nobody's values change."
        for pending in self.desk.shelf.having("open"):
            yield 0, f"What is waiting ({pending.gist}) starts again under the new rules."

    def _file(self) -> Iterator[str]:
        old, new = self.old, self.new
        if old.source == new.source:
            return
        parts = rewritten(old.source, new.source)
        yield f"Rewritten: {_some(parts)}." if parts else "Only comments and layout differ."
        if gained := [name for name in new.actions if name not in old.actions]:
            yield f"Commands gained: {_some(gained)}."
        if lost := [name for name in old.actions if name not in new.actions]:
            yield f"Commands lost: {_some(lost)}."

    def _house_rules(self, old: Options, new: Options) -> Iterator[str]:
        was, now = old.switches(), new.switches()
        usual, usual_now = self.old.options().switches(), self.new.options().switches()
        for name in was | now:
            if name not in now:
                yield f"House rule lost: {name}={was[name]}."
            elif name not in was:
                yield f"House rule gained: {name}={now[name]}."
            elif was[name] != now[name]:
                yield f"House rule {name} can no longer be {was[name]}, and becomes {now[name]}."
            elif usual[name] != usual_now[name] != now[name]:
                yield f"House rule {name} stays {now[name]}; its default is now {usual_now[name]}."

    def _table(self, old: Options, new: Options) -> Iterator[str]:
        was, now = _tables_of(old), _tables_of(new)
        if now and was == now:
            yield "Your table stays."
        elif now:
            yield f"The table is replaced by {'your new one' if was else 'yours'}. Injuries stay."
        elif was:
            yield "Your table is dropped, since this file takes none."


def _tables_of(rules: Options) -> dict[str, Any]:
    saved = document(rules)
    return {name: saved[name] for name in rules.tables if saved.get(name)}


def _values(old: object, new: object) -> str:
    """How two states differ, name by name."""
    was, now = document(old), document(new)
    found = []
    for name in was | now:
        if name not in now:
            found.append(f"loses {name} ({_shown(was[name])})")
        elif name not in was:
            found.append(f"gains {name} ({_shown(now[name])})")
        elif was[name] != now[name]:
            before, after = _shown(was[name]), _shown(now[name])
            found.append(
                f"{name} from {before} to {after}" if before != after else f"{name} altered"
            )
    return "; ".join(found)


def _shown(value: object) -> str:
    if isinstance(value, list | dict):
        return f"{len(value)} in all" if value else "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value in (None, "") else str(value)


def _some(names: Iterable[str]) -> str:
    return series(few(list(names)))
