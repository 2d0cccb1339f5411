"""One campaign as the server knows it, kept up to date for everyone who is watching."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from anyio import to_thread
from msgspec import json

from sawbones.campaign.journal import story
from sawbones.campaign.records import Entry
from sawbones.errors import Refusal
from sawbones.service.games import AnyGame
from sawbones.service.screen import RECENT, News, Screen, Shown
from sawbones.web import views
from sawbones.web.views import Dialogue, GMView, PlayerView

T = TypeVar("T")

POLL = 0.25
"""Seconds between looks for changes that other programs have made."""
HEARTBEAT = 10
BACKLOG = 64


class Table:
    game: AnyGame
    news: News

    def __init__(self, path: Path) -> None:
        self.path = path
        self.characters: dict[int, Shown] = {}
        self.entries: deque[Entry] = deque(maxlen=RECENT)
        self.dialogues: dict[str, Dialogue] = {}
        self.dropped = ""
        """Why the GM's last dialogue came to nothing, if it did."""
        self._file = 0
        self._version = 0
        self._updates: deque[bytes] = deque(maxlen=BACKLOG)
        self._published: object = None
        self._touched: dict[int, int] = {}
        """The version at which each character's player last had news; 0 is for all of them."""
        self._changed = asyncio.Event()
        self._reading = asyncio.Lock()
        self._watchers = 0
        self._poller: asyncio.Task[None] | None = None
        self._poke = asyncio.Event()

    async def use(self, work: Callable[[Screen], T]) -> T:
        """Work on the file, off the event loop. It is never left open, so it can be copied."""

        def opened() -> T:
            with Screen.at(self.path) as screen:
                return work(screen)

        return await to_thread.run_sync(opened)

    def poke(self) -> None:
        """Tell the watchers now, rather than at the next poll."""
        self._poke.set()

    async def refresh(self) -> None:
        async with self._reading:
            self.game, self._file, news = await self.use(self._read)
            self.news = news
            if news.whole:
                self.characters.clear()
                self.entries.clear()
            for id, shown in news.characters.items():
                if shown:
                    self.characters[id] = shown
                else:
                    self.characters.pop(id, None)
            self.entries += news.entries
            self._publish(news)

    def gm_view(self, news: News | None = None) -> GMView:
        """Everything, or only `news`."""
        now = self.news
        changed = news.characters if news and not news.whole else None
        entries = (
            news.entries if news and not news.whole else [*story(reversed(self.entries))][::-1]
        )
        return GMView(
            whole=changed is None,
            game=self.game.id,
            title=self.game.title,
            revision=now.marks.number,
            clock=now.moment.clock,
            phase=now.moment.phase,
            rules=now.rules.switches(),
            cautions=self.game.cautions(now.rules),
            can_undo=bool(now.marks.undo),
            can_redo=bool(now.marks.redo),
            characters=[
                each
                for _, each in sorted((self.characters if changed is None else changed).items())
                if each
            ],
            removed=[id for id, each in (changed or {}).items() if not each],
            entries=entries,
            dialogues=list(self.dialogues.values()),
            dropped=self.dropped,
            players=sorted(now.player_keys.values()),
        )

    def player_view(self, player: int) -> PlayerView:
        character = views.character_for(self.characters.get(player))
        lines = views.story_for(player, story(reversed(self.entries))) if character else []
        asked = (views.dialogue_for(player, each) for each in self.dialogues.values() if character)
        clock = self.news.moment.clock
        return PlayerView(
            self.game.id, self.game.title, clock, character, lines, [*filter(None, asked)]
        )

    async def watch(
        self, key: str, player: int, closing: Callable[[], bool]
    ) -> AsyncIterator[bytes]:
        """Server-sent events: the whole view, then changes. A slow reader gets it whole again."""
        self._watchers += 1
        if not self._poller or self._poller.done():
            self._poller = asyncio.create_task(self._poll(closing))
        seen, sent, spoke = -BACKLOG, b"", time.monotonic()
        try:
            while not self._poller.done() and (not player or key in self.news.player_keys):
                changed, behind, messages = self._changed, self._version - seen, []
                if not player and behind:
                    whole = behind > len(self._updates)
                    messages = (
                        [json.encode(self.gm_view())] if whole else [*self._updates][-behind:]
                    )
                elif player and max(self._touched.get(0, 0), self._touched.get(player, 0)) > seen:
                    view = json.encode(self.player_view(player))
                    messages, sent = [view] * (view != sent), view
                seen = self._version
                if messages or time.monotonic() - spoke > HEARTBEAT:
                    spoke = time.monotonic()
                    yield b"".join(b"data: %s\n\n" % each for each in messages) or b":\n\n"
                await changed.wait()
        finally:
            self._watchers -= 1

    def _read(self, screen: Screen) -> tuple[AnyGame, int, News]:
        file = self.path.stat().st_ino  # Another number means that the campaign was replaced.
        since = self.news.marks.number if file == self._file else None
        return screen.game, file, screen.news(since)

    def _publish(self, news: News) -> None:
        aside = dict(self.dialogues), news.player_keys, self.dropped
        if not news.whole and not news.entries and aside == self._published:
            return
        self._version += 1
        self._updates.append(json.encode(self.gm_view(news)))
        touched = {*news.characters, *(line.character for e in news.entries for line in e.lines)}
        if news.whole or aside != self._published:
            touched.add(0)
        self._touched |= dict.fromkeys(touched, self._version)
        self._published = aside
        self._wake()

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def _poll(self, closing: Callable[[], bool]) -> None:
        """If the file cannot be read, streams end, and pages learn why when they reconnect."""
        beat = time.monotonic()
        with suppress(Refusal, OSError):
            while self._watchers and not closing():
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._poke.wait(), POLL)
                self._poke.clear()
                await self.refresh()
                if time.monotonic() - beat > HEARTBEAT / 2:
                    beat = time.monotonic()
                    self._wake()
        self._wake()
