"""The lists that hold the events: a short log in front of packed shards."""

from collections.abc import Iterator

from flockwatch.model.events.batch import Batch, split_by_key
from flockwatch.store.lists import place_of
from flockwatch.store.store import ROWS_A_BLOCK, Cursor, Store

# Round numbers that are part of the format. Several logs spread the writes over a Redis Cluster,
# and with many shards a compaction settles only a small share of the events at a time.
LOGS = [f"log:{number}" for number in range(8)]
SHARDS = [f"shard:{number}" for number in range(64)]


def read_batches(store: Store, name: str) -> tuple[list[Batch], Cursor]:
    """What one of these lists holds, and where it ends."""
    blocks, cursor, _ = store.read(name)
    return [Batch.decode(block, place_of(name)) for block in blocks], cursor


def read_logs(store: Store) -> tuple[list[Batch], list[Cursor]]:
    """What the log holds for each shard, and where each of its lists ended."""
    lists = [read_batches(store, name) for name in LOGS]
    logged = Batch.merged([batch for batches, _ in lists for batch in batches])
    events = split_by_key(logged.events, "source", len(SHARDS))
    names = split_by_key(logged.names, "key", len(SHARDS))
    return list(map(Batch, events, names)), [cursor for _, cursor in lists]


def read_shard(store: Store, name: str, logged: Batch) -> tuple[Batch, Cursor]:
    """A shard together with what the log holds for it, repeats included."""
    batches, cursor = read_batches(store, name)
    return Batch.merged([*batches, logged]), cursor


def shard_blocks(shard: Batch) -> Iterator[bytes]:
    """A shard as it is stored."""
    events = shard.events.sort("source")  # equal keys side by side compress to almost nothing
    for start in range(0, max(events.height, shard.names.height), ROWS_A_BLOCK):
        part = Batch(events.slice(start, ROWS_A_BLOCK), shard.names.slice(start, ROWS_A_BLOCK))
        yield part.encode("zstd")
