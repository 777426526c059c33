"""The window: how long streamed events last, and how far the stream's own time has come."""

from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
import polars as pl

from flockwatch.core.arrays import Int64s, Keys
from flockwatch.core.keys import KeyIndex
from flockwatch.core.settings.deployment import DEFAULT_WINDOW_DAYS
from flockwatch.model.events.kinds import Kind
from flockwatch.model.events.rules import family_keys
from flockwatch.model.events.times import DAY, NO_TIME, SECOND, now

# It takes so many records to move the watermark far: more than a few test messages, and fewer than
# a slow stream has in a day. A rough figure.
QUORUM = 20
# Fewer are believed up to this far ahead of the quorum: a day, or the same share of a short window.
_MAX_LEAD_DAYS = 1
_CLOCK_SKEW = 300 * SECOND  # a rough allowance for a producer whose clock is ahead
ENDLESS_DAYS = 4_000_000.0  # longer than the calendar


@dataclass(frozen=True, eq=False)
class Window:
    """A function of the set of events that it has seen, whatever their order or repeats."""

    days: float = DEFAULT_WINDOW_DAYS
    chosen: bool = False  # a user asked for these days
    floor: int = 0  # the watermark that a store of format 1 had reached
    # The newest streamed posts and interactions, twice the quorum of them, the oldest first.
    records: Keys = field(default_factory=lambda: np.empty(0, np.uint64))
    times: Int64s = field(default_factory=lambda: np.empty(0, np.int64))

    @property
    def watermark(self) -> int:
        """The newest time that is not a stray one and not ahead of the clock, or 0."""
        return self._believed(self._majority)

    @property
    def oldest(self) -> int:
        """The oldest time that is in the window."""
        return self._behind(self.watermark)

    @property
    def oldest_kept(self) -> int:
        """The oldest time that is stored. It never goes back, as `oldest` may in a new stream."""
        return self._behind(self._believed(QUORUM))

    def after(self, events: pl.DataFrame) -> Self:
        """With some more stored events; the very same object if they change nothing."""
        times = events["time"].to_numpy()
        counted = ~events["lasting"].to_numpy() & (events["kind"].to_numpy() != Kind.DELETE)
        counted &= times <= now() + _CLOCK_SKEW
        if len(self.times) == 2 * QUORUM:
            counted &= times > self.times[0]
        if not counted.any():
            return self
        records = family_keys(events)[counted]
        return self.merged(records, times[counted])

    def merged(self, records: Keys, times: Int64s) -> Self:
        """With some more records and their times. A repeated one counts once, at its latest."""
        if not len(records):
            return self
        index = KeyIndex()
        numbers = index.add(np.concatenate([self.records, records]))
        latest = np.full(len(index), NO_TIME)
        np.maximum.at(latest, numbers, np.concatenate([self.times, times]))
        kept = min(2 * QUORUM, len(latest))
        newest = np.argpartition(latest, -kept)[-kept:]
        newest = newest[latest[newest].argsort()]
        if np.array_equal(latest[newest], self.times):
            return self
        return replace(self, records=index.keys[newest], times=latest[newest])

    @property
    def _majority(self) -> int:
        """The quorum, or half of the records while there are fewer than twice that."""
        return QUORUM if self.floor else min(QUORUM, (len(self.times) + 1) // 2)

    def _believed(self, quorum: int) -> int:
        if not 0 < quorum <= len(self.times):
            return self.floor
        lead = int(DAY * _MAX_LEAD_DAYS * min(1, self.days / DEFAULT_WINDOW_DAYS))
        newest = int(self.times[self.times <= self.times[-quorum] + lead][-1])
        return max(self.floor, min(newest, now()))

    def _behind(self, watermark: int) -> int:
        return int(max(watermark - self.days * DAY, NO_TIME)) if watermark else NO_TIME
