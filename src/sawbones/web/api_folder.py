"""Routes for the folder of campaigns: listing, making, renaming and putting them away."""

from typing import Annotated

from anyio import to_thread
from msgspec import field

from sawbones import limits
from sawbones.catalog.bringing import table_in, with_table
from sawbones.inputs.fields import Hint, Input, Text, about
from sawbones.playing.campaign import Campaign
from sawbones.tables.model import RollTable
from sawbones.web.api_campaigns import CAMPAIGN
from sawbones.web.call import Call
from sawbones.web.folder import Listing
from sawbones.web.routing import Route

TableText = Annotated[str, Hint(file=True), about("A roll table's text, if the game takes one.")]
Which = Annotated[Text, about("The table's number or title, if the text has several.")]


class NewCampaign(Input, frozen=True):
    name: Annotated[Text, about("The campaign's name, which also names its file.")]
    game: Annotated[Text, about("The id of one of /api/games.")]
    rules: Annotated[dict[str, Text], about("House rules.")] = field(default_factory=dict)
    seed: Annotated[int, about("Makes the dice repeat exactly.", 0, limits.SEED)] | None = None
    table: TableText = ""
    which: Which = ""


class NewName(Input, frozen=True):
    name: Annotated[Text, about("The campaign's new name.")]


class Return(Input, frozen=True):
    name: Annotated[Text, about("Another name, if its own has been taken.")] = ""


async def campaigns(call: Call) -> list[Listing]:
    """The campaigns in the folder."""
    return await to_thread.run_sync(call.site.folder.campaigns)


async def create(call: Call) -> Listing:
    """Start a campaign."""
    new, game = call.body, await to_thread.run_sync(call.site.games.find, call.body.game)
    path = call.site.folder.vacant(new.name)
    if table := await brought(call):
        game = with_table(game, table)
    await to_thread.run_sync(
        lambda: Campaign.new(game, path, rules=new.rules, seed=new.seed).close()
    )
    return Listing(new.name, game.id, game.title)


async def brought(call: Call) -> RollTable | None:
    """The table in a request's body. A big one is slow to read, so a worker does it."""
    if not call.body.table:
        return None
    data, which = call.body.table.encode(), call.body.which or None
    return await call.site.workers.run(call.request, table_in, data, which)


async def restore(call: Call) -> Listing:
    """Make a new campaign from an export."""
    path = call.site.folder.vacant(call.campaign)
    await to_thread.run_sync(lambda: Campaign.restore(call.body, path).close())
    game = await call.live.use(lambda screen: screen.game)
    return Listing(call.campaign, game.id, game.title)


async def rename(call: Call) -> Listing:
    """Rename a campaign. Players keep their keys, but their links hold the old name."""
    return await to_thread.run_sync(call.site.folder.rename, call.campaign, call.body.name)


async def put_away(call: Call) -> None:
    """Take a campaign off the list. Players' links work again once it is brought back."""
    await to_thread.run_sync(call.site.folder.put_away, call.campaign)


async def those_put_away(call: Call) -> list[Listing]:
    """The campaigns that are put away."""
    return await to_thread.run_sync(lambda: call.site.folder.campaigns(put_away=True))


async def bring_back(call: Call) -> Listing:
    """Return a campaign that was put away to the list."""
    return await to_thread.run_sync(call.site.folder.bring_back, call.campaign, call.body.name)


ROUTES = [
    Route("rename_campaign", "POST", f"{CAMPAIGN}/rename", rename, Listing, NewName),
    Route("put_campaign_away", "POST", f"{CAMPAIGN}/put-away", put_away),
    Route("list_put_away", "GET", "/api/put-away", those_put_away, list[Listing]),
    Route(
        "bring_campaign_back",
        "POST",
        "/api/put-away/{campaign}/bring-back",
        bring_back,
        Listing,
        Return,
    ),
    Route("list_campaigns", "GET", "/api/campaigns", campaigns, list[Listing]),
    Route("create_campaign", "POST", "/api/campaigns", create, Listing, NewCampaign),
    Route(
        "import_campaign",
        "POST",
        f"{CAMPAIGN}/import",
        restore,
        Listing,
        bytes,
        most_bytes=limits.EXPORT_BYTES,
    ),
]
