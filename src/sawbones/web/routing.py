"""How a route is declared. One declaration gives its key check, its parsing and its OpenAPI."""

from collections.abc import Awaitable, Callable
from typing import Any

import msgspec
from msgspec import Struct
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from sawbones import limits
from sawbones.errors import Forbidden, Refusal, Unavailable
from sawbones.inputs.fields import Input
from sawbones.inputs.reading import as_given, check_size, read
from sawbones.web.call import Call
from sawbones.web.responses import TooLarge, as_json, refused
from sawbones.web.site import Site

Handler = Callable[[Call], Awaitable[object]]


class Route(Struct, frozen=True):
    name: str
    """What a generated client calls it."""
    method: str
    path: str
    handler: Handler
    """Its docstring describes the route."""
    returns: Any = None
    """The type of its JSON."""
    body: Any = None
    """An `Input`, which is read forgivingly; another type, read strictly; or `bytes`."""
    query: type[Input] | None = None
    players: bool = False
    """Whether a player's key will do. Otherwise only the GM's does."""
    repeatable: bool = False
    """Whether it takes an Idempotency-Key."""
    most_bytes: int = limits.REQUEST_BYTES
    media: tuple[str, ...] = ()
    """What it may send that is not JSON."""
    summary: str = ""
    tag: str = ""
    """The group of routes that it is listed in."""
    game: str = ""
    """The id of the game whose action it is, if it is for one only."""

    async def serve(self, site: Site, request: Request) -> Response:
        call = Call(site, request)
        try:
            await call.admit()
            if call.player and not self.players:
                raise Forbidden("Only the GM can do that.")
            if self.query:
                call.query = read(self.query, dict(request.query_params), "parameter")
            await call.identify()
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
