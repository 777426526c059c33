"""The lists that hold the events: a short log in front of packed shards."""

from collections.abc import Collection, Iterator
from itertools import chain

from flockwatch.core.capacity import check_room
from flockwatch.core.paging import size_of, slices
from flockwatch.core.resident import release_pages
from flockwatch.model.events.batch import Batch
from flockwatch.model.events.kinds import Kind
from flockwatch.model.events.parts import PART_BYTES, merged_to_size, regrouped
from flockwatch.store.lists import place_of
from flockwatch.store.store import Cursor, Store

# Round numbers that are part of the format. Several logs spread the writes over a Redis Cluster,
# and with many shards a compaction settles only a small share of the events at a time.
LOGS = [f"log:{number}" for number in range(8)]
SHARDS = [f"shard:{number}" for number in range(64)]
_BYTES_A_ROW = 200  # that settling takes for an event or a name: a rough figure for three copies


def read_batches(store: Store, name: str) -> tuple[Iterator[Batch], Cursor]:
    """What one of these lists holds, decoded as it is taken, and where it ends."""
    blocks, cursor, _ = store.read(name)
    blocks.reverse()
    return (Batch.decode(blocks.pop(), place_of(name)) for _ in range(len(blocks))), cursor


def read_logs(store: Store) -> tuple[list[Batch], list[Cursor]]:
    """What the log holds for each shard, and where each of its lists ended."""
    cursors = []

    def logged() -> Iterator[Batch]:
        for name in LOGS:
            batches, cursor = read_batches(store, name)
            cursors.append(cursor)
            yield from batches

    return regrouped(merged_to_size(logged()), len(SHARDS)), cursors


def holds_any(logged: list[Batch], kinds: Collection[Kind]) -> bool:
    """Whether the log has an event of some types."""
    return any(batch.events["kind"].is_in(kinds).any() for batch in logged)


def read_shard(store: Store, name: str, logged: Batch) -> tuple[Batch, Cursor]:
    """A shard together with what the log holds for it, repeats included."""
    release_pages()
    batches, cursor = read_batches(store, name)
    held: list[Batch] = []
    for batch in chain([logged], batches):
        held.append(batch)
        rows = sum(each.events.height + each.names.height for each in held)
        check_room(_BYTES_A_ROW * rows + size_of(logged.events) + PART_BYTES, "reading the events")
    return Batch.merged([Batch(), *held[1:], logged]), cursor


def shard_blocks(shard: Batch) -> Iterator[bytes]:
    """A shard as it is stored."""
    events = shard.events.sort("source")  # equal keys side by side compress to almost nothing
    names = shard.names  # all in the first block, since an id is short
    if events.height or names.height:
        for part in slices(events, "text", PART_BYTES):
            yield Batch(part, names).encode("zstd")
            names = names.clear()
