"""The limit on this process's resident memory, and how work stays under it.

Memory belongs to the process, so the limit does too: it holds in every thread while any is inside
`limited_to`. Work asks `check_room` before each step that takes much.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path

import psutil

from flockwatch.core.errors import LimitError
from flockwatch.core.resident import give_back, resident, settled_resident

_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")
# Under this share of the limit speed comes first, since any one job can triple what is held.
_ROOMY_SHARE = 1 / 4
# Rough figures for what does not take turns: requests, elections and the loading of a snapshot.
_SPARE_SHARE, _LEAST_SPARE_BYTES = 0.1, 150e6

_limits: list[int] = []
_heavy_jobs: list[int] = []  # the thread of each
_is_urgent = ContextVar("is_urgent", default=False)
_job_ended = threading.Condition()


class NoRoomError(LimitError):
    """A step of some work would take the process past its memory limit."""


@contextmanager
def limited_to(gigabytes: float | None) -> Iterator[None]:
    """Apply the setting `memory`. Of several at a time, the lowest holds."""
    _limits.append(limit := _machine_memory() if gigabytes is None else int(gigabytes * 1e9))
    try:
        yield
    finally:
        _limits.remove(limit)


def memory_limit() -> int:
    """The limit in bytes. Without a setting, it is all that the machine or the container has."""
    return min(_limits, default=_machine_memory())


def named_limit() -> str:
    """The limit as a message names it."""
    return f"the memory limit of {memory_limit() / 1e9:.3g} GB (FLOCKWATCH_MEMORY)"


def spare_bytes() -> float:
    """The part of the limit that is kept free of stored events."""
    return max(_SPARE_SHARE * memory_limit(), _LEAST_SPARE_BYTES)


def is_tight(more: float = 0) -> bool:
    """Whether memory matters more than speed, now or with `more` bytes."""
    return resident() + more > _ROOMY_SHARE * memory_limit()


def check_room(more: float, purpose: str) -> None:
    """Refuse a step that would take `more` bytes, unless they fit beside what is resident."""
    if _is_urgent.get():
        return
    limit = memory_limit()
    if more and resident() + more > limit and (held := settled_resident()) + more > limit:
        raise NoRoomError(
            f"{purpose} needs about {more / 1e9:.2g} GB beside the {held / 1e9:.2g} GB in use, "
            f"which is over {named_limit()}"
        )


@contextmanager
def urgent() -> Iterator[None]:
    """No step of this thread is refused. It is for erasures, which come before the limit."""
    token = _is_urgent.set(True)
    try:
        yield
    finally:
        _is_urgent.reset(token)


@contextmanager
def heavy_job() -> Iterator[None]:
    """While memory is tight, such jobs take turns, so that their peaks do not add up."""
    thread = threading.get_ident()
    with _job_ended:
        _job_ended.wait_for(lambda: not _heavy_jobs or thread in _heavy_jobs or not is_tight())
        _heavy_jobs.append(thread)
    try:
        yield
    finally:
        if is_tight():
            give_back()
        with _job_ended:
            _heavy_jobs.remove(thread)
            _job_ended.notify_all()


def is_resting() -> bool:
    """Whether no heavy job is running."""
    return not _heavy_jobs


@cache
def _machine_memory() -> int:
    limits = [psutil.virtual_memory().total]
    for file in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):  # absent, or "max"
            limits.append(int(Path(file).read_text()))
    return int(min(limits))
