"""Slow work, done in other processes so that no question waits for the table's or another's.

Every job starts in one of a few quick places. One that outstays `MOMENT` moves to a slow place,
or, if none is free, is stopped and waits for one. So quick places are soon free again, however
many heavy questions there are. No caller may hold all the places of either kind.
"""

import asyncio
import os
import pickle
import subprocess
import sys
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from starlette.requests import ClientDisconnect, Request

from sawbones.errors import Unavailable

T = TypeVar("T")

PLACES = 4
"""Of each kind. Together they bound the number of processes, and so the memory."""
PLACES_EACH = 3
MOMENT = 2.0
"""Seconds."""
KEPT_IDLE = 2


class PlacesOfAKind:
    def __init__(self) -> None:
        self._all = asyncio.Semaphore(PLACES)
        self._own: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    def free_for(self, caller: str) -> bool:
        return not (self._all.locked() or self._share(caller).locked())

    @asynccontextmanager
    async def held_by(self, caller: str) -> AsyncIterator[None]:
        async with self._share(caller), self._all:
            yield

    def _share(self, caller: str) -> asyncio.Semaphore:
        return self._own.setdefault(caller, asyncio.Semaphore(PLACES_EACH))


class Worker:
    """The server's end of a `sawbones.web.worker` process."""

    def __init__(self) -> None:
        self._process: Any = subprocess.Popen(
            [sys.executable, "-P", "-m", "sawbones.web.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            start_new_session=True,
        )
        self._thread = ThreadPoolExecutor(1)

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    async def begin(self, job: bytes) -> asyncio.Future[Any]:
        """Hand over a job. Once the work has begun, returns its outcome to come."""
        loop = asyncio.get_running_loop()
        await loop.run_in_executor(self._thread, self._send, job)
        return loop.run_in_executor(self._thread, self._receive)

    def stop(self) -> None:
        self._process.kill()
        self._thread.submit(self._close)
        self._thread.shutdown(wait=False)

    def _send(self, job: bytes) -> None:
        with suppress(OSError):  # If it has died, the lack of a reply says so.
            pickle.dump(job, self._process.stdin)
            self._process.stdin.flush()
        self._receive()

    def _receive(self) -> Any:
        try:
            return pickle.load(self._process.stdout)
        except (EOFError, pickle.UnpicklingError):
            self._process.kill()
            self._process.wait()  # Its pipe closes a moment before it stops seeming alive.
            return None, Unavailable("The work was cut short. Ask again, or ask for less.")

    def _close(self) -> None:
        with suppress(OSError), self._process:
            pass


class Workers:
    def __init__(self) -> None:
        self._quick, self._slow = PlacesOfAKind(), PlacesOfAKind()
        self._idle: list[Worker] = []
        self._stopping = asyncio.Event()

    async def run(
        self, request: Request, work: Callable[..., T], *args: Any, repeatable: bool = True
    ) -> T:
        """The work is stopped if the caller goes away. Work that writes is not `repeatable`."""
        caller = request.headers.get("authorization", "").partition(" ")[2].strip()
        job = asyncio.create_task(self._run(caller, pickle.dumps((work, args)), repeatable))
        gone, stopping = map(asyncio.create_task, [_gone(request), self._stopping.wait()])
        try:
            await asyncio.wait([job, gone, stopping], return_when=asyncio.FIRST_COMPLETED)
            if not job.done():
                raise ClientDisconnect if gone.done() else Unavailable("The server is stopping.")
            result: T
            result, error = job.result()
            if error:
                raise error
            return result
        finally:
            for task in (job, gone, stopping):
                task.cancel()

    def stop(self) -> None:
        self._stopping.set()
        while self._idle:
            self._idle.pop().stop()

    async def _run(self, caller: str, job: bytes, repeatable: bool) -> Any:
        async with AsyncExitStack() as place:
            await place.enter_async_context(self._quick.held_by(caller))
            worker = self._take()
            try:
                outcome = await worker.begin(job)
                await asyncio.wait([outcome], timeout=MOMENT if repeatable else None)
                if outcome.done():
                    if len(self._idle) < KEPT_IDLE and not self._stopping.is_set():
                        self._idle.append(worker)
                    return outcome.result()
                if self._slow.free_for(caller):
                    async with self._slow.held_by(caller):
                        await place.aclose()
                        return await outcome
            finally:
                if worker not in self._idle:  # One that worked long gives its memory back.
                    worker.stop()
        async with self._slow.held_by(caller):
            worker = self._take()
            try:
                return await (await worker.begin(job))
            finally:
                worker.stop()

    def _take(self) -> Worker:
        while self._idle:
            if (worker := self._idle.pop()).alive:
                return worker
            worker.stop()
        return Worker()


async def _gone(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
