"""The recluster stage: publishes a snapshot on a timer, when something has changed."""

import asyncio
import logging

from flockwatch.errors import FlockwatchError, LeaseLostError
from flockwatch.settings import Settings
from flockwatch.snapshot.recluster import Reclusterer
from flockwatch.store.matrix import MatrixStore
from flockwatch.store.problems import set_problem
from flockwatch.store.snapshots import LANE
from flockwatch.store.store import Store
from flockwatch_services.lifecycle import Pace, Stillness, lead, patiently

_log = logging.getLogger(__name__)
_TICK_SECONDS = 0.2
_QUIET_SECONDS = 1.0
_SOONEST_SECONDS = 3.0


async def run_recluster(store: Store, settings: Settings) -> None:
    """Only the holder of the lease publishes."""
    await lead(store, LANE, settings.lease, lambda holder: _on_timer(store, settings, holder))


async def _on_timer(store: Store, settings: Settings, holder: str) -> None:
    """The first snapshot comes at once, and one comes early when the stream falls quiet."""
    reclusterer, matrix = Reclusterer(store, settings, holder), MatrixStore(store, settings.window)
    pace, stillness, failed = Pace(), Stillness(), False
    while True:
        quiet = stillness.seconds(await patiently(matrix.position)) >= _QUIET_SECONDS
        early = quiet and not failed and pace.rested(2, _SOONEST_SECONDS)
        if (early or pace.rested(seconds=settings.interval)) and await patiently(
            reclusterer.is_behind
        ):
            with pace.measuring():
                failed = not await _attempt(store, reclusterer)
        await asyncio.sleep(_TICK_SECONDS)


async def _attempt(store: Store, reclusterer: Reclusterer) -> bool:
    """A failure leaves the last snapshot served, and shows in the status."""
    problem = None
    try:
        info = (await patiently(reclusterer.run)).info
        _log.info("snapshot %d: %d accounts, %d links", info.id, info.accounts, info.links)
    except LeaseLostError:
        raise
    except Exception as error:
        problem = str(error) if isinstance(error, FlockwatchError) else repr(error)
        _log.error("recluster failed: %s", problem, exc_info=not isinstance(error, FlockwatchError))
    await patiently(lambda: set_problem(store, "recluster", problem))
    return problem is None
