"""What a handler knows of its request."""

from functools import cached_property
from typing import Any

from starlette.requests import Request

from sawbones import limits
from sawbones.errors import Forbidden, PastLimit
from sawbones.inputs.reading import whole_number
from sawbones.playing.roles import ONLY_THEIR_OWN, Role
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
        self.character = 0
        """The id of the character whom the request is about, if any."""

    async def admit(self) -> None:
        self.player = await self.site.admit(self.key, self.request.path_params.get("campaign"))

    @property
    def campaign(self) -> str:
        return str(self.request.path_params["campaign"])

    @cached_property
    def live(self) -> LiveCampaign:
        return self.site.live(self.campaign)

    async def identify(self) -> None:
        """Find whom the path or the query names. Digits are an id, and `name:7` is a name."""
        given = self.request.path_params.get("character") or getattr(self.query, "character", "")
        if given.isascii() and given.isdecimal():
            self.character = whole_number(given, "A character's id", 1, 2**53)
        elif given:
            name = given.removeprefix("name:")
            shown = await self.live.use(lambda screen: Role(screen, self.player).card(name))
            self.character = shown.status.id
        if given and self.player not in (0, self.character):
            raise Forbidden(ONLY_THEIR_OWN)

    @property
    def request_id(self) -> str | None:
        """Each caller has ids of their own, so that none can fetch another's result."""
        given = self.request.headers.get("idempotency-key")
        if given and len(given) > limits.REQUEST_ID:
            raise PastLimit(
                f"An Idempotency-Key can be at most {limits.REQUEST_ID} characters long."
            )
        return f"{self.player}:{given}" if given else None
