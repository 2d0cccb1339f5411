"""Routes for the games on offer, and for adding one from its file."""

from typing import Annotated

from anyio import to_thread
from starlette.responses import Response

from sawbones.catalog.declarations import Declaration, declaration
from sawbones.inputs.fields import Input, about
from sawbones.web.added_games import AddedGame
from sawbones.web.call import Call
from sawbones.web.responses import TOML, as_toml
from sawbones.web.routing import Route

FILES = "/api/game-files"


class Adding(Input, frozen=True):
    replace: Annotated[bool, about("Replace an added game that has the same id.")] = False


async def games(call: Call) -> list[Declaration]:
    """Each game's actions, house rules, rules and odds question. Added games come last."""
    return await to_thread.run_sync(lambda: list(map(declaration, call.site.games.playable())))


async def added(call: Call) -> list[AddedGame]:
    """The games that have been added."""
    return await to_thread.run_sync(call.site.games.listed)


async def add(call: Call) -> AddedGame:
    """Add a game from its file. A refusal has every fault, with its line and column."""
    return await to_thread.run_sync(call.site.games.add, call.body, call.query.replace)


async def download(call: Call) -> Response:
    """A game's file, whether it was added or came with Sawbones."""
    text = await to_thread.run_sync(call.site.games.text, call.request.path_params["game"])
    return as_toml(call.request, text)


async def remove(call: Call) -> None:
    """Remove a game that was added. Campaigns keep their own copies."""
    await to_thread.run_sync(call.site.games.remove, call.request.path_params["game"])


ROUTES = [
    Route("list_games", "GET", "/api/games", games, list[Declaration]),
    Route("list_game_files", "GET", FILES, added, list[AddedGame]),
    Route("add_game_file", "POST", FILES, add, AddedGame, bytes, Adding),
    Route("get_game_file", "GET", FILES + "/{game}", download, media=TOML),
    Route("remove_game_file", "DELETE", FILES + "/{game}", remove),
]
