"""Nothing but a refusal comes of a stranger's file. fuzzing.py says how to make a longer run."""

import json
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.skipif(sys.platform != "linux", reason="The caps on time and memory need Linux.")
def test_hostile_and_made_up_files():
    command = [sys.executable, "-m", "tests.authoring.fuzzing", "0", "12"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, check=True)
    found = json.loads(done.stdout)
    assert found["failures"] == {}
    assert all(found["counts"][each] for each in ("refused", "compiled", "actions", "odds"))
