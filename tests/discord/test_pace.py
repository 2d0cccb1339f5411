"""Deferring, doing things once, and keeping slow work out of everyone's way. Nothing is timed."""

import asyncio
import threading

import pytest

from sawbones import Refusal
from sawbones.discord import limits, routing
from sawbones.discord.lanes import Lanes

pytestmark = pytest.mark.anyio


async def test_every_command_is_deferred_in_private_before_any_work(mill, monkeypatch):
    respond, seen = routing.respond, []

    def watched(folder, asked):
        seen.append((mill.env.http_requests[-1].json, threading.current_thread()))
        return respond(folder, asked)

    monkeypatch.setattr(routing, "respond", watched)
    await mill.gm("odds", play="hit 1", given="hp=0")
    await mill.gm("status", share=True)
    await mill.gm.press(await mill.gm("hit", who="Roo", damage="6"), "Cancel")
    thinking, updating = {"type": 5, "data": {"flags": 64}}, {"type": 6}
    assert [request for request, _ in seen] == [thinking, thinking, thinking, updating]
    assert threading.current_thread() not in [thread for _, thread in seen]


async def test_an_interaction_that_comes_twice_applies_once(mill, monkeypatch):
    bot, dispatch = mill.env.bot, mill.env.bot.dispatch
    monkeypatch.setattr(bot, "dispatch", lambda *event: (dispatch(*event), dispatch(*event)))
    assert len((await mill.gm("hit", who="Roo", damage="2")).posts) == 1
    with mill.open() as campaign:
        assert campaign.status("Roo").hp == 9


async def test_a_second_press_applies_nothing(mill):
    first = await mill.gm("hit", who="Roo", damage="6")
    second = await mill.ana("answer")  # The same buttons, as if the first had not yet gone.
    await mill.ana.press(first, first.labels[1])
    late = await mill.ana.press(second, second.labels[1])
    assert (late.public, "has been answered" in late.private) == ("", True)
    with mill.open() as campaign:
        assert campaign.status("Roo").luck == 1


async def test_odds_and_their_chart_come_from_another_process(club, real_processes):
    heard = await club.cy("odds", game="ladder", given="start=severe care=none", share=True)
    assert "71.4%" in heard.public  # 5/7
    assert (await heard.posts[-1].attachments[0].read()).startswith(b"\x89PNG")


async def test_slow_work_is_bounded_for_each_person_and_server(monkeypatch):
    running, finish, lanes = [], asyncio.Event(), Lanes()

    async def held(lanes, work):
        running.append(work())
        await finish.wait()

    monkeypatch.setattr(Lanes, "_in_a_process", held)
    askers = [(1, 11), (1, 12), (1, 13), (2, 21)]
    jobs = [asyncio.create_task(lanes.slow(s, p, lambda p=p: p)) for s, p in askers]
    assert await lanes.quick(1, lambda: "a hit") == "a hit"
    assert running == [11, 12, 21]
    with pytest.raises(Refusal, match="still working"):
        await lanes.slow(1, 11, list)
    monkeypatch.setattr(limits, "SLOW_SECONDS", 0)
    with pytest.raises(Refusal, match="Ask for less"):
        await lanes.slow(3, 31, list)
    finish.set()
    await asyncio.gather(*jobs)
    assert 13 in running


async def test_a_busy_server_leaves_threads_for_another():
    lanes, finish = Lanes(), threading.Event()
    jobs = [asyncio.create_task(lanes.quick(1, finish.wait)) for _ in range(100)]
    await asyncio.sleep(0)
    await lanes.quick(2, finish.set)
    assert all(await asyncio.gather(*jobs))
