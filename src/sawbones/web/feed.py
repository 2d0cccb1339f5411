"""A table's changes, for those who watch it. Its file is polled only while someone is watching."""

import asyncio
import secrets
import time
from collections import deque
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterable
from contextlib import suppress

from msgspec import Struct

from sawbones.errors import Refusal

POLL = 0.25
"""Seconds between looks for changes that other programs have made."""
HEARTBEAT = 5
"""Seconds of silence after which a stream says nothing new, to show that it is alive."""
BACKLOG = 64
EVERYONE = 0
NEW = -1
"""The version of a reader who has seen nothing."""


class Event(Struct, frozen=True):
    id: str
    view: bytes
    """As JSON."""


class Feed:
    def __init__(self, refresh: Callable[[], Awaitable[None]]) -> None:
        """`refresh` looks at the file, and publishes whatever is new."""
        self._refresh = refresh
        self._version = 0
        self._run = secrets.token_hex(4)
        """Versions start again with the server, so an id says which run it is from."""
        self._updates: deque[Event] = deque(maxlen=BACKLOG)
        self._touched: dict[int, int] = {}
        """The version at which each character's player last had news."""
        self._changed = asyncio.Event()
        self._poked = asyncio.Event()
        self._watchers = 0
        self._poller: asyncio.Task[None] | None = None

    @property
    def latest(self) -> str:
        """The id of the latest update."""
        return f"{self._run}-{self._version}"

    def publish(self, update: bytes, touched: Iterable[int]) -> None:
        self._version += 1
        self._updates.append(Event(self.latest, update))
        self._touched |= dict.fromkeys(touched, self._version)
        self._wake()

    def poke(self) -> None:
        """Refresh now, rather than at the next poll."""
        self._poked.set()

    def version_of(self, id: str) -> int:
        """`NEW` for an id that is not, or is no longer, known here."""
        known = (age for age, each in enumerate(reversed(self._updates)) if each.id == id)
        return next((self._version - age for age in known), NEW)

    def since(self, seen: int) -> list[Event] | None:
        """The updates after a version; None for a reader who is new or too far behind."""
        start = len(self._updates) - (self._version - seen)
        return None if start < 0 else list(self._updates)[start:]

    def concerns(self, player: int, seen: int) -> bool:
        return max(self._touched.get(EVERYONE, 0), self._touched.get(player, 0)) > seen

    async def stream(
        self,
        seen: int,
        messages_after: Callable[[int], list[Event] | None],
        closing: Callable[[], bool],
    ) -> AsyncGenerator[list[Event], None]:
        """`messages_after` is given the version that the reader has, and returns None to stop.

        A batch with no messages is a heartbeat.
        """
        self._watchers += 1
        if not self._poller or self._poller.done():
            self._poller = asyncio.create_task(self._poll(closing))
        spoke = time.monotonic()
        try:
            while not self._poller.done() and (messages := messages_after(seen)) is not None:
                # Taken before yielding, so that a change made meanwhile is not slept through.
                seen, changed = self._version, self._changed
                if messages or time.monotonic() - spoke > HEARTBEAT:
                    spoke = time.monotonic()
                    yield messages
                await changed.wait()
        finally:
            self._watchers -= 1

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def _poll(self, closing: Callable[[], bool]) -> None:
        """If the file cannot be read, streams end, and pages learn why when they reconnect."""
        beat = time.monotonic()
        with suppress(Refusal, OSError):
            while self._watchers and not closing():
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._poked.wait(), POLL)
                self._poked.clear()
                await self._refresh()
                if time.monotonic() - beat > HEARTBEAT / 2:
                    beat = time.monotonic()
                    self._wake()
        self._wake()
