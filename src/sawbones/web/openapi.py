"""The OpenAPI description, made from the routes' own declarations."""

import re
from collections.abc import Sequence
from importlib.metadata import version
from inspect import cleandoc
from types import UnionType
from typing import Any, get_args

from sawbones import limits
from sawbones.catalog.games import find_game, game_ids
from sawbones.web.responses import Problem
from sawbones.web.routing import Route
from sawbones.web.schemas import ID, Json, Schemas, any_of, identifier

ABOUT = (
    "Send the key from the GM's link, or from a player's, as `Authorization: Bearer KEY`. "
    "A character's `status` is a `Status` with the fields that its game adds, as in "
    "`CasusMusStatus`."
)
TEXT = {"type": "string"}
BYTES = {"type": "string", "format": "binary"}
IN_PATHS = {
    "campaign": ("The campaign's name.", TEXT),
    "character": (
        "An id or a name. Digits are an id, and name:7 is a name.",
        any_of([ID, TEXT]),
    ),
    "command": ("One of the game's actions.", TEXT),
    "dialogue": ("The dialogue's id.", TEXT),
    "game": ("The game's id.", TEXT),
}
REQUEST_ID = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "Any text. A request that repeats it is applied only once.",
    "schema": TEXT | {"maxLength": limits.REQUEST_ID},
}
LAST_EVENT = {
    "name": "Last-Event-ID",
    "in": "header",
    "description": "The id of the last event that arrived, to go on from there.",
    "schema": TEXT,
}


def describe(routes: Sequence[Route]) -> Json:
    schemas = Schemas()
    requests = [_request(route, schemas) for route in routes]
    for id in game_ids():
        schemas.of(find_game(id).reports, game=id)
    paths: dict[str, Json] = {}
    for route, request in zip(routes, requests, strict=True):
        summary, _, more = cleandoc(route.summary or route.handler.__doc__ or "").partition("\n\n")
        callers = "The GM or a player may call it." if route.players else "For the GM only."
        paths.setdefault(route.path, {})[route.method.lower()] = {
            "operationId": f"{identifier(route.game)}_{route.name}" if route.game else route.name,
            "tags": [identifier(route.game) if route.game else route.tag],
            "summary": summary,
            "description": f"{more}\n\n{callers}".strip(),
            **request,
            "responses": _responses(route, schemas),
        }
    return {
        "openapi": "3.1.0",
        "info": {"title": "Sawbones", "version": version("sawbones"), "description": ABOUT},
        "paths": paths,
        "security": [{"key": []}],
        "components": {
            "schemas": dict(sorted(schemas.named.items())),
            "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
        },
    }


def _request(route: Route, schemas: Schemas) -> Json:
    parameters: list[Json] = []
    for name in re.findall(r"{(\w+)}", route.path):
        about, schema = IN_PATHS[name]
        where = {"name": name, "in": "path", "required": True}
        parameters.append(where | {"description": about, "schema": schema})
    if route.query:
        query = schemas.parameters(route.query)
        for name, schema in query["properties"].items():
            where = {"name": name, "in": "query", "required": name in query.get("required", ())}
            parameters.append(where | {"schema": schema})
    if route.repeatable:
        parameters.append(REQUEST_ID)
    if "text/event-stream" in route.media:
        parameters.append(LAST_EVENT)
    if not route.body:
        return {"parameters": parameters}
    if route.body is bytes:
        required, content = True, {"application/octet-stream": {"schema": BYTES}}
    else:
        schema = schemas.of(route.body, taken=True, game=route.game)
        fields = schemas.named.get(schema.get("$ref", "").rpartition("/")[2], {})
        required, content = "required" in fields, {"application/json": {"schema": schema}}
    return {"parameters": parameters, "requestBody": {"required": required, "content": content}}


def _responses(route: Route, schemas: Schemas) -> Json:
    def as_json(kind: Any) -> Json:
        # msgspec reads only tagged unions, so a union's members are described apart.
        members = get_args(kind) if isinstance(kind, UnionType) else [kind]
        return {"application/json": {"schema": any_of([schemas.of(each) for each in members])}}

    content = as_json(route.returns) if route.returns else {}
    content |= {each: {"schema": BYTES if each == "image/png" else TEXT} for each in route.media}
    done = {"200": {"description": "Done.", "content": content}}
    refused = {"description": "Refused. Nothing has changed.", "content": as_json(Problem)}
    return (done if content else {"204": {"description": "Done. There is no body."}}) | {
        "default": refused
    }
