"""Actions that stop to ask. They live in memory only, so cancelling one changes nothing."""

import asyncio
import secrets
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from sawbones import limits
from sawbones.campaign.journal import Attempt, Paused
from sawbones.errors import NotFound, Refusal, Stale
from sawbones.web.table import Table
from sawbones.web.views import Dialogue, Turn


class Talk(Struct):
    """One action's progress. It is kept after its end, so that a retry gets the same reply."""

    attempt: Attempt[Any, Any]
    starter: int
    turn: Turn
    paused: Paused[Any, Any] | None = None
    answers: list[tuple[int, str]] = field(default_factory=list)
    """For each step, the character who was asked and the reply."""


class Dialogues:
    def __init__(self, table: Table) -> None:
        self.table = table
        self._talks: dict[str, Talk] = {}
        self._one_at_a_time = asyncio.Lock()

    async def begin(self, attempt: Attempt[Any, Any], player: int) -> Turn:
        async with self._one_at_a_time:
            for talk in self._talks.values():
                if attempt.request and talk.attempt.request == attempt.request and talk.paused:
                    if talk.attempt.action != attempt.action:
                        raise Stale("That request id is in use. Give each request a new id.")
                    return talk.turn
            if not player:
                self.table.dropped = ""
            talk = Talk(attempt, player, Turn(False))
            return await self._run(secrets.token_hex(8), talk, attempt)

    async def answer(self, id: str, step: int, reply: str, rest: bool, player: int) -> Turn:
        async with self._one_at_a_time:
            talk = self._find(id, player)
            if step < len(talk.answers):
                asked, said = talk.answers[step]
                if said == reply and player in (0, asked):  # A retry.
                    return talk.turn
            if not talk.paused or step != len(talk.answers):
                raise Stale("That question has already been answered. Look at what happened.")
            prompt = talk.paused.prompt
            if player not in (0, prompt.character):
                raise NotFound("That question is for someone else.")
            attempt = talk.paused.answered(prompt.check(reply), rest and not player)
            talk.answers.append((prompt.character, reply))
            try:
                return await self._run(id, talk, attempt)
            except Refusal as refusal:
                if not talk.starter:
                    self.table.dropped = f"The {attempt.action.command} was dropped. {refusal}"
                self._forget(id)
                if player in (0, talk.starter):
                    raise
                # The reason may name someone whom this player must not know of.
                raise Stale("Things have changed, so nothing was done. Ask the GM.") from refusal

    async def cancel(self, id: str, player: int) -> None:
        async with self._one_at_a_time:
            talk = self._find(id, player)
            if player not in (0, talk.starter):
                raise NotFound("Only the GM can withdraw that question.")
            if not talk.paused:
                raise Stale("That has already happened. To take it back, undo it.")
            self._forget(id)

    def _find(self, id: str, player: int) -> Talk:
        talk = self._talks.get(id)
        if talk:
            asked = [talk.paused.prompt.character] if talk.paused else []
            if player in (0, talk.starter, *asked, *(who for who, _ in talk.answers)):
                return talk
        raise NotFound("That question is no longer open. Nothing was done.")

    async def _run(self, id: str, talk: Talk, attempt: Attempt[Any, Any]) -> Turn:
        outcome = await self.table.use(lambda screen: screen.attempt(attempt))
        if isinstance(outcome, Paused):
            command, step = attempt.action.command, len(talk.answers)
            dialogue = Dialogue(id, step, command, outcome.prompt, talk.starter)
            talk.paused, talk.turn = outcome, replace(talk.turn, dialogue=dialogue)
            self._talks[id], self.table.dialogues[id] = talk, dialogue
            # Each person crowds out only their own, and what is finished goes first.
            own = [key for key, each in self._talks.items() if each.starter == talk.starter]
            if len(own) > limits.DIALOGUES:
                self._forget(min(own, key=lambda key: bool(self._talks[key].paused)))
        else:
            talk.paused, talk.turn = None, Turn(True, outcome.entry.lines, outcome)
            self.table.dialogues.pop(id, None)
        self.table.feed.poke()
        return talk.turn

    def _forget(self, id: str) -> None:
        del self._talks[id]
        self.table.dialogues.pop(id, None)
        self.table.feed.poke()
