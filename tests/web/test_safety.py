"""Keys, guards, and that nothing hidden reaches a player."""

import json
import re
from types import SimpleNamespace

import pytest
from serving import client, new_campaign, ok

from sawbones import limits
from sawbones.catalog.games import BUILT_IN, find_game, game_ids
from sawbones.web.address import Address
from sawbones.web.app import routes

SECRETS = ("Lurker", "traitor", "Bystander")
HARM = {"casus-mus": {"damage": 3}, "asmythe": {"amount": 5}, "ladder": {"severity": "light"}}
HARM["5e"] = {"damage": 10}
BODY = {"description": "x", "words": "x", "how": "death", "skill": "Swim", "step": 0}
BODY |= {"line": "status Lurker", "entry": 2, "name": "Lurker", "show-party": True}


def seated(server, game):
    """Roo's player, at a table with a hidden character, a note and somebody else."""
    name, path = new_campaign(server, game)

    def do(command, query="", **body):
        return ok(server.gm.post(f"{path}/{game}/{command}{query}", json=body))

    do("add", name="Roo")
    do("add", name="Lurker", hidden=True)
    do("add", name="Bystander")
    do("note", who="Roo", text="is the traitor")
    do("note", who="Roo", text="turns traitor", **{"for": "3d"})
    do(find_game(game).own_actions[0].command, who=["Lurker", "Roo", "Bystander"], **HARM[game])
    key = ok(server.gm.put(f"{path}/characters/1/key"))["key"]
    return SimpleNamespace(name=name, path=path, do=do, player=client(server.url, key))


@pytest.fixture
def table(server):
    return seated(server, "casus-mus")


def routes_of(game):
    """One handler serves every action, so a few of another game's are enough."""
    others = [f"}}/{id}/" for id in game_ids() if id != game]
    return [
        route
        for route in routes()
        if route.players or not any(other in route.path for other in others)
    ]


def call(caller, route, campaign, character=1, who="Roo"):
    parts = {"dialogue": "0", "game": "ladder", "command": "remove"}
    path = route.path.format(campaign=campaign, character=character, **parts)
    fields = getattr(route.body, "__struct_encode_fields__", ())
    body = {key: value for key, value in (BODY | {"who": who}).items() if key in fields}
    with caller.stream(route.method, path, json=body if route.body else None) as response:
        return response.status_code, next(response.iter_lines(), "")


def test_no_route_answers_without_a_key_that_is_valid_there(server, table):
    elsewhere = seated(server, "ladder").player
    for caller in (client(server.url), client(server.url, "0" * 32), elsewhere):
        for route in routes_of("casus-mus"):
            status, text = call(caller, route, table.name)
            assert status == 401, route.path
            assert (status, text) == call(caller, route, "no such campaign")


@pytest.mark.parametrize("game", HARM)
def test_no_route_shows_a_player_anything_hidden(server, game):
    table = seated(server, game)
    table.do("wait", "?yes=true", duration="1d")
    ok(server.gm.post(f"{table.path}/undo"))
    others = [server.gm.get(f"{table.path}/characters/{id}").text for id in (2, 3)]
    answered = 0
    for route in routes_of(game):
        for character, who in ((1, "Roo"), (2, "Lurker"), (3, "Lurkr"), (9, "Roo,Bystander")):
            status, text = call(table.player, route, table.name, character, who)
            assert not any(secret in text for secret in SECRETS), route.path
            assert route.players or status in (401, 403), route.path
            if "{character}" in route.path and character != 1:
                assert status == 403
            answered += status == 200 and "Roo" in text
    assert answered >= 3
    assert [server.gm.get(f"{table.path}/characters/{id}").text for id in (2, 3)] == others


def test_events_and_dialogues_show_a_player_only_their_own(server, table):
    with table.player.stream("GET", f"{table.path}/events") as response:
        stream = (line for line in response.iter_lines() if line.startswith("data: "))
        seen = [next(stream)]
        table.do("note", who="Lurker", text="traitor")
        hit = table.do("hit", "?ask=true", who=["Lurker", "Roo", "Bystander"], damage=5)
        route = f"{table.path}/dialogues/{hit['dialogue']['id']}"
        assert table.player.post(route, json={"step": 0, "reply": "1"}).status_code == 404
        ok(server.gm.post(route, json={"step": 0, "reply": "1"}))
        while not json.loads(seen[-1][6:])["dialogues"]:
            seen.append(next(stream))
        assert json.loads(seen[-1][6:])["dialogues"][0]["prompt"]["text"].startswith("Roo: Spend")
        assert table.player.delete(route).status_code == 404
        seen.append(json.dumps(ok(table.player.post(route, json={"step": 1, "reply": "1"}))))
        assert table.player.post(route, json={"step": 2, "reply": "1"}).status_code == 404
        ok(server.gm.post(route, json={"step": 2, "reply": "1"}))
        seen.append(table.player.post(route, json={"step": 1, "reply": "1"}).text)
        ok(server.gm.delete(f"{table.path}/characters/1/key"))
        seen += stream  # Revoking the key ends the stream.
    assert "Roo spends 1 Luck Point" in "".join(seen)
    assert not any(secret in "".join(seen) for secret in SECRETS)
    assert table.player.get(table.path).status_code == 401


@pytest.mark.parametrize("game", BUILT_IN)
def test_the_party_is_shown_only_if_allowed_and_only_in_words(server, game):
    table = seated(server, game)
    table.do("add", name="Weasel", foe=True)
    table.do("note", who="Bystander", text="knows the traitor", **{"for": "1h"})
    assert ok(table.player.get(table.path))["party"] == []
    ok(server.gm.put(f"{table.path}/settings", json={"show-party": True}))
    seen = table.player.get(table.path)
    (other,) = seen.json()["party"]
    assert (other["name"], set(other)) == ("Bystander", {"name", "looks"})
    assert re.fullmatch(r"\D+", other["looks"])
    assert not re.search("Lurker|Weasel|traitor", seen.text)
    assert seen.text.count("Bystander") == 1
    for whom in ("Bystander", "Roo"):
        table.do("hide", who=whom)
        assert ok(table.player.get(table.path))["party"] == []
        ok(server.gm.post(f"{table.path}/undo"))


def test_a_player_cannot_tell_that_there_is_a_timed_note(server):
    views = []
    for lasts in (None, "2min", "1h"):
        table = seated(server, "ladder")
        table.do("note", who="Roo", text="is cursed", **{"for": lasts})
        table.do("wait", duration="5min")
        views.append(ok(table.player.get(table.path)))
    assert views[0] == views[1] == views[2]


@pytest.mark.parametrize("game", BUILT_IN)
@pytest.mark.parametrize("command", ["strike", "amend"])
def test_a_rewrite_shows_a_player_neither_preview_nor_question(server, game, command):
    table = seated(server, game)
    number = ok(server.gm.get(table.path))["revision"]
    values = {"values": {"who": "Roo,Bystander"}} if command == "amend" else {}
    before = table.player.get(table.path).text
    dialogue = table.do(command, "?ask=true", entry=number, **values)["dialogue"]
    assert "Lurker" in json.dumps(dialogue["prompt"])
    assert table.player.get(table.path).text == before
    route, reply = f"{table.path}/dialogues/{dialogue['id']}", {"step": 0, "reply": "yes"}
    assert table.player.post(route, json=reply).status_code == 404
    assert ok(server.gm.post(route, json=reply))["done"]
    for part in ("", "/story"):
        text = table.player.get(table.path + part).text
        assert not re.search("|".join([*SECRETS, "struck", "amended"]), text)


def test_a_rewrites_new_dice_and_choices_are_put_to_the_gm_alone(server, table):
    number = ok(server.gm.get(table.path))["revision"]
    before = table.player.get(table.path).text
    turn = table.do("amend", "?real-dice=true", entry=number, values={"damage": "5"})
    asked = []
    while (dialogue := turn["dialogue"])["prompt"]["kind"] != "confirm":
        asked.append(dialogue["prompt"]["text"])
        assert table.player.get(table.path).text == before
        route = f"{table.path}/dialogues/{dialogue['id']}"
        turn = ok(server.gm.post(route, json={"step": dialogue["step"]}))
    assert any(text.startswith("Roo") for text in asked)


def test_the_line_the_recap_and_the_logs_are_the_gms(server, table):
    for part in ("completions?line=hit+L", "recap?secrets=true", "earlier?character=2"):
        assert "Lurker" in server.gm.get(f"{table.path}/{part}").text
        assert table.player.get(f"{table.path}/{part}").status_code == 403
    assert table.player.post(f"{table.path}/line", json={"line": "Roo 1"}).status_code == 403
    to_paste = server.gm.get(f"{table.path}/recap").text
    assert "Bystander" in to_paste
    assert not re.search("Lurker|traitor", to_paste)


def test_a_stale_answer_does_not_name_a_hidden_character(server, table):
    hit = table.do("hit", "?ask=true", who=["Lurker", "Roo"], damage=5)
    route = f"{table.path}/dialogues/{hit['dialogue']['id']}"
    ok(server.gm.post(route, json={"step": 0, "reply": "1"}))
    table.do("remove", who=["Lurker", "Roo"])
    ok(server.gm.post(f"{table.path}/undo"))
    stale = table.player.post(route, json={"step": 1})
    assert stale.status_code == 409
    assert "Lurker" not in stale.text
    assert "hit Lurker Roo 5" in ok(server.gm.get(table.path))["dropped"]
    seen = table.player.get(table.path)
    assert "The hit was dropped" in seen.json()["dropped"]
    assert "Lurker" not in seen.text
    ok(server.gm.delete(f"{table.path}/dropped"))
    assert not ok(table.player.get(table.path))["dropped"]


def test_a_player_cannot_crowd_out_the_gms_dialogue(server, table):
    hit = table.do("hit", "?ask=true", who="Bystander", damage=5)
    for _ in range(limits.DIALOGUES + 1):
        check = {"who": "Roo", "skill": "Swim", "roll": True}
        ok(table.player.post(f"{table.path}/casus-mus/skill?real-dice=true", json=check))
    assert hit["dialogue"] in ok(server.gm.get(table.path))["dialogues"]


def test_a_hidden_characters_own_player_sees_nothing(table):
    table.do("hide", who="Roo")
    view = ok(table.player.get(table.path))
    assert (view["character"], view["story"]) == (None, [])
    assert table.player.get(f"{table.path}/characters/1/forecast").status_code == 404


def test_a_key_never_passes_to_a_later_character(server):
    _, path = new_campaign(server, "ladder")
    ok(server.gm.post(f"{path}/ladder/add", json={"name": "Ana"}))
    player = client(server.url, ok(server.gm.put(f"{path}/characters/1/key"))["key"])
    ok(server.gm.post(f"{path}/undo"))
    ok(server.gm.post(f"{path}/ladder/add", json={"name": "Bystander"}))
    assert ok(player.get(path))["character"] is None


@pytest.mark.parametrize(
    "headers",
    [{"Host": "sawbones.example"}, {"Origin": "http://sawbones.example"}, {"Origin": "null"}],
)
def test_other_sites_and_names_are_refused_even_with_the_key(server, headers):
    assert server.gm.get("/api/campaigns", headers=headers).status_code == 403
    assert server.gm.get("/", headers=headers).status_code == 403


def test_a_shared_server_answers_to_addresses_but_not_to_strangers_names():
    shared, private = Address("0.0.0.0", 80), Address("127.0.0.1", 80)
    assert (shared.answers_to("192.168.1.5:80"), private.answers_to("192.168.1.5:80")) == (
        True,
        False,
    )
    assert not shared.answers_to("sawbones.example")
    assert private.answers_to("[::1]:80")


@pytest.mark.parametrize(
    "name", ["../out", "..\\out", "/tmp/out", "C:out", ".hidden", "NUL", "a\0", ""]
)
def test_no_name_leaves_the_folder(server, name):
    assert (
        server.gm.post("/api/campaigns", json={"name": name, "game": "ladder"}).status_code == 400
    )
    assert not list(server.folder.parent.glob("*.db"))


def test_neither_a_link_nor_a_game_nor_a_path_reaches_another_file(server, table, tmp_path):
    outside = tmp_path / "outside.db"
    outside.write_bytes((server.folder / f"{table.name}.db").read_bytes())
    (server.folder / "link.db").symlink_to(outside)
    assert server.gm.get("/api/campaigns/link").status_code == 400
    as_game = server.gm.post("/api/campaigns", json={"name": "x", "game": str(outside)})
    assert "There is no game" in as_game.text
    assert server.gm.get("/static/%2e%2e/app.py").status_code == 404


def test_a_request_over_the_limit_is_refused(server):
    response = server.gm.post("/api/campaigns", content=b" " * (limits.REQUEST_BYTES + 1))
    assert response.status_code == 413
