"""Routes for playing: each game's actions, their dialogues, undo and redo."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from msgspec.structs import replace

from sawbones import limits
from sawbones.campaign.journal import Attempt
from sawbones.campaign.pending import Pending
from sawbones.campaign.records import Reversal
from sawbones.catalog.games import find_game, game_ids
from sawbones.commands.how import How
from sawbones.core.action import Action
from sawbones.errors import Forbidden, NotFound, Refusal
from sawbones.inputs.fields import Count, Input, Text, about
from sawbones.inputs.reading import as_given, read
from sawbones.playing import typed
from sawbones.playing.reader import Reader
from sawbones.playing.screen import Screen, Standing
from sawbones.web import views
from sawbones.web.api_campaigns import CAMPAIGN
from sawbones.web.call import Call
from sawbones.web.routing import Route
from sawbones.web.views import Turn
from sawbones.words import fold, unknown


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
    line, how, request = call.body.line, call.query, call.request_id
    return await take_turn(
        call, lambda screen: typed.carry_out(screen, line, how, how.ask, request)
    )


async def completions(call: Call) -> list[str]:
    """What the last word of a half-typed line could become."""
    line = call.request.query_params.get("line", "")  # As it came: a space at its end matters.
    return await call.live.use(lambda screen: Reader(screen, typed.COMMANDS).complete(line))


async def act(call: Call) -> Turn:
    """Play an action of the campaign's own game. /game lists them, each with its fields."""
    path, how = call.request.path_params, call.query
    script, request = how.script(how.ask or how.real_dice), call.request_id

    def begin(screen: Screen) -> Standing:
        game, command = screen.game, path["command"]
        declared = game.actions.get(command) if path.get("game", game.id) == game.id else None
        if call.player and not (declared and declared.role == "player"):
            raise Forbidden("Only the GM can do that.")
        if path.get("game", game.id) != game.id:
            raise Refusal(f"This campaign plays {game.id}. Use that game's routes.")
        if not declared:
            raise unknown(command, game.actions, "action")
        action = read(declared, as_given(call.body, "The request"))
        if call.player and _named(action) != [fold(own)]:
            raise Forbidden("A player's key acts only for their own character.")
        return screen.begin(Attempt(action, script, request), call.player)

    own = await _own_name(call) if call.player else ""
    return await take_turn(call, begin)


def _named(action: Action[Any, Any]) -> list[str]:
    who = getattr(action, "who", ())
    return list(map(fold, [who] if isinstance(who, str) else who))


async def take_turn(call: Call, work: Callable[[Screen], Standing | typed.Look]) -> Turn:
    outcome = await call.live.change(work)
    if isinstance(outcome, typed.Look):
        return Turn(True, look=outcome)
    if isinstance(outcome, Pending):
        await call.live.refresh()  # For the names of those who are still to answer.
    return views.turn_for(call.player, outcome, call.live.answerer)


async def _own_name(call: Call) -> str:
    await call.live.refresh()
    if shown := views.character_for(call.live.game, call.live.characters.get(call.player)):
        return shown.status.name
    raise NotFound("Your character is not at the table just now.")


async def answer(call: Call) -> Turn:
    """Answer a dialogue's question. The same answer twice counts once."""
    if call.player:
        await _own_name(call)
    id, given = call.request.path_params["dialogue"], call.body
    step, reply, rest = given.step, given.reply, given.roll_the_rest
    return await take_turn(call, lambda screen: screen.answer(id, step, reply, call.player, rest))


async def cancel(call: Call) -> None:
    """Withdraw a dialogue. Nothing changes."""
    id = call.request.path_params["dialogue"]
    await call.live.change(lambda screen: screen.cancel(id, call.player))


async def forget_dropped(call: Call) -> None:
    """Stop telling everyone of the actions that were dropped."""
    await call.live.change(Screen.forget_dropped)


async def reverse(kind: Reversal, call: Call) -> Turn:
    request, revision, times = call.request_id, call.query.revision, call.query.times
    return await take_turn(call, lambda screen: screen.reverse(kind, times, request, revision))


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
