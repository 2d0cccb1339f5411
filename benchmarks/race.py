"""Timing our answer against a peer's: interleaved, each run in a fresh process."""

import gc
import multiprocessing
import operator
import os
import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

ROUNDS = 5
MOST_MB = 500
CACHE = type(cache(int))
WORKING = ("sawbones.games", "sawbones.engine", "sawbones.dice", "sawbones.asking", "benchmarks")
"""The modules whose caches could hold part of an answer."""


@dataclass
class Race:
    name: str
    ours: Callable
    theirs: Callable
    must: float = 0
    """The least acceptable ratio of their time to ours."""
    aim: float = 0
    scale: float = 1
    """How many times more work our side does."""
    agree: Callable = operator.eq


class Run(NamedTuple):
    first: float
    """The first call in a process, which also compiles patterns and reads type hints."""
    later: float
    megabytes: float
    answer: object


def timed(contender):
    for each in gc.get_objects():
        if type(each) is CACHE and each.__module__.startswith(WORKING):
            each.cache_clear()
    gc.collect()
    start = time.process_time()
    answer = contender()
    return time.process_time() - start, answer


def run_once(module, index, side):
    contender = getattr(import_module(module).RACES[index], side)
    first, answer = timed(contender)
    later = min(timed(contender)[0] for _ in range(5 if first < 0.1 else 1))
    return Run(first, later, peak_mb(), answer)


def peak_mb(process="self"):
    """From Linux's own count. `getrusage` would include the parent's memory from before exec."""
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process}/status").read_text())[1]) / 1024


def run_races(module):
    """Yields a line for each race, and whether it met its Must."""
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Its idle threads spin, and that would be counted.
    for index, race in enumerate(import_module(module).RACES):
        with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
            runs = [
                pool.apply(run_once, (module, index, side))
                for _ in range(ROUNDS)
                for side in ("ours", "theirs")
            ]
        yield verdict(race, runs[0::2], runs[1::2])


def verdict(race, ours, theirs):
    for a, b in zip(ours, theirs, strict=True):
        assert race.agree(a.answer, b.answer), (race.name, a.answer, b.answer)
    # Other work on the machine only ever adds time, so each side's best run is its truest.
    our_time, their_time = (min(run.later for run in side) for side in (ours, theirs))
    our_first, their_first = (min(run.first for run in side) for side in (ours, theirs))
    ratio, memory = their_time / our_time * race.scale, max(run.megabytes for run in ours)
    goals = [f"{name} {n:,}" for name, n in (("Must", race.must), ("Aim", race.aim)) if n]
    if race.aim:
        goals[-1] += ", met" if ratio >= race.aim else ", not met"
    against = f" ({'; '.join(goals)})" if goals else ""
    return (
        f"{race.name}: {our_time * 1000:,.1f} ms against {their_time * 1000:,.1f} ms, "
        f"{ratio:,.1f} times as fast{against}; "
        f"first call {their_first / our_first * race.scale:,.1f} times; {memory:.0f} MB",
        ratio >= race.must and memory < MOST_MB,
    )
