"""The follower matrix and the interactions in a store: a short log in front of packed shards.

Writers append whole batches to the log. Compaction moves them into the shards, events by source
and names by key. Both may repeat, since repeats never change the state.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from flockwatch.core.capacity import check_capacity, memory_limit
from flockwatch.core.keys import KeyIndex
from flockwatch.core.settings import Settings
from flockwatch.core.threads import in_threads
from flockwatch.model.events.batch import Batch, split_by_key
from flockwatch.model.events.rules import erasures, horizon, late, without_erased
from flockwatch.model.graph.state import State, join_handles, settle_batch
from flockwatch.store import erased as erased_module
from flockwatch.store import rejections as rejections_module
from flockwatch.store import tokens as tokens_module
from flockwatch.store.erased import ErasedSet
from flockwatch.store.lists import place_of, rewrite_if_older
from flockwatch.store.rejections import RejectionLog
from flockwatch.store.store import ROWS_A_BLOCK, Cursor, Store, Tail

# For each partition of the transport, the offset of the next batch.
Position: TypeAlias = Mapping[int, int]

# Round numbers that are part of the format. Several logs spread the writes over a Redis Cluster,
# and with many shards a compaction settles only a small share of the events at a time.
LOGS = [f"log:{number}" for number in range(8)]
SHARDS = [f"shard:{number}" for number in range(64)]


def reaches(position: Position, goal: Position) -> bool:
    """Whether `position` is at or past `goal` in every partition."""
    return all(position.get(part, 0) >= offset for part, offset in goal.items())


@dataclass(frozen=True)
class Stored:
    """All events up to `position`, and perhaps some after it."""

    batch: Batch  # settled, with handles not yet joined
    position: Position
    oldest: int
    erased: KeyIndex

    def state(self) -> State:
        """With handles joined."""
        return join_handles(self.batch, self.oldest, self.erased)


class MatrixStore:
    """Use one in each thread."""

    def __init__(self, store: Store, settings: Settings) -> None:
        self._store = store
        self._window_days = settings.window
        self._memory = settings.memory
        self.erased = ErasedSet(store)
        self.rejections = RejectionLog(store)

    def position(self) -> Position:
        """How far the transport has been stored."""
        return {int(part): int(offset) for part, offset in self._store.fields("position").items()}

    def watermark(self) -> int:
        """The newest streamed time, or 0."""
        return self._store.count("watermark")

    def late(self) -> int:
        """How many events arrived after they had left the window."""
        return self._store.count("late")

    def add_late(self, events: int) -> None:
        """Count events as late."""
        self._store.count("late", add=events)

    def write(self, batch: Batch, reached: Position) -> None:
        """Store a batch durably, and only then the offsets that it reaches."""
        erased = self.erased.add(erasures(batch.events))
        oldest = horizon(self._store.count("watermark", least=batch.watermark), self._window_days)
        events = batch.events.filter(~late(oldest))
        names = batch.names.filter(erased.find(batch.names["key"].to_numpy()) < 0)
        if events.height:
            block = Batch(without_erased(events, erased), names).encode()
            self._store.append(LOGS[min(reached, default=0) % len(LOGS)], [block])
        self.rejections.add(batch.rejections)
        self._store.flush()
        if dropped := batch.events.height - events.height:
            self.add_late(dropped)
        self._store.set_fields("position", {str(part): str(at) for part, at in reached.items()})

    def write_all(self, batches: Iterable[Batch]) -> None:
        """Store and compact batches that come without a transport."""
        for offset, batch in enumerate(batches, self.position().get(0, 0) + 1):
            self.write(batch, {0: offset})
        self.compact()

    def copy_to(self, empty: Store) -> None:
        """Copy the events list by list, in the order that `read` keeps, but not the position."""
        for counter in "watermark", "late":
            empty.count(counter, least=self._store.count(counter))
        for name in *LOGS, *SHARDS, rejections_module.LIST, erased_module.LIST:
            empty.append(name, self._store.read(name).blocks)

    def read(self) -> Stored:
        """Everything. The log is read before the shards, so a compaction hides nothing."""
        position, watermark = self.position(), self.watermark()
        oldest, erased = horizon(watermark, self._window_days), self.erased.current()
        logged, _ = self._read_logs()
        limit = memory_limit(self._memory)
        sizes: list[int] = []

        def settled(number: int) -> Batch:
            check_capacity(sum(sizes), limit)
            shard, _ = self._settle_shard(SHARDS[number], logged[number], oldest, erased)
            sizes.append(shard.events.height)
            return shard

        shards = in_threads(settled, range(len(SHARDS)))
        check_capacity(sum(sizes), limit)
        batch = Batch.merged([*shards, Batch(watermark=watermark)])
        return Stored(batch, position, oldest, KeyIndex.of(erased.keys))

    def sizes(self) -> tuple[int, int]:
        """The bytes in the log and in the shards."""
        sizes = [size.bytes for size in self._store.sizes(LOGS + SHARDS)]
        return sum(sizes[: len(LOGS)]), sum(sizes[len(LOGS) :])

    def compact(self) -> bool:
        """Move the log into the shards. False if another compaction got in the way."""
        oldest, erased = horizon(self.watermark(), self._window_days), self.erased.current()
        logged, cursors = self._read_logs()
        for name, news in zip(SHARDS, logged, strict=True):
            settled, cursor = self._settle_shard(name, news, oldest, erased)
            if not self._store.replace(name, list(_shard_blocks(settled)), cursor):
                return False
        self._store.flush()
        for name, cursor in zip(LOGS, cursors, strict=True):
            self._store.replace(name, [], cursor)
        self.erased.compact()
        self.rejections.compact(erased)
        for name in erased_module.LIST, rejections_module.LIST, tokens_module.LIST:
            rewrite_if_older(self._store, name)
        return True

    def _read_logs(self) -> tuple[list[Batch], list[Cursor]]:
        """What the log holds for each shard, and where each list ended."""
        tails = {name: self._store.read(name) for name in LOGS}
        logged = Batch.merged(
            [batch for name, tail in tails.items() for batch in _batches(name, tail)]
        )
        events = split_by_key(logged.events, "source", len(SHARDS))
        names = split_by_key(logged.names, "key", len(SHARDS))
        return list(map(Batch, events, names)), [tail.cursor for tail in tails.values()]

    def _settle_shard(
        self, name: str, news: Batch, oldest: int, erased: KeyIndex
    ) -> tuple[Batch, Cursor]:
        tail = self._store.read(name)
        whole = Batch.merged([*_batches(name, tail), news])
        if whole.events.height or whole.names.height:
            whole = settle_batch(whole, oldest, erased)
        return whole, tail.cursor


def _batches(name: str, tail: Tail) -> list[Batch]:
    return [Batch.decode(block, place_of(name)) for block in tail.blocks]


def _shard_blocks(shard: Batch) -> Iterator[bytes]:
    events = shard.events.sort("source")  # equal keys side by side compress to almost nothing
    for start in range(0, max(events.height, shard.names.height), ROWS_A_BLOCK):
        part = Batch(events.slice(start, ROWS_A_BLOCK), shard.names.slice(start, ROWS_A_BLOCK))
        yield part.encode("zstd")
