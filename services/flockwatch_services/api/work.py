"""Work that a request starts: off the event loop, bounded, and remembered."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from fastapi import HTTPException

from flockwatch.snapshot.snapshot import Snapshot

_Result = TypeVar("_Result")
MOST_WAITING = 16


class Work:
    """Equal requests share one computation. When too many wait, a new one is refused at once."""

    def __init__(self, workers: int = 2, kept: int = 64) -> None:
        self._threads = ThreadPoolExecutor(workers, "request")
        self._kept = kept
        self._results: OrderedDict[Hashable, asyncio.Future[Any]] = OrderedDict()
        self._waiting = 0

    async def on(
        self, snapshot: Snapshot, key: Hashable, compute: Callable[[], _Result]
    ) -> _Result:
        """`result`, for a computation on one snapshot."""
        return await self.result(
            (snapshot.info.id, snapshot.info.created, snapshot.info.accounts, key), compute
        )

    async def result(self, key: Hashable, compute: Callable[[], _Result]) -> _Result:
        """`compute()`, or what it last returned for `key`."""
        if key not in self._results:
            self._start(key, compute)
        self._results.move_to_end(key)
        result: _Result = await asyncio.shield(self._results[key])
        return result

    def _start(self, key: Hashable, compute: Callable[[], object]) -> None:
        if self._waiting >= MOST_WAITING:
            detail = f"{MOST_WAITING} computations are already waiting"
            raise HTTPException(429, detail, {"Retry-After": "1"})

        def finished(future: asyncio.Future[Any]) -> None:
            self._waiting -= 1
            if future.cancelled() or future.exception():
                self._results.pop(key, None)

        self._waiting += 1
        self._results[key] = asyncio.get_running_loop().run_in_executor(self._threads, compute)
        self._results[key].add_done_callback(finished)
        while len(self._results) > self._kept:
            self._results.popitem(last=False)
