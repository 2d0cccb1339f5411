"""Routes for playing: each game's actions, their dialogues, undo and redo."""

from functools import partial
from typing import Annotated, Literal

from sawbones.campaign.dealer import Script, typed_dice
from sawbones.campaign.journal import Attempt
from sawbones.core.fields import Count, Input, Text, about
from sawbones.errors import NotFound, Refusal
from sawbones.service.games import find_game, game_ids
from sawbones.web import views
from sawbones.web.api_campaigns import CAMPAIGN
from sawbones.web.routing import Call, Forbidden, Route
from sawbones.web.views import Turn
from sawbones.words import fold


class How(Input, frozen=True, rename="kebab"):
    dice: Annotated[Text, about("Your own rolls, in order, such as 15,11.")] = ""
    yes: Annotated[bool, about("Go ahead even if it kills.")] = False
    ask: Annotated[bool, about("Put choices in a dialogue. Otherwise no Luck is spent.")] = False
    real_dice: Annotated[bool, about("Put each roll in a dialogue as well.")] = False


class Reply(Input, frozen=True, rename="kebab"):
    step: Annotated[Count, about("The step of the question that this answers.")]
    reply: Annotated[Text, about("A roll's total or blank, a choice's index, or yes.")] = ""
    roll_the_rest: Annotated[bool, about("Ask for no more dice. For the GM.")] = False


class Seen(Input, frozen=True):
    revision: Annotated[
        Annotated[int, about("", 0, 2**53)] | None,
        about("Refuse unless the campaign is still here."),
    ] = None


async def act(game: str, call: Call) -> Turn:
    action, how = call.body, call.query
    if call.player and fold(action.who) != fold(await _own_name(call)):
        raise Forbidden("A player's key acts only for their own character.")
    if (playing := await call.table.use(lambda screen: screen.game.id)) != game:
        raise Refusal(f"This campaign plays {playing}. Use that game's routes.")
    script = Script(typed_dice(how.dice), how.yes, how.ask or how.real_dice, how.real_dice)
    turn = await call.dialogues.begin(Attempt(action, script, call.request_id), call.player)
    return views.turn_for(call.player, turn)


async def _own_name(call: Call) -> str:
    await call.table.refresh()
    if shown := views.character_for(call.table.characters.get(call.player)):
        return shown.status.name
    raise NotFound("Your character is not at the table just now.")


async def answer(call: Call) -> Turn:
    """Answer a dialogue's question. The same answer twice counts once."""
    if call.player:
        await _own_name(call)
    id, given = call.request.path_params["dialogue"], call.body
    turn = await call.dialogues.answer(
        id, given.step, given.reply, given.roll_the_rest, call.player
    )
    return views.turn_for(call.player, turn)


async def cancel(call: Call) -> None:
    """Withdraw a dialogue. Nothing changes."""
    await call.dialogues.cancel(call.request.path_params["dialogue"], call.player)


async def reverse(kind: Literal["undo", "redo"], call: Call) -> Turn:
    request, revision = call.request_id, call.query.revision
    report = await call.table.use(lambda screen: screen.reverse(kind, request, revision))
    call.table.poke()
    return Turn(True, report.entry.lines, report)


def routes() -> list[Route]:
    dialogue = f"{CAMPAIGN}/dialogues/{{dialogue}}"
    reversals: dict[Literal["undo", "redo"], str] = {
        "undo": "Take back the latest action, with all that it caused.",
        "redo": "Put back what was undone, with the same dice.",
    }
    return [
        *(
            Route(
                "POST",
                f"{CAMPAIGN}/{kind}",
                partial(reverse, kind),
                Turn,
                query=Seen,
                repeatable=True,
                summary=summary,
            )
            for kind, summary in reversals.items()
        ),
        Route("POST", dialogue, answer, Turn, Reply, players=True),
        Route("DELETE", dialogue, cancel, players=True),
        *(
            Route(
                "POST",
                f"{CAMPAIGN}/{game.id}/{command}",
                partial(act, game.id),
                Turn,
                action,
                How,
                players=action.role == "player",
                repeatable=True,
                summary=action.__doc__ or "",
            )
            for game in map(find_game, game_ids())
            for command, action in game.actions.items()
        ),
    ]
