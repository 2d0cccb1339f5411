"""Killed at a random moment. Set SAWBONES_KILLS=200 for a long run, and pass -s for the tally."""

import os
import shutil
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from processes import posix_only, python, sawbones

from sawbones import Campaign
from sawbones.games.ladder import GAME, Add, Note

KILLS = int(os.environ.get("SAWBONES_KILLS", 15))
PARTY = 30

# Each action changes every row, so half of one would show. The tiny cache makes SQLite write to
# the file before the commit, as a big action does, even on a disk too quick to catch committing.
WRITER = """
import sys
from sawbones import Campaign
from sawbones.games.ladder import Care

with Campaign.open(sys.argv[1]) as campaign:
    campaign._database.run(f"PRAGMA cache_size = {sys.argv[2]}")
    now = campaign.overview()
    names, number = tuple(each.name for each in now.characters), now.revision
    while True:
        number += 1
        level = ("none", "skilled", "facility")[number % 3]
        report = campaign.undo() if number % 5 == 0 else campaign.do(Care(names, level))
        print(report.entry.number, flush=True)
"""


def journal_of(path):
    return path.with_name(f"{path.name}-journal")


def kill_a_writer(path, random):
    """Returns the last entry that it acknowledged."""
    command = [sys.executable, "-c", WRITER, path, random.choice(["1", "2000"])]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as writer:
        try:
            said = writer.stdout.readline()
            time.sleep(random.uniform(0, 0.03))
            if random.random() < 0.7:
                while not journal_of(path).exists() and writer.poll() is None:
                    pass
                time.sleep(random.uniform(0, 0.002))
            assert writer.poll() is None
        finally:
            writer.kill()
        return int((said + writer.stdout.read()).split()[-1])


def test_a_kill_loses_nothing_acknowledged_and_leaves_nothing_half_done(tmp_path):
    random, tally = Random(1), Counter()
    for kill in range(KILLS):
        # A file takes several kills, and is then replaced so that checking it stays quick.
        path = tmp_path / f"{kill // 5}.db"
        if not path.exists():
            with Campaign.new(GAME, path) as campaign:
                campaign.do(Add("Rat", count=PARTY))
        acknowledged = kill_a_writer(path, random)
        tally["inside a transaction"] += journal_of(path).exists()
        as_left = path.read_bytes()
        with Campaign.open(path) as campaign:
            now = campaign.overview()
            tally["with the file half written"] += path.read_bytes() != as_left
            assert now.revision in (acknowledged, acknowledged + 1)
            assert len(now.characters) == PARTY
            assert len({each.care for each in now.characters}) == 1
            # An import checks that each entry follows from the last, up to the present.
            with Campaign.restore(campaign.export()) as copy:
                assert copy.overview() == now
            campaign.do(Add(f"Witness {kill}"))
            campaign.undo()
        assert not journal_of(path).exists()
        with closing(sqlite3.connect(path)) as raw:
            assert raw.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    print(f"{KILLS} kills: {dict(tally)}")
    assert tally["inside a transaction"]


def crash(path):
    """Leave a campaign half written, beside the journal that puts it right."""
    with Campaign.new(GAME, path) as campaign:
        campaign.do(Add("Rat", count=200))
    whole = path.read_bytes()
    python(
        "import os, sqlite3, sys\n"
        "raw = sqlite3.connect(sys.argv[1])\n"
        "raw.executescript('PRAGMA cache_size = 1; BEGIN; DELETE FROM journal;'\n"
        "    'DELETE FROM characters WHERE id > 1;')\n"
        "os._exit(9)",
        path,
    )
    assert journal_of(path).exists()
    assert path.read_bytes() != whole


def dying_after(calls):
    """Code that ends its process just after that many changes to a folder."""
    return f"""
import os, pathlib
left = [{calls}]
def mortal(work):
    def run(*args, **options):
        result = work(*args, **options)
        left[0] -= 1
        return result if left[0] else os._exit(9)
    return run
os.link, os.replace, os.unlink = map(mortal, [os.link, os.replace, os.unlink])
pathlib.Path.touch = mortal(pathlib.Path.touch)
"""


@posix_only
def test_a_kill_while_making_a_campaign_leaves_a_whole_one_or_none(tmp_path):
    for calls in range(1, 10):
        path = tmp_path / f"{calls}.db"
        done = sawbones(path, "new", "--game", "ladder", first=dying_after(calls))
        if path.exists():
            with Campaign.open(path) as campaign:
                assert campaign.overview().game == "ladder"
        if done.returncode != 9:
            break
    assert (done.returncode, calls > 2) == (0, True)


@posix_only
def test_a_crashs_journal_never_reaches_the_campaign_that_replaces_it(tmp_path):
    crashed = tmp_path / "crashed.db"
    crash(crashed)
    for calls in range(1, 10):
        path = shutil.copy(crashed, tmp_path / f"{calls}.db")
        shutil.copy(journal_of(crashed), journal_of(path))
        done = sawbones(path, "new", "--game", "asmythe", "--overwrite", first=dying_after(calls))
        with Campaign.open(path) as campaign:
            now = campaign.overview()
            assert (now.game, len(now.characters)) in [("ladder", 200), ("asmythe", 0)]
            assert len(campaign.log()) == bool(now.characters)
        if done.returncode != 9:
            break
    assert (done.returncode, now.game) == (0, "asmythe")


def test_a_refused_new_keeps_the_journal_that_mends_a_crash(tmp_path, sh):
    crash(tmp_path / "campaign.db")
    assert "already exists" in sh.refused("new --game asmythe")
    with Campaign.open(tmp_path / "campaign.db") as campaign:
        assert campaign.do(Note("Rat 200", "still here")).entry.number == 2


DYING_AT_A_STATEMENT = """
import os, sqlite3
connect = sqlite3.connect
def mortal(*args, **options):
    connection = connect(*args, **options)
    connection.execute("PRAGMA cache_size = 1")
    connection.set_trace_callback(lambda sql: sql.startswith({start!r}) and os._exit(9))
    return connection
sqlite3.connect = mortal
"""


@pytest.mark.parametrize(
    ("format", "start"),
    [
        *((1, s) for s in ["ALTER", "INSERT INTO mentions", "PRAGMA user_version =", "VACUUM"]),
        (2, "PRAGMA user_version ="),
    ],
)
def test_a_kill_during_an_upgrade_loses_nothing(tmp_path, format, start):
    saved = Path(__file__).parents[1] / "fixtures" / f"format-{format}" / "asmythe"
    path = shutil.copy(saved.with_suffix(".db"), tmp_path)
    assert sawbones(path, "status", first=DYING_AT_A_STATEMENT.format(start=start)).returncode == 9
    with Campaign.open(path) as campaign:
        assert (
            campaign.export() == Campaign.restore(saved.with_suffix(".json").read_bytes()).export()
        )
