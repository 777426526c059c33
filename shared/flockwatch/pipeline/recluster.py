"""One recluster: from what a store holds to its next published snapshot."""

import time
from contextlib import suppress
from dataclasses import replace
from itertools import chain

import msgspec
import polars as pl

from flockwatch.core.errors import NotFoundError, UnavailableError
from flockwatch.core.keys import KeyIndex, mixed_key, text_key
from flockwatch.core.paging import slices
from flockwatch.core.progress import Progress, silent
from flockwatch.core.settings import Settings
from flockwatch.model.events.rules import standing
from flockwatch.model.graph.attributes import with_attributes
from flockwatch.model.graph.build import build_graph
from flockwatch.model.graph.state import State
from flockwatch.model.snapshot.snapshot import EventCounts, Snapshot
from flockwatch.pipeline.build import build_snapshot, shaping_notes, shaping_settings
from flockwatch.pipeline.published import (
    load_snapshot,
    without_accounts,
)
from flockwatch.pipeline.registry import outdated_parts, parts
from flockwatch.pipeline.scrubbing import erasure_mark, needs_scrub, scrub_snapshots
from flockwatch.store.matrix import MatrixStore
from flockwatch.store.notes import digest, read_notes
from flockwatch.store.snapshots import Catalogue, SnapshotStore, retained
from flockwatch.store.store import Store


class Reclusterer:
    """Publishes snapshots, as `holder` of the catalogue's lease if there may be others."""

    def __init__(self, store: Store, settings: Settings, holder: str = "") -> None:
        self._store = store
        self._settings = settings
        self._holder = holder
        self._matrix = MatrixStore(store)
        self._snapshots = SnapshotStore(store)
        self._latest: Snapshot | None = None

    def is_behind(self) -> bool:
        """Whether events, parts, settings or notes have changed since the last snapshot."""
        catalogue = self._snapshots.catalogue()
        if self.lacks_events_or_parts(catalogue):
            return True
        settings = replace(self._settings, window=self._matrix.window.current().days)
        notes = shaping_notes(read_notes(self._store))
        digests = digest(shaping_settings(settings)), digest(notes)
        return bool(catalogue.entries) and (catalogue.settings, catalogue.notes) != digests

    def lacks_events_or_parts(self, catalogue: Catalogue) -> bool:
        """Whether the last snapshot is behind under any settings."""
        if self._matrix.position() != catalogue.position:
            return True
        return bool(catalogue.latest and outdated_parts(catalogue.latest.info))

    def run(self, progress: Progress = silent) -> Snapshot:
        """Publish a snapshot, unless the last one has every part and shows these very events."""
        started = time.perf_counter()
        catalogue, notes = self._snapshots.catalogue(), read_notes(self._store)
        withheld = self._matrix.erased.current()
        stored = self._matrix.read()
        position, state = dict(stored.position), stored.state()
        settings = replace(self._settings, window=stored.window.days)
        del stored
        erased = state.erased
        self._matrix.erased.update(withheld, erased, state.register.inactive, position)
        digests = digest(shaping_settings(settings)), digest(shaping_notes(notes)), _digest(state)
        snapshot, entries = self._previous(catalogue, erased), catalogue.entries
        unchanged: set[str] = set()
        if snapshot and digests == (catalogue.settings, catalogue.notes, catalogue.events):
            unchanged = parts().keys() - outdated_parts(snapshot.info)
        if snapshot is None or unchanged != parts().keys():
            rejected = self._matrix.rejections.current().total
            counts = EventCounts(state.accepted, rejected, self._matrix.late())
            graph = build_graph(state)
            del state
            snapshot = build_snapshot(
                graph,
                settings,
                counts=counts,
                previous=snapshot,
                unchanged=unchanged,
                notes=notes,
                seconds={"graph": round(time.perf_counter() - started, 4)},
                progress=progress,
            )
            del graph
            entries = [*entries, self._snapshots.write(snapshot, erasure_mark(erased))]
        entries = [*entries[:-1], msgspec.structs.replace(entries[-1], position=position)]
        entries = retained(entries, self._settings.keep_snapshots)
        published = Catalogue(entries, position, *digests, catalogue.read, settings.window)
        if not self._snapshots.publish(published, self._holder):
            raise UnavailableError("the snapshots were replaced meanwhile, as by a restore")
        self._latest = snapshot
        return snapshot

    def needs_scrub(self) -> bool:
        """Whether a retained snapshot may still have an erased account or a deleted post."""
        return needs_scrub(self._store, self._matrix.erased.current().erased)

    def scrub(self) -> None:
        """Rewrite the retained snapshots without them."""
        self._latest = None
        with suppress(NotFoundError):  # they were replaced meanwhile
            scrub_snapshots(self._store, self._holder)

    def _previous(self, catalogue: Catalogue, erased: KeyIndex) -> Snapshot | None:
        if catalogue.latest is None:
            return None
        if self._latest and self._latest.info.created == catalogue.latest.info.created:
            return without_accounts(self._latest, erased)
        return load_snapshot(self._snapshots, catalogue.latest, erased)


def _digest(state: State) -> str:
    """The same for the same set of events, in any order."""
    columns = "source", "target", "kind", "time", "weight", text_key(pl.col("text")).fill_null(0)
    events = (standing(part).select(columns) for part in state.parts)
    names = (part.select(text_key(pl.col("account"))) for part in slices(state.names, "account"))
    given = "source", "time", "occurrence", text_key(pl.col("attributes"))
    attributes = (with_attributes(part).select(given) for part in state.parts)
    groups = chain(events, attributes), names
    sums = (sum(int(mixed_key(*t).sum()) for t in tables) % 2**64 for tables in groups)
    return ":".join(map(str, [state.accepted, *sums]))
