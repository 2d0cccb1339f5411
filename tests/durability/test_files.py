"""Whatever is wrong with a file: a clear message, exit 2, and the file untouched."""

import errno
import os
import shutil
import sqlite3
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random

import pytest
from processes import posix_only, sawbones

from sawbones import Campaign, Refusal
from sawbones.campaign import database
from sawbones.games.ladder import Add

COMMANDS = ["status", "log", "injure Ana light", "wait 1d", "undo", "forecast Ana", "export x.json"]

# Root obeys permission bits once it has no capabilities. Another user might not reach this Python.
UNPRIVILEGED = """
import ctypes, os
if os.geteuid() == 0:
    version_3, nothing = (ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()
    assert ctypes.CDLL(None).capset(version_3, nothing) == 0
"""
obeys_permissions = pytest.mark.skipif(
    os.name != "posix" or (os.geteuid() == 0 and sys.platform != "linux"),
    reason="Needs permission bits that bind.",
)


@pytest.fixture
def path(sh, tmp_path):
    sh("new --game ladder --seed 1", "add Ana", "injure Ana severe", "export saved.json")
    return tmp_path / "campaign.db"


@contextmanager
def untouched(folder):
    def contents():
        return {each: each.is_file() and each.read_bytes() for each in folder.rglob("*")}

    before = contents()
    yield
    assert contents() == before


def refusal(done):
    assert (done.returncode, done.stdout) == (2, ""), done.stderr
    return done.stderr


def edit(path, sql):
    with closing(sqlite3.connect(path)) as raw:
        raw.executescript(sql)


def disk_of(size):
    return f"import resource\nresource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))"


@posix_only
@pytest.mark.parametrize("room", ["for nothing", "for the journal alone"])
def test_a_failed_write(path, sh, room):
    size = 0 if room == "for nothing" else path.stat().st_size
    with untouched(path.parent):
        done = sawbones(path, "add", "Rat", "--count", "500", first=disk_of(size))
        assert "could not be written" in refusal(done)
    assert sh.json("add Bram")["entry"]["number"] == 3


@posix_only
@pytest.mark.parametrize("line", ["new --game asmythe", "import saved.json", "export saved.json"])
def test_a_failed_overwrite_keeps_the_old_file(path, line):
    with untouched(path.parent):
        done = sawbones(path, *line.split(), "--overwrite", first=disk_of(100))
        assert "Cannot write" in refusal(done)


@obeys_permissions
@pytest.mark.parametrize("locked", ["folder", "file"])
def test_what_is_read_only_can_be_read_and_not_changed(path, locked):
    (path.parent if locked == "folder" else path).chmod(0o555)
    with untouched(path.parent):
        assert "Ana" in sawbones(path, "status", first=UNPRIVILEGED).stdout
        assert "read-only" in refusal(sawbones(path, "add", "Bram", first=UNPRIVILEGED))
        done = sawbones(path, "new", "--game", "asmythe", "--overwrite", first=UNPRIVILEGED)
        assert "Cannot write" in refusal(done)


@obeys_permissions
def test_a_file_that_cannot_be_read(path):
    path.chmod(0)
    assert "readable" in refusal(sawbones(path, "status", first=UNPRIVILEGED))


def someone_elses(path):
    path.unlink()
    edit(path, "CREATE TABLE campaign (game); INSERT INTO campaign VALUES ('ladder')")


def directory(path):
    path.unlink()
    path.mkdir()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: os.truncate(path, 0), "not a Sawbones campaign"),
        (lambda path: os.truncate(path, 50), "damaged|not a Sawbones campaign"),
        (lambda path: os.truncate(path, 8192), "damaged"),
        (lambda path: os.truncate(path, path.stat().st_size - 1), "damaged"),
        (lambda path: shutil.copy("saved.json", path), "for an export, use import"),
        (someone_elses, "not a Sawbones campaign"),
        (directory, "is a folder"),
        (lambda path: edit(path, "PRAGMA user_version = 4"), "newer Sawbones"),
        (lambda path: edit(path, "DELETE FROM campaign"), "damaged"),
    ],
)
def test_a_file_that_cannot_be_opened(path, sh, spoil, cause):
    spoil(path)
    with untouched(path.parent):
        for line in COMMANDS:
            assert str(path) in sh.refused(line)
        with pytest.raises(Refusal, match=cause):
            Campaign.open(path)


@pytest.mark.parametrize(
    ("sql", "line"),
    [
        ("UPDATE characters SET body = '{'", "status"),
        ("UPDATE characters SET body = x'22ff22'", "injure Ana light"),
        ("UPDATE characters SET body = replace(body, ':2,', ':9,')", "status"),
        ("UPDATE characters SET body = replace(body, ':2,', ':9,')", "wait 1d"),
        ("UPDATE campaign SET rules = '[]'", "status"),
        ("UPDATE campaign SET clock = 'noon'", "status"),
        ("UPDATE campaign SET dice_rolled = -1.5", "wait 1d"),
        ("UPDATE campaign SET last_id = 'many'", "add Bram"),
        ("UPDATE campaign SET seed = x'00'", "export x.json"),
        ("UPDATE journal SET entry = '{}'", "log"),
        ("UPDATE journal SET edits = 'null'", "undo"),
        ("UPDATE journal SET edits = replace(edits, 'injuries', 'ills')", "undo"),
        ("UPDATE journal SET edits = replace(edits, '[0],[1]', '[-1],[1]')", "undo"),
        ("UPDATE journal SET undo = 77", "undo"),
        ("UPDATE journal SET undo = 'last'", "undo"),
        ("DROP TABLE characters", "status"),
    ],
)
def test_a_damaged_row(path, sh, sql, line):
    edit(path, sql)
    with untouched(path.parent):
        assert f"{path} is damaged" in sh.refused(line)


def test_a_refusal_leaves_no_lock(path, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 0.01)
    edit(path, "UPDATE journal SET entry = '{}'")
    with Campaign.open(path) as first, Campaign.open(path) as second:
        with pytest.raises(Refusal) as kept:
            first.export()
        assert second.do(Add("Bram")).entry.number == 3
    assert "damaged" in str(kept.value)


def test_a_byte_spoiled_anywhere_never_crashes(path, sh):
    whole, random = path.read_bytes(), Random(1)
    places = [place for place, byte in enumerate(whole) if byte]
    for _ in range(int(os.environ.get("SAWBONES_FUZZ", 60))):
        spoiled = bytearray(whole)
        spoiled[random.choice(places)] = random.randrange(256)
        for line in ["status", "wait 1d", "undo", "export x.json --overwrite"]:
            path.write_bytes(spoiled)
            code = sh.run(line)[0]
            assert code == 0 or (code, path.read_bytes()) == (2, spoiled)


@pytest.mark.parametrize("line", ["new --game asmythe", "import saved.json", "export saved.json"])
def test_nothing_is_overwritten_unless_told(path, sh, line):
    sh("add Bram")
    target = Path("saved.json") if line.startswith("export") else path
    before = target.read_bytes()
    with untouched(path.parent):
        assert "already exists" in sh.refused(line)
    sh(f"{line} --overwrite")
    assert target.read_bytes() != before


@pytest.mark.parametrize("hard_links", [True, False])
def test_nor_by_the_library_on_any_file_system(path, monkeypatch, hard_links):
    def unsupported(*paths):
        raise OSError(errno.EPERM, "Operation not permitted")

    if not hard_links:
        monkeypatch.setattr(os, "link", unsupported)
    with untouched(path.parent):
        with pytest.raises(Refusal, match="already exists"):
            Campaign.new("asmythe", path)
        with pytest.raises(Refusal, match="already exists"):
            Campaign.restore(Path("saved.json").read_bytes(), path)
    with Campaign.new("asmythe", "other.db") as other:
        assert other.overview().game == "asmythe"


def test_an_export_never_replaces_its_own_campaign(path, sh):
    with untouched(path.parent):
        assert "is a campaign" in sh.refused("export campaign.db --overwrite")


@pytest.fixture
def upgraded(path, monkeypatch):
    """A later Sawbones, two formats on from the campaign at `path`."""
    steps = {3: ("ALTER TABLE campaign ADD weather",), 4: ("UPDATE campaign SET clock = 5",)}
    monkeypatch.setattr(database, "FORMAT", 5)
    monkeypatch.setattr(database, "MIGRATIONS", steps)
    return steps


def backups(path):
    return sorted(each.read_bytes() for each in path.parent.glob("*.backup"))


def test_a_migration_is_backed_up_and_done_once(path, sh, upgraded):
    before = path.read_bytes()
    assert sh.json("status")["clock"] == 5
    assert backups(path) == [before]
    with untouched(path.parent):
        sh("status")


def test_a_backup_never_replaces_another(path, sh, upgraded):
    before = path.read_bytes()
    Path("campaign.db.format-3.backup").write_bytes(b"last year's campaign")
    sh("status")
    assert backups(path) == [before, b"last year's campaign"]


def test_a_failed_migration_changes_nothing(path, sh, upgraded):
    before = path.read_bytes()
    upgraded[4] += ("DROP TABLE missing",)
    for _ in range(2):
        assert "could not be upgraded" in sh.refused("status")
    assert [path.read_bytes()] == backups(path) == [before]


@posix_only
def test_with_no_room_for_a_backup_there_is_no_migration(path):
    later = "from sawbones.campaign import database as d\nd.FORMAT, d.MIGRATIONS = 4, {3: ()}"
    with untouched(path.parent):
        assert ".backup" in refusal(sawbones(path, "status", first=f"{later}\n{disk_of(9000)}"))


def test_copying_the_one_file_copies_the_campaign(path, sh):
    assert sawbones(path, "wait", "1d").returncode == 0
    assert sawbones(path, "undo").returncode == 0
    assert {each.name for each in path.parent.iterdir()} == {"campaign.db", "saved.json"}
    shutil.copy(path, "copy.db")
    for line in ["status", "log", "redo", "wait 1d"]:
        assert sh.json(f"--campaign copy.db {line}") == sh.json(line)
