"""Actions that are waiting for an answer. They are saved, so that none is ever lost."""

from collections.abc import Mapping
from textwrap import shorten
from typing import Any, Literal

from msgspec import Struct

from sawbones.campaign.database import Database
from sawbones.campaign.dealer import Asking, Prompt
from sawbones.campaign.script import Script
from sawbones.campaign.store import decoder, encoded
from sawbones.errors import Code
from sawbones.inputs.fields import Whole

State = Literal["open", "done", "dropped", "cancelled", "forgotten"]

KEPT = 50
"""How many that have ended are kept, so that a late or repeated reply can be told what happened."""


class Exchange(Struct, frozen=True):
    """A question that was put. If it is not the latest and has no reply, it was overtaken."""

    asking: Asking
    reply: str | None = None


class Begun(Struct, frozen=True, forbid_unknown_fields=True):
    """All that is needed to take up an action again, here or in another file."""

    command: str
    input: dict[str, Any]
    script: Script
    starter: Whole = 0
    """The character whose player began it; 0 for the GM."""

    def gist(self, names: Mapping[str, str]) -> str:
        """`hit Roo Pip 6`, given the full name for each typed one."""
        values = (v if isinstance(v, list) else [v] for v in self.input.values())
        words = [str(w) for value in values for w in value if w and not isinstance(w, bool | dict)]
        words = [names.get(word.casefold(), word) for word in words]
        return shorten(" ".join([self.command, *words]), 80, placeholder="...")


class Pending(Struct, frozen=True):
    id: str
    begun: Begun
    request: str | None = None
    state: State = "open"
    """`forgotten` is dropped or cancelled, and no longer announced."""
    exchanges: tuple[Exchange, ...] = ()
    """A reply's step is its place here."""
    prompt: Prompt | None = None
    """The open question, with the story that leads to it."""
    ahead: tuple[Asking, ...] = ()
    """Every question that is known to be coming, the open one first."""
    changed: bool = False
    """Whether a change to the campaign, and not an answer, brought the open question."""
    entry: Whole = 0
    """Once done, its entry's number; once dropped, that of the campaign's latest entry."""
    result: dict[str, Any] | None = None
    gist: str = ""
    """Enough to tell it from the others. It may name someone who is hidden."""
    reason: str = ""
    """Why it was dropped. It may name someone who is hidden."""
    code: Code = "not-allowed"

    @property
    def step(self) -> int:
        return len(self.exchanges) - 1

    def involves(self, player: int) -> bool:
        askings = (*(each.asking for each in self.exchanges), *self.ahead)
        return player in (0, self.begun.starter, *(each.prompt.character for each in askings))


class Shelf:
    """The rows that hold them, oldest first. Callers hold a transaction."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def having(self, state: State) -> list[Pending]:
        return self._where("state = ?", state)

    def called(self, id: str) -> Pending | None:
        return next(iter(self._where("id = ?", id)), None) if id.isascii() else None

    def requested(self, request: str | None) -> Pending | None:
        return next(iter(self._where("request = ?", request)), None) if request else None

    def keep(self, pending: Pending) -> Pending:
        self.database.run(
            "INSERT INTO pending VALUES (?, ?, ?, ?) "
            "ON CONFLICT (id) DO UPDATE SET state = excluded.state, body = excluded.body",
            *(pending.id, pending.request, pending.state, encoded(pending)),
        )
        self.database.run(
            "DELETE FROM pending WHERE rowid IN (SELECT rowid FROM pending "
            "WHERE state != 'open' AND id != ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
            *(pending.id, KEPT),
        )
        return pending

    def discard(self, pending: Pending) -> None:
        self.database.run("DELETE FROM pending WHERE id = ?", pending.id)

    def _where(self, condition: str, value: str) -> list[Pending]:
        rows = self.database.run(
            f"SELECT body FROM pending WHERE {condition} ORDER BY rowid", value
        )
        return [decoder(Pending).decode(str(body)) for (body,) in rows.fetchall()]
