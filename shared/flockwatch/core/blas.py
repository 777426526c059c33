"""Keeps the sums of BLAS and OpenMP in one order, so that results repeat to the last digit."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from threadpoolctl import ThreadpoolController

_lock = threading.Lock()
_blas_limits = ExitStack()
_users = 0


@contextmanager
def single_threaded() -> Iterator[None]:
    """BLAS has one limit for the whole process, so it is lifted only when the last thread leaves.

    OpenMP has one for each thread.
    """
    global _users
    pools = ThreadpoolController()
    with _lock:
        _blas_limits.enter_context(pools.select(user_api="blas").limit(limits=1))
        _users += 1
    try:
        with pools.select(user_api="openmp").limit(limits=1):
            yield
    finally:
        with _lock:
            _users -= 1
            if not _users:
                _blas_limits.close()
