"""Compile and play strangers' files, under a cap on time and memory. It prints what it found.

python -m tests.authoring.fuzzing FIRST_SEED COUNT
"""

import json
import resource
import signal
import sys
import traceback
from collections import Counter
from contextlib import suppress
from itertools import chain
from random import Random

from msgspec import json as wire
from msgspec.structs import replace

from sawbones import Campaign, Refusal, limits, odds
from sawbones.authoring import check_file
from sawbones.catalog.declarations import declaration
from sawbones.compiler import compile_game
from sawbones.compiler.faults import Faults
from sawbones.core.foresight import Forgetting
from sawbones.kit.random_play import NAMES, random_action, random_addition, random_rules
from sawbones.playing.examples import perform
from sawbones.playing.screen import Screen
from tests.authoring.hostile import FILES
from tests.authoring.strangers import any_file

MEMORY = 2**30
SECONDS = 20
"""Of the processor's time, for one file. It is a guard against running for ever."""
TURNS = 25


class Endless(BaseException):
    pass


def exercise(text, random, counts):
    try:
        game = compile_game(text)
    except Faults as faults:
        lines = text.split("\n")
        assert faults.faults
        for fault in faults.faults:
            assert 1 <= fault.line <= len(lines), fault
            assert 1 <= fault.column <= len(lines[fault.line - 1]) + 1, fault
        counts["refused"] += 1
        return
    counts["compiled"] += 1
    wire.encode(declaration(game))
    check_file(text, random_play=False)
    play(game, random, counts)
    for ready in game.ready_questions[:1]:
        ask(game, {"play": ready.play, "measure": ready.measure, **ready.given}, counts)


def play(game, random, counts):
    with Screen.of(Campaign.new(game, rules=random_rules(game, random), seed=1)) as screen:
        for turn in range(TURNS):
            everyone = screen.cards()[1]  # Whatever was saved can be shown.
            wire.encode(everyone)
            with suppress(Refusal):
                if turn < 2:
                    screen.do(random_addition(game, NAMES[turn], random))
                elif (action := random_action(game, everyone, random)).command == "wait":
                    screen.do(replace(action, duration=random.choice(["1r", "9r"])), yes=True)
                else:
                    screen.do(action, yes=True)
                counts["actions"] += 1
        with Campaign.restore(screen.export()) as copy:
            assert copy.overview() == screen.overview()


def ask(game, question, counts):
    """With nothing forgotten, the odds must be the same."""
    plain = replace(game, forgets=lambda ahead, rules: Forgetting())
    with suppress(Refusal):
        answers = [odds(each, question, only=["outcomes", "measures"]) for each in (game, plain)]
        if all(each.exact for each in answers):
            quick, slow = ((each.outcomes, each.measures) for each in answers)
            assert quick == slow, f"{quick} != {slow}"
            counts["odds"] += 1


def endure(text, random, counts):
    """What it is meant to set off must end, in a refusal or otherwise."""
    try:
        game = compile_game(text)
    except Faults:
        counts["refused"] += 1
        return
    counts["compiled"] += 1
    with Screen.of(Campaign.new(game, seed=1)) as screen:
        for line in ("add Ana", "hit Ana", "wait 1d", "rest"):
            with suppress(Refusal):
                perform(screen, line.split())
        screen.cards()


def main(cases):
    def stop(*_):
        raise Endless

    # Work is given up within the real budgets too, but only after seconds.
    limits.EXACT_ROLLS = limits.SIMULATED_ROLLS = 10_000
    limits.GAME_STEPS, limits.STORY_LINES, limits.WAIT_EVENTS = 500_000, 200, 200
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    signal.signal(signal.SIGPROF, stop)
    counts, failures = Counter(), {}
    for seed, trial, text in cases:
        signal.setitimer(signal.ITIMER_PROF, SECONDS)
        try:
            trial(text, Random(seed), counts)
        except (Exception, Endless):
            failures[seed] = traceback.format_exc(-4)[-1500:]
        signal.setitimer(signal.ITIMER_PROF, 0)
    print(json.dumps({"counts": counts, "failures": failures}, indent=1))


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    made_up = ((seed, exercise, any_file(Random(seed))) for seed in range(first, first + count))
    main(chain(((name, endure, text) for name, text in FILES.items()), made_up))
