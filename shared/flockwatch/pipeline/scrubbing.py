"""Rewrites retained snapshots without erased accounts, and without the words of deleted posts.

These are the only changes that a published snapshot ever sees.
"""

import numpy as np
import polars as pl
from msgspec.structs import replace

from flockwatch.core.keys import KeyIndex
from flockwatch.model.format.migrations import MUST_REWRITE
from flockwatch.model.snapshot.snapshot import Snapshot, Tables
from flockwatch.pipeline.published import load_snapshot
from flockwatch.pipeline.registry import declared_tables
from flockwatch.store import retractions as retractions_module
from flockwatch.store.erased import ErasedSet
from flockwatch.store.matrix import reaches
from flockwatch.store.retractions import Retraction, read_retractions
from flockwatch.store.snapshots import Entry, SnapshotStore
from flockwatch.store.store import Store

_NOBODY = pl.DataFrame(schema={"key": pl.UInt64, "profile": pl.Boolean})


def erasure_mark(erased: KeyIndex) -> int:
    """A number that stands for a set of erased accounts; 0 for none."""
    return int(erased.keys.sum()) >> 1


def needs_scrub(store: Store, erased: KeyIndex) -> bool:
    """Whether a retained snapshot may still hold something that it must not."""
    mark, entries = erasure_mark(erased), SnapshotStore(store).catalogue().entries
    (waiting,) = store.sizes([retractions_module.LIST])
    return waiting.blocks > 0 or any(entry.erased != mark for entry in entries)


def scrub_snapshots(store: Store, holder: str = "") -> None:
    """No recluster may be under way, since it may have read what has been deleted since."""
    snapshots, erased = SnapshotStore(store), ErasedSet(store).current().erased
    if not needs_scrub(store, erased):
        return
    (retractions, cursor), catalogue = read_retractions(store), snapshots.catalogue()
    mark = erasure_mark(erased)
    entries = [
        replace(_scrubbed(snapshots, entry, erased, retractions), erased=mark)
        for entry in catalogue.entries
    ]
    if (latest := catalogue.latest) and any(_predates(latest, r) for r in retractions):
        catalogue = replace(catalogue, position={}, events="")  # it calls for a new snapshot
    if snapshots.publish(replace(catalogue, entries=entries), holder):
        store.replace(retractions_module.LIST, [], cursor)
        store.forget_removed()


def _predates(entry: Entry, retraction: Retraction) -> bool:
    """A backup has no position."""
    return not (retraction.position and reaches(entry.position, retraction.position))


def _scrubbed(
    snapshots: SnapshotStore, entry: Entry, erased: KeyIndex, retractions: list[Retraction]
) -> Entry:
    """An account whose profile is deleted goes as a whole, since its name is in many places."""
    unseen = pl.concat([_NOBODY, *(r.accounts for r in retractions if _predates(entry, r))])
    everyone = pl.concat([_NOBODY, *(r.accounts for r in retractions)])
    gone = KeyIndex.of(np.concatenate([erased.keys, unseen.filter("profile")["key"]]))
    keys = pl.Series(snapshots.load_keys(entry))
    if not (kept := gone.find(keys.to_numpy()) < 0).all() or entry.erased == MUST_REWRITE:
        written = snapshots.write(load_snapshot(snapshots, entry, gone))
        entry, keys = replace(written, position=entry.position), keys.filter(kept)
    changed = Tables()
    for name, declared in declared_tables().items():
        # A private table is handed on, so even a later snapshot may have the old lines.
        authors = everyone if declared.private else unseen
        if declared.from_posts and authors.height and name in entry.lists:
            rows = keys.is_in(authors["key"].implode()).arg_true().cast(pl.Int32)
            table = snapshots.load_table(entry, name)
            if (theirs := table["row"].is_in(rows.implode())).any():
                changed[name] = declared.without_posts(table, theirs)
    if not changed:
        return entry
    return replace(entry, lists=entry.lists | snapshots.write(Snapshot(entry.info, changed)).lists)
