"""Embedded mode: every stage in one process, on a queue and one SQLite file."""

import asyncio
import socket
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial

from flockwatch.core.capacity import limited_to
from flockwatch.core.settings import Settings
from flockwatch.pipeline.build import analysis_bytes
from flockwatch.pipeline.inputs import Inputs
from flockwatch.store.matrix import MatrixStore
from flockwatch.store.snapshots import SnapshotStore
from flockwatch.store.store import Store
from flockwatch_services.api.app import run_api
from flockwatch_services.dedup.leader import lead_dedup
from flockwatch_services.dedup.stage import TIMER_SECONDS, DedupStage
from flockwatch_services.matrix.stage import COMPACTION_TIMER_SECONDS, MatrixStage
from flockwatch_services.recluster import run_recluster
from flockwatch_services.runtime.feeds import feed_files
from flockwatch_services.runtime.lifecycle import every, lingering, together
from flockwatch_services.runtime.room import ROOM, is_feed
from flockwatch_services.runtime.sinks import Sink, transport_sink
from flockwatch_services.runtime.transport.queue import QueueTransport

type Feed = Callable[[Sink], Awaitable[None]]
_FIRST_RECLUSTER_BYTES = 250_000_000  # a rough figure for the libraries and kernels that it loads


async def run_embedded(
    store: Store, settings: Settings, listener: socket.socket, files: Inputs, feeds: Sequence[Feed]
) -> None:
    """Import the files, follow the feeds, and serve until cancelled; then store what is queued."""
    matrix = MatrixStore(store)
    matrix.window.choose(settings.window)
    transport = QueueTransport(matrix.position())
    transport.unread_files = len(files.items)
    imported = asyncio.Event()

    async def import_files() -> None:
        is_feed.set(True)
        await feed_files(files.batches(), files.reports, transport.publish, store)
        transport.unread_files = 0
        imported.set()

    async def recluster() -> None:
        with suppress(TimeoutError):  # a snapshot of half a file helps nobody, unless it is huge
            await asyncio.wait_for(imported.wait(), settings.interval)
        await run_recluster(store, settings)

    async def follow(feed: Feed) -> None:
        is_feed.set(True)
        await feed(transport_sink(transport))

    async def drained() -> None:
        await asyncio.wait([api])
        await transport.drained()

    with limited_to(settings.memory), ROOM.guarding(_recluster_bytes(store)):
        api = asyncio.create_task(run_api(store, transport, settings, listener))
        await together(
            asyncio.wait_for(api, None),
            lingering(_drive_matrix(transport, MatrixStage(store, settings)), until=drained),
            lead_dedup(store, transport, settings, partial(_drive_dedup, transport)),
            recluster(),
            import_files(),
            *map(follow, feeds),
        )


def _recluster_bytes(store: Store) -> int:
    """A guess at what the next recluster will take."""
    latest = SnapshotStore(store).catalogue().latest
    analysis = analysis_bytes(latest.info.accounts, latest.info.links) if latest else 0
    return _FIRST_RECLUSTER_BYTES + analysis


async def _drive_matrix(queue: QueueTransport, stage: MatrixStage) -> None:
    """What `matrix.app` does on Kafka."""
    await together(
        queue.consume("matrix", stage),
        stage.lead_compaction(),
        every(COMPACTION_TIMER_SECONDS, stage.compact_if_due),
    )


async def _drive_dedup(queue: QueueTransport, stage: DedupStage) -> None:
    """What `dedup.app` does on Kafka."""
    await together(
        queue.consume("dedup", stage),
        every(TIMER_SECONDS, stage.follow_store),
        every(TIMER_SECONDS, stage.elect_if_due),
    )
