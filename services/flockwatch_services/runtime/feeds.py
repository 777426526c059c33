"""What feeds a deployment from this process: files and the demo."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import suppress

import polars as pl

from flockwatch.core.errors import UnavailableError
from flockwatch.core.threads import ahead
from flockwatch.model.events.batch import Batch
from flockwatch.model.events.times import SECOND, now
from flockwatch.model.events.validate import validate
from flockwatch.pipeline.importing import ImportReport
from flockwatch.pipeline.spool import Spool, Storing
from flockwatch.readers.demo import DAYS, Demo
from flockwatch.store.store import Store
from flockwatch_services.runtime.lifecycle import retrying
from flockwatch_services.runtime.sinks import Sink

_FIRST_DAYS = 7  # sent at once, so that the first snapshot shows a full window
_SECONDS_A_DAY = 5  # so that the story takes a few minutes
_MARK_SECONDS = 10  # a rough limit on the wait for a store that may be frozen
DEMO_INTERVAL = 10.0  # a snapshot for every two days of the story


async def read_ahead[Item](items: Iterator[Item]) -> AsyncIterator[Item]:
    """`ahead` for a coroutine: the event loop runs on while it waits for an item."""
    made = ahead(items)
    while (item := await asyncio.to_thread(next, made, None)) is not None:
        yield item


async def feed_files(
    batches: Iterator[Batch],
    reports: Sequence[ImportReport],
    publish: Callable[[Batch], Awaitable[object]],
    store: Store | None = None,
) -> None:
    """Read all batches, and only then publish them. `reports` are complete once they are read."""

    async def mark(ended: bool) -> None:
        if store and reports:
            with suppress(UnavailableError, TimeoutError):  # Kafka takes events without the store
                await asyncio.wait_for(asyncio.to_thread(storing.mark, store, ended), _MARK_SECONDS)

    with Spool() as spool:
        await asyncio.to_thread(spool.fill, batches)
        storing = Storing(spool, reports)
        await mark(ended=False)
        with storing.explained():
            spooled = storing.batches()
            while batch := await asyncio.to_thread(next, spooled, None):
                await publish(batch)
    await mark(ended=True)


async def feed_demo(sink: Sink) -> None:
    """Seven weeks of the demo's story in a few minutes, then a trickle for ever."""

    async def send(raw: pl.DataFrame) -> None:
        events = (await asyncio.to_thread(validate, raw)).events
        await retrying(lambda: sink(events))

    demo = Demo(end=now())
    story = demo.story()
    await send(
        pl.concat(await asyncio.to_thread(lambda: [next(story) for _ in range(_FIRST_DAYS)]))
    )
    async for day in read_ahead(story):
        await asyncio.sleep(_SECONDS_A_DAY)
        await send(day)
    while True:
        await asyncio.sleep(1)
        await send(demo.chatter(DAYS, 0.002, now() - SECOND, SECOND).with_row_index("line", 1))
