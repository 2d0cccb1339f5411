"""JSON responses, and the status that each refusal gets."""

from typing import Annotated, get_args

import msgspec
from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response

from sawbones.compiler.faults import Fault, Faults
from sawbones.errors import Code, Forbidden, NotFound, PastLimit, Refusal, Stale, Unavailable
from sawbones.inputs.fields import about
from sawbones.words import printable

TOML = ("application/toml", "text/plain")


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
    """For a person: the cause, and the way out."""
    code: Annotated[str, about(f"For a program: {', '.join(get_args(Code))}. More may come.")]
    faults: tuple[Fault, ...] = ()
    """What is wrong with a game's file, if that is why."""


def as_json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def as_toml(request: Request, text: bytes) -> Response:
    """As plain text for a client that asks for that, since few know the type of TOML."""
    own, plain = TOML
    return Response(text, media_type=plain if plain in request.headers.get("accept", "") else own)


def refused(refusal: Refusal, status: int | None = None) -> Response:
    status = status or next(code for kind, code in STATUSES.items() if isinstance(refusal, kind))
    faults = refusal.faults if isinstance(refusal, Faults) else ()
    response = as_json(Problem(printable(str(refusal)), refusal.code, faults), status)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response
