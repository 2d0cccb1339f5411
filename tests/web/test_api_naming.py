"""A character's name or id alike, refusals' codes, reading on from an entry, and dice."""

from urllib.parse import quote

import pytest
from serving import Table, client, ok

from sawbones import limits
from sawbones.web.app import routes

ODD = ["Mr. X.", "a/b", "a/log", "50%", "%2F", "a?b#c", "a+b", "鼠", "٣", "+1", "Rat 2"]


@pytest.fixture
def table(server):
    table = Table(server, "casus-mus")
    for name in ("Roo", "Pip", "Rook"):
        table.do("add", name=name, hidden=name == "Rook")
    return table


def player(server, table, who):
    return client(server.url, ok(server.gm.put(f"{table.path}/characters/{who}/key"))["key"])


def test_every_route_takes_a_name_or_an_id(server, table):
    table.do("hit", who="Pip", damage=1)
    asks = [(r.method, r.path) for r in routes() if "{character}" in r.path]
    asks += [("GET", f"{table.path}/{p}?character={{character}}") for p in ("recap", "earlier")]
    for method, path in asks:
        by_id, by_name, nobody = (
            server.gm.request(method, path.format(campaign=table.name, character=who))
            for who in (2, "pip", "Zed")
        )
        assert ok(by_id) == ok(by_name), path
        assert (nobody.status_code, nobody.json()["code"]) == (404, "not-found"), path


def test_any_name_can_stand_in_a_path(server, table):
    for id, name in enumerate([*ODD, "1", "..", "name:1"], 4):
        table.do("add", name=name)
        for written in [f"name:{name}", *[name] * (name in ODD)]:
            assert table.get(f"/characters/{quote(written, safe='')}")["status"]["id"] == id, name
    assert table.get("/characters/1")["name"] == "Roo"


@pytest.mark.parametrize("name", ["id:1", "ID: 1"])
def test_no_name_takes_the_place_of_an_id(server, table, name):
    for command, body in (("add", {}), ("rename", {"who": "Pip"})):
        response = server.gm.post(f"{table.path}/actions/{command}", json=body | {"name": name})
        assert "taken for a character's id" in response.json()["error"]


def test_bodies_take_ids(server, table):
    def hurt(turn):
        return [(each["name"], each["hp"]) for each in turn["report"]["characters"]]

    full = table.get("/characters/1")["status"]["hp"]
    assert hurt(table.do("hit", who=2, damage=1)) == [("Pip", full - 1)]
    assert hurt(table.do("hit", who=[1, "Pip"], damage=1)) == [("Roo", full - 1), ("Pip", full - 2)]
    by_ids, by_names = (
        ok(server.gm.post(f"{table.path}/forecast", json={"who": who}))
        for who in ([1, 2], ["Roo", "Pip"])
    )
    assert by_ids == by_names
    check = {"who": 1, "skill": "Swim"}
    assert ok(player(server, table, "Roo").post(f"{table.path}/actions/skill", json=check))["done"]


def test_a_player_is_told_the_same_of_the_hidden_the_others_and_nobody(server, table):
    roo, told = player(server, table, "Roo"), set()
    for who in ("Rook", "rook", "Rooks", "name:Rook", "id:3", 3, "Pip", 2, "Zed", 99):
        for response in (
            roo.get(f"{table.path}/characters/{who}"),
            roo.get(f"{table.path}/characters/{who}/forecast"),
            roo.post(f"{table.path}/actions/skill", json={"who": who, "skill": "Swim"}),
        ):
            assert (response.status_code, response.json()["code"]) == (403, "forbidden"), who
            told.add(response.text)
    assert len(told) == 1
    # To the GM, "Ro" could be either. If it were so to the player, they would learn of Rook.
    assert ok(roo.get(f"{table.path}/characters/Ro"))["name"] == "Roo"


def test_the_log_and_a_story_are_read_on_from_an_entry(server, table):
    for who in ("Roo", "Pip", "Roo"):
        table.do("hit", who=who, damage=1)

    def numbers(part):
        return [entry["number"] for entry in table.get(part)]

    assert numbers("/log?after=3") == [4, 5, 6]
    assert numbers("/log?after=3&before=6") == [4, 5]
    assert numbers("/log?after=6") == []
    assert numbers("/characters/Roo/log?after=1") == [4, 6]
    assert [entry["number"] for entry in table.get("/earlier?after=4")["entries"]] == [5, 6]
    story = ok(player(server, table, "Roo").get(f"{table.path}/story?after=1"))
    assert story["story_numbers"] == [4, 6]


def test_dice(server, table):
    first, again = (
        ok(server.gm.post("/api/roll", json={"dice": "4d6kh3", "seed": 5})) for _ in range(2)
    )
    assert first == again
    assert first["total"] == sum(sorted(first["rolls"][0]["faces"])[1:])
    assert (
        ok(player(server, table, 1).post(f"{table.path}/roll", json={"dice": "2d1"}))["total"] == 2
    )
    assert table.get()["revision"] == 3


def test_each_refusal_has_its_status_and_its_code(server, table):
    gm, hit = server.gm, f"{table.path}/casus-mus/hit"
    table.do("add", name="Tam", sheet={"con": 13, "siz": 8})
    table.do("hit", "dice=18,5", who="Tam", damage=6)  # Untreated, this kills in an hour.
    for response, status, code in [
        (gm.post(hit, content=b"{"), 400, "bad-input"),
        (gm.post(f"{hit}?dice=7", json={"who": "Pip", "damage": "d6"}), 400, "bad-dice"),
        (gm.post("/api/roll", json={"dice": "2d"}), 400, "bad-dice"),
        (gm.post(f"{table.path}/line", json={"line": "wait 1d"}), 400, "needs-confirming"),
        (client(server.url).get(table.path), 401, "forbidden"),
        (gm.get(table.path, headers={"Origin": "null"}), 403, "forbidden"),
        (gm.get("/api/nothing"), 404, "not-found"),
        (gm.get("/static/nothing.js"), 404, "not-found"),
        (gm.get("/api/campaigns/nothing"), 404, "not-found"),
        (gm.delete("/api/games"), 405, "bad-input"),
        (gm.post(f"{table.path}/undo?revision=1"), 409, "stale"),
        (gm.post(hit, content=b" " * (limits.REQUEST_BYTES + 1)), 413, "past-limit"),
    ]:
        assert (response.status_code, response.json()["code"]) == (status, code), response.text
        assert response.json()["error"]
