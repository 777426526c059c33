"""How a stage waits for its servers, leads, and stops."""

import asyncio
import logging
import secrets
import signal
import time
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, NoReturn

import uvloop

from flockwatch.core.errors import LeaseLostError, UnavailableError
from flockwatch.store.store import Store
from flockwatch_services.runtime import health, metrics
from flockwatch_services.runtime.allocator import manage_free_memory
from flockwatch_services.runtime.backoff import with_backoff
from flockwatch_services.runtime.garbage import collect_as_usual

_log = logging.getLogger(__name__)
# Rough limits: a blip costs little time, and a server that is back is noticed within seconds.
_FIRST_WAIT, _MAX_WAIT = 0.1, 5.0
_GRACE_SECONDS = 20  # under the 30 s after which Compose and Kubernetes kill a stopping service
_THREADS = 16  # enough that a lease is renewed while every stage is at work
_RENEWALS = 4  # in the length of a lease, so that one slow renewal does not lose it


def run_until_stopped(main: Coroutine[Any, Any, None]) -> None:
    """Run `main`, and cancel it on SIGTERM or SIGINT."""

    async def cancellable() -> None:
        loop, task = asyncio.get_running_loop(), asyncio.create_task(main)
        loop.set_default_executor(ThreadPoolExecutor(_THREADS))
        for number in signal.SIGTERM, signal.SIGINT:
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(task.cancel))
        trimming = asyncio.create_task(manage_free_memory())
        with suppress(asyncio.CancelledError):
            await task
        trimming.cancel()

    collect_as_usual()
    uvloop.run(cancellable())
    for number in signal.SIGTERM, signal.SIGINT:
        signal.signal(number, signal.SIG_DFL)


async def together(*work: Coroutine[Any, Any, object]) -> None:
    """Run all of `work`. The first error cancels the rest, and is raised as it is."""
    try:
        async with asyncio.TaskGroup() as group:
            for coroutine in work:
                group.create_task(coroutine)
    except ExceptionGroup as errors:
        raise errors.exceptions[0] from errors.exceptions[0].__cause__


async def every(seconds: float, job: Callable[[], Awaitable[None]]) -> NoReturn:
    """Run `job` again and again with a pause before each run, as a Faust timer does."""
    while True:
        await asyncio.sleep(seconds)
        await job()


async def retrying[Result](
    attempt: Callable[[], Awaitable[Result]], endless: bool = False
) -> Result:
    """Try until Kafka, Redis or the disk is available, and say what is being waited for.

    An `endless` attempt never returns, so it counts as waiting only between its tries.
    """
    call = object()

    def report(error: BaseException, wait: float) -> None:
        _log.warning("%s; trying again in %.1f s", error, wait)
        health.waiting[call] = str(error)

    def start() -> Awaitable[Result]:
        if endless:
            health.waiting.pop(call, None)
        return attempt()

    try:
        return await with_backoff(start, UnavailableError, _FIRST_WAIT, _MAX_WAIT, report)
    finally:
        health.waiting.pop(call, None)


async def retrying_in_thread[Result](call: Callable[[], Result]) -> Result:
    """`retrying` for a blocking call, which runs in a thread."""
    return await retrying(lambda: asyncio.to_thread(call))


async def lead(
    store: Store, name: str, seconds: float, work: Callable[[str], Coroutine[Any, Any, None]]
) -> NoReturn:
    """Run `work(holder)` whenever this process has the lease called `name`; stand by otherwise."""
    while True:
        with suppress(LeaseLostError):
            await _one_term(store, name, seconds, work)
        _log.warning("lost the lease on %s; standing by", name)


async def _one_term(
    store: Store, name: str, seconds: float, work: Callable[[str], Coroutine[Any, Any, None]]
) -> None:
    holder = secrets.token_hex(8)

    async def renew() -> None:
        """Once a lease may have run out, another may have led and left: the term is over."""
        renewed = time.monotonic()
        while time.monotonic() - renewed < seconds:
            renewed = time.monotonic()
            if not await retrying_in_thread(lambda: store.lease(name, holder, seconds)):
                break
            await asyncio.sleep(seconds / _RENEWALS)
        raise LeaseLostError(f"another instance has taken over {name}")

    while not await retrying_in_thread(lambda: store.lease(name, holder, seconds)):
        await asyncio.sleep(min(1, seconds / _RENEWALS))
    try:
        with metrics.LEADER.labels(name).track_inprogress():
            await together(renew(), work(holder))
    finally:
        with suppress(UnavailableError):
            await asyncio.to_thread(store.lease, name, holder, 0)


async def lingering(
    work: Coroutine[Any, Any, None], until: Callable[[], Awaitable[object]]
) -> None:
    """Run `work`. When cancelled, let it go on until `until()` returns, within the grace period."""
    task = asyncio.create_task(work)
    try:
        await asyncio.shield(task)
    finally:
        if not task.done():
            with suppress(TimeoutError):
                await asyncio.wait_for(until(), _GRACE_SECONDS)
            task.cancel()
            await asyncio.wait([task])
