"""Games that are files: added, played, asked about and revised while the server runs."""

import json
from pathlib import Path

import pytest
from serving import Table, client, ok

from sawbones import Refusal, limits
from sawbones.catalog.games import find_game, shipped
from sawbones.web.added_games import AddedGames
from sawbones.web.app import routes
from sawbones.web.openapi import describe

NERVE = Path(__file__).with_name("nerve.toml").read_text("utf-8")
FILES = "/api/game-files"
TABLE = "d4,Injury,Lethal,Healing time\n1-3,Bent,no,2 days\n4,Beheaded,yes,-\n"


def called(id, text=NERVE):
    return text.replace('id = "nerve"', f'id = "{id}"')


def added(server, id):
    """A campaign of a newly added game, with Ana and Bo."""
    assert ok(server.gm.post(FILES, content=called(id)))["id"] == id
    table = Table(server, id)
    for name in ("Ana", "Bo"):
        ok(server.gm.post(f"{table.path}/actions/add", json={"name": name}))
    return table


def left(table):
    return [each["status"]["left"] for each in table.get()["characters"]]


def chance(server, id, outcome, play, **more):
    body = {"question": {"play": [play]}, **more}
    return ok(server.gm.post(f"/api/odds/{id}", json=body))["outcomes"][outcome]["p"]


def test_a_campaign_outlasts_the_replacing_and_removing_of_its_game(server):
    table, gm = added(server, "brave"), server.gm
    assert "brave" in [game["id"] for game in ok(gm.get("/api/games"))]
    assert chance(server, "brave", "fled", "scare 1d6") == "1/2"

    braver = called("brave").replace("default = 4", "default = 6")
    assert gm.post(FILES, content=braver).status_code == 409
    ok(gm.post(f"{FILES}?replace=true", content=braver))
    assert gm.get(f"{FILES}/brave").text == braver
    assert chance(server, "brave", "fled", "scare 1d6") == "1/6"

    ok(gm.delete(f"{FILES}/brave"))
    assert gm.post("/api/odds/brave", json={}).status_code == 404
    own = {"game": "ours", "games": {"ours": {"campaign": table.name}}}
    assert chance(server, "brave", "fled", "scare 1d6", **own) == "1/2"
    assert gm.get(f"{table.path}/game-file").text == called("brave")
    table.do("scare", who="Ana", fright=1)
    ok(gm.post(f"{table.path}/line", json={"line": "bo 2"}))
    assert left(table) == [3, 2]
    forecast = gm.post(f"{table.path}/characters/2/forecast", json={"play": ["scare 1d4"]})
    assert '"3/4"' in forecast.text
    ok(gm.post("/api/campaigns/brave again/import", content=gm.get(f"{table.path}/export").content))
    assert ok(gm.get("/api/campaigns/brave again"))["characters"] == table.get()["characters"]


def test_every_fault_of_an_upload_is_placed_and_nothing_is_kept(server):
    text = called("faulty").replace("-= fright", "-= frigt").replace("(fled)", "(flde)")
    refused = server.gm.post(FILES, content=text)
    found = {(f["line"], f["column"]): f["suggestion"] for f in refused.json()["faults"]}
    assert refused.status_code == 400
    assert "fright" in found[19, 9]
    assert "fled" in found[20, 22]
    assert not (server.folder / "games/faulty.toml").exists()
    in_a_worker = server.gm.post("/api/campaigns/faulty/design", content=text)
    assert in_a_worker.json() == refused.json()


@pytest.mark.parametrize("id", ["5e", "ladder", "con"])
def test_an_upload_displaces_nothing(server, id):
    assert server.gm.post(f"{FILES}?replace=true", content=called(id)).status_code == 400
    assert server.gm.delete(f"{FILES}/{id}").status_code == 404


def test_files_that_are_put_in_the_folder_by_hand(tmp_path, monkeypatch):
    games, folder = AddedGames(tmp_path), tmp_path / "games"
    games.add(NERVE.encode(), replace=False)
    for name, text in {"5e": called("5e"), "other": NERVE, "torn": NERVE[:40]}.items():
        (folder / f"{name}.toml").write_text(text)
    (tmp_path / "outside.toml").write_text(called("link"))
    (folder / "link.toml").symlink_to(tmp_path / "outside.toml")
    troubled = {each.id: bool(each.trouble) for each in games.listed()}
    assert troubled == {"5e": True, "nerve": False, "other": True, "torn": True}
    assert games.find("5E") is find_game("5e")
    assert games.text("torn") == NERVE[:40].encode()
    for name in ("link", "../outside", str(tmp_path / "outside.toml")):
        with pytest.raises(Refusal, match="There is no game"):
            games.find(name)
    monkeypatch.setattr(limits, "ADDED_GAMES", 4)
    with pytest.raises(Refusal, match="Up to 4 games"):
        games.add(called("fifth").encode(), replace=False)


def test_a_campaign_plays_its_own_copy_whatever_id_that_claims(server):
    ok(server.gm.post("/api/campaigns/pretender/design", content=called("5e")))
    path = "/api/campaigns/pretender"
    ok(server.gm.post(f"{path}/5e/add", json={"name": "Ana", "sheet": {"nerve": 9}}))
    ok(server.gm.post(f"{path}/5e/scare", json={"who": "Ana", "fright": 2}))
    assert server.gm.post(f"{path}/5e/hit", json={"who": "Ana", "damage": 2}).status_code == 404
    assert ok(server.gm.get(f"{path}/characters/1"))["status"]["left"] == 7


def test_a_player_acts_only_as_the_file_allows_and_only_for_their_own(server):
    table = added(server, "kept")  # An id that is also part of another route.
    ok(server.gm.post(f"{table.path}/actions/scare", json={"who": "all", "fright": 2}))
    player = client(server.url, ok(server.gm.put(f"{table.path}/characters/1/key"))["key"])
    for who in ("Bo", "all", "A*", "Ana,Bo"):
        assert player.post(f"{table.path}/actions/breathe", json={"who": who}).status_code == 403
    for command in ("scare", "correct", "nothing"):
        assert player.post(f"{table.path}/actions/{command}", json={}).status_code == 403
    ok(player.post(f"{table.path}/actions/breathe", json={"who": "ana"}))
    assert left(table) == [3, 2]


def test_a_revision_is_previewed_reaches_those_who_watch_and_is_undone(server):
    table, gm = added(server, "changing"), server.gm
    before, wanted = table.get(), {"text": called("changing").replace("breathe", "rally")}
    stale = ok(gm.post(f"{table.path}/proposal", json=wanted))
    assert "rally" in json.dumps(stale["changes"])
    assert table.get() == before
    table.do("scare", who="Ana", fright=2)
    refused = gm.post(f"{table.path}/revise", json=wanted | {"revision": stale["revision"]})
    assert refused.status_code == 409

    player = client(server.url, ok(gm.put(f"{table.path}/characters/1/key"))["key"])
    with player.stream("GET", f"{table.path}/events") as response:
        views = (json.loads(line[6:]) for line in response.iter_lines() if line.startswith("data"))
        assert list(next(views)["character"]["forms"]) == ["breathe"]
        ok(gm.post(f"{table.path}/revise", json=wanted | {"revision": stale["revision"] + 1}))
        revised = next(views)
        assert list(revised["character"]["forms"]) == ["rally"]
        assert revised["fingerprint"] == table.get("/game")["fingerprint"] != before["fingerprint"]
        ok(gm.post(f"{table.path}/undo"))
        assert next(views)["fingerprint"] == before["fingerprint"]
    table.do("breathe", who="Ana")
    assert left(table) == [3, 4]


def test_a_table_is_brought_to_a_campaign_and_to_a_question(server):
    gm, new = server.gm, {"name": "brought", "game": "criticals", "table": TABLE + "\n" * 3000}
    assert gm.post("/api/campaigns", json=new | {"game": "cairn"}).status_code == 400
    ok(gm.post("/api/campaigns", json=new))
    ok(gm.post("/api/campaigns/brought/criticals/add", json={"name": "Ana"}))
    turn = ok(gm.post("/api/campaigns/brought/criticals/injure?dice=2", json={"who": "Ana"}))
    assert [each["name"] for each in turn["report"]["characters"][0]["injuries"]] == ["Bent"]
    for own in ({"game": "criticals", "table": TABLE}, {"campaign": "brought"}):
        assert chance(server, "criticals", "dead", "injure", game="x", games={"x": own}) == "1/4"


def test_each_shipped_games_actions_are_described_as_its_own():
    described = describe(routes())
    for id in shipped():
        for command, action in find_game(id).actions.items():
            operation = described["paths"][f"/api/campaigns/{{campaign}}/{id}/{command}"]["post"]
            name = operation["requestBody"]["content"]["application/json"]["schema"]["$ref"]
            schema = described["components"]["schemas"][name.rpartition("/")[2]]
            assert tuple(schema["properties"]) == action.__struct_encode_fields__
