"""Embedded mode: every stage in one process, on a queue and one SQLite file."""

import asyncio
import socket
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import TypeAlias

from flockwatch.core.settings import Settings
from flockwatch.pipeline.inputs import Inputs
from flockwatch.store.matrix import MatrixStore
from flockwatch.store.store import Store
from flockwatch_services.api.app import run_api
from flockwatch_services.dedup import run_dedup
from flockwatch_services.matrix import run_matrix
from flockwatch_services.recluster import run_recluster
from flockwatch_services.runtime.feeds import read_ahead
from flockwatch_services.runtime.lifecycle import lingering, together
from flockwatch_services.runtime.sinks import Sink, transport_sink
from flockwatch_services.runtime.transport.queue import QueueTransport

Feed: TypeAlias = Callable[[Sink], Awaitable[None]]


async def run_embedded(
    store: Store, settings: Settings, listener: socket.socket, files: Inputs, feeds: Sequence[Feed]
) -> None:
    """Import the files, follow the feeds, and serve until cancelled; then store what is queued."""
    transport = QueueTransport(MatrixStore(store, settings).position())
    transport.unread_files = len(files.given)
    imported = asyncio.Event()

    async def import_files() -> None:
        async for batch in read_ahead(files.batches()):
            await transport.publish(batch)
        transport.unread_files = 0
        imported.set()

    async def recluster() -> None:
        with suppress(TimeoutError):  # a snapshot of half a file helps nobody, unless it is huge
            await asyncio.wait_for(imported.wait(), settings.interval)
        await run_recluster(store, settings)

    async def follow(feed: Feed) -> None:
        await feed(transport_sink(transport))

    async def drained() -> None:
        await asyncio.wait([api])
        await transport.drained()

    api = asyncio.create_task(run_api(store, transport, settings, listener))
    await together(
        asyncio.wait_for(api, None),
        lingering(run_matrix(store, transport, settings), until=drained),
        run_dedup(store, transport, settings),
        recluster(),
        import_files(),
        *map(follow, feeds),
    )
