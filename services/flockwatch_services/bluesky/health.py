"""Tells the log and /v1/status how the stream is doing."""

import logging
import time
from collections import Counter

from flockwatch.model.events.times import DAY, SECOND, now
from flockwatch.store.problems import set_problem
from flockwatch.store.store import Store
from flockwatch.store.window import StoredWindow
from flockwatch_services.runtime.lifecycle import retrying_in_thread

_log = logging.getLogger(__name__)
_TALLY_SECONDS = 60  # a line a minute shows life without filling the log
_GAPS = "bluesky_gaps"  # start -> end, in microseconds


class Health:
    """A gap stays in the status for as long as the window would have held its events."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._window = StoredWindow(store)
        self._tallied = -float("inf")
        self._frames = self._events = 0
        self._rejected: Counter[str] = Counter()

    async def connected(self, server: str) -> None:
        """Events are arriving."""
        _log.info("following Bluesky at %s", server)
        await retrying_in_thread(lambda: set_problem(self._store, "bluesky", None))

    async def disconnected(self, reason: str) -> None:
        """They have stopped."""
        _log.warning("no events from %s; connecting again", reason)
        await retrying_in_thread(
            lambda: set_problem(self._store, "bluesky", f"no events from {reason}")
        )

    async def missed(self, start: int, end: int) -> None:
        """The events between two times are lost."""
        _log.warning("Jetstream cannot replay %s: those events are missing", _period(start, end))
        await retrying_in_thread(lambda: self._store.set_fields(_GAPS, {str(start): str(end)}))
        await retrying_in_thread(self._show_gaps)

    async def count(self, frames: int, events: int, rejected: list[str], reached: int) -> None:
        """Add a chunk to the tally, which is logged once a minute."""
        self._frames += frames
        self._events += events
        self._rejected.update(reason.partition(":")[0][:80] for reason in rejected)
        if time.monotonic() - self._tallied < _TALLY_SECONDS:
            return
        reasons = "".join(f"; {count:,} as {why!r}" for why, count in self._rejected.most_common(3))
        _log.info(
            f"Bluesky: {self._frames:,} frames, {self._events:,} events kept, "
            f"{self._rejected.total():,} rejected{reasons}; "
            f"{max(now() - reached, 0) // SECOND:,} s behind"
        )
        self._tallied, self._frames, self._events = time.monotonic(), 0, 0
        self._rejected.clear()
        await retrying_in_thread(self._show_gaps)

    def _show_gaps(self) -> None:
        gaps = self._store.fields(_GAPS)
        oldest = now() - self._window.current().days * DAY
        past = [start for start, end in gaps.items() if int(end) < oldest]
        self._store.set_fields(_GAPS, dict.fromkeys(past))
        periods = [_period(int(start), int(gaps[start])) for start in sorted(gaps.keys() - past)]
        problem = f"events are missing {', '.join(periods)}" if periods else None
        set_problem(self._store, "bluesky_gap", problem)


def _period(start: int, end: int) -> str:
    first, last = (
        time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(t / SECOND)) for t in (start, end)
    )
    return f"from {first} to {last} UTC"
