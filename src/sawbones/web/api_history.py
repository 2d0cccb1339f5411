"""Routes for looking back: the recap, and one character's log."""

from typing import Annotated

from sawbones.campaign.records import Entry
from sawbones.inputs.fields import Id, Input, Who, about
from sawbones.playing.recap_text import Recap
from sawbones.playing.screen import Screen
from sawbones.web.api_campaigns import CAMPAIGN, CHARACTER, Last, entries_for
from sawbones.web.call import Call
from sawbones.web.routing import Route


class Scope(Input, frozen=True):
    character: Annotated[Who, about("Only this one; with no session, their life.")] = ""
    session: Annotated[Id | None, about("Without it, the latest.")] = None
    secrets: Annotated[bool, about("Include hidden characters and the GM's notes.")] = False


async def recap(call: Call) -> Recap:
    """Who was hurt by what, and what lasts, with text to paste into a chat."""
    scope = call.query

    def tell(screen: Screen) -> Recap:
        return screen.recap(call.character or None, session=scope.session, secrets=scope.secrets)

    return await call.live.use(tell)


async def log(call: Call) -> list[Entry]:
    """The entries that concern one character, less other people's lines; oldest first."""
    return await call.live.use(lambda screen: entries_for(call, screen))


ROUTES = [
    Route("get_recap", "GET", f"{CAMPAIGN}/recap", recap, Recap, query=Scope),
    Route("get_character_log", "GET", f"{CHARACTER}/log", log, list[Entry], query=Last),
]
