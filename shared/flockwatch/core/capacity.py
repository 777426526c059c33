"""How many events fit in memory."""

from contextlib import suppress
from pathlib import Path

import psutil

from flockwatch.core.errors import LimitError

# The peak of reading, building the graph and analysing it, with room to spare: docs/benchmarks.md
# measures 12.4 GB for 100 million events.
BYTES_AN_EVENT = 200
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def memory_limit(gigabytes: float | None) -> int:
    """The setting in bytes, or else all that the machine or the container has."""
    if gigabytes is not None:
        return int(gigabytes * 1e9)
    limits = [psutil.virtual_memory().total]
    for file in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):  # absent, or "max"
            limits.append(int(Path(file).read_text()))
    return int(min(limits))


def check_capacity(events: int, limit: int) -> None:
    """Refuse before the system kills the process."""
    if events * BYTES_AN_EVENT > limit:
        raise LimitError(
            f"the graph is too large: {events:,} events or more need about "
            f"{events * BYTES_AN_EVENT / 1e9:.3g} GB, and the memory limit is {limit / 1e9:.3g} GB "
            "(FLOCKWATCH_MEMORY)"
        )
