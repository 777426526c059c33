"""Gives freed memory back to the system. With another C library than glibc, nothing happens."""

import asyncio
import ctypes

_TRIM_SECONDS = 20  # a rough figure: longer than a burst of work, and under a snapshot's interval


async def trim_free_memory() -> None:
    """glibc keeps a pool for each thread, so a service would grow to the sum of their peaks."""
    while trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        await asyncio.sleep(_TRIM_SECONDS)
        await asyncio.to_thread(trim, 0)
