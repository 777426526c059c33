"""Embedded mode's transport: one partition in memory."""

import asyncio
import sys
from typing import get_args

from flockwatch.model.events.batch import Batch
from flockwatch.store.matrix import Position
from flockwatch_services.runtime.transport.transport import Backlog, Stage, StageName

# Both are rough limits.
_MAX_WAITING_EVENTS = 4_000_000  # past this, publishers wait, so that a large file fits in memory
_MAX_EVENTS_AT_ONCE = 200_000  # merging stops here, where a batch's fixed cost no longer counts


class QueueTransport:
    """See `Transport`. Memory is not durable, so `publish` waits until matrix has the batch."""

    def __init__(self, stored: Position) -> None:
        self.unread_files = 0  # the backlog of whoever publishes them
        self._end = stored.get(0, 0)
        self._next: dict[StageName, int] = dict.fromkeys(get_args(StageName), self._end)
        self._batches: dict[int, Batch] = {}
        self._waiting_events = 0
        self._changed = asyncio.Condition()

    async def publish(self, batch: Batch) -> Batch:
        async with self._changed:
            await self._changed.wait_for(lambda: self._waiting_events < _MAX_WAITING_EVENTS)
            offset, self._end = self._end, self._end + 1
            self._batches[offset] = batch
            self._waiting_events += batch.events.height
            self._changed.notify_all()
            await self._changed.wait_for(lambda: self._next["matrix"] > offset)
        return batch

    async def consume(self, name: StageName, stage: Stage) -> None:
        """Hand the waiting batches to a stage, merged, until cancelled."""
        await self._advance(name, (await stage.position()).get(0, 0))
        try:
            await self._deliver(name, stage)
        finally:  # it will start again from what matrix has stored, which may be less
            self._next[name] = min(self._next[name], self._next["matrix"])

    async def ignore(self, name: StageName) -> None:
        await self._advance(name, sys.maxsize)
        await asyncio.Event().wait()

    async def drained(self) -> None:
        """Return once matrix has all that was published."""
        async with self._changed:
            await self._changed.wait_for(lambda: self._next["matrix"] >= self._end)

    async def backlog(self) -> Backlog:
        return Backlog({0: self._end}, self.unread_files)

    async def _deliver(self, name: StageName, stage: Stage) -> None:
        while True:
            async with self._changed:
                await self._changed.wait_for(lambda: self._next[name] < self._end)
            batches = self._waiting_for(name)
            reached = self._next[name] + len(batches)
            await stage.handle(Batch.merged(batches), {0: reached})
            del batches
            await self._advance(name, reached)

    def _waiting_for(self, name: StageName) -> list[Batch]:
        batches: list[Batch] = []
        events = 0
        for offset in range(self._next[name], self._end):
            batches.append(self._batches[offset])
            if (events := events + batches[-1].events.height) >= _MAX_EVENTS_AT_ONCE:
                break
        return batches

    async def _advance(self, name: StageName, offset: int) -> None:
        async with self._changed:
            self._next[name] = offset
            slowest = min(self._next.values())
            for done in [held for held in self._batches if held < slowest]:
                self._waiting_events -= self._batches.pop(done).events.height
            self._changed.notify_all()
