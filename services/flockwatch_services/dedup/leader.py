"""Dedup needs the whole graph, so one instance leads and the others stand by."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NoReturn

from flockwatch.core.capacity import NoRoomError
from flockwatch.core.settings import Settings
from flockwatch.pipeline.live.update import LIST, WIPES
from flockwatch.store.problems import set_problem
from flockwatch.store.store import Store
from flockwatch_services.dedup.stage import DedupStage
from flockwatch_services.runtime.lifecycle import lead, retrying_in_thread
from flockwatch_services.runtime.room import ROOM
from flockwatch_services.runtime.transport.transport import Transport

_log = logging.getLogger(__name__)
# Between two tries to load events that did not fit: times the last one's cost, within rough bounds.
_REST, _LEAST_REST, _MOST_REST = 10, 5.0, 300.0


async def lead_dedup(
    store: Store,
    transport: Transport,
    settings: Settings,
    drive: Callable[[DedupStage], Awaitable[None]],
) -> None:
    """Whenever this process gets the lease, load a stage and `drive` it until the lease is lost."""

    async def follow(holder: str) -> NoReturn:
        """Raises `NoRoomError` if the stored events do not fit, even with the old state gone."""
        while True:
            async with DedupStage(store, transport, settings, holder) as stage:
                await report(None)
                with suppress(NoRoomError):
                    await drive(stage)

    async def report(problem: str | None) -> None:
        (ROOM.outgrown.add if problem else ROOM.outgrown.discard)("dedup")
        await retrying_in_thread(lambda: set_problem(store, "dedup", problem))

    async def term(holder: str) -> NoReturn:
        while True:
            started = time.monotonic()
            try:
                await follow(holder)
            except NoRoomError as error:
                problem = f"{error}; live results pause until the stored events fit again"
            _log.error(problem)
            await report(problem)
            await retrying_in_thread(lambda: _withdraw(store, holder))
            rest = min(max(_REST * (time.monotonic() - started), _LEAST_REST), _MOST_REST)
            with suppress(TimeoutError):
                await asyncio.wait_for(transport.ignore("dedup"), rest)

    await lead(store, LIST, settings.lease, term)


def _withdraw(store: Store, holder: str) -> None:
    """Remove what was last published, since no erasure would reach it."""
    if store.sizes([LIST])[0].blocks:
        store.replace(LIST, [], holder=holder)
        store.count(WIPES, add=1)
