import json
import shlex

import pytest
from hypothesis import settings

from sawbones.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.register_profile("long", max_examples=20_000, deadline=None, database=None)
settings.load_profile("seeded")


class Shell:
    """The command line, run in this process on a campaign in an empty folder."""

    def __init__(self, capsys):
        self.capsys = capsys

    def run(self, line):
        with pytest.raises(SystemExit) as stop:
            main(shlex.split(line))
        out, err = self.capsys.readouterr()
        return stop.value.code or 0, out, err

    def __call__(self, *lines):
        """Each line must succeed. Returns what the last one printed."""
        for line in lines:
            code, out, err = self.run(line)
            assert code == 0, f"{line}: {err}"
        return out

    def json(self, line):
        return json.loads(self(f"{line} --json"))

    def refused(self, line):
        """The line must be refused. Returns the reason."""
        code, out, err = self.run(line)
        assert (code, out) == (2, ""), f"{line}: {out}{err}"
        return err


@pytest.fixture
def sh(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SAWBONES_CAMPAIGN", str(tmp_path / "campaign.db"))
    monkeypatch.delenv("SAWBONES_REAL_DICE", raising=False)
    monkeypatch.setattr("sys.stdin.isatty", lambda: False)
    return Shell(capsys)


@pytest.fixture
def toy_installed(tmp_path, monkeypatch):
    """The toy game, announced as an installed package would announce it."""
    package = tmp_path / "site" / "bruises-1.0.dist-info"
    package.mkdir(parents=True)
    (package / "METADATA").write_text("Name: bruises\nVersion: 1.0\n")
    (package / "entry_points.txt").write_text("[sawbones.games]\nbruises = toy:GAME\n")
    monkeypatch.syspath_prepend(package.parent)
