"""Playing the campaign again from a past entry that is struck out or amended (G8).

The journal is only ever added to. A rewrite is one more entry, whose edits lead from the campaign
as it was to the campaign as it would have been, and which retells the entries that came out
differently.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from sawbones.campaign.dealer import Dealer, Seat
from sawbones.campaign.edits import document, inverse
from sawbones.campaign.past import Past
from sawbones.campaign.preview import changes
from sawbones.campaign.recasting import recast
from sawbones.campaign.records import Line, Record, Snapshot, Telling, edited
from sawbones.campaign.recovering import recover
from sawbones.campaign.revising import REVISE
from sawbones.campaign.script import Query, Script, Settled, typed_dice
from sawbones.campaign.store import Store
from sawbones.core.action import Action
from sawbones.core.mistakes import REWRITES, Strike
from sawbones.core.naming import is_range
from sawbones.core.options import Options
from sawbones.core.party import Party
from sawbones.dice import Term
from sawbones.errors import NotFound, Refusal, Unavailable
from sawbones.inputs.fields import fields_of
from sawbones.inputs.reading import read
from sawbones.words import completions, fold, match, unknown

S = TypeVar("S")
R = TypeVar("R", bound=Options)
Values = Mapping[str, str]
Order = tuple[int, int, Values | None]
"""A rewrite's own number, its target's, and the values if it amends."""

DICE = "dice"


class Rewrite(Generic[S, R]):
    """Strikes out an entry, or with `values` amends it."""

    def __init__(
        self, store: Store[S, R], host: Dealer, target: int, values: Values | None
    ) -> None:
        self.store, self.host, self.target, self.values = store, host, target, values
        self._check_target()
        self.records, self.standing = self._reach()
        self.struck, self.amendments = self._orders((0, target, values))
        self.amendments_so_far = self._orders()[1]
        edits = [edit for record in self.records for edit in record.edits]
        now = replace(store.touched(edits), rules=store.rules())
        self.start = store.patched(now, inverse(edits))
        self.highest: dict[int, int] = defaultdict(int)
        """The highest number that each character's wounds have had; under 0, any character."""
        for edit in edits:
            for id in edited([edit]):
                self.highest[id] = max(self.highest[id], *_numbers([edit.old, edit.new]))
        self.highest[0] = store.next_id() - 1
        for id, character in now.characters.items():
            self.highest[id] = max(self.highest[id], character.last_number if character else 0)

    def play(self, party: Party[S, R]) -> dict[int, Telling]:
        """Bring the party to where it would have been. Returns the entries that are retold."""
        past, retold = Past(self.store, self.start), {}
        for record, then in self._originals():
            number, was = record.entry.number, self._telling(record)
            if number in self.struck or record.entry.command in REWRITES:
                now = replace(was, struck=number in self.struck)
            else:
                try:
                    now = self._again(past, record, then)
                except Unavailable:
                    raise
                except Refusal as refusal:
                    raise Refusal(
                        f"Entry {number} ({record.entry.command}) could no longer be played. "
                        f"{refusal} Strike out or amend that entry first."
                        if number != self.target
                        else f"Entry {number} cannot be amended so. {refusal}"
                    ) from None
            if now != was:
                retold[number] = now
        self._show_and_ask(party, past)
        return retold

    def _check_target(self) -> None:
        entry = next(self.store.entries(self.target + 1), None)
        if not entry or entry.number != self.target:
            raise NotFound(f"There is no entry {self.target}. The log has their numbers.")
        problem = ""
        if entry.of:
            problem = f"is the {entry.kind} of entry {entry.of}. Name an action instead"
        elif entry.undone or entry.struck:
            problem = f"is already {'undone' if entry.undone else 'struck out'}"
        elif entry.command == REVISE:
            problem = "changed the game's file or its table. Undo it, or revise again"
        elif self.values is not None and entry.command in REWRITES:
            problem = (
                f"is itself a correction of entry {entry.input['entry']}. Strike it out instead"
            )
        elif self.values is not None and not self.values:
            problem = "needs a FIELD=VALUE to be amended"
        if problem:
            raise Refusal(f"Entry {self.target} {problem}.")
        self.gist = entry.gist

    def _reach(self) -> tuple[list[Record], set[int]]:
        """The records to go back over, and which of them stand.

        An earlier rewrite that reaches back still further is part of no state in between, so the
        replay starts where that one did.
        """
        first, standing = self.target, set()
        for entry in self.store.entries():
            if entry.number < first:
                break
            if not entry.of and not entry.undone:
                standing.add(entry.number)
                if entry.command in REWRITES:
                    first = min(first, entry.input["entry"])
        return list(self.store.records(first - 1)), standing

    def _orders(self, *new: Order) -> tuple[set[int], dict[int, list[Values]]]:
        """What is struck out and amended, given that a rewrite can itself be struck out."""
        struck, amendments = set(), defaultdict[int, list[Values]](list)
        orders = list(new)
        for entry in (record.entry for record in reversed(self.records)):
            if entry.number in self.standing and entry.command in REWRITES:
                values = None if entry.command == Strike.command else entry.input["values"]
                orders.append((entry.number, entry.input["entry"], values))
        for number, target, values in orders:
            if number in struck:
                continue
            if values is None:
                struck.add(target)
            else:
                amendments[target].insert(0, values)
        return struck, amendments

    def _originals(self) -> Iterator[tuple[Record, Snapshot[S, R]]]:
        """Each standing record. One that has no script comes with the state that it met."""
        last = max(
            (r.entry.number for r in self.records if not r.script and not r.entry.of), default=0
        )
        then = self.start
        for record in self.records:
            if record.entry.number in self.standing:
                yield record, then
            if record.entry.number < last:
                then = self.store.patched(then, record.edits)

    def _telling(self, record: Record) -> Telling:
        entry = record.entry
        return self.store.telling(entry.number) or Telling(entry.input, entry.lines, record.script)

    def _again(self, past: Past[S, R], record: Record, then: Snapshot[S, R]) -> Telling:
        entry, actions = record.entry, past.game.actions
        if entry.command == REVISE:
            past.revise(self.store.patched(then, record.edits))
            return self._telling(record)
        kind, given = actions[match(entry.command, actions, "command")], entry.input
        amendments = self.amendments[entry.number]
        for values in amendments:
            given = _amended(kind, given, values)
        telling, dice = self._telling(record), _dice(amendments)
        script, source = telling.script, telling.input
        if not script or dice != _dice(self.amendments_so_far[entry.number]):
            source = entry.input
            script = record.script or self._recovered(record, read(kind, source), then)
            if dice is not None:
                choices = tuple(each for each in script.settled if not each.query.dice)
                script = replace(script, dice=typed_dice(dice), settled=choices)
        action, spare = read(kind, given), list[Settled]()
        if entry.number == self.target:
            script = replace(script, cast=script.cast | self._as_called_now(past))
        if given != source:
            script, spare = recast(past, script, read(kind, source), action)
        dealer = Understudy(script, past.clock, entry.number, self.host, self.highest, spare)
        cast = past.play(action, dealer).cast
        if entry.number == self.target:
            dealer.finish()
        played = dealer.played(cast)
        played = replace(played, settled=(*played.settled, *dealer.unused.rest()))
        return Telling(document(action), tuple(dealer.lines), played)

    def _as_called_now(self, past: Past[S, R]) -> dict[str, int]:
        """An amendment may name someone who had another name at the time."""
        words = (
            word.strip()
            for text in (self.values or {}).values()
            for word in (text, *text.split(","))
        )
        found = {word.casefold(): self.store.named(word) for word in words if not is_range(word)}
        return {word: each.id for word, each in found.items() if each and past.character(each.id)}

    def _recovered(self, record: Record, action: Action[S, R], then: Snapshot[S, R]) -> Script:
        after = self.store.patched(then, record.edits)
        return recover(self.store, record.entry, action, then, after)

    def _show_and_ask(self, party: Party[S, R], past: Past[S, R]) -> None:
        values = " ".join(f"{key}={value}" for key, value in (self.values or {}).items())
        what = f"is amended to {values}" if values else "is struck out"
        told = [(0, f"Entry {self.target} {what}. It was: {self.gist}"), *changes(party, past)]
        if len(told) == 1:
            told.append((0, "Nobody ends up any different."))
        # They may speak of anything that is hidden, so only the GM reads them.
        self.host.lines += [Line(text, past.clock, id, secret=True) for id, text in told]
        self.host.confirm("That is all that would change.", preview=True)
        party.rules, party.clock, party.phase = past.rules, past.clock, past.phase
        for id, character in past.characters.items():
            now = self.store.character(id)
            if (character and replace(character, last_number=0)) != (
                now and replace(now, last_number=0)
            ):
                party.changed[id] = character and replace(character, last_number=self.highest[id])


class Understudy(Dealer):
    """Plays an entry again from its script. What that lacks, the rewrite's own dealer supplies."""

    def __init__(
        self,
        script: Script,
        clock: int,
        entry: int,
        host: Dealer,
        highest: dict[int, int],
        spare: list[Settled],
    ) -> None:
        settled = tuple(replace(each, asked=False) for each in script.settled)
        super().__init__(replace(script, yes=True, settled=settled), 0, 0, clock)
        self.entry, self.host, self.highest, self.spare = entry, host, highest, spare

    def new_roll(self, query: Query, term: Term, seat: Seat) -> Settled:
        if self.typed:
            return super().new_roll(query, term, seat)
        for each in self.spare:
            suits = replace(each.query, about=query.about).topic == query.topic
            if suits and (die := self.unused.take(each.query)):
                return die
        roll = self.host.throw(term, self._for_entry(query).text, self._for_gm(seat))
        return Settled(query, roll.total, roll.faces)

    def new_choice(self, query: Query, seat: Seat) -> Settled:
        return Settled(query, self.host.choose(self._for_entry(query), self._for_gm(seat)))

    def roll(self, query: Query, term: Term) -> Settled:
        return self.host.roll(query, term)

    def number(self, about: int, last: int) -> int:
        had = next(iter(self.script.numbers.get(about, ())[len(self.numbers[about]) :]), 0)
        number = super().number(about, had - 1 if had else max(last, self.highest[about]))
        self.highest[about] = max(self.highest[about], number)
        return number

    def chance(self, id: int, name: str, **how: Any) -> Seat:
        return super().chance(id, name, **how | {"last_number": 0})

    def _for_entry(self, query: Query) -> Query:
        return replace(query, text=f"in entry {self.entry}: {query.text}")

    def _for_gm(self, seat: Seat) -> Seat:
        return self.host.chance(seat.id, seat.name, gm_rolls=True, gm_chooses=True)


def _dice(amendments: list[Values]) -> str | None:
    """The latest rolls that were given in place of an entry's own."""
    given = [value for values in amendments for key, value in values.items() if fold(key) == DICE]
    return given[-1] if given else None


def _amended(kind: type[Action[Any, Any]], given: dict[str, Any], values: Values) -> dict[str, Any]:
    """An entry's input with new values.

    A key goes in its sheet if it is no field, and `FIELD.KEY` in that field's own map.
    """
    fields = {fold(field.name): field for field in fields_of(kind)}
    keyed = next((f.name for f in fields.values() if f.kind in ("group", "map")), None)
    given = dict(given)
    for key, value in values.items():
        name, _, inner = key.partition(".")
        meant = [name] if keyed else completions(name, [*fields, DICE])
        field = fields.get(fold(meant[0] if len(meant) == 1 else name))
        if field and field.kind not in ("group", "map"):
            several = field.kind == "list" and field.offer != "characters"
            typed = value.split(",") if several else value
            given[field.name] = typed if value or field.kind == "text" else None
        elif fold(key) == DICE:
            continue
        elif holder := (field.name if field else keyed):
            if field and not inner:
                inner, _, value = value.partition("=")
            key = inner if field else key
            others = {k: v for k, v in given.get(holder, {}).items() if fold(k) != fold(key)}
            given[holder] = others | ({key: value} if value else {})
        else:
            raise unknown(key, [*(f.name for f in fields.values()), DICE], "field")
    return given


def _numbers(value: object) -> Iterator[int]:
    """The number of every wound and scar in a piece of JSON, and a 0."""
    yield 0
    if isinstance(value, dict):
        if isinstance(id := value.get("id"), int) and "state" not in value:
            yield id
        value = list(value.values())
    if isinstance(value, list | tuple):
        for item in value:
            yield from _numbers(item)
