"""What glibc does with a service's freed memory. With another C library, nothing changes."""

import asyncio
import ctypes

_LIBC = ctypes.CDLL(None)
_IS_GLIBC = hasattr(_LIBC, "malloc_trim")
_TRIM_THRESHOLD, _TOP_PAD, _MMAP_THRESHOLD = -1, -2, -3  # options of mallopt
_TRIM_SECONDS = 20  # a rough figure: longer than a burst of work, and under a snapshot's interval


def _keep_free_memory() -> None:
    """An election of roots is a tenth slower if each of its temporary arrays takes new pages."""
    if _IS_GLIBC:  # rough sizes above those arrays; the last is the most that glibc allows
        _LIBC.mallopt(_TRIM_THRESHOLD, 1 << 30)
        _LIBC.mallopt(_TOP_PAD, 64 << 20)
        _LIBC.mallopt(_MMAP_THRESHOLD, 32 << 20)


async def manage_free_memory() -> None:
    """Keep it only briefly, or a service would grow to the sum of its threads' peaks."""
    _keep_free_memory()
    while _IS_GLIBC:
        await asyncio.sleep(_TRIM_SECONDS)
        await asyncio.to_thread(_LIBC.malloc_trim, 0)
