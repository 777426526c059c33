"""The recluster stage: publishes a snapshot on a timer, when something has changed."""

import asyncio
import logging
from functools import partial

from flockwatch.core.capacity import heavy_job
from flockwatch.core.errors import FlockwatchError, LeaseLostError, UnavailableError
from flockwatch.core.settings import Settings
from flockwatch.model.events.times import now
from flockwatch.pipeline.recluster import Reclusterer
from flockwatch.store.matrix import MatrixStore
from flockwatch.store.problems import set_problem
from flockwatch.store.snapshots import LIST
from flockwatch.store.store import Store
from flockwatch_services.runtime import metrics
from flockwatch_services.runtime.lifecycle import lead, retrying_in_thread
from flockwatch_services.runtime.pacing import Pace, Stillness
from flockwatch_services.runtime.room import ROOM

_log = logging.getLogger(__name__)
# These are rough limits, not tuned values.
_TICK_SECONDS = 0.2  # each look costs a few small reads of the store
_QUIET_SECONDS = 1.0  # so long without a batch means that a burst has ended
# Early snapshots must not run back to back, or a trickle would use up the retained history.
_EARLY_REST, _SOONEST_SECONDS = 2, 3.0  # times the last one's cost, and the least pause
_SCRUB_REST = 10  # times its cost, so that erasing from old snapshots leaves time for new ones


async def run_recluster(store: Store, settings: Settings) -> None:
    """Only the holder of the lease publishes."""
    await lead(store, LIST, settings.lease, lambda holder: _on_timer(store, settings, holder))


async def _on_timer(store: Store, settings: Settings, holder: str) -> None:
    """The first snapshot comes at once, and one comes early when the stream falls quiet."""
    reclusterer, matrix = Reclusterer(store, settings, holder), MatrixStore(store)
    pace, scrubbing, stillness = Pace("recluster"), Pace("scrub"), Stillness()
    worth_hurrying = True
    while True:
        quiet = stillness.seconds(await retrying_in_thread(matrix.position)) >= _QUIET_SECONDS
        early = quiet and worth_hurrying and pace.rested(_EARLY_REST, _SOONEST_SECONDS)
        due = early or pace.rested(seconds=settings.interval)
        if ROOM.wants_recluster or (due and await retrying_in_thread(reclusterer.is_behind)):
            with pace.measuring():
                worth_hurrying = await _attempt(store, reclusterer)
        if scrubbing.rested(_SCRUB_REST) and await retrying_in_thread(reclusterer.needs_scrub):
            with scrubbing.measuring():
                await retrying_in_thread(heavy_job()(reclusterer.scrub))
        await asyncio.sleep(_TICK_SECONDS)


async def _attempt(store: Store, reclusterer: Reclusterer) -> bool:
    """A failure leaves the last snapshot served, and shows in the status. False if it may recur."""
    problem, passing = None, True
    try:
        await asyncio.to_thread(ROOM.measure, partial(_recluster, reclusterer))
    except LeaseLostError:
        raise
    except Exception as error:
        ours, passing = isinstance(error, FlockwatchError), isinstance(error, UnavailableError)
        problem = str(error) if ours else repr(error)
        _log.error("recluster failed: %s", problem, exc_info=not ours)
        metrics.FAILURES.inc()
    await retrying_in_thread(lambda: set_problem(store, "recluster", problem))
    return passing


def _recluster(reclusterer: Reclusterer) -> bool:
    """Whether it had anything to analyse."""
    started = now()
    info = reclusterer.run().info
    _log.info("snapshot %d: %d accounts, %d links", info.id, info.accounts, info.links)
    return info.created >= started
