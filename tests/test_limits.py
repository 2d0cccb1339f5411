"""Past each limit, a refusal that names it, with memory capped. Tables' limits are tested apart."""

import json
import sys

import pytest
from processes import python
from serving import new_campaign, ok, serving

from sawbones import Refusal, compare, limits, odds
from sawbones.games import casus_mus

capped = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces a memory cap.")

CHILD = """
import json, os, resource, sys, time
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Each thread reserves memory that it never uses.
resource.setrlimit(resource.RLIMIT_DATA, (500 * 2**20, 500 * 2**20))
from itertools import count
from pathlib import Path
from sawbones import *
from sawbones import limits as L
from sawbones.files import read_file
from sawbones.games import asmythe, casus_mus as mus, ladder

def party(game, *actions, size=1, **sheet):
    campaign = Campaign.new(game.GAME, seed=1)
    campaign.do(game.Add("A", count=size, sheet=game.Sheet(**sheet)))
    for action in actions:
        campaign.do(action)
    return campaign

def rats(size):
    return tuple(f"A {number}" for number in range(1, size + 1))

def sparse(size):
    with open("big.json", "wb") as file:
        file.truncate(size)
    return Path("big.json")

def edited(campaign, old, new):
    return campaign.export().replace(old.encode(), new.encode())

found = []
for setup, attempt in json.loads(sys.argv[1]):
    it, said, start = eval(setup or "None"), "", time.process_time()
    try:
        eval(attempt)
    except Exception as error:
        said = f"{getattr(error, 'code', type(error).__name__)}: {error}"
    found.append([said, time.process_time() - start])
# Not ru_maxrss, which starts from the size of the process that runs the tests.
peak = Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]
print(json.dumps([found, int(peak) // 1024]))
"""

HEAVY = "{'hits': 1000, 'damage': 'd2', 'hp': 1000, 'hit-chance': '1/7'}"
# Each is a limit, what to make first, and what to try with `it`.
PAST = [
    ("DICE", "", "roll(f'{L.DICE + 1}d6')"),
    ("DICE", "", "roll('9' * 90 + 'd6')"),
    ("SIDES", "", "roll(f'd{L.SIDES + 1}')"),
    ("EXPRESSION", "", "roll('1+' * 10**7 + '1')"),
    ("NUMBER", "", "roll(str(L.NUMBER + 1))"),
    ("NUMBER", "party(mus)", "it.do(mus.Treat('A', hp=L.NUMBER + 1))"),
    ("DISTRIBUTION_WORK", "", "distribution(f'{L.DICE}d{L.SIDES}kh50')"),
    ("SEED", "", "Campaign.new('ladder', seed=L.SEED + 1)"),
    ("CHARACTERS", "party(mus, size=L.CHARACTERS)", "it.do(mus.Add('B'))"),
    ("WOUNDS", "party(mus, *[mus.Hit('A', 1)] * L.WOUNDS, hp=999)", "it.do(mus.Hit('A', 1))"),
    (
        "WOUNDS",
        "party(ladder, *[ladder.Injure('A', 'Light')] * L.WOUNDS)",
        "it.do(ladder.Injure('A', 'Light'))",
    ),
    (
        "WOUNDS",
        "party(asmythe, asmythe.HouseRules({'immediate': 'split'}))",
        "it.do(asmythe.Stress('A', L.NUMBER))",
    ),
    (
        "WOUNDS",
        "party(asmythe, *[asmythe.Stress('A', 51)] * L.WOUNDS, tenacity=50)",
        "it.do(asmythe.Stress('A', 51))",
    ),
    ("NAME", "party(mus)", "it.do(mus.Add('x' * (L.NAME + 1)))"),
    ("NAME", "party(mus)", "it.do(mus.Add('B', sheet=mus.Sheet(skills={'x' * (L.NAME + 1): 1})))"),
    ("TEXT", "party(mus)", "it.do(mus.Note('A', 'x' * 10**7))"),
    ("NOTES", "party(mus, *[mus.Note('A', 'x')] * L.NOTES)", "it.do(mus.Note('A', 'x'))"),
    (
        "SKILLS",
        "party(mus)",
        "it.do(mus.Add('B', sheet=mus.Sheet(skills={f's{n}': 1 for n in range(L.SKILLS + 1)})))",
    ),
    ("INPUT_VALUES", "party(mus)", "it.do(mus.Hit(('A',) * 10**6, 1))"),
    ("INPUT_DEPTH", "json.loads('[' * 500 + ']' * 500)", "odds('ladder', {'start': it})"),
    (
        "INPUT_DEPTH",
        """edited(party(mus), '"count":1', '"count":' + '[' * 500 + ']' * 500)""",
        "Campaign.restore(it)",
    ),
    ("WAIT_YEARS", "party(mus)", "it.do(mus.Wait(f'{L.WAIT_YEARS * 365 + 1}d'))"),
    (
        "WAIT_EVENTS",
        "party(mus, mus.Hit('A', 1), CON=1)",
        "it.do(mus.Wait('1200mo', strenuous=('A',)))",
    ),
    (
        "STORY_LINES",
        "party(ladder, *[ladder.Injure(rats(200), 'Light')] * 50, size=200, care='facility')",
        "it.do(ladder.Wait('1mo'))",
    ),
    ("EXPORT_BYTES", "sparse(L.EXPORT_BYTES + 1)", "read_file(it, L.EXPORT_BYTES)"),
    ("EXPORT_BYTES", "", "Campaign.restore(bytes(L.EXPORT_BYTES + 1))"),
    ("ODDS_DAYS", "", "odds('ladder', {'start': 'Light', 'days': L.ODDS_DAYS + 1})"),
    ("ODDS_STEPS", "", "odds('casus-mus', {'damage': 1, 'hits': L.ODDS_STEPS + 1})"),
    ("ODDS_STEPS", "", "odds('asmythe', {'stress': 1, 'scenes': L.ODDS_STEPS + 1})"),
    ("ODDS_INJURIES", "", "odds('ladder', {'start': ['Light'] * (L.ODDS_INJURIES + 1)})"),
    ("ODDS_SOURCES", "", "odds('asmythe', {'stress': [1] * (L.ODDS_SOURCES + 1), 'scenes': 1})"),
    ("ODDS_VARIANTS", "", "compare('ladder', {}, sweep={'days': '1..999999999'})"),
    ("ODDS_VARIANTS", "", "compare('ladder', {}, sweep={'days': count()})"),
    ("ODDS_VARIANTS", "", "compare('ladder', {}, sweep={'days': '1..99', 'care-from': '1..99'})"),
    ("SIDES", "", f"compare('casus-mus', {HEAVY}, sweep={{'damage': 'd2,d3,d99999'}})"),
    ("COMPARISON_ROLLS", "", f"compare('casus-mus', {HEAVY}, sweep={{'con': '1..200'}})"),
    ("SIMULATED_LIVES", "", "odds('ladder', {'start': 'Light'}, simulate=L.SIMULATED_LIVES + 1)"),
]


def in_child(cases, folder):
    """What each case raised, with its time; and the peak memory in MB."""
    done = python(CHILD, json.dumps(cases), cwd=folder)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    return in_child([case[1:] for case in PAST], tmp_path_factory.mktemp("limits"))[0]


@capped
@pytest.mark.parametrize("case", range(len(PAST)), ids=[case[0] for case in PAST])
def test_past_a_limit(outcomes, case):
    name, (said, seconds) = PAST[case][0], outcomes[case]
    print(f"{name}: {seconds:.2f} s")
    limit = getattr(limits, name)
    # One value outside its range is a bad value, whichever end it is past.
    assert said.startswith(("past-limit: ", "bad-input: ", "bad-dice: "))
    assert (f"{limit // 2**20} MB" if name.endswith("BYTES") else f"{limit:,}") in said


@capped
@pytest.mark.parametrize(
    "question",
    [
        "odds('ladder', {'start': ['Severe'] * 3, 'care': 'facility', 'care-from': L.ODDS_DAYS})",
        "odds('asmythe', {'scenes': L.ODDS_STEPS, 'stress': ['d6'] * 12, 'tenacity': 50})",
        "distribution('100d290')",
    ],
)
def test_a_huge_question_is_answered_within_the_cap(question, tmp_path):
    [(said, _)], megabytes = in_child([("", question)], tmp_path)
    assert (said, megabytes < 500) == ("", True)


# Reaching these budgets takes seconds by design, so they are tried smaller.
@pytest.mark.parametrize(
    ("name", "game", "question"),
    [
        ("EXACT_ROLLS", "ladder", {"start": ["Severe", "Light"]}),
        ("EXACT_COMPONENT", "ladder", {"start": ["Severe", "Light"]}),
        ("EXACT_BITS", "casus-mus", {"damage": "d8", "hits": 3}),
    ],
)
def test_past_an_exact_budget_the_answer_is_simulated(monkeypatch, name, game, question):
    monkeypatch.setattr(limits, name, 2)
    answer = odds(game, question)
    assert (answer.exact, answer.notes[0]) == (False, "This is too big to work out exactly.")


def test_a_simulation_says_when_it_stops_following_lives(monkeypatch):
    monkeypatch.setattr(limits, "SIMULATED_STEPS", 2)
    assert "outlast 2 steps" in " ".join(odds("ladder", {"start": "Severe"}, simulate=999).notes)


@pytest.mark.parametrize(
    ("name", "unit"), [("SIMULATED_ROLLS", "rolls"), ("ODDS_STATES", "states")]
)
def test_too_big_even_to_simulate(monkeypatch, name, unit):
    monkeypatch.setattr(limits, "EXACT_ROLLS", 2 if name == "SIMULATED_ROLLS" else 10**6)
    monkeypatch.setattr(limits, name, 2)
    with pytest.raises(Refusal, match=f" 2 {unit}"):
        odds("ladder", {"start": "Severe"})


def test_a_light_row_leaves_its_share_to_the_rest(monkeypatch):
    monkeypatch.setattr(limits, "COMPARISON_ROLLS", 3000)
    question = {"hits": 2, "damage": "d4"}
    assert compare(casus_mus.GAME, question, sweep={"hits": [0] * 199 + [2]}).exact
    with pytest.raises(Refusal, match="3,000"):
        compare(casus_mus.GAME, question, sweep={"hits": [2] + [0] * 199})


def test_the_servers_limits(tmp_path):
    with serving(tmp_path) as server:
        chunks = (b" " * 2**20 for _ in range(limits.REQUEST_BYTES // 2**20 + 1))
        reply = server.gm.post("/api/campaigns", content=chunks)
        assert reply.status_code == 413
        assert f"{limits.REQUEST_BYTES // 2**20} MB" in reply.json()["error"]
        _, url = new_campaign(server, "casus-mus")
        ok(server.gm.post(f"{url}/casus-mus/add", json={"name": "Roo"}))
        asking, hit = f"{url}/casus-mus/hit?real-dice=true", {"who": "Roo", "damage": "d4"}
        for _ in range(limits.DIALOGUES):
            ok(server.gm.post(asking, json=hit))
        reply = server.gm.post(asking, json=hit)
        assert reply.status_code == 400
        assert str(limits.DIALOGUES) in reply.json()["error"]
        assert len(ok(server.gm.get(url))["dialogues"]) == limits.DIALOGUES
        long_id = {"Idempotency-Key": "x" * 201}
        assert "200 characters" in server.gm.post(f"{url}/undo", headers=long_id).json()["error"]
