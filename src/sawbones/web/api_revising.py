"""Routes for a campaign's own copy of its game file, and for moving it to a revised one."""

from typing import Annotated

from anyio import to_thread
from starlette.responses import Response

from sawbones.catalog.games import AnyGame
from sawbones.errors import Refusal
from sawbones.inputs.fields import Hint, Input, Text, about
from sawbones.playing.revising import Proposal
from sawbones.playing.roles import Role
from sawbones.playing.views import Turn
from sawbones.web.added_games import file_of, game_from
from sawbones.web.api_campaigns import CAMPAIGN
from sawbones.web.api_folder import TableText, Which, brought
from sawbones.web.call import Call
from sawbones.web.responses import TOML, as_toml
from sawbones.web.routing import Route


class Revising(Input, frozen=True):
    """Give a text or a game, or a table, or both."""

    text: Annotated[str, Hint(file=True), about("The revised game file.")] = ""
    game: Annotated[Text, about("Or the id of one of /api/games.")] = ""
    table: TableText = ""
    which: Which = ""


class Agreeing(Revising, frozen=True, kw_only=True):
    revision: Annotated[int, about("The proposal's. Refused if play has moved on.", 0, 2**53)]


async def own_file(call: Call) -> Response:
    """The campaign's own copy of its game file."""
    return as_toml(call.request, file_of(await call.live.use(lambda screen: screen.game)))


async def propose(call: Call) -> Proposal:
    """What would change with a revised game file, or another table. Nothing does."""
    game, table = await _wanted(call), await brought(call)
    return await call.live.use(lambda screen: screen.propose(game, table))


async def revise(call: Call) -> Turn:
    """Move the campaign to a revised game file, or another table. Undo takes it back."""
    game, table = await _wanted(call), await brought(call)
    request, revision = call.request_id, call.body.revision
    return await call.live.change(
        lambda screen: Role(screen, call.player).retell(
            screen.agree(game, table, request, revision)
        )
    )


async def _wanted(call: Call) -> AnyGame | None:
    given: Revising = call.body
    if (given.text and given.game) or not (given.text or given.game or given.table):
        raise Refusal("Give either the text of a game file or a game's id, or give a table.")
    if given.text:
        return await to_thread.run_sync(game_from, given.text.encode())
    return await to_thread.run_sync(call.site.games.find, given.game) if given.game else None


ROUTES = [
    Route("get_campaign_game_file", "GET", f"{CAMPAIGN}/game-file", own_file, media=TOML),
    Route("propose_revision", "POST", f"{CAMPAIGN}/proposal", propose, Proposal, Revising),
    Route("revise_campaign", "POST", f"{CAMPAIGN}/revise", revise, Turn, Agreeing, repeatable=True),
]
