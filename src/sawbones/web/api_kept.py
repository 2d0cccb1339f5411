"""Routes for keeping creatures and parties, and adding them again."""

from sawbones.inputs.fields import Input
from sawbones.playing.keeping import Again, Keep, Kept, KeptName
from sawbones.playing.roles import Role
from sawbones.playing.screen import Screen
from sawbones.playing.views import Turn
from sawbones.web.api_campaigns import CAMPAIGN
from sawbones.web.api_play import Remotely, how_of
from sawbones.web.call import Call
from sawbones.web.routing import Route

KEPT = f"{CAMPAIGN}/kept"


class Forget(Input, frozen=True):
    name: KeptName


async def kept(call: Call) -> list[Kept]:
    """The creatures and parties that are kept for this campaign's game."""
    return await call.live.use(lambda screen: screen.kept().all())


async def keep(call: Call) -> Kept:
    """Keep a creature or a party, for any campaign of this game."""
    order: Keep = call.body
    return await call.live.use(lambda screen: order.into(screen.kept()))


async def again(call: Call) -> Turn:
    """Add a creature or a party that was kept."""
    order: Again = call.body

    def add(screen: Screen) -> Turn:
        return Role(screen, call.player).act(order.out_of(screen.kept()), **how_of(call))

    return await call.live.change(add)


async def forget(call: Call) -> None:
    """Stop keeping a creature or a party. No campaign changes."""
    await call.live.use(lambda screen: screen.kept().forget(call.body.name))


ROUTES = [
    Route("list_kept", "GET", KEPT, kept, list[Kept]),
    Route("keep", "POST", KEPT, keep, Kept, Keep),
    Route("add_kept", "POST", f"{KEPT}/add", again, Turn, Again, Remotely, repeatable=True),
    Route("forget_kept", "POST", f"{KEPT}/forget", forget, body=Forget),
]
