"""python run.py bench [SUITE]...   Exits 1 if a target is missed."""

import compileall
import platform
import sys
from functools import partial
from importlib.metadata import version
from pathlib import Path

import sawbones
from benchmarks import commands, server
from benchmarks.race import run_races

SUITES = {
    "casus-mus": partial(run_races, "benchmarks.casus_mus"),
    "odds": partial(run_races, "benchmarks.odds"),
    "game-files": partial(run_races, "benchmarks.game_files"),
    "long-ladder": commands.long_ladder,
    "tune": partial(run_races, "benchmarks.tune"),
    "start-up": commands.start_up,
    "forecast": commands.forecasts,
    "long-campaign": commands.long_campaign,
    "server": server.under_load,
}


def main(names):
    if unknown := set(names) - set(SUITES):
        sys.exit(f"There is no suite {min(unknown)}. Choose from {', '.join(SUITES)}.")
    if tuple(map(int, version("icepool").split(".")[:2])) < (2, 2):
        sys.exit("The peer is icepool 2.2 or later. Delete .venv, and run this with Python 3.12+.")
    print(f"Python {platform.python_version()}, icepool {version('icepool')}")
    # pip compiles the peer's modules as it installs them, but not a checkout's.
    compileall.compile_dir(Path(sawbones.__file__).parent, quiet=1)
    missed = False
    for name in names or SUITES:
        print(f"\n{name}")
        for line, met in SUITES[name]():
            print(f"  {line}{'' if met else '  MISSED'}", flush=True)
            missed |= not met
    sys.exit(missed)


if __name__ == "__main__":
    main(sys.argv[1:])
