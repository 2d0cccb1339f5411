"""One campaign as the server knows it, and what each person sees of it."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from hashlib import blake2s
from pathlib import Path
from typing import TypeVar

from anyio import to_thread
from msgspec import json
from msgspec.structs import asdict, replace

from sawbones.campaign.records import Entry
from sawbones.catalog.declarations import fingerprint
from sawbones.catalog.games import AnyGame
from sawbones.core.durations import clock_face
from sawbones.errors import Unavailable
from sawbones.playing.screen import Shown
from sawbones.playing.served import RECENT, News, Place, Served
from sawbones.playing.story import Story, folds_of, times_of
from sawbones.playing.views import GM, Sight
from sawbones.web.feed import EVERYONE, NEW, Event, Feed
from sawbones.web.views import GMView, PlayerView

T = TypeVar("T")


class LiveCampaign:
    game: AnyGame
    news: News

    def __init__(self, path: Path) -> None:
        self.path = path
        self.characters: dict[int, Shown] = {}
        self.entries: dict[int, Entry] = {}
        """The latest, by number."""
        self.stories: dict[int, Story] = {}
        self.feed = Feed(self.refresh)
        self._place: Place | None = None
        self._edition = 0
        """The revision at which everything was last read afresh."""
        self._published: tuple[object, object] = None, None
        """Enough of what was last published to tell whether anything is new."""
        self._reading, self._writing = asyncio.Lock(), asyncio.Lock()

    async def use(self, work: Callable[[Served], T]) -> T:
        """Work on the file, off the event loop. It is never left open, so it can be copied."""

        def opened() -> T:
            with Served.at(self.path) as served:
                return work(served)

        return await to_thread.run_sync(opened)

    async def change(self, work: Callable[[Served], T]) -> T:
        """Changes take turns here, which is quicker than SQLite's waiting for its lock."""
        async with self._writing:
            try:
                return await self.use(work)
            finally:
                self.feed.poke()

    async def refresh(self) -> None:
        async with self._reading:
            news = await self.use(lambda served: served.news(self._place, self.stories))
            self.news, self.game, self._place = news, news.game, news.place
            if news.whole:
                self.characters, self.entries, self._edition = {}, {}, news.marks.number
            characters = self.characters | news.characters
            self.characters = {id: shown for id, shown in characters.items() if shown}
            stories = self.stories | news.stories
            self.stories = {id: stories[id] for id in news.player_keys.values()}
            for entry in news.entries:
                self.entries[entry.number] = entry
                self.entries.pop(entry.number - RECENT, None)
                if action := self.entries.get(entry.of):
                    self.entries[entry.of] = replace(action, undone=entry.kind == "undo")
            self._publish(news)

    async def player_of(self, key: str) -> int:
        """While the file cannot be read, a player is still known, and so can be told why."""
        try:
            return await self.use(lambda served: served.player_of(key))
        except Unavailable:
            return self.news.player_keys.get(key, 0) if self._place else 0

    def sight(self, player: int) -> Sight:
        keyed = filter(None, map(self.characters.get, self.stories))
        answerers = {each.status.id: each.status.name for each in keyed}
        return Sight(player, self.news.veil, self.news.mask, answerers)

    def gm_view(self, news: News | None = None) -> GMView:
        """Everything, or only `news`."""
        now = self.news
        if news and not news.whole:
            whole, changed, entries = False, news.characters, news.entries
        else:
            whole, changed, entries = True, dict(self.characters), list(self.entries.values())
        sight = self.sight(GM)
        names = {id: shown.status.name for id, shown in self.characters.items()}
        reading = () if now.marks.number else now.rules.table_reading()  # Until play begins.
        return GMView(
            whole=whole,
            game=self.game.id,
            title=self.game.title,
            revision=now.marks.number,
            clock=now.moment.clock,
            phase=now.moment.phase,
            rules=now.rules.switches(),
            cautions=(*reading, *self.game.cautions(now.rules)),
            can_undo=bool(now.marks.undo),
            can_redo=bool(now.marks.redo),
            characters=[shown for _, shown in sorted(changed.items()) if shown],
            removed=[id for id, shown in changed.items() if not shown],
            entries=entries,
            dialogues=sight.dialogues(now.pending),
            dropped=sight.dropped(now.dropped),
            time=clock_face(now.moment.clock),
            times=times_of(line for entry in entries for line in entry.lines),
            players=sorted(now.player_keys.values()),
            folds=folds_of({entry.number: entry.lines for entry in entries}, names),
            settings=now.settings,
            fingerprint=fingerprint(self.game),
        )

    def player_view(self, player: int) -> PlayerView:
        game, now, sight = self.game, self.news, self.sight(player)
        character = sight.character(game, self.characters.get(player))
        story = sight.story(self.stories.get(player))
        return PlayerView(
            game=game.id,
            title=game.title,
            clock=now.moment.clock,
            time=clock_face(now.moment.clock),
            character=character,
            dialogues=sight.dialogues(now.pending),
            waiting=sight.waiting(now.pending),
            dropped=sight.dropped(now.dropped),
            party=sight.party(self.characters.values() if now.settings.show_party else ()),
            edition=self._edition if story.earlier else 0,
            fingerprint=fingerprint(game),
            **asdict(story),
        )

    def watch(
        self, key: str, player: int, last: str, closing: Callable[[], bool]
    ) -> AsyncGenerator[list[Event], None]:
        """The GM gets the whole view and then changes. A player gets theirs whenever it differs.

        `last` is the id of the last event that the reader had, if any.
        """

        def for_gm(seen: int) -> list[Event]:
            updates = self.feed.since(seen)
            if updates is None:
                return [Event(self.feed.latest, json.encode(self.gm_view()))]
            return updates

        def for_player(seen: int) -> list[Event] | None:
            nonlocal last
            if self.news.player_keys.get(key) != player:
                return None
            if not self.feed.concerns(player, seen):
                return []
            # The id is a digest, since a count would tell a player how much they were not shown.
            view = json.encode(self.player_view(player))
            previous, last = last, blake2s(view, digest_size=8).hexdigest()
            return [] if last == previous else [Event(last, view)]

        if player:
            return self.feed.stream(NEW, for_player, closing)
        return self.feed.stream(self.feed.version_of(last), for_gm, closing)

    def _publish(self, news: News) -> None:
        aside = (
            self.game.id,
            self.game.source,
            news.rules,
            news.player_keys,
            news.settings,
            news.pending,
            news.dropped,
            news.mask.causes,
        )
        if (news.place, aside) == self._published:
            return
        touched = {*news.characters, *news.stories}
        on_show = news.settings.show_party and news.characters
        if news.whole or on_show or aside != self._published[1]:
            touched.add(EVERYONE)
        self._published = news.place, aside
        self.feed.publish(json.encode(self.gm_view(news)), touched)
