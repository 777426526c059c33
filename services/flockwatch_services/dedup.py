"""The dedup stage: keeps the influence clusters current, and publishes each change."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial

from flockwatch.core.capacity import check_capacity, memory_limit
from flockwatch.core.errors import LimitError, NotFoundError
from flockwatch.core.settings import Settings
from flockwatch.model.events.batch import Batch
from flockwatch.pipeline.live.deduplicator import Deduplicator
from flockwatch.pipeline.live.publisher import LivePublisher
from flockwatch.pipeline.live.update import LIST
from flockwatch.store.matrix import MatrixStore, Position, reaches
from flockwatch.store.problems import set_problem
from flockwatch.store.snapshots import SnapshotStore
from flockwatch.store.store import Store
from flockwatch_services.runtime import metrics
from flockwatch_services.runtime.lifecycle import lead, retrying, retrying_in_thread, together
from flockwatch_services.runtime.pacing import Pace, Stillness
from flockwatch_services.runtime.transport.transport import Transport

_log = logging.getLogger(__name__)
_TICK_SECONDS = 0.1


async def run_dedup(store: Store, transport: Transport, settings: Settings) -> None:
    """Only the holder of the lease consumes."""

    async def term(holder: str) -> None:
        try:
            await retrying_in_thread(lambda: set_problem(store, "dedup", None))
            await _Leader(store, settings, holder).run(transport)
        except LimitError as error:
            problem = f"{error}; events are still stored, but live results stop until a restart"
        _log.error(problem)
        await retrying_in_thread(lambda: set_problem(store, "dedup", problem))
        await transport.ignore("dedup")

    await lead(store, LIST, settings.lease, term)


class _Leader:
    def __init__(self, store: Store, settings: Settings, holder: str) -> None:
        self._settings = settings
        self._matrix = MatrixStore(store, settings)
        self._snapshots = SnapshotStore(store)
        self._publisher = LivePublisher(store, holder)
        self._memory = memory_limit(settings.memory)
        self._busy = asyncio.Lock()
        self._elections, self._expiries = Pace("election"), Pace("expiry")
        self._covered = 0  # the snapshot whose accounts the deduplicator knows
        self._erased = 0  # how many were, at the last whole update
        self._state: Deduplicator

    async def run(self, transport: Transport) -> None:
        await retrying_in_thread(self._load)
        await together(
            retrying(
                partial(transport.consume, "dedup", self._position, self._handle), endless=True
            ),
            self._maintain(transport),
        )

    async def _position(self) -> Position:
        return dict(self._state.position)

    async def _handle(self, batch: Batch, reached: Position) -> None:
        await self._change(lambda: self._apply(batch, reached))
        metrics.HANDLED.labels("dedup").inc(batch.events.height)

    async def _maintain(self, transport: Transport) -> None:
        """Elections hold up the stream, so they get a fiftieth of the time, unless it is quiet."""
        stillness = Stillness()
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            quiet = stillness.seconds(dict(self._state.position)) >= 3 * _TICK_SECONDS
            due = not self._state.elected and self._elections.rested(5 if quiet else 50)
            if due and not (self._state.is_importing and await self._more_is_coming(transport)):
                await self._change(self._elect)
            async with self._busy:
                await retrying_in_thread(self._follow_store)

    async def _more_is_coming(self, transport: Transport) -> bool:
        if self._elections.rested(seconds=self._settings.interval):
            return False
        backlog = await retrying(transport.backlog)
        return bool(backlog.messages or backlog.behind(self._state.position))

    async def _change(self, change: Callable[[], None]) -> None:
        async with self._busy:
            await asyncio.to_thread(change)
            await retrying_in_thread(partial(self._publisher.publish, self._state))

    def _load(self) -> None:
        self._state = Deduplicator(self._matrix.read(), self._settings)
        self._elections.restart()
        self._covered = 0
        self._cover_snapshot()
        self._publisher.start_over()
        self._publisher.publish(self._state)

    def _apply(self, batch: Batch, reached: Position) -> None:
        check_capacity(self._state.events, self._memory)
        self._state.apply(batch, reached)
        if self._expiries.rested(20):
            with self._expiries.measuring():
                self._state.expire()

    def _elect(self) -> None:
        with self._elections.measuring():
            self._state.elect()
        if self._erased != self._state.erased:  # earlier updates hold their names
            self._erased = self._state.erased
            self._publisher.start_over()

    def _follow_store(self) -> None:
        self._publisher.mend(self._state)
        self._cover_snapshot()
        wanted = self._state.needs_reload and self._elections.rested(5)
        if wanted and reaches(self._matrix.position(), self._state.position):
            with self._elections.measuring():
                self._load()

    def _cover_snapshot(self) -> None:
        latest = self._snapshots.catalogue().latest
        if latest and latest.info.id != self._covered:
            try:
                accounts = self._snapshots.load_table(latest, "accounts")
            except NotFoundError:
                return  # replaced since the catalogue was read
            self._state.cover(accounts["key"].to_numpy())
            self._covered = latest.info.id
