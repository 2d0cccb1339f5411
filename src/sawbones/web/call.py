"""What a handler knows of its request."""

from functools import cached_property
from typing import Any

from starlette.requests import Request

from sawbones import limits
from sawbones.errors import Forbidden, PastLimit
from sawbones.inputs.reading import whole_number
from sawbones.web.live_campaign import LiveCampaign
from sawbones.web.site import Site


class Call:
    """One request. A handler gets it after its key has been checked."""

    query: Any = None
    body: Any = None

    def __init__(self, site: Site, request: Request) -> None:
        self.site, self.request = site, request
        self.key = request.headers.get("authorization", "").partition(" ")[2].strip()
        self.player = 0
        """The character whose player is calling; 0 for the GM."""

    async def admit(self) -> None:
        self.player = await self.site.admit(self.key, self.request.path_params.get("campaign"))

    @property
    def campaign(self) -> str:
        return str(self.request.path_params["campaign"])

    @cached_property
    def live(self) -> LiveCampaign:
        return self.site.live(self.campaign)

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
            raise PastLimit(
                f"An Idempotency-Key can be at most {limits.REQUEST_ID} characters long."
            )
        return f"{self.player}:{given}" if given else None
