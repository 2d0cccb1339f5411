"""What a revised game file, or another table, would do to a campaign."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace

from sawbones.campaign import journal
from sawbones.campaign.dealer import AGREEMENT, Prompt
from sawbones.campaign.desk import Desk
from sawbones.campaign.edits import document
from sawbones.campaign.journal import Done
from sawbones.campaign.preview import differences, readings
from sawbones.campaign.records import Entry, Line, Marks, Record, Snapshot
from sawbones.campaign.revising import REVISE, carried_over, with_switches, with_tables
from sawbones.catalog.games import AnyGame, find_game, own_ids
from sawbones.catalog.sources import fingerprint, rewritten
from sawbones.compiler.times import readable
from sawbones.core.options import Options
from sawbones.errors import Cancelled, NotAllowed, Refusal, Stale, Unconfirmed
from sawbones.playing.recap_text import clipped, few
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
            raise Unconfirmed(f"{told} To go ahead, pass --yes, or set yes in a program.")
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
        characters = carried_over(self.new, rules, everyone)
        after = replace(before, rules=rules, characters=characters, source=self.new.source)
        if not (edits := journal.edits_between(before, after)):
            raise NotAllowed(
                "This campaign already plays by those very rules. Nothing would change."
            )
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
        rules = before.rules, after.rules
        for text in (*self._file(), *self._house_rules(*rules), *self._table(*rules)):
            yield 0, text
        alike: dict[str, dict[int, str]] = {}
        for id, old in before.characters.items():
            new = after.characters[id]
            assert old and new
            states = (readable(each.state, self.new.timing.round) for each in (old, new))
            cards = readings(self.old, old, before.rules), readings(self.new, new, after.rules)
            if found := _values(*states) or differences(*cards):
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
        yield f"Rewritten: {series(few(parts))}." if parts else "Only comments and layout differ."
        values = [_named(dict.fromkeys(each.state.__struct_encode_fields__)) for each in (old, new)]
        for what, (was, now) in {"Commands": [old.actions, new.actions], "Values": values}.items():
            if gained := [name for name in now if name not in was]:
                yield f"{what} gained: {series(gained)}."
            if lost := [name for name in was if name not in now]:
                yield f"{what} lost: {series(lost)}."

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
            yield "Your new table is rolled on from now on. What came of the last one stays."
            yield from (*new.table_reading(), *self.new.cautions(new))
        elif was:
            yield "Your table is dropped, since this file takes none."


def _tables_of(rules: Options) -> dict[str, Any]:
    saved = document(rules)
    return {name: saved[name] for name in rules.tables if saved.get(name)}


def _values(was: dict[str, Any], now: dict[str, Any]) -> str:
    """How two states differ, name by name. What comes or goes empty is not worth a word."""
    was, now = _named(was), _named(now)
    changed = [
        f"{name} from {_shown(was[name])} to {_shown(now[name])}"
        for name in was
        if name in now and was[name] != now[name]
    ]
    for verb, has, lacks in (("loses", was, now), ("gains", now, was)):
        if found := [f"{k} ({_shown(v)})" for k, v in has.items() if v and k not in lacks]:
            changed.append(f"{verb} {series(found)}")
    return "; ".join(changed)


def _named(state: dict[str, Any]) -> dict[str, Any]:
    """As they are typed, with each field of a numbered item as `injuries.2.effect`."""
    found: dict[str, Any] = {}
    for name, value in state.items():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            fields = ((item["id"], *pair) for item in value for pair in item.items())
            found |= {f"{name}.{id}.{key}": each for id, key, each in fields if key != "id"}
        else:
            found[name] = value
    return {name.replace("_", "-"): value for name, value in found.items() if "__" not in name}


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    text = " ".join(map(str, value)) if isinstance(value, list) else str(value)
    return "none" if value is None or not text else clipped(text)
