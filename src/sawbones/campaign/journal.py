"""Doing, undoing and redoing. Each is one transaction, and one more entry in the journal."""

from collections.abc import Iterable, Iterator
from typing import Any, Generic, TypeVar

from msgspec import Struct, json
from msgspec.structs import replace

from sawbones.campaign.dealer import Dealer, Prompt, Script, Unanswered, stale
from sawbones.campaign.records import Entry, Kind, Line, Marks, Record, Reversal, Snapshot
from sawbones.campaign.store import Store
from sawbones.core.action import Action
from sawbones.core.options import Options
from sawbones.core.party import Character, Party
from sawbones.errors import Refusal, Stale

S = TypeVar("S")
R = TypeVar("R", bound=Options)


class Attempt(Struct, Generic[S, R], frozen=True):
    """An action, with the answers that it has had so far."""

    action: Action[S, R]
    script: Script
    request: str | None = None
    """A caller's own id, with which a repeat is applied only once."""
    basis: tuple[Character[S], ...] = ()
    """The characters, as they were, about whom the answers so far were given."""


class Paused(Struct, Generic[S, R], frozen=True):
    attempt: Attempt[S, R]
    prompt: Prompt

    def answered(self, reply: str, roll_the_rest: bool = False) -> Attempt[S, R]:
        script = self.attempt.script
        script = replace(script, replies=(*script.replies, (self.prompt, reply)))
        if roll_the_rest and script.real_dice_until is None:
            script = replace(script, real_dice_until=len(script.replies))
        return replace(self.attempt, script=script)


Done = tuple[Record[S, R], dict[str, Any] | None]
"""What changed, and the action's result if it has one."""


def play(store: Store[S, R], attempt: Attempt[S, R]) -> Done[S, R] | Paused[S, R]:
    """Run an action from its start. It is saved only if it gets to its end."""
    action = attempt.action
    if repeat := _repeat(store, attempt.request, action.command, _input(action)):
        return repeat, None
    for was in attempt.basis:
        now = store.character(was.id)
        if not now or (now.name, now.state) != (was.name, was.state):
            raise stale(was.name)
    moment, rules = store.moment(), store.rules()
    dealer = Dealer(attempt.script, store.seed(), moment.dice_rolled, moment.clock)
    party = Party(store.game, store, dealer, rules, moment.clock, moment.phase)
    try:
        result = action.play(party)
    except Unanswered as stop:
        basis = tuple(filter(None, map(store.character, dealer.concerned)))
        return Paused(replace(attempt, basis=basis), stop.prompt)
    dealer.finish()
    before = replace(moment, characters={id: store.character(id) for id in party.changed})
    after = Snapshot[S, R](party.clock, party.phase, dealer.dice_rolled, None, party.changed)
    if party.rules != rules:
        before, after = replace(before, rules=rules), replace(after, rules=party.rules)
    if not store.can_hold(after):
        raise Refusal("That would take a number past what a campaign can hold. Correct it first.")
    number = store.marks().number + 1 if action.recorded else 0
    kind: Kind = "correction" if action.role == "correction" else "action"
    entry = Entry(number, kind, action.command, _input(action), tuple(dealer.lines))
    record = Record(entry, before, after)
    if action.recorded:
        store.append(record, Marks(number, undo=number), attempt.request)
    return record, result


def reverse(
    store: Store[S, R], kind: Reversal, request: str | None, revision: int | None
) -> Record[S, R]:
    """An undo reverses an action or a redo, and a redo reverses an undo."""
    if repeat := _repeat(store, request, kind, {}):
        return repeat
    if revision not in (None, store.marks().number):
        raise Stale(f"The campaign has changed since you looked. Look again before you {kind}.")
    record, marks = reversal(store, kind)
    store.append(record, marks, request)
    return record


def reversal(store: Store[S, R], kind: Reversal) -> tuple[Record[S, R], Marks]:
    marks = store.marks()
    target = marks.undo if kind == "undo" else marks.redo
    if not target:
        raise Refusal(f"There is nothing to {kind}.")
    record, earlier, number = store.record(target), store.marks(target - 1), marks.number + 1
    action = store.record(record.entry.of).entry if record.entry.of else record.entry
    gist = next((line.text for line in action.lines if not line.rolls), action.command)
    line = Line(f"{kind.title()} entry {action.number}: {gist}", record.before.clock, secret=True)
    entry = Entry(number, kind, kind, {}, (line,), of=action.number)
    if kind == "undo":
        marks = Marks(number, undo=earlier.undo, redo=number)
    else:
        marks = Marks(number, undo=number, redo=earlier.redo)
    return Record(entry, record.after, record.before), marks


def story(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Entries, latest first, with the actions that stand undone marked so."""
    undone: dict[int, bool] = {}
    for entry in entries:
        if entry.of:
            undone.setdefault(entry.of, entry.kind == "undo")
        yield replace(entry, undone=True) if undone.get(entry.number) else entry


def _input(action: Action[S, R]) -> dict[str, Any]:
    given: dict[str, Any] = json.decode(json.encode(action))
    return given


def _repeat(
    store: Store[S, R], request: str | None, command: str, given: dict[str, Any]
) -> Record[S, R] | None:
    record = store.requested(request)
    if record and (record.entry.command, record.entry.input) != (command, given):
        raise Stale("That request id was used for something else. Give each request a new id.")
    return record
