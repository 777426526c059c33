"""Results in a data folder on which no instance is running."""

import logging
from collections.abc import Mapping
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from flockwatch.core.errors import InputError, NotFoundError
from flockwatch.core.progress import Progress
from flockwatch.core.settings import Settings
from flockwatch.pipeline.build import shaping_settings
from flockwatch.pipeline.inputs import Inputs
from flockwatch.pipeline.offline import compact_while_stopped, wipe_if_erasing, write_while_stopped
from flockwatch.pipeline.published import load_snapshot
from flockwatch.pipeline.recluster import Reclusterer
from flockwatch.pipeline.scrubbing import scrub_snapshots
from flockwatch.pipeline.spool import Spool, Storing
from flockwatch.queries.results import Results, settings_of
from flockwatch.store.erased import ErasedSet
from flockwatch.store.matrix import MatrixStore
from flockwatch.store.notes import digest, read_notes
from flockwatch.store.problems import IMPORT, RESTORE, read_problems
from flockwatch.store.snapshots import SnapshotStore
from flockwatch.store.sqlite import SqliteStore
from flockwatch.store.store import Store
from flockwatch.store.window import StoredWindow

_log = logging.getLogger(__name__)


def read_folder(data: Path, number: int | None, settings: Settings, progress: Progress) -> Results:
    """A retained snapshot, or the latest. That one is first made if the folder's instance stopped
    before it, or if the last one lacks a part of this release.
    """
    with closing(SqliteStore.existing(data)) as store:
        snapshots = SnapshotStore(store)
        _warn_of_unfinished_work(store, data)
        if MatrixStore(store).position() != snapshots.catalogue().position:
            wipe_if_erasing(store)
        if number is None:
            _catch_up(store, settings, progress)
        catalogue = snapshots.catalogue()
        if (entry := catalogue.latest if number is None else catalogue.entry(number)) is None:
            raise NotFoundError(f"{data} holds no snapshot yet")
        snapshot = load_snapshot(snapshots, entry, ErasedSet(store).current().hidden)
        return Results(snapshot, read_notes(store))


def add_to_folder(data: Path, inputs: Inputs, settings: Settings, progress: Progress) -> Results:
    """Add inputs and analyse the folder under `settings`. Its communities continue."""
    with ExitStack() as opened:
        with Spool() as spool:
            spool.fill(inputs.batches())
            store = opened.enter_context(closing(SqliteStore(data)))
            StoredWindow(store).choose(settings.window)
            storing = Storing(spool, inputs.reports)
            storing.mark(store, ended=False)
            with storing.explained():
                write_while_stopped(store, storing.batches())
            storing.mark(store, ended=True)
        compact_while_stopped(store)
        _warn_of_unfinished_work(store, data)
        return replace(_reclustered(store, settings, progress), reports=inputs.reports)


def change_folder(
    data: Path, settings: Settings, chosen: Mapping[str, Any], progress: Progress
) -> Results:
    """Analyse a folder anew with the `chosen` settings, and its others as they were."""
    with closing(SqliteStore.existing(data)) as store:
        if (own := _own_settings(store, settings)) is None:
            raise InputError(
                f"an earlier release analysed {data} with settings that it did not record: "
                "give those too, or give new ones to `flockwatch run` or to `analyze` with a file"
            )
        return _reclustered(store, replace(own, **chosen), progress)


def _warn_of_unfinished_work(store: Store, data: Path) -> None:
    for name, problem in read_problems(store).items():
        if name.startswith((RESTORE, IMPORT)):
            _log.warning("%s: %s: %s", data, name, problem)


def _catch_up(store: Store, settings: Settings, progress: Progress) -> None:
    catalogue, own = SnapshotStore(store).catalogue(), _own_settings(store, settings)
    if Reclusterer(store, settings).lacks_events_or_parts(catalogue):
        if own is None and catalogue.latest:
            _log.warning("the last snapshot's settings were not all recorded; using yours")
            own = settings_of(catalogue.latest.info, settings)
        Reclusterer(store, own or settings).run(progress)


def _reclustered(store: Store, settings: Settings, progress: Progress) -> Results:
    snapshot = Reclusterer(store, settings).run(progress)
    scrub_snapshots(store)
    return Results(snapshot, read_notes(store))


def _own_settings(store: Store, otherwise: Settings) -> Settings | None:
    """Those of the last snapshot. Format 1 has only some and a digest of all, so the others are
    known only if they are the defaults, or as in `otherwise`.
    """
    catalogue = SnapshotStore(store).catalogue()
    if catalogue.latest is None:
        return otherwise
    info = catalogue.latest.info
    for guess in replace(otherwise, **shaping_settings(Settings())), otherwise:
        settings = settings_of(info, guess)
        if "window" in info.settings or digest(shaping_settings(settings)) == catalogue.settings:
            return settings
    return None
