"""Routes for the Workshop's editor. A stranger's file may be slow, so workers do the work."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Struct, json
from starlette.responses import Response

from sawbones import limits
from sawbones.asking import composing
from sawbones.authoring import Checked, check_file
from sawbones.authoring.sample import Deed, Sample, replay
from sawbones.authoring.starting import UNNAMED, renamed, starter
from sawbones.catalog.declarations import Declaration, declaration
from sawbones.catalog.games import game_ids
from sawbones.compiler import compile_game
from sawbones.core.ready import ReadyQuestion
from sawbones.errors import Refusal
from sawbones.inputs.fields import about
from sawbones.playing.examples import SEED
from sawbones.web.added_games import AddedGames
from sawbones.web.call import Call
from sawbones.web.routing import Route

EDITOR = "/api/workshop/game"

FileText = Annotated[str, about("A game file of format 2.")]


class Origin(Struct, frozen=True):
    """A text to start a game file from. The first is the starter."""

    title: str
    text: str


class Submission(Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    text: FileText
    random_play: Annotated[bool, about("Play it at random too, which takes seconds.")] = False


class Review(Struct, frozen=True):
    checked: Checked
    declaration: Declaration | None
    """None while the text has faults."""
    ready: tuple[ReadyQuestion, ...] = ()


class Tryout(Struct, frozen=True, forbid_unknown_fields=True):
    text: FileText
    deeds: Annotated[list[Deed], about("All that has been done to the sample, in order.")] = []
    example: Annotated[str, about("The title of an example to go on from.")] = ""
    seed: Annotated[int, about("Makes the dice repeat exactly.", 0, limits.SEED)] = SEED


def _origins(games: AddedGames) -> list[Origin]:
    """An added game stays as it is, so that it can replace itself."""
    found = [Origin("A small starter", renamed(starter(), UNNAMED))]
    for game in games.playable():
        if text := game.source:
            ours = game.id in game_ids()
            found.append(Origin(game.title, renamed(text, f"my {game.id}") if ours else text))
    return found


def _review(given: Submission) -> Review:
    checked = check_file(given.text, random_play=given.random_play)
    if not checked.game:
        return Review(checked, None)
    game = compile_game(given.text)
    try:
        ready = composing.forms(game, game.rules()).ready
    except Refusal:  # Asking one says why.
        ready = game.ready_questions
    return Review(checked, declaration(game), ready)


def _sample(given: Tryout) -> Sample:
    return replay(compile_game(given.text), given.deeds, given.example, given.seed)


async def origins(call: Call) -> Response:
    """The texts that a new game file can start from."""
    return await _in_a_worker(call, _origins, call.site.games)


async def review(call: Call) -> Response:
    """A game file's faults or, if it has none, its declarations and how its examples went."""
    return await _in_a_worker(call, _review, call.body)


async def sample(call: Call) -> Response:
    """Play on a sample character of a game file. Nothing is kept."""
    return await _in_a_worker(call, _sample, call.body)


async def _in_a_worker(call: Call, job: Callable[..., object], *arguments: object) -> Response:
    data = await call.site.workers.run(call.request, _as_json, job, *arguments)
    return Response(data, media_type="application/json")


def _as_json(job: Callable[..., object], *arguments: object) -> bytes:
    return json.encode(job(*arguments))


ROUTES = [
    Route("list_game_origins", "GET", EDITOR, origins, list[Origin]),
    Route("check_game_file", "POST", f"{EDITOR}/check", review, Review, Submission),
    Route("play_sample", "POST", f"{EDITOR}/sample", sample, Sample, Tryout),
]
