"""The ASGI application: pages, API, and the guards in front of both."""

import mimetypes
from functools import cache, partial
from pathlib import Path
from urllib.parse import unquote

from msgspec.structs import replace
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Match, Mount, WebSocketRoute
from starlette.routing import Route as Endpoint
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sawbones.errors import Forbidden, NotFound, Refusal
from sawbones.web import (
    api_campaigns,
    api_dice,
    api_editor,
    api_folder,
    api_games,
    api_history,
    api_kept,
    api_lab,
    api_odds,
    api_play,
    api_revising,
    api_workshop,
    live_socket,
)
from sawbones.web.openapi import describe
from sawbones.web.responses import as_json, refused
from sawbones.web.routing import Route
from sawbones.web.site import Site

STATIC = Path(__file__).with_name("static")
PAGES = ("/", "/table", "/play", "/lab", "/workshop")
# Stated here because Windows' registry can give a script the wrong type.
MEDIA = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; "
        b"frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"no-store"),
]


class _BySegment(Endpoint):
    """Starlette decodes a path before it splits it, which would cut a name at its `%2F`."""

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        segments = map(unquote, scope["raw_path"].decode("latin-1").split("/"))
        path = "/".join(each.replace("%", "%25").replace("/", "%2F") for each in segments)
        match, found = super().matches({**scope, "path": path})
        if found:
            found["path_params"] = {k: unquote(v) for k, v in found["path_params"].items()}
        return match, found


def _served() -> list[Route]:
    groups = {
        "games": api_games.ROUTES,
        "odds": api_odds.ROUTES + api_lab.ROUTES,
        "dice": api_dice.ROUTES,
        "workshop": api_workshop.ROUTES + api_editor.ROUTES,
        "campaigns": api_folder.ROUTES + api_revising.ROUTES,
        "table": api_campaigns.ROUTES + api_history.ROUTES,
        "kept": api_kept.ROUTES,
        "play": api_play.ROUTES,  # Last, since an action's path fits much.
    }
    return [replace(route, tag=tag) for tag, group in groups.items() for route in group]


def routes() -> list[Route]:
    """As they are described: with one more for each action of each game that Sawbones has."""
    return _served() + api_play.spelled_out()


def application(site: Site) -> ASGIApp:
    schema = cache(lambda: describe(routes()))
    for suffix, media in MEDIA.items():
        mimetypes.add_type(media, suffix)
    endpoints = [
        *(_BySegment(r.path, partial(r.serve, site), methods=[r.method]) for r in _served()),
        *(Endpoint(path, _page) for path in PAGES),
        Mount("/static", StaticFiles(directory=STATIC)),
        WebSocketRoute(f"{api_campaigns.CAMPAIGN}/live", partial(live_socket.follow, site)),
        Endpoint("/schema/openapi.json", lambda request: as_json(schema())),
    ]
    app = Starlette(routes=endpoints, exception_handlers={HTTPException: _no_such_route})
    app.router.redirect_slashes = False
    return partial(_guard, site, app)


async def _page(request: Request) -> Response:
    return FileResponse(STATIC / "page.html")


async def _no_such_route(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    kind = NotFound if error.status_code == 404 else Refusal
    response = refused(kind(f"{error.detail}. See /schema/openapi.json."), error.status_code)
    response.headers.update(error.headers or {})
    return response


async def _guard(site: Site, app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
    """Keys travel in a header and never in a cookie, so another site cannot borrow one either."""

    async def send_with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            message["headers"] = [*message["headers"], *HEADERS]
        await send(message)

    headers = Headers(scope=scope)
    host, origin = headers.get("host", ""), headers.get("origin")
    if not site.address.answers_to(host):
        app = refused(Forbidden("This server does not go by that name. Use the link it printed."))
    elif origin is not None and origin.partition("://")[2] != host:
        app = refused(Forbidden("Requests from other sites are refused."))
    await app(scope, receive, send_with_headers)
