"""Doing, undoing and redoing. Each is one more entry in the journal."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from sawbones.campaign.dealer import Asking, Dealer, Unanswered
from sawbones.campaign.edits import Edit, difference, document, inverse
from sawbones.campaign.records import Entry, Kind, Line, Marks, Record, Reversal, Snapshot, Telling
from sawbones.campaign.script import Script, Settled
from sawbones.campaign.store import Store
from sawbones.core.action import Action
from sawbones.core.options import Options
from sawbones.core.party import Character, Party
from sawbones.errors import NotAllowed, PastLimit, Stale, coded
from sawbones.inputs.reading import expect
from sawbones.words import printable

S = TypeVar("S")
R = TypeVar("R", bound=Options)


class Attempt(Struct, Generic[S, R], frozen=True):
    """An action, with the dice and answers that it has had so far."""

    action: Action[S, R]
    script: Script
    request: str | None = None
    """A caller's own id, with which a repeat is applied only once."""

    def given(self, answer: Settled) -> "Attempt[S, R]":
        return replace(self, script=replace(self.script, settled=(*self.script.settled, answer)))


class Paused(Struct, Generic[S, R], frozen=True):
    attempt: Attempt[S, R]
    asking: Asking
    unused: Sequence[Settled]
    """Dice and answers for which it has not asked this time."""

    def passed_over(self, answer: Settled) -> bool:
        """One about somebody else may only not have been reached yet."""
        return answer in self.unused and answer.query.about == self.asking.query.about


class Done(Struct, Generic[S, R], frozen=True):
    record: Record
    after: Snapshot[S, R]
    """What it touched, as it left it."""
    result: dict[str, Any] | None = None
    unused: Sequence[Settled] = ()

    def passed_over(self, answer: Settled) -> bool:
        return answer in self.unused


def party_for(store: Store[S, R], dealer: Dealer) -> Party[S, R]:
    def rewriter(party: Party[S, R], *order: Any) -> dict[int, Telling]:
        from sawbones.campaign.rewriting import Rewrite  # seldom needed, so kept out of start-up

        return Rewrite(store, *order).play(party)

    moment, cast = store.moment(), dict(dealer.script.cast)
    dealer.rewriter = rewriter
    party = Party(store.game, store, dealer, store.rules(), moment.clock, moment.phase, cast)
    party.resumed = dealer.script.resumed
    return party


def play(store: Store[S, R], attempt: Attempt[S, R], dice_taken: int) -> Done[S, R] | Paused[S, R]:
    """Run an action from its start. It is saved only if it gets to its end.

    Its new dice come after the first `dice_taken`, which actions that are waiting have had.
    """
    action = attempt.action
    if repeat := repeated(store, attempt.request, action.command, document(action)):
        return repeat
    moment, rules = store.moment(), store.rules()
    dice_rolled = max(moment.dice_rolled, dice_taken)
    dealer = Dealer(attempt.script, store.seed(), dice_rolled, moment.clock)
    party = party_for(store, dealer)
    try:
        with coded("not-allowed"):
            result = action.play(party)
        dealer.finish()
    except Unanswered as stop:
        script = replace(dealer.so_far(), cast=party.cast)
        return Paused(replace(attempt, script=script), stop.asking, dealer.unused.rest())
    before = replace(moment, characters={id: store.character(id) for id in party.changed})
    after = Snapshot[S, R](party.clock, party.phase, dealer.dice_rolled, None, party.changed)
    if party.rules != rules:
        before, after = replace(before, rules=rules), replace(after, rules=party.rules)
    if not store.can_hold(after):
        raise PastLimit("That would take a number past what a campaign can hold. Correct it first.")
    number = store.marks().number + 1 if action.recorded else 0
    kind: Kind = "correction" if action.role == "correction" else "action"
    entry = Entry(number, kind, action.command, document(action), tuple(dealer.lines))
    record = Record(entry, edits_between(before, after), dealer.played(party.cast), dealer.retold)
    if action.recorded:
        store.append(record, after, Marks(number, undo=number), attempt.request)
    return Done(record, after, result, dealer.unused.rest())


def edits_between(before: Snapshot[S, R], after: Snapshot[S, R]) -> tuple[Edit, ...]:
    return tuple(difference(document(before), document(after)))


def reverse(
    store: Store[S, R], kind: Reversal, times: int, request: str | None, revision: int | None
) -> Done[S, R]:
    """An undo reverses an action or a redo, and a redo reverses an undo.

    Each time is an entry of its own. The last is returned, with the lines of them all.
    """
    if repeat := repeated(store, request, kind, {}):
        return repeat
    if revision not in (None, store.marks().number):
        raise Stale(f"The campaign has changed since you looked. Look again before you {kind}.")
    lines: list[Line] = []
    characters: dict[int, Character[S] | None] = {}
    for so_far in range(times):
        if so_far and not getattr(store.marks(), kind):
            raise NotAllowed(f"There {'is' if so_far == 1 else 'are'} only {so_far} to {kind}.")
        done, marks = reversal(store, kind)
        store.append(done.record, done.after, marks, request if so_far + 1 == times else None)
        lines += done.record.entry.lines
        characters |= done.after.characters
    record = replace(done.record, entry=replace(done.record.entry, lines=tuple(lines)))
    return Done(record, replace(done.after, characters=characters))


def reversal(store: Store[S, R], kind: Reversal) -> tuple[Done[S, R], Marks]:
    marks = store.marks()
    target = marks.undo if kind == "undo" else marks.redo
    if not target:
        raise NotAllowed(f"There is nothing to {kind}.")
    record, earlier, number = store.record(target), store.marks(target - 1), marks.number + 1
    edits = inverse(record.edits)
    after = store.patched(store.touched(edits), edits)
    action = next(store.entries((record.entry.of or target) + 1))
    line = Line(f"{kind.title()} entry {action.number}: {action.gist}", after.clock, secret=True)
    entry = Entry(number, kind, kind, {}, (line,), of=action.number)
    if kind == "undo":
        marks = Marks(number, undo=earlier.undo, redo=number)
    else:
        marks = Marks(number, undo=number, redo=earlier.redo)
    return Done(Record(entry, edits), after), marks


def recalled(store: Store[S, R], record: Record) -> Done[S, R]:
    return Done(record, store.just_after(record))


def repeated(
    store: Store[S, R], request: str | None, command: str, given: dict[str, Any]
) -> Done[S, R] | None:
    if not (record := store.requested(request)):
        return None
    if (record.entry.command, record.entry.input) != (command, given):
        raise reused()
    return recalled(store, record)


def request_id(given: str | None) -> str | None:
    """A chat's ids are numbers, and those will do."""
    return None if given is None else printable(str(expect(given, (str, int), "A request id")))


def reused() -> Stale:
    return Stale("That request id was used for something else. Give each request a new id.")
