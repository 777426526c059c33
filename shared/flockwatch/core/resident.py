"""The memory that this process holds, and how it gives back what it does not need."""

import ctypes
import mmap
import os
import threading
import time
from array import array
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import NamedTuple
from weakref import WeakSet

import psutil

_LIBC = ctypes.CDLL(None)
_IS_GLIBC = hasattr(_LIBC, "malloc_trim")
_TRIM_THRESHOLD, _TOP_PAD, _MMAP_THRESHOLD = -1, -2, -3  # options of mallopt
# Rough sizes above an election's temporary arrays; the last is the most that glibc allows.
_KEEPING = {_TRIM_THRESHOLD: 1 << 30, _TOP_PAD: 64 << 20, _MMAP_THRESHOLD: 32 << 20}
# Rough sizes from which a freed array goes straight back to the system.
_RETURNING = {_TRIM_THRESHOLD: 1 << 20, _TOP_PAD: 0, _MMAP_THRESHOLD: 1 << 20}
_SAMPLE_SECONDS = 0.01  # in which a process can take about 20 MB of new pages
_POLARS_KEEPS_SECONDS = 0.2  # twice the time for which the command line lets it keep freed pages

_process = cache(psutil.Process)
_mappings: WeakSet[mmap.mmap] = WeakSet()
_mappings_lock = threading.Lock()


def resident() -> int:
    """The resident bytes of this process, as the kernel counts them."""
    return int(_process(os.getpid()).memory_info().rss)


class Peak(NamedTuple):
    """The most that was resident in some time, and the least before and after that moment."""

    before: int
    most: int
    after: int

    @property
    def rise(self) -> int:
        """What was held only for the peak: neither from the start, nor until the end."""
        return self.most - max(self.before, self.after)


@contextmanager
def watching_peak() -> Iterator[Callable[[], Peak]]:
    """Gives a function for the peak since the start."""
    samples, ended = array("q", [resident()]), threading.Event()

    def watch() -> None:
        while not ended.wait(_SAMPLE_SECONDS):
            samples.append(resident())

    def peak() -> Peak:
        seen = [*samples, resident()]
        top = seen.index(max(seen))
        return Peak(min(seen[: top + 1]), seen[top], min(seen[top:]))

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield peak
    finally:
        ended.set()


def keep_freed_arrays(keep: bool) -> None:
    """An election of roots is a tenth slower if each of its temporary arrays takes new pages.

    With another C library than glibc, nothing changes.
    """
    if _IS_GLIBC:
        for option, size in (_KEEPING if keep else _RETURNING).items():
            _LIBC.mallopt(option, size)


def map_file(descriptor: int) -> mmap.mmap:
    """A whole file, whose pages `release_pages` takes out of resident memory."""
    mapping = mmap.mmap(descriptor, 0)
    if hasattr(mmap, "MADV_NOHUGEPAGE"):  # else reading one row makes megabytes resident
        with suppress(OSError):  # a kernel without huge pages
            mapping.madvise(mmap.MADV_NOHUGEPAGE)
    with _mappings_lock:
        _mappings.add(mapping)
    return mapping


def release_pages() -> None:
    """Let go of the pages of mapped files. Whoever needs one gets it again from the file."""
    with _mappings_lock:
        mappings = list(_mappings)
    for mapping in mappings:
        mapping.madvise(mmap.MADV_DONTNEED)


def give_back() -> None:
    """Return all that is freed or mapped to the system."""
    release_pages()
    if _IS_GLIBC:
        _LIBC.malloc_trim(0)


def settled_resident() -> int:
    """`resident`, once all that can be given back has been."""
    give_back()
    time.sleep(_POLARS_KEEPS_SECONDS)
    return resident()
