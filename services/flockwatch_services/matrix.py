"""The matrix stage: writes every batch to the store, and compacts it."""

import asyncio
from functools import partial

from flockwatch.core.settings import Settings
from flockwatch.model.events.batch import Batch
from flockwatch.store.matrix import MatrixStore, Position
from flockwatch.store.store import Store
from flockwatch_services.runtime import metrics
from flockwatch_services.runtime.lifecycle import lead, retrying, retrying_in_thread, together
from flockwatch_services.runtime.pacing import Pace, Stillness
from flockwatch_services.runtime.transport.transport import Transport

_LARGE_LOG_BYTES = 512 << 20


async def run_matrix(store: Store, transport: Transport, settings: Settings) -> None:
    """Any number of workers may write; one of them at a time compacts."""
    matrix = MatrixStore(store, settings)

    async def position() -> Position:
        return await retrying_in_thread(matrix.position)

    async def write(batch: Batch, reached: Position) -> None:
        await retrying_in_thread(partial(matrix.write, batch, reached))
        metrics.HANDLED.labels("matrix").inc(batch.events.height)

    await together(
        retrying(partial(transport.consume, "matrix", position, write), endless=True),
        lead(store, "compaction", settings.lease, lambda _: _compact(store, settings)),
    )


async def _compact(store: Store, settings: Settings) -> None:
    """Spends at most a twentieth of the time, unless the log outgrows the shards."""
    matrix, pace, stillness = MatrixStore(store, settings), Pace("compaction"), Stillness()
    waiting, compacted = Stillness(), None
    while True:
        await asyncio.sleep(1)
        position = await retrying_in_thread(matrix.position)
        logged, packed = await retrying_in_thread(matrix.sizes)
        quiet, overdue = (
            stillness.seconds(position) >= 2,
            waiting.seconds(compacted) >= settings.interval,
        )
        due = position != (compacted or {}) and (quiet or overdue) and pace.rested(20)
        if due or logged > max(packed, _LARGE_LOG_BYTES):
            with pace.measuring():
                if await retrying_in_thread(matrix.compact):
                    compacted = position
