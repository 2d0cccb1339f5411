"""Nothing but a refusal comes of a stranger's file. fuzzing.py says how to make a longer run."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from sawbones.compiler import compile_game
from sawbones.compiler.faults import Faults
from tests.authoring.hostile import game


@pytest.mark.parametrize(
    "declared",
    [
        '[house-rules]\ngather = { is = "flag" }',
        '[lists.changes]\nholds = { size = "number" }\none = "change"',
        '[actions.choose]\nrule = "pass"',
        '[actions.if]\nrule = "pass"',
    ],
)
def test_a_name_that_would_hide_one_of_ours_is_refused(declared):
    with pytest.raises(Faults, match="already means something"):
        compile_game(game(more=declared))


@pytest.mark.skipif(sys.platform != "linux", reason="The caps on time and memory need Linux.")
def test_hostile_and_made_up_files():
    command = [sys.executable, "-m", "tests.authoring.fuzzing", "0", "12"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, check=True)
    found = json.loads(done.stdout)
    assert found["failures"] == {}
    assert all(found["counts"][each] for each in ("refused", "compiled", "actions", "odds"))
