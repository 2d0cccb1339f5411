"""How a route is declared. One declaration gives its key check, its parsing and its OpenAPI."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cached_property
from typing import Any, TypeVar

import msgspec
from anyio import CapacityLimiter, to_process
from msgspec import Struct
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from sawbones import limits
from sawbones.core.fields import Input
from sawbones.core.reading import as_given, check_size, read, whole_number
from sawbones.errors import NotFound, Refusal, Stale, Unavailable
from sawbones.web.dialogues import Dialogues
from sawbones.web.site import Site
from sawbones.web.table import Table
from sawbones.words import printable

T = TypeVar("T")


class Unauthorised(Refusal):
    pass


class Forbidden(Refusal):
    pass


class TooLarge(Refusal):
    pass


STATUSES = {
    Unauthorised: 401,
    Forbidden: 403,
    NotFound: 404,
    Stale: 409,
    TooLarge: 413,
    Unavailable: 503,
    Refusal: 400,
}


class Problem(Struct, frozen=True):
    """Why a request was refused. Nothing has changed."""

    error: str


def as_json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def refused(refusal: Refusal) -> Response:
    status = next(code for kind, code in STATUSES.items() if isinstance(refusal, kind))
    response = as_json(Problem(printable(str(refusal))), status)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


class Call:
    """One request, after its key has been checked."""

    query: Any = None
    body: Any = None

    def __init__(self, site: Site, request: Request) -> None:
        self.site, self.request = site, request
        self.key = request.headers.get("authorization", "").partition(" ")[2].strip()
        self.player = 0
        """The character whose player is calling; 0 for the GM."""

    @property
    def campaign(self) -> str:
        return str(self.request.path_params["campaign"])

    @cached_property
    def dialogues(self) -> Dialogues:
        return self.site.dialogues(self.campaign)

    @property
    def table(self) -> Table:
        return self.dialogues.table

    @property
    def character(self) -> int:
        id = whole_number(self.request.path_params["character"], "A character's id", 1, 2**53)
        if self.player not in (0, id):
            raise Forbidden("A player's key reaches only their own character.")
        return id

    @property
    def request_id(self) -> str | None:
        """Each caller has ids of their own, so that none can fetch another's result."""
        given = self.request.headers.get("idempotency-key")
        if given and len(given) > 200:
            raise Refusal("An Idempotency-Key can be at most 200 characters long.")
        return f"{self.player}:{given}" if given else None

    async def in_worker(self, workers: CapacityLimiter, work: Callable[..., T], *args: Any) -> T:
        """Run slow work in another process, which is stopped if the caller goes away."""
        job = asyncio.create_task(
            to_process.run_sync(work, *args, cancellable=True, limiter=workers)
        )
        gone = asyncio.create_task(self._gone())
        try:
            await asyncio.wait([job, gone], return_when=asyncio.FIRST_COMPLETED)
            if not job.done():
                raise ClientDisconnect
            return job.result()
        finally:
            job.cancel()
            gone.cancel()

    async def _gone(self) -> None:
        while (await self.request.receive())["type"] != "http.disconnect":
            pass


class Route(Struct, frozen=True):
    method: str
    path: str
    handler: Callable[[Call], Awaitable[object]]
    """Its docstring describes the route."""
    returns: Any = None
    """A type, or the media type of a response that the handler makes itself."""
    body: Any = None
    """An `Input`, which is read forgivingly; another struct, read strictly; or `bytes`."""
    query: type[Input] | None = None
    players: bool = False
    """Whether a player's key will do. Otherwise only the GM's does."""
    repeatable: bool = False
    """Whether it takes an Idempotency-Key."""
    most_bytes: int = limits.REQUEST_BYTES
    summary: str = ""

    async def serve(self, site: Site, request: Request) -> Response:
        call = Call(site, request)
        try:
            await self._admit(call)
            if self.query:
                call.query = read(self.query, dict(request.query_params), "parameter")
            if self.body:
                call.body = self._parse(await self._receive(request))
            result = await self.handler(call)
        except Refusal as refusal:
            if call.player and isinstance(refusal, Unavailable):  # Its words name a path.
                return refused(Unavailable("The campaign cannot be reached. Tell the GM."))
            return refused(refusal)
        except ClientDisconnect:
            return Response(status_code=400)
        if result is None:
            return Response(status_code=204)
        return result if isinstance(result, Response) else as_json(result)

    async def _admit(self, call: Call) -> None:
        if secrets.compare_digest(call.key.encode(), call.site.gm_key.encode()):
            return
        if call.key and "campaign" in call.request.path_params:
            with suppress(Refusal):  # A stranger learns nothing of which campaigns exist.
                call.player = await call.table.use(lambda screen: screen.player_of(call.key))
        if not call.player:
            raise Unauthorised("This needs a key that is valid here. Open your link again.")
        if not self.players:
            raise Forbidden("Only the GM can do that.")

    async def _receive(self, request: Request) -> bytes:
        too_large = TooLarge(f"This request can be at most {self.most_bytes // 2**20} MB.")
        if int(request.headers.get("content-length", 0)) > self.most_bytes:
            raise too_large
        data = bytearray()
        async for chunk in request.stream():
            data += chunk
            if len(data) > self.most_bytes:
                raise too_large
        return bytes(data)

    def _parse(self, data: bytes) -> Any:
        if self.body is bytes:
            return data
        forgiving = issubclass(self.body, Input)
        try:
            value = msgspec.json.decode(data or b"{}", type=Any if forgiving else self.body)
            check_size(value)
            return read(self.body, as_given(value, "The request")) if forgiving else value
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise Refusal(f"The request cannot be read: {str(error)[:200]}.") from None
