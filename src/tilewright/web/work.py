"""What routes work with: pools of threads, whose jobs stop when their clients leave, and the database."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

from fastapi import Request
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import StreamingResponse

from tilewright.control import thread_count
from tilewright.errors import TilewrightError
from tilewright.storage.database import Database
from tilewright.web.answers import Json, View, encode
from tilewright.web.late_database import LateDatabase
from tilewright.web.models.base import NDJSON

MOST_SECONDS = 120
SEARCHES = 4


def search_threads() -> int:
    """One core is left for answering other requests."""
    return max(1, thread_count(None) - 1)


@dataclass
class Job:
    """What running work is given: `stop` is set once nobody waits, and `report` sends a result so far."""

    report: Callable[[View], object]
    stop: threading.Event = field(default_factory=threading.Event)


Work = Callable[[Job], View]


class Pool:
    """Runs `threads` jobs at once with `waiting` more in line, and refuses the rest with 429."""

    def __init__(self, threads: int, waiting: int) -> None:
        self._executor = ThreadPoolExecutor(threads, "tilewright")
        self._room = threads + waiting
        self._jobs: set[threading.Event] = set()

    def __len__(self) -> int:
        """The jobs that are running or waiting."""
        return len(self._jobs)

    def stop_all(self) -> None:
        for stop in self._jobs.copy():
            stop.set()

    async def answer(self, request: Request, work: Work) -> Json:
        """The result of `work`. Call this only once the request's body has been read."""
        return Json(await self._run(request, work, lambda _: None))

    async def stream(self, request: Request, work: Work) -> StreamingResponse:
        """A line of JSON for each report, and last the result, with `done` true.

        Nothing is sent before the first line is ready, so that early errors get their status. A slow
        reader misses reports; it gets the newest.
        """
        loop, news, latest = asyncio.get_running_loop(), asyncio.Event(), list[View]()

        def report(view: View) -> None:
            latest[:] = [view]
            loop.call_soon_threadsafe(news.set)

        running = asyncio.create_task(self._run(request, work, report))
        running.add_done_callback(lambda _: news.set())
        running.add_done_callback(lambda task: task.cancelled() or task.exception())

        async def lines() -> AsyncIterator[bytes]:
            try:
                while not running.done():
                    news.clear()
                    yield encode(latest[0] | {"done": False}) + b"\n"
                    await news.wait()
                yield encode(running.result() | {"done": True}) + b"\n"
            except TilewrightError as error:
                yield encode({"detail": error}) + b"\n"
            except ClientDisconnect:
                pass
            finally:
                running.cancel()

        await news.wait()
        if running.done():
            running.result()
        return StreamingResponse(lines(), media_type=NDJSON)

    async def _run(self, request: Request, work: Work, report: Callable[[View], object]) -> View:
        if len(self._jobs) >= self._room:
            detail = f"the engine is busy with its limit of {self._room} jobs: stop one, or try again soon"
            raise HTTPException(429, detail, {"Retry-After": "1"})
        job = Job(report)
        self._jobs.add(job.stop)
        future = self._executor.submit(work, job)
        future.add_done_callback(lambda _: self._jobs.discard(job.stop))
        result, left = asyncio.wrap_future(future), asyncio.create_task(_departure(request))
        try:
            either: list[asyncio.Future[Any]] = [result, left]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            if not result.done():
                raise ClientDisconnect
            return result.result()
        finally:
            job.stop.set()
            result.cancel()
            left.cancel()


async def _departure(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


class Pools:
    """Look-ups have threads of their own, so that they never wait behind a search."""

    def __init__(self) -> None:
        self.lookups = Pool(threads=3, waiting=200)
        self.searches = Pool(threads=SEARCHES, waiting=SEARCHES)


def lookups(request: Request) -> Pool:
    pools: Pools = request.app.state.pools
    return pools.lookups


def searches(request: Request) -> Pool:
    pools: Pools = request.app.state.pools
    return pools.searches


def database_of(request: Request) -> Database:
    late: LateDatabase = request.app.state.database
    return late.open()
