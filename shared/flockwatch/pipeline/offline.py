"""The work of the services, for a store on which none is running."""

from collections.abc import Collection, Iterable

from flockwatch.model.events.batch import Batch
from flockwatch.model.events.kinds import ORDERS, Kind
from flockwatch.pipeline.live import update
from flockwatch.pipeline.scrubbing import scrub_snapshots
from flockwatch.store.compaction import compact
from flockwatch.store.layout import holds_any, read_logs
from flockwatch.store.matrix import MatrixStore
from flockwatch.store.store import Store


def add_while_stopped(store: Store, batches: Iterable[Batch]) -> None:
    """Store and compact them."""
    write_while_stopped(store, batches)
    compact_while_stopped(store)


def write_while_stopped(store: Store, batches: Iterable[Batch]) -> None:
    """Append them to the log."""
    matrix = MatrixStore(store)
    for offset, batch in enumerate(batches, matrix.position().get(0, 0) + 1):
        matrix.write(batch, {0: offset})


def compact_while_stopped(store: Store) -> None:
    """What dedup last published goes too, since it may name erased accounts."""
    store.drop(update.LIST)
    compact(store)
    scrub_snapshots(store)


def wipe_if_erasing(store: Store, orders: Collection[Kind] = ORDERS) -> None:
    """Compact if the last instance left one of these in the log, and scrub the snapshots."""
    if holds_any(read_logs(store)[0], orders):
        compact_while_stopped(store)
    else:
        scrub_snapshots(store)
