"""How long commands take: against a bare Python, and in a long campaign against a new one."""

import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from math import inf
from pathlib import Path
from statistics import median

from sawbones import Campaign
from sawbones.catalog.games import find_game, own_ids
from sawbones.playing.examples import save_example

BARE = [sys.executable, "-c", "import click, msgspec, sqlite3, rich.console, rich.table"]
MOST = 1.5
MOST_FOR_A_FORECAST = 15
ROUNDS = 21


def medians(*tasks, rounds=ROUNDS):
    times = [[] for _ in tasks]
    for _ in range(rounds):
        for task, taken in zip(tasks, times, strict=True):
            start = time.perf_counter()
            task()
            taken.append(time.perf_counter() - start)
    return list(map(median, times))


def process(command):
    return lambda: subprocess.run(
        command, check=True, stdin=subprocess.DEVNULL, capture_output=True
    )


def sawbones(path, line):
    return process([Path(sys.executable).with_name("sawbones"), "--campaign", path, *line.split()])


def verdict(name, ours, peer, most=MOST):
    times = f"{ours * 1000:.1f} ms against {peer * 1000:.1f} ms"
    return f"{name}: {times}, {ours / peer:.2f} times as long", ours / peer <= most


def start_up():
    with tempfile.TemporaryDirectory() as folder:
        for game in map(find_game, own_ids()):
            path = Path(folder, game.id)
            save_example(game, path)
            yield verdict(f"status, {game.id}", *medians(sawbones(path, "status"), process(BARE)))
        for id in ("casus-mus", "5e"):
            path = Path(folder, id)
            sawbones(path, "add Ox hp=200")()
            yield verdict(f"hit, {id}", *medians(sawbones(path, "hit Ox 1d6"), process(BARE)))
        sawbones(path, "add Yak")()
        sawbones(path, "hit Yak 10")()
        times = medians(sawbones(path, "status Yak"), process(BARE))
        yield verdict("a dying character's card with its odds, 5e", *times)


def forecasts():
    """Only eight injuries have a target."""
    from sawbones.games.ladder import Add, Injure

    with tempfile.TemporaryDirectory() as folder:
        for injuries, most in ((8, MOST_FOR_A_FORECAST), (12, inf), (100, inf)):
            path = Path(folder, str(injuries))
            with Campaign.new("ladder", path) as campaign:
                campaign.do(Add("Ana"))
                for severity in islice(cycle(["light", "severe", "mortal"]), injuries):
                    campaign.do(Injure("Ana", severity))
            times = medians(sawbones(path, "forecast Ana"), sawbones(path, "status"), rounds=5)
            yield verdict(f"forecast of {injuries} injuries", *times, most)


def long_ladder():
    """`sawbones odds` for one injury, in full, on 200 steps and on the built-in three."""
    from benchmarks.odds import LONG_LADDER

    lines = ["Severity,Care,Recover,Continue,Aggravate"] + [
        f"Step {n},{care},{recover}%,{stay}%,{aggravate}%"
        for n, (recover, stay, aggravate) in enumerate(LONG_LADDER, 1)
        for care in ("Untreated", "Treated")
    ]
    with tempfile.TemporaryDirectory() as folder:
        table, unused = Path(folder, "long.csv"), Path(folder, "campaign")
        table.write_text("\n".join(lines))
        long = sawbones(unused, f"odds {table} --start 100")
        times = medians(long, sawbones(unused, "odds ladder --start severe"), rounds=7)
        line, met = verdict("odds on 200 steps", *times, most=3)
        yield f"{line} (Must at most 3; Aim 1.5)", met


def filled(path, characters, entries):
    from sawbones.games.casus_mus import Add, Hit, Sheet, Treat

    with Campaign.new("casus-mus") as campaign:
        campaign.do(Add("Ox", sheet=Sheet(hp=200)))
        campaign.do(Add("Rat", count=characters - 1))
        for pair in range(entries // 2 - 1):
            rat = f"Rat {pair % (characters - 1) + 1}"
            campaign.do(Hit(rat, "1d4"))
            campaign.do(Treat(rat, hp=4))
        campaign._database.save_as(path, overwrite=False)
    return path


def long_campaign():
    """In one process, since start-up would hide any difference."""
    from sawbones.games.casus_mus import Hit, Strike

    def opened(path, task):
        def run():
            with Campaign.open(path) as campaign:
                return task(campaign)

        return run

    tasks = {
        "acting on one character": lambda campaign: campaign.do(Hit("Ox", 1)),
        "showing one character": lambda campaign: campaign.status("Ox"),
        "undoing": Campaign.undo,
    }
    with tempfile.TemporaryDirectory() as folder:
        paths = filled(Path(folder, "long"), 200, 50_000), filled(Path(folder, "new"), 2, 0)
        for name, task in tasks.items():
            yield verdict(name, *medians(*(opened(path, task) for path in paths)))

        def strike_afresh(campaign):
            """Only the strike is timed, and not the twenty hits that it reaches back over."""
            first, *_ = [campaign.do(Hit("Ox", "1d2")).entry.number for _ in range(21)]
            start = time.perf_counter()
            campaign.do(Strike(first), yes=True)
            taken = time.perf_counter() - start
            campaign.undo(22)
            return taken

        times = [[opened(path, strike_afresh)() for path in paths] for _ in range(ROUNDS)]
        yield verdict("striking 20 entries back", *map(median, zip(*times, strict=True)))
