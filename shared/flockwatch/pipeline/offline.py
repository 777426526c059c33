"""Adds events to a store on which no service is running."""

from collections.abc import Iterable

from flockwatch.model.events.batch import Batch
from flockwatch.pipeline.live import update
from flockwatch.pipeline.scrubbing import scrub_snapshots
from flockwatch.store.compaction import compact
from flockwatch.store.matrix import MatrixStore
from flockwatch.store.store import Store


def add_while_stopped(store: Store, batches: Iterable[Batch]) -> None:
    """Store and compact them. What dedup last published goes, since it may name erased accounts."""
    matrix = MatrixStore(store)
    for offset, batch in enumerate(batches, matrix.position().get(0, 0) + 1):
        matrix.write(batch, {0: offset})
    store.drop(update.LIST)
    compact(store)
    scrub_snapshots(store)
