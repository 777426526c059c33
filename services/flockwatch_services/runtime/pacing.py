"""When a recurring job runs."""

import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from flockwatch_services.runtime import metrics


class Pace:
    """Spaces out a job by what it costs, so that it needs no interval to be tuned."""

    def __init__(self, job: str) -> None:
        self._job = job
        self._ended = -float("inf")
        self._costs = deque([0.0], maxlen=2)  # the lesser counts: one run may have compiled kernels

    @contextmanager
    def measuring(self) -> Iterator[None]:
        """Wrap each run of the job."""
        started = time.monotonic()
        try:
            yield
        finally:
            self._ended = time.monotonic()
            self._costs.append(self._ended - started)
            metrics.WORK.labels(self._job).observe(self._costs[-1])

    def restart(self) -> None:
        """Count from now, as if the job had just run."""
        self._ended = time.monotonic()

    def rested(self, times_cost: float = 0, seconds: float = 0) -> bool:
        """Whether both `times_cost` times the job's cost and `seconds` have passed since it ran."""
        return time.monotonic() - self._ended >= max(times_cost * min(self._costs), seconds)


class Stillness:
    """Tells how long a value has stayed the same."""

    def __init__(self) -> None:
        self._value: object = None
        self._since = time.monotonic()

    def seconds(self, value: object) -> float:
        """The time since `value` was first seen, without a break."""
        if value != self._value:
            self._value, self._since = value, time.monotonic()
        return time.monotonic() - self._since
