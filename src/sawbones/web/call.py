"""What a handler knows of its request."""

import asyncio
from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

from anyio import CapacityLimiter, to_process
from starlette.requests import ClientDisconnect, Request

from sawbones import limits
from sawbones.core.reading import whole_number
from sawbones.errors import Refusal
from sawbones.web.dialogues import Dialogues
from sawbones.web.responses import Forbidden
from sawbones.web.site import Site
from sawbones.web.table import Table

T = TypeVar("T")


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
        if given and len(given) > limits.REQUEST_ID:
            raise Refusal(f"An Idempotency-Key can be at most {limits.REQUEST_ID} characters long.")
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
