"""Results in a data folder on which no instance is running."""

from collections.abc import Mapping
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from flockwatch.core.errors import NotFoundError
from flockwatch.core.progress import Progress
from flockwatch.core.settings import Settings
from flockwatch.pipeline.inputs import Inputs
from flockwatch.pipeline.published import load_snapshot
from flockwatch.pipeline.recluster import Reclusterer
from flockwatch.queries.results import Results, settings_of
from flockwatch.store.erased import ErasedSet
from flockwatch.store.matrix import MatrixStore
from flockwatch.store.notes import read_notes
from flockwatch.store.snapshots import SnapshotStore
from flockwatch.store.sqlite import SqliteStore
from flockwatch.store.store import Store


def read_folder(data: Path, number: int | None, settings: Settings, progress: Progress) -> Results:
    """A retained snapshot, or the latest. That one is first made if the folder's instance stopped
    before it, or if the last one lacks a part of this release.
    """
    with closing(SqliteStore.existing(data)) as store:
        snapshots = SnapshotStore(store)
        reclusterer = Reclusterer(store, _own_settings(store, settings))
        if number is None and reclusterer.lacks_events_or_parts(snapshots.catalogue()):
            reclusterer.run(progress)
        catalogue = snapshots.catalogue()
        if (entry := catalogue.latest if number is None else catalogue.entry(number)) is None:
            raise NotFoundError(f"{data} holds no snapshot yet")
        snapshot = load_snapshot(snapshots, entry, ErasedSet(store).current())
        return Results(snapshot, read_notes(store))


def continue_folder(
    data: Path,
    inputs: Inputs | None,
    settings: Settings,
    chosen: Mapping[str, Any],
    progress: Progress,
) -> Results:
    """Add inputs to a folder and analyse it under `settings`; or, without inputs, change only the
    `chosen` settings. Its communities continue.
    """
    with closing(SqliteStore(data) if inputs else SqliteStore.existing(data)) as store:
        if inputs:
            MatrixStore(store, settings).write_all(inputs.batches())
        else:
            settings = replace(_own_settings(store, settings), **chosen)
        reclusterer = Reclusterer(store, settings)
        snapshot = reclusterer.run(progress)
        if reclusterer.needs_scrub():
            reclusterer.scrub()
        return Results(snapshot, read_notes(store), inputs.reports if inputs else ())


def _own_settings(store: Store, otherwise: Settings) -> Settings:
    latest = SnapshotStore(store).catalogue().latest
    return settings_of(latest.info, otherwise) if latest else otherwise
