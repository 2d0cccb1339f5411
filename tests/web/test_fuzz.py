"""The API, from its own schema. SAWBONES_FUZZ=60 makes a long run: that many of each route."""

import json
import os
from functools import cache
from typing import get_args
from urllib.parse import quote

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from hypothesis_jsonschema import from_schema
from jsonschema import Draft202012Validator
from serving import ok, serving

from sawbones.catalog.games import BUILT_IN, find_game, own_ids, shipped
from sawbones.errors import Code

EXAMPLES = int(os.environ.get("SAWBONES_FUZZ", 4))
WORDS = ["1", "2", "1d6", "1d", "next", "Severe", "athletics", "d20", "1..2", "٣", "9" * 30]
JUNK = st.recursive(
    st.none() | st.integers() | st.floats() | st.text() | st.just("\ud800"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One of its own, since what is left of its campaigns is no use to other tests."""
    with serving(tmp_path_factory.mktemp("fuzzed"), "--examples") as running:
        yield running


def inlined(schema, components):
    if isinstance(schema, list):
        return [inlined(each, components) for each in schema]
    if not isinstance(schema, dict):
        return schema
    if "$ref" in schema:
        return inlined(components[schema["$ref"].rpartition("/")[2]], components)
    return {key: inlined(value, components) for key, value in schema.items()}


def spelled_out(operation, components):
    """What it takes has no references left. What it sends may refer to itself, so keeps them."""
    taken = inlined(operation | {"responses": {}}, components["schemas"])
    return taken | {"responses": operation["responses"], "components": components}


def check(response):
    if not response.is_success:
        assert response.status_code in [*range(400, 500), 503], response.text
        assert response.json()["error"]
        assert response.json()["code"] in get_args(Code)


@cache
def values_of(schema):
    """Many routes share a schema, and a strategy is slow to make."""
    return from_schema(json.loads(schema))


def check_against(operation, response):
    whole = {"components": operation["components"]}
    described = operation["responses"][
        str(response.status_code) if response.is_success else "default"
    ]
    if response.content:
        media = response.headers["content-type"].partition(";")[0]
        value = response.json() if media == "application/json" else response.text
        Draft202012Validator(described["content"][media]["schema"] | whole).validate(value)


def fuzz(server, method, path, operation):
    """Returns the status of each reply."""
    statuses = []
    content = operation.get("requestBody", {}).get("content", {})
    bodies = values_of(
        json.dumps(content.get("application/json", {}).get("schema", {"type": "null"}))
    )
    query = {p["name"]: p["schema"] for p in operation["parameters"] if p["in"] == "query"}
    queries = values_of(
        json.dumps({"type": "object", "properties": query, "additionalProperties": False})
    )

    # A server remembers, so a failure cannot be replayed in order to shrink it.
    @settings(
        max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
    )
    @given(bodies, queries, JUNK, st.text(min_size=1), st.randoms(use_true_random=True))
    def call(body, params, junk, text, random):
        def usually(real, otherwise):
            return real if random.random() < 0.85 else otherwise

        game = find_game(
            next((id for id in own_ids() if f"/{id}/" in path), random.choice(BUILT_IN))
        )
        campaign = f"{game.title} example"
        home = f"/api/campaigns/{campaign}"
        view = ok(server.gm.get(home))
        who = random.choice([each["status"] for each in view["characters"]] or [{}])
        real = {
            "campaign": text if path.endswith(("import", "design")) else campaign,
            "character": str(who.get(random.choice(["id", "name"]), 1)),
            "game": game.id,
            "command": random.choice(["wait", "new-session"]),
            "dialogue": next((each["id"] for each in view["dialogues"]), "none"),
        }
        if path.endswith(("}/rename", "}/put-away")):  # The examples must stay where they are.
            spare = {"name": f"spare {len(statuses)} {path[-6:]}", "game": game.id}
            real["campaign"] = ok(server.gm.post("/api/campaigns", json=spare))["name"]
        url = path.format(**{k: quote(usually(v, text), safe="") for k, v in real.items()})
        for key, value in body.items() if isinstance(body, dict) else ():
            if key in ("who", "by", "game"):
                body[key] = usually(game.id if key == "game" else who.get("name"), value)
            elif key in ("count", "step"):
                body[key] = random.randrange(3)
            elif isinstance(value, str):
                body[key] = random.choice([value, *WORDS])
        if "/odds/" in path:
            body = {key: value for key, value in body.items() if random.random() < 0.2}
            body |= {"question": game.question.sample | body.get("question", {}), "simulate": 20}
        if path.endswith("import"):
            body = ok(server.gm.get(f"{home}/export"))
        if isinstance(body, dict) and body and random.random() < 0.2:
            body[random.choice(list(body))] = junk
        params = {key: value for key, value in params.items() if random.random() < 0.5}
        if params.get("format") in ("svg", "png"):  # The plotter takes seconds to start.
            del params["format"]
        headers = {"Idempotency-Key": random.choice(["", "", "", "again"])}
        if "character" in path or "player may" in operation["description"]:
            invited = server.gm.put(f"{home}/characters/{who.get('id', 1)}/key")
            if invited.is_success and random.random() < 0.3:
                headers["Authorization"] = f"Bearer {invited.json()['key']}"
        data = json.dumps(usually(body, junk)) if content else None
        response = server.gm.request(method, url, params=params, content=data, headers=headers)
        check(response)
        check_against(operation, response)
        statuses.append(response.status_code)

    call()
    return statuses


def test_every_route(server):
    schema = ok(server.gm.get("/schema/openapi.json"))
    # The actions that every game has are tried on those that are written in Python.
    common = [
        f"/{id}/{command}"
        for id in shipped()
        for command, action in find_game(id).actions.items()
        if action not in find_game(id).own_actions
    ]
    routes = [
        (method, path, spelled_out(operation, schema["components"]))
        for path, operations in schema["paths"].items()
        for method, operation in operations.items()
        if not path.endswith(("/events", *common))
    ]
    # Dialogues go after the actions that open them, and removals last of all.
    routes.sort(key=lambda route: (route[1].endswith("remove"), "dialogue" in route[1]))
    statuses = [status for route in routes for status in fuzz(server, *route)]
    print(f"{len(routes)} routes, {len(statuses)} requests, {statuses.count(200)} succeeded")
    assert statuses.count(200) > len(statuses) / 10


@pytest.mark.parametrize("depth", [50, 600, 900, 100_000])
def test_deep_nesting(server, depth):
    nest = "[" * depth + "]" * depth
    for url, body in [
        ("/api/odds/ladder", '{"question": {"start": NEST}}'),
        ("/api/campaigns", '{"name": NEST, "game": "ladder"}'),
    ]:
        response = server.gm.post(url, content=body.replace("NEST", nest))
        assert (response.status_code, response.json()["code"]) in (
            (400, "bad-input"),
            (400, "past-limit"),
        )


@pytest.mark.parametrize("name", ["鼠" * 60, "🐭" * 60, "\x00", "%ff", "a" * 300])
def test_names_that_a_file_system_may_not_take(server, name):
    check(server.gm.post("/api/campaigns", json={"name": name, "game": "ladder"}))
    check(server.gm.get(f"/api/campaigns/{quote(name, safe='%')}"))
