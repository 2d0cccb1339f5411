"""Several programs on one file at once."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from processes import sawbones
from serving import ok, serving

from sawbones import Campaign
from sawbones.campaign import database
from sawbones.games.casus_mus import GAME, Add, Sheet


def test_command_lines_and_the_server_each_land_exactly_once(tmp_path):
    path = tmp_path / "campaign.db"
    with Campaign.new(GAME, path) as campaign:
        campaign.do(Add("Roo", sheet=Sheet(hp=1000)))

    def typist(who):
        said = {}
        for turn in range(4):
            done = sawbones(path, "note", "Roo", f"{who} {turn}", "--json")
            assert done.returncode == 0, done.stderr
            said[f"{who} {turn}"] = json.loads(done.stdout)["entry"]["number"]
        return said

    def phone(who):
        """Both phones send the same requests, as a retry would, for as long as anyone types."""
        said = {}
        while len(said) < 5 or (len(said) < 400 and not all(each.done() for each in typists)):
            text = f"phone {len(said)}"
            reply = server.gm.post(
                "/api/campaigns/campaign/casus-mus/note",
                json={"who": "Roo", "text": text},
                headers={"Idempotency-Key": text},
            )
            said[text] = ok(reply)["report"]["entry"]["number"]
        return said

    with serving(tmp_path) as server, ThreadPoolExecutor(5) as pool:
        typists = [pool.submit(typist, who) for who in "abc"]
        phones = [pool.submit(phone, who) for who in "de"]
        told = {pair for each in typists + phones for pair in each.result().items()}

    with Campaign.open(path) as campaign:
        logged = [(entry.input["text"], entry.number) for entry in campaign.log()[1:]]
        assert logged == sorted(told, key=lambda pair: pair[1])
        assert len(dict(logged)) == len(logged)
        # Each rewrites the same row, so a lost update would be a missing note.
        assert campaign.status("Roo").notes == tuple(text for text, _ in logged)


def test_of_several_news_at_once_only_one_succeeds(tmp_path):
    path, games = tmp_path / "campaign.db", ["ladder", "asmythe", "casus-mus"]
    with ThreadPoolExecutor(3) as pool:
        runs = pool.map(lambda game: sawbones(path, "new", "--game", game), games)
        codes = [run.returncode for run in runs]
    assert sorted(codes) == [0, 2, 2]
    with Campaign.open(path) as campaign:
        assert campaign.overview().game == games[codes.index(0)]


def test_a_program_that_will_not_let_go_is_named_as_the_cause(sh, monkeypatch):
    sh("new --game ladder")
    monkeypatch.setattr(database, "PATIENCE", 0.01)
    with closing(sqlite3.connect("campaign.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "held by another program" in sh.refused("add Ana")
    assert sh.json("add Ana")["entry"]["number"] == 1
