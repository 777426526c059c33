"""Dedup needs the whole graph, so one instance leads and the others stand by."""

import logging
from collections.abc import Awaitable, Callable

from flockwatch.core.errors import LimitError
from flockwatch.core.settings import Settings
from flockwatch.pipeline.live.update import LIST
from flockwatch.store.problems import set_problem
from flockwatch.store.store import Store
from flockwatch_services.dedup.stage import DedupStage
from flockwatch_services.runtime.lifecycle import lead, retrying_in_thread
from flockwatch_services.runtime.transport.transport import Transport

_log = logging.getLogger(__name__)


async def lead_dedup(
    store: Store,
    transport: Transport,
    settings: Settings,
    drive: Callable[[DedupStage], Awaitable[None]],
) -> None:
    """Whenever this process gets the lease, load a stage and `drive` it until the lease is lost."""

    async def term(holder: str) -> None:
        await retrying_in_thread(lambda: set_problem(store, "dedup", None))
        try:
            async with DedupStage(store, transport, settings, holder) as stage:
                await drive(stage)
        except LimitError as error:
            problem = f"{error}; events are still stored, but live results stop until a restart"
        _log.error(problem)
        await retrying_in_thread(lambda: set_problem(store, "dedup", problem))
        await transport.ignore("dedup")

    await lead(store, LIST, settings.lease, term)
