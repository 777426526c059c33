"""Embedded mode's transport: one partition in memory."""

import asyncio
import sys
from functools import partial
from typing import get_args

from flockwatch.core.capacity import memory_limit
from flockwatch.core.paging import size_of
from flockwatch.model.events.batch import Batch
from flockwatch.store.matrix import Position
from flockwatch_services.runtime.room import ROOM
from flockwatch_services.runtime.transport.transport import Backlog, Stage, StageName

# Past either of these rough limits publishers wait, so that a large file fits in memory.
_MAX_WAITING_BYTES, _MAX_WAITING_SHARE = 400e6, 1 / 32
_MERGED_SHARE = 1 / 16  # of what may wait; at most, so much that a batch's fixed cost is lost in it


class QueueTransport:
    """See `Transport`. Memory is not durable, so `publish` waits until matrix has the batch."""

    def __init__(self, stored: Position) -> None:
        self.unread_files = 0  # the backlog of whoever publishes them
        self._end = stored.get(0, 0)
        self._next: dict[StageName, int] = dict.fromkeys(get_args(StageName), self._end)
        self._batches: dict[int, Batch] = {}
        self._bytes: dict[int, int] = {}
        self._changed = asyncio.Condition()

    async def publish(self, batch: Batch) -> Batch:
        async for piece in ROOM.admitted(batch):
            async with self._changed:
                await self._changed.wait_for(lambda: sum(self._bytes.values()) < _most_bytes())
                offset, self._end = self._end, self._end + 1
                self._batches[offset] = piece
                self._bytes[offset] = size_of(piece.events) + size_of(piece.names)
                self._changed.notify_all()
                await self._changed.wait_for(partial(self._is_stored, offset))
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
        try:
            await asyncio.Event().wait()
        finally:  # it may start again, from what matrix has stored
            self._next[name] = self._next["matrix"]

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

    def _is_stored(self, offset: int) -> bool:
        return self._next["matrix"] > offset

    def _waiting_for(self, name: StageName) -> list[Batch]:
        batches: list[Batch] = []
        size = 0
        for offset in range(self._next[name], self._end):
            batches.append(self._batches[offset])
            if (size := size + self._bytes[offset]) >= _MERGED_SHARE * _most_bytes():
                break
        return batches

    async def _advance(self, name: StageName, offset: int) -> None:
        async with self._changed:
            self._next[name] = offset
            slowest = min(self._next.values())
            for done in [held for held in self._batches if held < slowest]:
                del self._batches[done], self._bytes[done]
            self._changed.notify_all()


def _most_bytes() -> float:
    return min(_MAX_WAITING_BYTES, _MAX_WAITING_SHARE * memory_limit())
