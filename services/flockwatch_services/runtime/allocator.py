"""What the allocators do with a service's freed memory."""

import asyncio
import time

from flockwatch.core.capacity import is_tight
from flockwatch.core.resident import give_back, keep_freed_arrays

_LOOK_SECONDS = 0.25  # so that a burst of work cannot pile up much before it is noticed
_KEPT_SECONDS = 20  # a rough figure: longer than a burst of work, and under a snapshot's interval


async def manage_free_memory() -> None:
    """Keep it only briefly, or a service would grow to the sum of its threads' peaks.

    While memory is tight, keep none.
    """
    returned = time.monotonic()
    while True:
        keep_freed_arrays(not (tight := is_tight()))
        if tight or time.monotonic() - returned > _KEPT_SECONDS:
            await asyncio.to_thread(give_back)
            returned = time.monotonic()
        await asyncio.sleep(_LOOK_SECONDS)
