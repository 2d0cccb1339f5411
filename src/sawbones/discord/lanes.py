"""Work off the event loop, shared so that no channel or server can hold up another."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from weakref import WeakValueDictionary

import anyio
import anyio.to_process

from sawbones import Refusal
from sawbones.discord import limits

T = TypeVar("T")


class Allowances:
    """So many places for each key. A key that nobody is using takes no memory."""

    def __init__(self, each: int) -> None:
        self._each = each
        self._in_use: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()

    def __getitem__(self, key: int) -> asyncio.Semaphore:
        return self._in_use.setdefault(key, asyncio.Semaphore(self._each))


class Lanes:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(limits.THREADS)
        self._processes = anyio.CapacityLimiter(limits.PROCESSES)
        self._threads_of = Allowances(limits.THREADS_EACH)
        self._processes_of = Allowances(limits.PROCESSES_EACH)
        self._asking = Allowances(1)

    async def quick(self, server: int, work: Callable[[], T]) -> T:
        async with self._threads_of[server]:
            return await asyncio.get_running_loop().run_in_executor(self._threads, work)

    async def slow(self, server: int, person: int, work: Callable[[], T]) -> T:
        """In a process, which holds no lock of Python's and can be stopped."""
        if (own := self._asking[person]).locked():
            raise Refusal("I am still working on your last question. Ask again once it is done.")
        with anyio.move_on_after(limits.SLOW_SECONDS):
            async with own, self._processes_of[server]:
                return await self._in_a_process(work)
        raise Refusal(
            f"That had no answer in {limits.SLOW_SECONDS} seconds. Ask for less, or ask later."
        )

    async def _in_a_process(self, work: Callable[[], T]) -> T:
        return await anyio.to_process.run_sync(work, cancellable=True, limiter=self._processes)
