"""The OpenAPI description, by way of a client that is generated from it."""

import re
import subprocess
import sys
from importlib import import_module
from io import BytesIO
from pathlib import Path
from types import SimpleNamespace

import pytest
from serving import ok

NERVE = Path(__file__).with_name("nerve.toml")


@pytest.fixture(scope="module")
def described(server):
    return ok(server.gm.get("/schema/openapi.json"))


def operations(described):
    return [operation for item in described["paths"].values() for operation in item.values()]


def generate(server, folder):
    (folder / "openapi.json").write_bytes(server.gm.get("/schema/openapi.json").content)
    (folder / "settings.json").write_text('{"post_hooks": []}')
    command = "generate --path openapi.json --config settings.json --output-path generated"
    command += " --meta none --fail-on-warning"
    subprocess.run(
        [sys.executable, "-m", "openapi_python_client", *command.split()], cwd=folder, check=True
    )


def test_a_generated_client_has_every_route_and_plays_an_evening(
    server, described, tmp_path, monkeypatch
):
    """One test, so that one process alone waits for the generator."""
    generate(server, tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    routes = {
        each["operationId"]: import_module(f"generated.api.{each['tags'][0]}.{each['operationId']}")
        for each in operations(described)
    }

    def holder_of(key):
        client = import_module("generated").AuthenticatedClient(
            server.url, key, httpx_args={"trust_env": False}
        )

        def calling(route):
            return lambda *path, **given: route.sync_detailed(*path, client=client, **given).parsed

        return SimpleNamespace(**{name: calling(route) for name, route in routes.items()})

    gm, models = holder_of(server.key), import_module("generated.models")
    an_evening_of_casus_mus(gm, holder_of, models)
    an_evening_of_5e(gm, models)
    a_designers_own_game(gm, models, import_module("generated.types").File)


def an_evening_of_casus_mus(gm, holder_of, m):
    mill = gm.create_campaign(body=m.NewCampaign("generated mill", "casus-mus")).name
    gm.casus_mus_add(mill, body=m.CasusMusAdd("Roo", sheet=m.CasusMusSheet(con=13, siz=8)))
    roo = holder_of(gm.invite_player(mill, 1).key)

    def status():
        return m.CasusMusStatus.from_dict(roo.get_character(mill, 1).status.to_dict())

    # C1: Roo has 11 hit points, and 6 is a Major Wound, which a Luck Point makes 5.
    waiting = gm.casus_mus_hit(mill, body=m.CasusMusHit("Roo", 6), ask=True).dialogue
    assert [each.id for each in roo.get_view(mill).dialogues] == [waiting.id]
    turn = roo.answer_dialogue(mill, waiting.id, body=m.Reply(waiting.step, "1"))
    assert (turn.done, turn.report, status().hp) == (True, None, 6)
    bar = next(w for w in gm.get_view(mill).characters[0].card.widgets if isinstance(w, m.Bar))
    assert (bar.value, bar.full, [type(part) for part in bar.marks[0]]) == (6, 11, [int, str])

    for _ in range(2):
        assert gm.undo(mill, idempotency_key="oops").done
    assert status().hp == 11
    assert gm.undo(mill, revision=1).code == "stale"
    assert roo.undo(mill).code == "forbidden"
    assert [entry.kind for entry in gm.get_log(mill, after=1)] == ["action", "undo"]

    die = gm.casus_mus_hit(mill, body=m.CasusMusHit("Roo", "1d4"), real_dice=True).dialogue
    assert die.prompt.dice.sides == 4
    assert gm.answer_dialogue(mill, die.id, body=m.Reply(die.step, "5")).code == "bad-dice"
    assert gm.cancel_dialogue(mill, die.id) is None
    assert gm.play_line(mill, body=m.Typed("hit Roo 4")).done
    assert roo.get_forecast(mill, "Roo").variants[0].answer.mean_days == "2"
    assert roo.roll_at_table(mill, body=m.DiceToRoll("3d1+1")).total == 4
    assert gm.export_campaign(mill).game == "casus-mus"

    severe = {"question": {"start": "severe"}}
    assert gm.ask_odds("ladder", body=m.Enquiry.from_dict(severe)).outcomes["dead"].p == "5/7"
    simulated = m.Enquiry.from_dict(severe | {"simulate": 50, "seed": 1})
    dead = gm.ask_odds("ladder", body=simulated).outcomes["dead"]
    assert float(dead.p_interval[0]) < float(dead.p) < float(dead.p_interval[1])


def an_evening_of_5e(gm, m):
    keep = gm.create_campaign(body=m.NewCampaign("generated keep", "5e")).name
    gm.game_5e_add(keep, body=m.Game5EAdd("Ana", sheet=m.Game5ESheet(hp=10)))
    assert gm.game_5e_hit(keep, body=m.Game5EHit([1], 10)).report.characters[0]["hp"] == 0
    save = gm.game_5e_death_save(keep, body=m.Game5EDeathSave("Ana"), real_dice=True).dialogue
    turn = gm.answer_dialogue(keep, save.id, body=m.Reply(save.step, "20"))
    assert m.Game5EStatus.from_dict(turn.report.characters[0].to_dict()).hp == 1
    assert gm.undo(keep).report.characters[0]["hp"] == 0
    assert gm.get_campaign_game_file(keep) == gm.get_game_file("5e")
    assert {"5e", "ladder"} <= {game.id for game in gm.list_games()}


def a_designers_own_game(gm, m, file):
    own = gm.create_campaign_from_file("generated own", body=file(BytesIO(NERVE.read_bytes())))
    assert gm.play_action(own.name, "add", body=m.PlayActionBody.from_dict({"name": "Bo"})).done
    faulty = gm.add_game_file(body=file(BytesIO(b'format = 2\nid = 7\ntitle = "Seven"\n')))
    assert (faulty.code, 2 in [each.line for each in faulty.faults]) == ("faulty-game", True)


def test_names_are_plain_and_none_is_used_twice(described):
    names = [each["operationId"] for each in operations(described)]
    assert len(set(names)) == len(names)
    assert all(re.fullmatch("[a-z][a-z0-9_]+", name) for name in names)
    for name in described["components"]["schemas"]:
        assert re.fullmatch("[A-Z][A-Za-z0-9]+(?<!Other)", name)


def test_every_response_that_has_a_body_has_a_schema(described):
    for operation in operations(described):
        for status, response in operation["responses"].items():
            schemas = [each["schema"] for each in response.get("content", {}).values()]
            assert all(schemas)
            assert bool(schemas) == (status != "204")


def test_what_is_required(described):
    def required(name):
        return described["components"]["schemas"][name].get("required", [])

    by_name = {each["operationId"]: each for each in operations(described)}
    assert required("NewCampaign") == ["name", "game"]
    assert {"done", "lines", "report", "dialogue"} <= {*required("Turn")}
    assert required("Problem") == ["error", "code"]
    assert by_name["answer_dialogue"]["requestBody"]["required"]
    assert not by_name["ask_odds"]["requestBody"]["required"]
    assert [p["name"] for p in by_name["tune_table"]["parameters"] if p["required"]] == ["targets"]
