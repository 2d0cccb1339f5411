"""An action's latency against an empty route's, with 50 live viewers and 200 characters."""

import asyncio
import json
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import quantiles

from benchmarks.race import peak_mb
from sawbones import Campaign
from sawbones.games.casus_mus import Add, Sheet

GMS, PLAYERS, CHARACTERS, ACTIONS = 25, 25, 200, 400
PATH = "/api/campaigns/table"


async def request(port, key, method, path, body=None, connection=None):
    """Bare HTTP, so that the client's own cost does not flatter the ratio."""
    reader, writer = connection or await asyncio.open_connection("127.0.0.1", port, limit=2**24)
    data = json.dumps(body).encode() if body else b""
    head = f"{method} {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {key}\r\n"
    writer.write(f"{head}Content-Length: {len(data)}\r\n\r\n".encode() + data)
    headers = await reader.readuntil(b"\r\n\r\n")
    assert b" 200 " in headers[:15], headers
    if length := re.search(rb"content-length: (\d+)", headers):
        return await reader.readexactly(int(length[1]))
    return reader, writer


async def follow(reader, lines):
    while line := await reader.readline():
        if line.startswith(b"data: "):
            lines.append(line[6:])


async def measure(port, key):
    keys = [key] * GMS
    for id in range(1, PLAYERS + 1):
        keys.append(
            json.loads(await request(port, key, "PUT", f"{PATH}/characters/{id}/key"))["key"]
        )
    streams = [await request(port, each, "GET", f"{PATH}/events") for each in keys]
    heard = [[] for _ in keys]
    viewers = [asyncio.create_task(follow(s[0], h)) for s, h in zip(streams, heard, strict=True)]
    acting, asking = [await asyncio.open_connection("127.0.0.1", port) for _ in range(2)]
    actions, empties = [], []

    async def timed(times, *args):
        start = time.perf_counter()
        await request(port, key, *args)
        times.append(time.perf_counter() - start)

    async def ask_for_nothing():
        while True:
            await timed(empties, "GET", "/static/icon.svg", None, asking)
            await asyncio.sleep(0.007)

    background = asyncio.create_task(ask_for_nothing())
    for turn in range(ACTIONS):
        hit = {"who": f"Mouse {turn % 50 + 1}", "damage": 1}
        await timed(actions, "POST", f"{PATH}/casus-mus/hit", hit, acting)
        await asyncio.sleep(0.02)
    await asyncio.sleep(1)
    for task in (background, *viewers):
        task.cancel()

    lost = 0
    for lines in heard[:GMS]:
        numbers = {entry["number"] for line in lines for entry in json.loads(line)["entries"]}
        lost += ACTIONS + 1 - len(numbers)
    for lines in heard[GMS:]:
        lost += abs(json.loads(lines[-1])["character"]["status"]["hp"] - (100 - ACTIONS // 50))
    return quantiles(actions, n=20)[-1], quantiles(empties, n=20)[-1], lost


def under_load():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.db")
        with Campaign.new("casus-mus", path) as campaign:
            campaign.do(Add("Mouse", count=CHARACTERS, sheet=Sheet(hp=100)))
        command = [sys.executable, "-m", "sawbones", "--campaign", path, "serve", "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                port, key = re.search(r":(\d+)/.*#key=(\w+)", server.stdout.readline()).groups()
                action, empty, lost = asyncio.run(measure(int(port), key))
                memory = peak_mb(server.pid)
            finally:
                server.terminate()
    yield (
        f"95th percentile: {action * 1000:.1f} ms against {empty * 1000:.1f} ms, "
        f"{action / empty:.1f} times as long; {lost} updates lost; {memory:.0f} MB",
        action <= 10 * empty and not lost and memory < 300,
    )
