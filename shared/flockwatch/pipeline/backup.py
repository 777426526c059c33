"""Backups. A backup is one SQLite file, the same as a data folder's, whatever it was made from."""

from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

import msgspec

from flockwatch.core.errors import InputError, NotFoundError, StoreError
from flockwatch.core.settings import Settings
from flockwatch.model.events.batch import Batch
from flockwatch.pipeline.published import load_snapshot, scrub_snapshots
from flockwatch.store.matrix import MatrixStore
from flockwatch.store.notes import read_notes, write_note
from flockwatch.store.snapshots import SnapshotStore
from flockwatch.store.sqlite import SqliteStore
from flockwatch.store.store import Store

_EVENTS_A_BATCH = 500_000


def write_backup(store: Store, settings: Settings, file: Path) -> None:
    """Copy all that is durable now into a new file, while the store stays in use."""
    with closing(SqliteStore(file.parent, file.name)) as backup:
        matrix = MatrixStore(backup, settings)
        # Snapshots first, so that the events and erasures are at least as new.
        _copy_history(store, backup, settings)
        MatrixStore(store, settings).copy_to(backup)
        matrix.compact()
        scrub_snapshots(SnapshotStore(backup), matrix.erased.current())
        backup.set_fields("backup", {"complete": "yes"})


class Restore:
    """Adds a backup to a store. Events merge, so nothing is lost and erasures on both sides hold.

    Write each of `batches()` as any other batch, and once they are stored call `finish`.
    """

    def __init__(self, file: Path, store: Store, settings: Settings) -> None:
        try:
            self._backup = SqliteStore(file.parent, file.name)
        except StoreError as error:
            raise InputError(f"not a usable backup: {str(error).rpartition(': ')[2]}") from error
        if not self._backup.fields("backup"):
            self._backup.close()
            raise InputError("not a usable backup: it is not one, or it is incomplete")
        self._store, self._settings = store, settings
        self._was_empty = SnapshotStore(store).catalogue().latest is None
        self.events = 0

    def batches(self) -> Iterator[Batch]:
        """The backup's events and rejections."""
        matrix = MatrixStore(self._backup, self._settings)
        whole = matrix.read().batch
        for events in whole.events.iter_slices(_EVENTS_A_BATCH):
            yield whole.with_events(events)
            self.events += events.height
        yield replace(Batch(), rejections=matrix.rejections.current().latest)

    def finish(self) -> None:
        """A store that had no snapshot takes over the backup's, with their ids and names."""
        if self._was_empty:
            _copy_history(self._backup, self._store, self._settings)
            MatrixStore(self._store, self._settings).add_late(
                MatrixStore(self._backup, self._settings).late()
            )

    def close(self) -> None:
        """Let go of the file."""
        self._backup.close()


def _copy_history(origin: Store, destination: Store, settings: Settings) -> None:
    source, target = SnapshotStore(origin), SnapshotStore(destination)
    erased = MatrixStore(destination, settings).erased.current()
    for subject, fields in read_notes(origin).items():
        for field, text in fields.items():
            write_note(destination, subject, field, text)
    while True:
        catalogue = source.catalogue()
        entries = []
        for entry in catalogue.entries:
            with suppress(NotFoundError):  # it has left the retention meanwhile
                entries.append(target.write(load_snapshot(source, entry, erased)))
        # Without a position, the next recluster looks at the events again.
        copied = msgspec.structs.replace(catalogue, entries=entries, position={}, read=None)
        whole = [entry.info.id for entry in entries[-1:]] == [
            e.info.id for e in catalogue.entries[-1:]
        ]
        if whole and target.publish(copied) and target.has_tables(entries):
            return
