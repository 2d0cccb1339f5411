"""What a program can count on: codes, threads, text, ids and clear errors."""

import asyncio
import inspect
import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import get_args

import pytest

import sawbones
from sawbones import Campaign, Code, Refusal, Stale, answer_chart, answer_text, odds, workshop
from sawbones.asking import forecasts
from sawbones.games.casus_mus import Hit


def mice(path=None):
    campaign = Campaign.new("casus-mus", path, seed=7)
    campaign.do("add Roo Pip CON=13 SIZ=8")
    return campaign


def dying():
    campaign = mice()
    campaign.do("hit Roo 6 --dice 18,5")
    return campaign


def closed():
    with mice() as campaign:
        return campaign


REFUSED = [
    ("needs-confirming", lambda: dying().do("wait 1h")),
    ("cancelled", lambda: dying().do("wait 1h", ask=lambda prompt: "no")),
    ("cancelled", lambda: (gm := dying().as_gm()).answer(gm.act("wait 1h").waiting, 0, "no")),
    ("bad-dice", lambda: mice().do("hit Roo 1d4", dice=[5])),
    ("bad-dice", lambda: mice().do("hit Roo 1", dice=[5])),
    ("bad-dice", lambda: sawbones.roll("2d")),
    ("bad-input", lambda: mice().do("hit Roo")),
    ("bad-input", lambda: mice().do("wait soonish")),
    ("not-found", lambda: mice().do("hit Zed 1")),
    ("not-found", lambda: mice().do("hit foes 1")),
    ("not-found", lambda: mice().status(9)),
    ("forbidden", lambda: mice().as_onlooker().undo()),
    ("stale", lambda: mice().undo(revision=0)),
    ("not-allowed", lambda: mice().do("hit Roo 6 --luck 2")),
    ("not-allowed", lambda: mice().redo()),
    ("past-limit", lambda: sawbones.roll("1+" * 1000 + "1")),
    ("past-limit", lambda: mice().do("note Roo " + "x" * 100_000)),
    ("faulty-game", lambda: workshop.game(b'format = 2\nid = "x"\n')),
    ("unavailable", lambda: closed().overview()),
]


@pytest.mark.parametrize(("code", "work"), REFUSED)
def test_a_refusal_has_a_code_that_survives_pickling(code, work):
    with pytest.raises(Refusal) as raised:
        work()
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (raised.value.code, copy.code, str(copy)) == (code, code, str(raised.value))


def test_every_code_is_used():
    assert {code for code, _ in REFUSED} == set(get_args(Code))


@pytest.mark.parametrize("name", ["mice.db", None])
def test_threads_share_a_campaign(name, tmp_path):
    campaign = Campaign.new("5e", name and tmp_path / name)
    campaign.do("add Ana hp=100")

    def play(number):
        campaign.do("hit Ana 1", request=str(number // 2))  # Each is sent twice.
        campaign.kept(tmp_path).all()
        return campaign.recap(), campaign.as_onlooker().log(1), campaign.export()

    with campaign, ThreadPoolExecutor(8) as pool:
        list(pool.map(play, range(24)))
        assert asyncio.run(asyncio.to_thread(campaign.status, "Ana")).hp == 88


def test_others_play_on_during_a_question_or_a_forecast(tmp_path, monkeypatch):
    with mice(tmp_path / "mice.db") as campaign, ThreadPoolExecutor(1) as pool:

        def meanwhile(*_):
            pool.submit(campaign.do, "hit Pip 1", request=step).result(timeout=30)
            return "0"

        step = "question"
        campaign.do("hit Roo 6 --dice 18,5", ask=meanwhile)
        step = "forecast"
        work_out = forecasts.side_by_side
        monkeypatch.setattr(
            forecasts, "side_by_side", lambda *a, **k: meanwhile() and work_out(*a, **k)
        )
        campaign.as_player("Roo").forecast("Roo")
        assert campaign.status("Pip").hp == 9


def test_a_name_or_an_id_will_do():
    campaign = mice()
    campaign.do('add "2" CON=13 SIZ=8')
    for action in ("hit id:2 1", "id:2 1", Hit("id:2", 1), Hit((1, "Pip"), 1), Hit("2", 1)):
        campaign.do(action)
    with pytest.raises(Refusal, match="2 is one character's name, and another's id"):
        campaign.do(Hit(2, 1))
    assert [each.hp for each in campaign.overview().characters] == [10, 7, 10]
    assert (campaign.status(2).name, campaign.status("2").id) == ("Pip", 3)
    assert campaign.forecast(2) == campaign.forecast("Pip")
    before = campaign.recap("Pip")
    campaign.do("remove id:2")
    assert campaign.recap(2) == before
    assert [entry.number for entry in campaign.log(name=2, after=5)] == [6, 8]


def test_an_undo_with_a_request_id_applies_once():
    campaign = mice()
    campaign.do("Roo 1")
    assert campaign.undo(request="a") == campaign.undo(request="a")
    assert campaign.redo(request="b") == campaign.redo(request="b")
    assert [entry.kind for entry in campaign.log(after=2)] == ["undo", "redo"]
    with pytest.raises(Stale):
        campaign.undo(request="b")


def test_a_report_prints_and_turns_into_json():
    report = mice().do("hit Roo 3")
    assert str(report).startswith("Roo is hit for 3: a Minor Wound.\nRoo: 8 of 11 HP; ")
    assert str(report.entry) == "2. Roo is hit for 3: a Minor Wound."
    assert json.loads(report.to_json())["characters"][0]["hp"] == 8
    assert json.loads(report.characters[0].to_json())["name"] == "Roo"


def test_an_answer_is_text_or_a_picture():
    answer = odds("ladder", {"start": "severe"})  # 5 in 7 die.
    assert "71.4%" in answer_text(answer, sawbones.declaration("ladder").labels)
    assert answer_chart(answer).startswith(b"\x89PNG")


def test_a_wrong_type_is_refused_wherever_it_is_given(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    campaign = mice()
    light = {"start": "light"}
    sound = {"action": "hit Roo 0", "name": "Roo", "who": "Roo", "game": "ladder", "line": ""}
    sound |= {"dialogue": "x", "step": 0, "dice": "", "result": odds("ladder", light)}
    sound |= {"question": light}
    owners = [campaign, campaign.as_gm(), campaign.as_player(1), campaign.kept(tmp_path), sawbones]
    crashes = []
    for owner in owners:
        for name in getattr(owner, "__all__", dir(owner)):
            method = getattr(owner, name)
            if name.startswith("_") or name == "answer_chart" or not inspect.isroutine(method):
                continue
            parameters = inspect.signature(method).parameters
            needed = {k: sound.get(k) for k, p in parameters.items() if p.default is p.empty}
            for key in parameters:
                for wrong in (object(), 1.5, [object()], {1: object()}):
                    try:
                        with suppress(Refusal):
                            method(**needed | {key: wrong})
                    except Exception as error:
                        crashes.append(f"{name}({key}={type(wrong).__name__}): {error!r}")
    assert not crashes, "\n".join(crashes)


@pytest.mark.parametrize("reply", [1, None, True])
def test_ask_must_return_text(reply):
    with pytest.raises(TypeError, match="A reply must be text") as raised:
        mice().do("hit Roo 6", ask=lambda prompt: reply)
    assert raised.value.code == "bad-input"
