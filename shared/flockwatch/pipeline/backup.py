"""Backups. A backup is one SQLite file, the same as a data folder's, whatever it was made from."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from pathlib import Path

import msgspec

from flockwatch.core.errors import InputError, NotFoundError, StoreError
from flockwatch.core.settings import Settings
from flockwatch.model.events.batch import Batch
from flockwatch.model.format.blocks import verified_version
from flockwatch.pipeline.published import load_snapshot, scrub_snapshots
from flockwatch.store.lists import place_of
from flockwatch.store.matrix import MatrixStore
from flockwatch.store.notes import read_notes, write_note
from flockwatch.store.snapshots import SnapshotStore
from flockwatch.store.sqlite import SqliteStore
from flockwatch.store.store import ROWS_A_BLOCK, Store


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
        self._backup = _open_backup(file)
        self._store, self._settings = store, settings
        self._was_empty = SnapshotStore(store).catalogue().latest is None
        self.events = 0

    def batches(self) -> Iterator[Batch]:
        """The backup's events and rejections."""
        matrix = MatrixStore(self._backup, self._settings)
        whole = matrix.read().batch
        for events in whole.events.iter_slices(ROWS_A_BLOCK):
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


def _open_backup(file: Path) -> SqliteStore:
    """Every checksum is verified first, so that a damaged backup is not restored in part."""
    with ExitStack() as on_failure:
        try:
            backup = on_failure.enter_context(closing(SqliteStore(file.parent, file.name)))
            if not backup.fields("backup"):
                raise StoreError("it is not one, or it is incomplete")
            backup.check_integrity()
            for name in backup.names():
                for block in backup.read(name).blocks:
                    verified_version(block, place_of(name))
        except StoreError as error:
            # The file is a temporary copy, so its path would mean nothing to the user.
            cause = str(error.__cause__ or error).replace(str(file), "it")
            raise InputError(f"not a usable backup: {cause}") from error
        on_failure.pop_all()
    return backup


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
        if not whole and source.catalogue().entries == catalogue.entries:
            raise StoreError("the store is damaged: its latest snapshot lacks a table")
