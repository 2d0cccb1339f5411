"""Sawbones in a process of its own, under conditions that would spoil the test runner's."""

import os
import subprocess
import sys

import pytest

posix_only = pytest.mark.skipif(os.name != "posix", reason="Needs POSIX limits and permissions.")


def python(code, *args, **options):
    command = [sys.executable, "-c", code, *map(str, args)]
    return subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=300, **options
    )


def sawbones(path, *args, first=""):
    """The command line on the campaign at `path`, after running the code in `first`."""
    return python(f"{first}\nfrom sawbones.cli import main\nmain()", "--campaign", path, *args)
