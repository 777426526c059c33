"""The matrix stage, whatever drives it: writes every batch to the store, and compacts the log."""

import asyncio
from functools import partial

from flockwatch.core.capacity import NoRoomError, heavy_job, memory_limit
from flockwatch.core.settings import Settings
from flockwatch.model.events.batch import Batch
from flockwatch.model.events.times import DAY, now
from flockwatch.pipeline.live.update import WIPES
from flockwatch.store.compaction import compact
from flockwatch.store.matrix import MatrixStore, Position
from flockwatch.store.problems import set_problem
from flockwatch.store.store import Store
from flockwatch_services.runtime import metrics
from flockwatch_services.runtime.lifecycle import lead, retrying_in_thread
from flockwatch_services.runtime.pacing import Pace, Stillness

# These are rough limits, not tuned values.
COMPACTION_TIMER_SECONDS = 1  # each look costs a few small reads of the store
_QUIET_SECONDS = 2  # two looks without a new batch mean that a burst has ended
_REST = 20  # times its cost, so that compaction takes about a twentieth of the time
_QUIET_REST = 3  # when it holds up no batch, so that an erasure is soon off the disk
_LARGE_LOG_BYTES = 512 << 20  # a smaller log is no threat to the store's memory
_LOG_SHARE = 1 / 16  # of the memory limit, since whoever reads a list of the log holds it whole


class MatrixStage:
    """Any number of workers may write; the one that holds the lease also compacts."""

    def __init__(self, store: Store, settings: Settings) -> None:
        self._store, self._settings = store, settings
        self._matrix = MatrixStore(store)
        self._expected: dict[int, int] = {}  # the position that the next batch follows
        self._compactor: _Compactor | None = None

    async def position(self) -> Position:
        """How far all workers together have stored the transport."""
        position = await retrying_in_thread(self._matrix.position)
        self._expected = dict(position)
        return position

    async def handle(self, batch: Batch, reached: Position) -> None:
        """Return once the batch is on the store's disk."""
        await retrying_in_thread(partial(self._write, batch, reached))
        self._expected.update(reached)
        metrics.HANDLED.labels("matrix").inc(batch.events.height)

    async def lead_compaction(self) -> None:
        """Until cancelled, take and hold the lease on compaction whenever it is free."""

        async def term(holder: str) -> None:
            self._compactor = _Compactor(self._store, self._settings)
            try:
                await asyncio.Event().wait()
            finally:
                self._compactor = None

        await lead(self._store, "compaction", self._settings.lease, term)

    async def compact_if_due(self) -> None:
        """Call it on a timer. It does nothing in a worker without the lease."""
        if self._compactor:
            await retrying_in_thread(self._compactor.compact_if_due)

    def _write(self, batch: Batch, reached: Position) -> None:
        """A store that has gone back to an older copy keeps its position, which shows the gap."""
        stored = self._matrix.position()
        behind = {part for part, offset in self._expected.items() if stored.get(part, 0) < offset}
        self._matrix.write(batch, {part: at for part, at in reached.items() if part not in behind})


class _Compactor:
    """Compacts when the stream is quiet or `interval` has passed, and at once if the log is large.

    It also runs once a day, to end the grace of erased events. It needs no fencing, because each
    of its writes is a compare-and-swap.
    """

    def __init__(self, store: Store, settings: Settings) -> None:
        self._store, self._matrix, self._interval = store, MatrixStore(store), settings.interval
        self._pace = Pace("compaction")
        self._since_batch, self._since_compaction = Stillness(), Stillness()
        self._compacted: object = None
        self._problem: str | None = None

    def compact_if_due(self) -> None:
        position = self._matrix.position()
        days, wipes = self._matrix.window.current().days, self._store.count(WIPES)
        state = position, days, wipes, now() // DAY
        log_bytes, shard_bytes = self._matrix.sizes()
        quiet = self._since_batch.seconds(position) >= _QUIET_SECONDS
        overdue = self._since_compaction.seconds(self._compacted) >= self._interval
        # A log with no new position is one that a failover has brought back.
        changed = state != self._compacted or log_bytes > 0
        due = changed and (quiet or overdue) and self._pace.rested(_QUIET_REST if quiet else _REST)
        large = min(max(shard_bytes, _LARGE_LOG_BYTES), _LOG_SHARE * memory_limit())
        if due or (log_bytes > large and not self._problem):
            with heavy_job(), self._pace.measuring():
                self._compact(state)

    def _compact(self, state: object) -> None:
        self._problem = None
        try:
            if compact(self._store):
                self._compacted = state
        except NoRoomError as error:
            self._problem = f"{error}; events are stored, but nothing is wiped"
        set_problem(self._store, "compaction", self._problem)
