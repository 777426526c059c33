"""How a stage waits for its servers, leads, and stops."""

import asyncio
import logging
import secrets
import signal
import time
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, NoReturn, TypeVar

from flockwatch.errors import LeaseLostError, UnavailableError
from flockwatch.store.store import Store

_log = logging.getLogger(__name__)
_Result = TypeVar("_Result")
_LONGEST_WAIT = 5.0
_THREADS = 16  # enough that a lease is renewed while every stage is at work


def run_until_stopped(main: Coroutine[Any, Any, None]) -> None:
    """Run `main`, and cancel it on SIGTERM or SIGINT."""

    async def cancellable() -> None:
        loop, task = asyncio.get_running_loop(), asyncio.create_task(main)
        loop.set_default_executor(ThreadPoolExecutor(_THREADS))
        for number in signal.SIGTERM, signal.SIGINT:
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(task.cancel))
        with suppress(asyncio.CancelledError):
            await task

    asyncio.run(cancellable())


async def together(*work: Coroutine[Any, Any, object]) -> None:
    """Run all of `work`. The first error cancels the rest, and is raised as it is."""
    try:
        async with asyncio.TaskGroup() as group:
            for coroutine in work:
                group.create_task(coroutine)
    except ExceptionGroup as errors:
        raise errors.exceptions[0] from errors.exceptions[0].__cause__


async def persistently(attempt: Callable[[], Awaitable[_Result]]) -> _Result:
    """Try until Kafka, Redis or the disk is available, and say what is being waited for."""
    wait = 0.1
    while True:
        try:
            return await attempt()
        except UnavailableError as error:
            _log.warning("%s; trying again in %.1f s", error, wait)
        await asyncio.sleep(wait)
        wait = min(2 * wait, _LONGEST_WAIT)


async def patiently(call: Callable[[], _Result]) -> _Result:
    """`persistently` for a blocking call, which runs in a thread."""
    return await persistently(lambda: asyncio.to_thread(call))


async def lead(
    store: Store, lane: str, seconds: float, work: Callable[[str], Coroutine[Any, Any, None]]
) -> NoReturn:
    """Run `work(holder)` whenever this process has the lease on `lane`; stand by otherwise."""
    while True:
        with suppress(LeaseLostError):
            await _one_term(store, lane, seconds, work)
        _log.warning("lost the lease on %s; standing by", lane)


async def _one_term(
    store: Store, lane: str, seconds: float, work: Callable[[str], Coroutine[Any, Any, None]]
) -> None:
    holder = secrets.token_hex(8)

    async def renew() -> None:
        while await patiently(lambda: store.lease(lane, holder, seconds)):
            await asyncio.sleep(seconds / 4)
        raise LeaseLostError(f"another instance has taken over {lane}")

    while not await patiently(lambda: store.lease(lane, holder, seconds)):
        await asyncio.sleep(min(1, seconds / 4))
    try:
        await together(renew(), work(holder))
    finally:
        with suppress(UnavailableError):
            await asyncio.to_thread(store.lease, lane, holder, 0)


class Pace:
    """Spaces out a job by what it costs, so that it needs no interval to be tuned."""

    def __init__(self) -> None:
        self._ended = -float("inf")
        self._costs = deque([0.0], maxlen=2)  # the lesser counts: one run may have compiled kernels

    @contextmanager
    def measuring(self) -> Iterator[None]:
        """Wrap each run of the job."""
        started = time.monotonic()
        try:
            yield
        finally:
            self._ended = time.monotonic()
            self._costs.append(self._ended - started)

    def rested(self, times_cost: float = 0, seconds: float = 0) -> bool:
        """Whether both `times_cost` times the job's cost and `seconds` have passed since it ran."""
        return time.monotonic() - self._ended >= max(times_cost * min(self._costs), seconds)


class Stillness:
    """Tells how long a value has stayed the same."""

    def __init__(self) -> None:
        self._value: object = None
        self._since = time.monotonic()

    def seconds(self, value: object) -> float:
        """The time since `value` was first seen, without a break."""
        if value != self._value:
            self._value, self._since = value, time.monotonic()
        return time.monotonic() - self._since
