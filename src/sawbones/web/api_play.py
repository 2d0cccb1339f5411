"""Routes for playing: each game's actions, their dialogues, undo and redo."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from msgspec.structs import asdict, replace

from sawbones import limits
from sawbones.campaign.records import Reversal
from sawbones.catalog.games import find_game, game_ids
from sawbones.commands.how import How
from sawbones.errors import Forbidden, Refusal
from sawbones.inputs.fields import Count, Input, Text, about
from sawbones.playing.roles import Role
from sawbones.playing.screen import Screen
from sawbones.playing.views import Turn
from sawbones.web.api_campaigns import CAMPAIGN
from sawbones.web.call import Call
from sawbones.web.routing import Route


class Remotely(How, frozen=True):
    ask: Annotated[bool, about("Put choices in a dialogue. Otherwise the first is taken.")] = False


class Reply(Input, frozen=True, rename="kebab"):
    step: Annotated[Count, about("The step of the question that this answers.")]
    reply: Annotated[Text, about("A roll's total or blank, a choice's index, yes, no or back.")] = (
        ""
    )
    roll_the_rest: Annotated[bool, about("Ask for no more dice. For the GM.")] = False


class Seen(Input, frozen=True):
    revision: Annotated[
        Annotated[int, about("", 0, 2**53)] | None,
        about("Refuse unless the campaign is still here."),
    ] = None
    times: Annotated[int, about("How many actions.", 1, limits.UNDOS)] = 1


class Typed(Input, frozen=True):
    line: Annotated[Text, about("A command as it is typed at the table, such as hit Roo 3.")]


async def typed_line(call: Call) -> Turn:
    """Carry out a typed line: any action, undo, redo or roll, or a name and an amount of harm."""
    return await take_turn(call, lambda role: role.act(call.body.line, **how_of(call)))


async def completions(call: Call) -> list[str]:
    """What the last word of a half-typed line could become."""
    line = call.request.query_params.get("line", "")  # As it came: a space at its end matters.
    return await call.live.use(lambda screen: Role(screen, call.player).complete(line))


async def act(call: Call) -> Turn:
    """Play an action of the campaign's own game. /game lists them, each with its fields."""
    path = call.request.path_params

    def play(screen: Screen) -> Turn:
        if path.get("game", id := screen.game.id) != id:
            refusal = Forbidden if call.player else Refusal
            raise refusal(f"This campaign plays {id}. Use that game's routes.")
        fields = {} if call.body is None else call.body
        return Role(screen, call.player).act(path["command"], fields, **how_of(call))

    return await call.live.change(play)


def how_of(call: Call) -> dict[str, Any]:
    return asdict(call.query) | {"request": call.request_id}


async def take_turn(call: Call, work: Callable[[Role], Turn]) -> Turn:
    return await call.live.change(lambda screen: work(Role(screen, call.player)))


async def answer(call: Call) -> Turn:
    """Answer a dialogue's question. The same answer twice counts once."""
    id, given = call.request.path_params["dialogue"], call.body
    step, reply, rest = given.step, given.reply, given.roll_the_rest
    return await take_turn(call, lambda role: role.answer(id, step, reply, roll_the_rest=rest))


async def cancel(call: Call) -> None:
    """Withdraw a dialogue. Nothing changes."""
    id = call.request.path_params["dialogue"]
    await call.live.change(lambda screen: Role(screen, call.player).cancel(id))


async def forget_dropped(call: Call) -> None:
    """Stop telling everyone of the actions that were dropped."""
    await call.live.change(Screen.forget_dropped)


async def reverse(kind: Reversal, call: Call) -> Turn:
    request, revision, times = call.request_id, call.query.revision, call.query.times
    return await take_turn(
        call, lambda role: getattr(role, kind)(times, request=request, revision=revision)
    )


def _reversal_route(kind: Reversal, summary: str) -> Route:
    path, handler = f"{CAMPAIGN}/{kind}", partial(reverse, kind)
    return Route(kind, "POST", path, handler, Turn, query=Seen, repeatable=True, summary=summary)


def spelled_out() -> list[Route]:
    """What `GAME_ACTION` serves for the games that Sawbones has, for the API's description."""
    return [
        replace(
            GAME_ACTION,
            name=command.replace("-", "_"),
            game=game.id,
            path=f"{CAMPAIGN}/{game.id}/{command}",
            body=action,
            players=action.role == "player",
            summary=action.__doc__ or "",
        )
        for game in map(find_game, game_ids())
        for command, action in game.actions.items()
    ]


DIALOGUE = CAMPAIGN + "/dialogues/{dialogue}"
ACTION = Route(
    "play_action",
    "POST",
    CAMPAIGN + "/actions/{command}",
    act,
    Turn,
    dict,
    Remotely,
    players=True,
    repeatable=True,
)
GAME_ACTION = replace(
    ACTION,
    name="play_game_action",
    path=CAMPAIGN + "/{game}/{command}",
    summary="As /actions/{command}, but refused if the campaign plays another game.",
)
ROUTES = [
    _reversal_route("undo", "Take back the latest action, with all that it caused."),
    _reversal_route("redo", "Put back what was undone, with the same dice."),
    Route(
        "play_line", "POST", f"{CAMPAIGN}/line", typed_line, Turn, Typed, Remotely, repeatable=True
    ),
    Route("complete_line", "GET", f"{CAMPAIGN}/completions", completions, list[str], query=Typed),
    Route("answer_dialogue", "POST", DIALOGUE, answer, Turn, Reply, players=True),
    Route("cancel_dialogue", "DELETE", DIALOGUE, cancel, players=True),
    Route("forget_dropped", "DELETE", f"{CAMPAIGN}/dropped", forget_dropped),
    ACTION,
    GAME_ACTION,
]
