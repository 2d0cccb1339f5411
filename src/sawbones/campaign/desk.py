"""Where every action is played, so that those that are waiting keep up with each change."""

import os
from contextlib import suppress
from typing import Generic, TypeVar

from msgspec.structs import replace

from sawbones import limits
from sawbones.campaign import journal
from sawbones.campaign.dealer import NOTHING_TO_ASK, Asking, Scout
from sawbones.campaign.edits import document
from sawbones.campaign.journal import Attempt, Done, Paused
from sawbones.campaign.pending import Begun, Exchange, Pending, Shelf, State
from sawbones.campaign.records import Reversal
from sawbones.campaign.script import Script, Settled
from sawbones.campaign.store import Store
from sawbones.core.options import Options
from sawbones.errors import Cancelled, NotAllowed, NotFound, PastLimit, Refusal, Stale, Unavailable
from sawbones.inputs.reading import read
from sawbones.words import match

S = TypeVar("S")
R = TypeVar("R", bound=Options)

BACK = ("back", "b")
"""The replies that take back the answer before."""
ANNOUNCED_FOR = 10
"""For this many entries, everyone is told of an action that was dropped."""


class Desk(Generic[S, R]):
    """Callers hold a transaction. A `player` is a character's id, or 0 for the GM."""

    def __init__(self, store: Store[S, R]) -> None:
        self.store, self.shelf = store, Shelf(store.database)

    def play(self, attempt: Attempt[S, R]) -> Done[S, R] | Paused[S, R]:
        """If it stops to ask, keeping it is left to the caller."""
        outcome = self._play(attempt)
        if isinstance(outcome, Done) and attempt.action.recorded:
            self.catch_up()
        return outcome

    def reverse(
        self, kind: Reversal, times: int, request: str | None, revision: int | None
    ) -> Done[S, R]:
        done = journal.reverse(self.store, kind, times, request, revision)
        self.catch_up()
        return done

    def begin(self, attempt: Attempt[S, R], player: int) -> Done[S, R] | Pending:
        """If it stops to ask, it is kept in the campaign."""
        action = attempt.action
        begun = Begun(action.command, document(action), attempt.script, player)
        if earlier := self.shelf.requested(attempt.request):
            if (earlier.begun.command, earlier.begun.input) != (begun.command, begun.input):
                raise journal.reused()
            return earlier
        outcome = self.play(attempt)
        if isinstance(outcome, Done):
            return outcome
        self._make_room(player)
        return self._pause(Pending(os.urandom(8).hex(), begun, attempt.request), outcome)

    def take_up(self, begun: Begun) -> None:
        """Go on with an action that was waiting in another file."""
        if begun.starter >= self.store.next_id():
            raise Refusal("An action is waiting for a player whom the campaign never had.")
        self._make_room(begun.starter)
        self._resume(_held(Pending(os.urandom(8).hex(), begun, gist=begun.gist({}))))

    def find(self, id: str, player: int) -> Pending:
        pending = self.shelf.called(id)
        if not pending or not pending.involves(player) or pending.state == "cancelled":
            raise NotFound("That question is no longer open. Nothing was done.")
        return pending

    def answer(self, id: str, step: int, reply: str, player: int, roll_the_rest: bool) -> Pending:
        pending = self.find(id, player)
        if step > pending.step:
            raise Stale("That question has not been asked. Look at the one that is open.")
        exchange = pending.exchanges[step]
        asking, own = exchange.asking, player in (0, exchange.asking.prompt.character)
        if exchange.reply is not None:
            if own and exchange.reply == reply:  # A retry.
                return pending
            raise Stale("That question has already been answered. Look at what happened.")
        if not own:
            raise NotFound("That question is for someone else.")
        if pending.state == "done":
            raise Stale("That question was overtaken, and the action has since gone ahead.")
        if pending.state != "open":
            raise Stale(notice(pending, player))
        if asking.query not in (each.query for each in pending.ahead):
            raise Stale("Things have changed, and so has that question. Answer the new one.")
        if reply.strip().lower() in BACK:
            return self._resume(_stepped_back(pending, asking, reply, player))
        pending = self._resume(_answered(pending, asking, reply, roll_the_rest and not player))
        if pending.state == "done":
            self.catch_up()
        return pending

    def cancel(self, id: str, player: int) -> None:
        pending = self.find(id, player)
        if player not in (0, pending.begun.starter):
            raise NotFound("Only the GM can withdraw that question.")
        if pending.state == "done":
            raise Stale("That has already happened. To take it back, undo it.")
        self._drop(pending, Cancelled("It was cancelled."))

    def outcome(self, pending: Pending) -> Done[S, R]:
        done = journal.recalled(self.store, self.store.record(pending.entry))
        return replace(done, result=pending.result)

    def dropped(self) -> list[Pending]:
        since = self.store.marks().number - ANNOUNCED_FOR
        ended = self.shelf.having("dropped") + self.shelf.having("cancelled")
        return [each for each in ended if each.entry > since]

    def forget_dropped(self) -> None:
        for pending in self.shelf.having("dropped"):
            self.shelf.keep(replace(pending, state="forgotten"))

    def catch_up(self) -> None:
        """Play each waiting action again. None goes ahead as a side effect of another."""
        for pending in self.shelf.having("open"):
            self._resume(_held(pending))

    def _play(self, attempt: Attempt[S, R]) -> Done[S, R] | Paused[S, R]:
        taken = (each.begun.script.dice_rolled for each in self.shelf.having("open"))
        return journal.play(self.store, attempt, max(taken, default=0))

    def _resume(self, pending: Pending) -> Pending:
        begun, actions = pending.begun, self.store.game.actions
        try:
            action = read(actions[match(begun.command, actions, "command")], begun.input)
            outcome = self._play(Attempt(action, begun.script, pending.request))
        except Unavailable:
            raise
        except Refusal as refusal:
            return self._drop(pending, refusal)
        if isinstance(outcome, Paused):
            return self._pause(pending, outcome)
        number, result = outcome.record.entry.number, outcome.result
        return self.shelf.keep(replace(_ended(pending), state="done", entry=number, result=result))

    def _drop(self, pending: Pending, why: Refusal) -> Pending:
        state: State = "cancelled" if isinstance(why, Cancelled) else "dropped"
        ended = replace(_ended(pending), state=state, entry=self.store.marks().number)
        return self.shelf.keep(replace(ended, reason=str(why), code=why.code))

    def _pause(self, pending: Pending, paused: Paused[S, R]) -> Pending:
        prompt, exchanges, changed = paused.asking.prompt, pending.exchanges, pending.changed
        asking = replace(paused.asking, prompt=replace(prompt, story=()))
        script = replace(paused.attempt.script, held=prompt.text == NOTHING_TO_ASK)
        unanswered = bool(exchanges) and exchanges[-1].reply is None
        if not unanswered or exchanges[-1].asking.query != asking.query:
            exchanges, changed = (*exchanges, Exchange(asking)), unanswered
        cast = {typed: self.store.character(id) for typed, id in script.cast.items()}
        return self.shelf.keep(
            replace(
                pending,
                gist=pending.begun.gist({typed: e.name for typed, e in cast.items() if e}),
                begun=replace(pending.begun, script=script),
                exchanges=exchanges,
                prompt=prompt,
                ahead=self._ahead(paused.attempt) or (asking,),
                changed=changed,
            )
        )

    def _ahead(self, attempt: Attempt[S, R]) -> tuple[Asking, ...]:
        scout = Scout(attempt.script, self.store.moment().clock)
        with suppress(Refusal):  # It may follow only from a guess.
            attempt.action.play(journal.party_for(self.store, scout))
        return tuple(scout.askings)

    def _make_room(self, player: int) -> None:
        own = [each for each in self.shelf.having("open") if each.begun.starter == player]
        if len(own) < limits.DIALOGUES:
            return
        if not player:
            raise PastLimit(f"{len(own)} actions are waiting for answers. Answer or cancel one.")
        self.shelf.discard(own[0])  # A player's own roll, which they have passed over many times.


def notice(pending: Pending, player: int) -> str:
    """Why an action came to nothing, if this person should be told, and as far as they may know."""
    begun, own = pending.begun, player in (0, pending.begun.starter)
    if pending.state == "cancelled":
        answered = (each.asking.prompt.character for each in pending.exchanges if each.reply)
        return f"The GM cancelled the {begun.command}." if not own and player in answered else ""
    if own:
        return f"The {begun.command} was dropped ({pending.gist}). {pending.reason}"
    return f"The {begun.command} was dropped. Things changed, so it could no longer be played."


def last_answer(pending: Pending, player: int) -> Settled | None:
    """The answer that this person can step back from. For a player, only a die of their own."""
    standing = {each.query: each for each in pending.begun.script.settled if each.asked}
    for exchange in reversed(pending.exchanges):
        prompt, reply = exchange.asking.prompt, exchange.reply
        answer = standing.get(exchange.asking.query)
        if answer and reply is not None and reply.strip().lower() not in BACK:
            return answer if not player or (prompt.dice and prompt.character == player) else None
    return None


def _answered(pending: Pending, asking: Asking, reply: str, roll_the_rest: bool) -> Pending:
    script = pending.begun.script
    settled = (*script.settled, asking.settled_by(reply))
    script = replace(script, settled=settled, real_dice=script.real_dice and not roll_the_rest)
    return _replied(pending, asking, reply, script)


def _stepped_back(pending: Pending, asking: Asking, reply: str, player: int) -> Pending:
    if not (answer := last_answer(pending, player)):
        raise NotAllowed("There is no answer of yours to step back from.")
    script, settled = pending.begun.script, list(reversed(pending.begun.script.settled))
    settled.remove(answer)
    return _replied(pending, asking, reply, replace(script, settled=tuple(reversed(settled))))


def _replied(pending: Pending, asking: Asking, reply: str, script: Script) -> Pending:
    exchanges = tuple(
        replace(each, reply=reply)
        if each.reply is None and each.asking.query == asking.query
        else each
        for each in pending.exchanges
    )
    return replace(pending, begun=replace(pending.begun, script=script), exchanges=exchanges)


def _held(pending: Pending) -> Pending:
    script = replace(pending.begun.script, held=True)
    return replace(pending, begun=replace(pending.begun, script=script))


def _ended(pending: Pending) -> Pending:
    return replace(pending, begun=replace(pending.begun, script=Script()), prompt=None)
