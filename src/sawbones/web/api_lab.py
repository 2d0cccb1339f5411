"""Routes that help a page to compose an odds question."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct, json
from starlette.responses import Response

from sawbones.asking import composing
from sawbones.asking.cases import house_rules
from sawbones.asking.enquiry import Enquiry
from sawbones.catalog.games import AnyGame
from sawbones.web.api_odds import Finder
from sawbones.web.call import Call
from sawbones.web.routing import Route

Job = Callable[[AnyGame, Any, Enquiry], Struct]


def _forms(game: AnyGame, rules: Any, enquiry: Enquiry) -> Struct:
    return composing.forms(game, rules)


def _proof(game: AnyGame, rules: Any, enquiry: Enquiry) -> Struct:
    return composing.proofread(game, rules, enquiry.question, enquiry.sweep)


async def forms(call: Call) -> Response:
    """The commands that a question can play, the sheet, and the questions that are ready."""
    return await _in_a_worker(call, _forms)


async def proof(call: Call) -> Response:
    """What is wrong with each text of a question's `play`, and what it can measure."""
    return await _in_a_worker(call, _proof)


async def _in_a_worker(call: Call, job: Job) -> Response:
    id, finder = call.request.path_params["game"], Finder.of(call, call.body)
    data = await call.site.workers.run(call.request, _as_json, job, id, finder, call.body)
    return Response(data, media_type="application/json")


def _as_json(job: Job, id: str, finder: Finder, enquiry: Enquiry) -> bytes:
    game = finder.find(enquiry.game or id)
    rules, _ = house_rules(game.rules(), enquiry.rules)
    return json.encode(job(game, rules, enquiry))


ROUTES = [
    Route(
        "get_question_forms", "POST", "/api/odds/{game}/forms", forms, composing.LabForms, Enquiry
    ),
    Route("proofread_question", "POST", "/api/odds/{game}/proof", proof, composing.Proof, Enquiry),
]
