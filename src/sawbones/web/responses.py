"""JSON responses, and the status that each refusal gets."""

import msgspec
from msgspec import Struct
from starlette.responses import Response

from sawbones.compiler.faults import Fault, Faults
from sawbones.errors import Forbidden, NotFound, PastLimit, Refusal, Stale, Unavailable
from sawbones.words import printable


class Unauthorised(Forbidden):
    """The request has no valid key."""


class TooLarge(PastLimit):
    """The request's body is over its limit."""


STATUSES = {
    Unauthorised: 401,
    Forbidden: 403,
    NotFound: 404,
    Stale: 409,
    TooLarge: 413,
    Unavailable: 503,
    Refusal: 400,  # Last, because the first that fits is used.
}


class Problem(Struct, frozen=True, omit_defaults=True):
    """Why a request was refused. Nothing has changed."""

    error: str
    faults: tuple[Fault, ...] = ()
    """What is wrong with a game's file, if that is why."""


def as_json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def refused(refusal: Refusal) -> Response:
    status = next(code for kind, code in STATUSES.items() if isinstance(refusal, kind))
    faults = refusal.faults if isinstance(refusal, Faults) else ()
    response = as_json(Problem(printable(str(refusal)), faults), status)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response
