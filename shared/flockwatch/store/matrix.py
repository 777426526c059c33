"""The follower matrix and the interactions in a store.

Writers append whole batches to the log. Compaction moves them into the shards, events by source
and names by key. Both may repeat, since repeats never change the state.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

from flockwatch.core.capacity import check_capacity, memory_limit
from flockwatch.core.threads import in_threads
from flockwatch.model.events.batch import Batch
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
Position: TypeAlias = Mapping[int, int]


def reaches(position: Position, goal: Position) -> bool:
    """Whether `position` is at or past `goal` in every partition."""
    return all(position.get(part, 0) >= offset for part, offset in goal.items())


@dataclass(frozen=True)
class Stored:
    """All events up to `position`, and perhaps some after it."""

    batch: Batch  # settled, with handles not yet joined
    position: Position
    window: Window

    def state(self) -> State:
        """With handles joined."""
        return resolved(self.batch, self.window.oldest)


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

    def read(self, memory: float | None = None) -> Stored:
        """Everything. The log is read before the shards, so a compaction hides nothing."""
        position, window = self.position(), self.window.current()
        oldest, (logged, _) = window.oldest, read_logs(self._store)
        limit = memory_limit(memory)
        sizes: list[int] = []

        def settled(number: int) -> Batch:
            check_capacity(sum(sizes), limit)
            shard, _ = read_shard(self._store, SHARDS[number], logged[number])
            if shard.events.height or shard.names.height:
                shard = settle_batch(shard, oldest)
            sizes.append(shard.events.height)
            return shard

        shards = in_threads(settled, range(len(SHARDS)))
        check_capacity(sum(sizes), limit)
        return Stored(Batch.merged(shards), position, window)

    def sizes(self) -> tuple[int, int]:
        """The bytes in the log and in the shards."""
        sizes = [size.bytes for size in self._store.sizes(LOGS + SHARDS)]
        return sum(sizes[: len(LOGS)]), sum(sizes[len(LOGS) :])
