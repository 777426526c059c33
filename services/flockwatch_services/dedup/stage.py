"""The dedup stage, whatever drives it: updates the influence clusters and publishes each change."""

import threading
from collections.abc import Callable
from functools import partial
from typing import Self

from flockwatch.core.capacity import NoRoomError, check_room, heavy_job, spare_bytes
from flockwatch.core.errors import NotFoundError
from flockwatch.core.settings import Settings
from flockwatch.model.events.batch import Batch
from flockwatch.model.events.kinds import INFLUENCING
from flockwatch.pipeline.live.deduplicator import Deduplicator
from flockwatch.pipeline.live.publisher import LivePublisher
from flockwatch.store.matrix import MatrixStore, Position, reaches
from flockwatch.store.snapshots import SnapshotStore
from flockwatch.store.store import Store
from flockwatch_services.runtime import metrics
from flockwatch_services.runtime.lifecycle import retrying, retrying_in_thread
from flockwatch_services.runtime.pacing import Pace, Stillness
from flockwatch_services.runtime.transport.transport import Transport

# These are rough limits, not tuned values.
TIMER_SECONDS = 0.1  # so that the roots follow a change before a user notices
_QUIET_SECONDS = 3 * TIMER_SECONDS  # a single tick may fall between two batches
# A job holds up the stream, so after each run it rests for so many times what that run cost.
_ELECTION_REST, _EXPIRY_REST = 50, 20
_SHORT_REST = 5  # for an election when no batch waits for it, and for a reload
# Rough figures for memory: what the state holds, what an election or a whole update takes for each
# account while it runs, and what a batch takes while it is applied.
_BYTES_AN_EVENT, _BYTES_AN_EDGE, _BYTES_AN_ACCOUNT = 20, 60, 130
_WORK_BYTES, _BATCH_BYTES_AN_EVENT = 80, 400
_PURPOSE = "following the influence clusters"


class DedupStage:
    """The leader's state for one term, loaded from the store by `async with`.

    The store refuses its writes once `holder` has lost the lease.
    """

    def __init__(self, store: Store, transport: Transport, settings: Settings, holder: str) -> None:
        self._transport, self._settings = transport, settings
        self._matrix = MatrixStore(store)
        self._snapshots = SnapshotStore(store)
        self._publisher = LivePublisher(store, holder)
        self._lock = threading.Lock()
        self._elections, self._expiries = Pace("election"), Pace("expiry")
        self._since_batch = Stillness()
        self._covered = 0  # the snapshot whose accounts the deduplicator knows
        self._applied: Position | None = None
        self._unpublished = False
        self._state: Deduplicator

    async def __aenter__(self) -> Self:
        await self._run(self._load)
        return self

    async def __aexit__(self, *error: object) -> None:
        del self._state  # a stopped Faust app lingers, and a standby should not hold the graph

    async def position(self) -> Position:
        """How far the state in memory has followed the transport."""
        return dict(self._state.position)

    async def handle(self, batch: Batch, reached: Position) -> None:
        """Apply a batch, and publish what it changed."""
        await self._run(partial(self._apply, batch, reached))
        metrics.HANDLED.labels("dedup").inc(batch.events.height)

    async def elect_if_due(self) -> None:
        """Call it on a timer. A file that is still arriving is searched once, at its end."""
        quiet = self._since_batch.seconds(await self.position()) >= _QUIET_SECONDS
        rested = self._elections.rested(_SHORT_REST if quiet else _ELECTION_REST)
        if rested and not self._state.elected and not await self._import_continues():
            await self._run(self._elect)

    async def follow_store(self) -> None:
        """Call it on a timer. It notices a new snapshot or window, and updates that were lost."""
        await self._run(self._follow_store)

    async def _import_continues(self) -> bool:
        if not self._state.is_importing or self._elections.rested(seconds=self._settings.interval):
            return False
        backlog = await retrying(self._transport.backlog)
        return bool(backlog.messages or backlog.behind(self._state.position))

    async def _run(self, job: Callable[[], None]) -> None:
        """One job at a time, each repeated while the store is unavailable.

        The thread holds the lock, because it runs on when the agent or timer is cancelled.
        """

        def locked() -> None:
            with self._lock:
                job()

        await retrying_in_thread(locked)

    def _load(self) -> None:
        with heavy_job():
            stored = self._matrix.read()
            check_room(_bytes_for(stored.batch) + spare_bytes(), _PURPOSE)
            self._state = Deduplicator(stored, self._settings)
            del stored
        self._elections.restart()
        self._covered = 0
        self._cover_snapshot()
        self._publisher.start_over()
        self._publish()

    def _apply(self, batch: Batch, reached: Position) -> None:
        if reached is not self._applied:  # else this is a retry, and only publishing failed
            self._check_room(batch)
            self._state.apply(batch, reached)
            self._applied = reached
            if self._expiries.rested(_EXPIRY_REST):
                with self._expiries.measuring():
                    self._state.expire()
        self._publish()

    def _check_room(self, batch: Batch) -> None:
        accounts = self._state.accounts + batch.names.height
        needed = _BATCH_BYTES_AN_EVENT * batch.events.height + _WORK_BYTES * accounts
        needed += int(spare_bytes() / 2)  # for the election that follows, and for what is compiled
        try:
            check_room(needed, _PURPOSE)
        except NoRoomError:
            with heavy_job():  # in embedded mode, the peak of another may be all that is in the way
                check_room(needed, _PURPOSE)

    def _elect(self) -> None:
        with self._elections.measuring():
            if not self._state.elected:
                self._state.elect()
            self._publish()

    def _publish(self) -> None:
        self._unpublished = True
        self._publisher.publish(self._state)
        self._unpublished = False

    def _follow_store(self) -> None:
        if self._unpublished:
            self._publish()
        self._publisher.mend(self._state)
        self._cover_snapshot()
        self._state.follow_window(self._matrix.window.current().days)
        wanted = self._state.needs_reload and self._elections.rested(_SHORT_REST)
        if wanted and reaches(self._matrix.position(), self._state.position):
            with self._elections.measuring():
                self._load()

    def _cover_snapshot(self) -> None:
        latest = self._snapshots.catalogue().latest
        if latest and latest.info.id != self._covered:
            try:
                keys = self._snapshots.load_keys(latest)
            except NotFoundError:
                return  # replaced since the catalogue was read
            self._state.cover(keys)
            self._covered = latest.info.id


def _bytes_for(stored: Batch) -> int:
    """About the memory that loading the stored events takes."""
    edges = int(stored.events["kind"].is_in(INFLUENCING).sum())
    return (
        _BYTES_AN_EVENT * stored.events.height
        + _BYTES_AN_EDGE * edges
        + (_BYTES_AN_ACCOUNT + _WORK_BYTES) * stored.names.height
    )
