"""The follower matrix and the interactions in a store.

Writers append whole batches to the log. Compaction moves them into the shards, events by source
and names by key. Both may repeat, since repeats never change the state.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import polars as pl

from flockwatch.core.paging import in_parts
from flockwatch.core.threads import few_at_a_time
from flockwatch.model.events.batch import Batch
from flockwatch.model.events.parts import batches_aside, chained, merged_to_size
from flockwatch.model.events.rules import late
from flockwatch.model.events.window import Window
from flockwatch.model.graph.state import State, resolved, settle_batch
from flockwatch.store import erased as erased_module
from flockwatch.store import rejections as rejections_module
from flockwatch.store import retractions as retractions_module
from flockwatch.store.erased import ErasedSet
from flockwatch.store.layout import LOGS, SHARDS, read_logs, read_shard
from flockwatch.store.rejections import RejectionLog
from flockwatch.store.store import Store
from flockwatch.store.window import StoredWindow

# For each partition of the transport, the offset of the next batch.
type Position = Mapping[int, int]


def reaches(position: Position, goal: Position) -> bool:
    """Whether `position` is at or past `goal` in every partition."""
    return all(position.get(part, 0) >= offset for part, offset in goal.items())


@dataclass(frozen=True)
class Stored:
    """All events up to `position`, and perhaps some after it."""

    batch: Batch  # settled, with handles not yet joined
    position: Position
    window: Window
    heights: Sequence[int] = ()  # of the parts, if there are several

    @property
    def parts(self) -> Iterator[pl.DataFrame]:
        """The events in parts of a bounded size. All with one source are in the same part."""
        return in_parts(self.batch.events, self.heights)

    def state(self, oldest: int | None = None) -> State:
        """With handles joined, under the store's window unless another is given."""
        return resolved(self.batch, self.window.oldest if oldest is None else oldest, self.heights)


class MatrixStore:
    """Use one in each thread. No setting has a say in what it holds."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.window = StoredWindow(store)
        self.erased = ErasedSet(store)
        self.rejections = RejectionLog(store)

    def position(self) -> Position:
        """How far the transport has been stored."""
        return {int(part): int(offset) for part, offset in self._store.fields("position").items()}

    def late(self) -> int:
        """How many events arrived after they had left the window."""
        return self._store.count("late")

    def add_late(self, events: int) -> None:
        """Count events as late."""
        self._store.count("late", add=events)

    def write(self, batch: Batch, reached: Position) -> None:
        """Store a batch durably, and only then the offsets that it reaches."""
        window = self.window.change(lambda window: window.after(batch.events))
        events = batch.events.filter(~late(window.oldest_kept))
        if events.height:
            block = Batch(events, batch.names).encode()
            self._store.append(LOGS[min(reached, default=0) % len(LOGS)], [block])
        self.rejections.add(batch.rejections)
        self._store.flush()
        if too_old := batch.events.filter(late(window.oldest)).height:
            self.add_late(too_old)
        self._store.set_fields("position", {str(part): str(at) for part, at in reached.items()})

    def copy_to(self, empty: Store) -> None:
        """Copy the events list by list, in the order that `read` keeps, but not the position."""
        window = self.window.current()
        StoredWindow(empty).change(lambda _: window)
        empty.count("late", least=self.late())
        others = retractions_module.LIST, rejections_module.LIST, erased_module.LIST
        for name in *LOGS, *SHARDS, *others:
            empty.append(name, self._store.read(name).blocks)

    def read(self) -> Stored:
        """Everything. The log is read before the shards, so a compaction hides nothing."""
        position, window = self.position(), self.window.current()
        oldest, (logged, _) = window.oldest, read_logs(self._store)

        def settled(number: int) -> Batch:
            shard, _ = read_shard(self._store, SHARDS[number], logged[number])
            is_empty = shard.events.is_empty() and shard.names.is_empty()
            return shard if is_empty else settle_batch(shard, oldest)

        parts = batches_aside(merged_to_size(few_at_a_time(settled, range(len(SHARDS)))))
        return Stored(chained(parts), position, window, [part.events.height for part in parts])

    def sizes(self) -> tuple[int, int]:
        """The bytes in the log and in the shards."""
        sizes = [size.bytes for size in self._store.sizes(LOGS + SHARDS)]
        return sum(sizes[: len(LOGS)]), sum(sizes[len(LOGS) :])
