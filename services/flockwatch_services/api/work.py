"""Work that a request starts: off the event loop, bounded, and remembered."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from fastapi import HTTPException

from flockwatch.core.errors import UnavailableError
from flockwatch.model.snapshot.snapshot import Snapshot

MAX_WAITING = 16  # a rough limit: a longer queue would outlast its clients' patience
STORE_SECONDS = 4  # under the 5 s and 10 s that httpx and Prometheus wait by default


class Work:
    """Equal requests share one computation. When too many wait, a new one is refused at once."""

    def __init__(self, workers: int = 2, kept: int = 64) -> None:
        self._threads = ThreadPoolExecutor(workers, "request")
        self._kept = kept
        self._results: OrderedDict[Hashable, asyncio.Future[Any]] = OrderedDict()
        self._waiting = 0

    async def on[Result](
        self, snapshot: Snapshot, key: Hashable, compute: Callable[[], Result]
    ) -> Result:
        """`result`, for a computation on one snapshot."""
        info = snapshot.info  # an erasure keeps a snapshot's id, and changes its accounts
        return await self.result((info.id, info.created, info.accounts, key), compute)

    async def result[Result](self, key: Hashable, compute: Callable[[], Result]) -> Result:
        """`compute()`, or what it last returned for `key`."""
        if key not in self._results:
            self._remember(key, self._start(compute))
        self._results.move_to_end(key)
        result: Result = await asyncio.shield(self._results[key])
        return result

    async def once[Result](self, compute: Callable[[], Result]) -> Result:
        """`compute()`, for a result that no other request can use."""
        return await self._start(compute)

    def _start[Result](self, compute: Callable[[], Result]) -> asyncio.Future[Result]:
        if self._waiting >= MAX_WAITING:
            raise too_busy(f"{MAX_WAITING} computations are already waiting")

        def count_finished(_: object) -> None:
            self._waiting -= 1

        self._waiting += 1
        future = asyncio.get_running_loop().run_in_executor(self._threads, compute)
        future.add_done_callback(count_finished)
        return future

    def _remember(self, key: Hashable, future: asyncio.Future[Any]) -> None:
        def forget_failure(_: object) -> None:
            if future.cancelled() or future.exception():
                self._results.pop(key, None)

        future.add_done_callback(forget_failure)
        self._results[key] = future
        while len(self._results) > self._kept:
            self._results.popitem(last=False)


class StoreReads:
    """Small reads for requests. A frozen store holds up only these threads, and no answer long."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(2, "store")

    async def result[Result](self, read: Callable[[], Result]) -> Result:
        """`read()`, or else `UnavailableError`."""
        try:
            async with asyncio.timeout(STORE_SECONDS):
                return await asyncio.get_running_loop().run_in_executor(self._threads, read)
        except TimeoutError as error:
            raise UnavailableError(f"the store did not answer in {STORE_SECONDS} s") from error


class Jobs:
    """Long jobs, such as a restore, of which a worker does one of each kind at a time."""

    def __init__(self) -> None:
        self._running: set[str] = set()

    @contextmanager
    def only_one(self, kind: str) -> Iterator[None]:
        """Refuse the request if a job of its kind is running."""
        if kind in self._running:
            raise too_busy(f"another {kind} is running", retry_seconds=5)
        self._running.add(kind)
        try:
            yield
        finally:
            self._running.remove(kind)


def too_busy(detail: str, retry_seconds: int = 1) -> HTTPException:
    """A refusal that says when to ask again."""
    return HTTPException(429, detail, {"Retry-After": str(retry_seconds)})
