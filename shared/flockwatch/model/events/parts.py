"""Many events as parts of a bounded size, so that only one need be in memory at a time."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import polars as pl

from flockwatch.core.arrays import Int64s
from flockwatch.core.paging import compacted, set_aside, size_of
from flockwatch.model.events.batch import Batch

PART_BYTES = 16 << 20  # a rough size: small beside any limit, and worth a part's fixed cost


def merged_to_size(batches: Iterable[Batch]) -> Iterator[Batch]:
    """Consecutive batches, merged until they reach PART_BYTES. There is at least one."""
    waiting: list[Batch] = []
    size = 0
    for batch in batches:
        if size >= PART_BYTES:
            yield Batch.merged(waiting)
            waiting, size = [], 0
        waiting.append(batch)
        size += size_of(batch.events) + size_of(batch.names)
    yield Batch.merged(waiting)


def batches_aside(batches: Iterable[Batch]) -> list[Batch]:
    """`set_aside` for the events and names of batches."""
    tables = set_aside(table for batch in batches for table in (batch.events, batch.names))
    return list(map(Batch, tables[::2], tables[1::2], strict=True))


def chained(batches: Sequence[Batch]) -> Batch:
    """`Batch.merged` without a copy."""
    events = pl.concat([batch.events for batch in batches], how="diagonal")
    return Batch(events, pl.concat([batch.names for batch in batches]))


def regrouped(batches: Iterable[Batch], count: int) -> list[Batch]:
    """The same in `count` batches, by the remainder of each event's source and each name's key."""
    bounds: list[Int64s] = []

    def ordered(table: pl.DataFrame, column: str) -> pl.DataFrame:
        groups = (table[column].to_numpy() % np.uint64(count)).astype(np.uint16)
        bounds.append(np.append(0, np.bincount(groups, minlength=count).cumsum()))
        return compacted(table[groups.argsort(kind="stable")])

    kept = batches_aside(
        Batch(ordered(batch.events, "source"), ordered(batch.names, "key")) for batch in batches
    )

    def group(number: int) -> Batch:
        rows = [slice(*ends[number : number + 2].tolist()) for ends in bounds]
        pieces = zip(kept, rows[::2], rows[1::2], strict=True)
        return chained(
            [Batch(one.events[events], one.names[names]) for one, events, names in pieces]
        )

    return [group(number) for number in range(count)]
