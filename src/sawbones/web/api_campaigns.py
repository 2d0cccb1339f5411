"""Routes for reading and watching a campaign, and for players' keys."""

from typing import Annotated
from urllib.parse import quote

import segno
from msgspec import Struct
from starlette.responses import Response, StreamingResponse

from sawbones.campaign.records import Entry
from sawbones.campaign.store import END
from sawbones.catalog import declarations
from sawbones.catalog.declarations import Declaration
from sawbones.inputs.fields import Id, Input, Who, about
from sawbones.playing.roles import Role
from sawbones.playing.screen import Screen, Shown
from sawbones.playing.served import Settings
from sawbones.playing.story import Story, folds_of, times_of
from sawbones.web.call import Call
from sawbones.web.routing import Route
from sawbones.web.views import Earlier, GMView, PlayerView

CAMPAIGN = "/api/campaigns/{campaign}"
CHARACTER = CAMPAIGN + "/characters/{character}"


class Between(Input, frozen=True):
    before: Annotated[int, about("Only entries with a lower number than this.", 1, END)] = END
    after: Annotated[int, about("Only entries with a higher number than this.", 0, END)] = 0


class Last(Between, frozen=True):
    last: Annotated[Id | None, about("Only this many of the latest entries.")] = None


class Narrowed(Last, frozen=True):
    character: Annotated[Who, about("Only the entries about this character.")] = ""


class Invitation(Struct, frozen=True):
    key: str
    link: str
    qr: str
    """The link as a QR code, in a data URL."""
    reachable: bool
    """False while the server listens only on its own computer."""


class Backup(Struct, frozen=True):
    """A whole campaign. Its other fields are for an import alone to read."""

    sawbones: int
    """The format's version."""
    game: str


async def export(call: Call) -> Response:
    """The whole campaign, history included."""
    return Response(await call.live.use(Screen.export), media_type="application/json")


async def view(call: Call) -> GMView | PlayerView:
    """The campaign as it stands: all of it for the GM, and their own character for a player."""
    await call.live.refresh()
    return call.live.player_view(call.player) if call.player else call.live.gm_view()


async def events(call: Call) -> Response:
    """Server-sent events: the same view at once, and again at each change.

    Each has an id, and as its data a GMView or a PlayerView. A GMView may hold only what is new.
    """
    await call.live.refresh()
    last = call.request.headers.get("last-event-id", "")
    batches = call.live.watch(call.key, call.player, last, lambda: call.site.closing)
    stream = (
        b"".join(b"id: %s\ndata: %s\n\n" % (each.id.encode(), each.view) for each in batch)
        or b":\n\n"
        async for batch in batches
    )
    return StreamingResponse(stream, media_type="text/event-stream")


async def game(call: Call) -> Declaration:
    """The declarations of the game that this campaign plays."""
    return await call.live.use(lambda screen: declarations.declaration(screen.game))


async def log(call: Call) -> list[Entry]:
    """The journal, oldest first."""
    return await call.live.use(lambda screen: entries_for(call, screen))


def entries_for(call: Call, screen: Screen) -> list[Entry]:
    page: Last = call.query
    return screen.log(page.last, name=call.character or None, before=page.before, after=page.after)


async def earlier(call: Call) -> Earlier:
    """The same as the log, with its times in words and its long entries folded."""

    def told(screen: Screen) -> Earlier:
        entries = entries_for(call, screen)
        names = {each.id: each.name for each in screen.everyone()}
        times = times_of(line for entry in entries for line in entry.lines)
        return Earlier(entries, times, folds_of({e.number: e.lines for e in entries}, names))

    return await call.live.use(told)


async def story(call: Call) -> Story:
    """The latest page of a stretch of a player's own story."""
    before, after = call.query.before, call.query.after
    return await call.live.use(lambda screen: Role(screen, call.player)._story(before, after))


async def character(call: Call) -> Shown:
    """One character."""
    id = call.character
    return await call.live.use(lambda screen: Role(screen, call.player).card(id))


async def invite(call: Call) -> Invitation:
    """The key, link and QR code for a character's player."""
    id, address = call.character, call.site.address
    key = await call.live.change(lambda served: served.invite(id))
    link = f"{address.for_players}/play?campaign={quote(call.campaign)}#key={key}"
    qr = segno.make_qr(link).svg_data_uri(light="#fff", scale=5)
    return Invitation(key, link, qr, address.shared)


async def revoke(call: Call) -> None:
    """Revoke a player's key. The next invitation has a new one."""
    id = call.character
    await call.live.change(lambda served: served.revoke(id))


async def settings(call: Call) -> Settings:
    """Say what players may see. The GM's view has the settings as they stand."""
    given: Settings = call.body
    await call.live.change(lambda served: served.set_settings(given))
    return given


ROUTES = [
    Route("get_view", "GET", CAMPAIGN, view, GMView | PlayerView, players=True),
    Route(
        "follow_events",
        "GET",
        f"{CAMPAIGN}/events",
        events,
        players=True,
        media=("text/event-stream",),
    ),
    Route("get_game", "GET", f"{CAMPAIGN}/game", game, Declaration, players=True),
    Route("get_log", "GET", f"{CAMPAIGN}/log", log, list[Entry], query=Last),
    Route("get_earlier", "GET", f"{CAMPAIGN}/earlier", earlier, Earlier, query=Narrowed),
    Route("get_story", "GET", f"{CAMPAIGN}/story", story, Story, query=Between, players=True),
    Route("export_campaign", "GET", f"{CAMPAIGN}/export", export, Backup),
    Route("set_settings", "PUT", f"{CAMPAIGN}/settings", settings, Settings, Settings),
    Route("get_character", "GET", CHARACTER, character, Shown, players=True),
    Route("invite_player", "PUT", f"{CHARACTER}/key", invite, Invitation),
    Route("revoke_player", "DELETE", f"{CHARACTER}/key", revoke),
]
