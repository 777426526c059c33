"""Backups. A backup is one SQLite file, the same as a data folder's, whatever it was made from."""

from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from functools import reduce
from pathlib import Path

import msgspec

from flockwatch.core.capacity import heavy_job
from flockwatch.core.errors import InputError, NotFoundError, StoreError
from flockwatch.core.paging import slices
from flockwatch.model.events.batch import Batch
from flockwatch.model.events.parts import PART_BYTES
from flockwatch.model.events.rules import late
from flockwatch.model.events.times import DAY
from flockwatch.model.events.window import Window
from flockwatch.pipeline.published import load_snapshot
from flockwatch.pipeline.scrubbing import scrub_snapshots
from flockwatch.store import backup_file
from flockwatch.store.compaction import compact
from flockwatch.store.erased import ErasedSet
from flockwatch.store.matrix import MatrixStore
from flockwatch.store.notes import read_notes, write_note
from flockwatch.store.problems import RESTORE, set_problem
from flockwatch.store.snapshots import SnapshotStore
from flockwatch.store.sqlite import SqliteStore
from flockwatch.store.store import Store
from flockwatch.store.window import StoredWindow

# A field for each backup whose restore into a store without snapshots has begun and not ended.
_UNFINISHED = "restoring"


def write_backup(store: Store, file: Path) -> None:
    """Copy all that is durable now into a new file, while the store stays in use."""
    with heavy_job(), closing(SqliteStore(file.parent, file.name)) as backup:
        # Events first: what they no longer show to be deleted has left the snapshots by then.
        MatrixStore(store).copy_to(backup)
        _copy_history(store, backup)
        compact(backup, grace=0)
        scrub_snapshots(backup)
        backup_file.complete(backup, file)


class Restored(msgspec.Struct):
    """What became of a backup's events."""

    events: int = 0
    late: int = 0  # further ones, which are older than the store's window
    window: float = 0


class Restore:
    """Adds a backup to a store. Events merge, so nothing is lost and erasures on both sides hold.

    Write each of `batches()` as any other batch, and once they are stored call `finish`.
    """

    def __init__(self, copy: Path, store: Store) -> None:
        """It changes the `copy` of the backup's file."""
        self._backup, self._store = backup_file.opened(copy), store
        latest = SnapshotStore(self._backup).catalogue().latest
        self._name = str(latest.info.created if latest else 0)
        self.outcome = Restored()

    def batches(self) -> Iterator[Batch]:
        """The backup's events and rejections."""
        matrix = MatrixStore(self._backup)
        stored = matrix.read()
        newest = reduce(Window.after, stored.parts, Window())
        theirs = stored.window.merged(newest.records, newest.times)  # format 1 noted no times
        window = StoredWindow(self._store).change(lambda own: _widened(own, theirs))
        if SnapshotStore(self._store).catalogue().latest is None:
            self._store.set_fields(_UNFINISHED, {self._name: ""})
        set_problem(self._store, RESTORE, "a restore has not ended; if it was cut short, repeat it")
        self._store.flush()
        oldest = window.merged(newest.records, newest.times).oldest
        held = kept = stored.state().accepted
        if oldest > stored.window.oldest:
            kept = stored.state(oldest).accepted
        self.outcome = Restored(kept, held - kept, window.days)
        for part in stored.parts:
            whole = stored.batch.with_events(part.filter(~late(oldest)))
            yield from map(whole.with_events, slices(whole.events, "text", PART_BYTES))
        yield Batch(rejections=matrix.rejections.current().latest)

    def finish(self) -> None:
        """A store that had no snapshot takes over the backup's, with their ids and names."""
        if self._name in self._store.fields(_UNFINISHED):
            _copy_history(self._backup, self._store)
            self._store.count("late", least=MatrixStore(self._backup).late())
            self._store.set_fields(_UNFINISHED, {self._name: None})
        set_problem(self._store, RESTORE, None)
        self._store.flush()

    def close(self) -> None:
        """Let go of the file."""
        self._backup.close()


def _widened(own: Window, backups: Window) -> Window:
    """The store's window, which is no shorter than the backup's unless a user chose it."""
    if not own.chosen and (backups.days > own.days or not own.watermark):
        own = replace(own, days=backups.days, chosen=backups.chosen)
    if 0 < own.watermark < own.merged(backups.records, backups.times).oldest:
        days = (backups.watermark - own.watermark) / DAY + own.days
        raise InputError(
            "the backup is so much newer that all streamed events here would leave the window: "
            f"restore it elsewhere, or first give this data a window of {days + 1:.0f} days"
        )
    return own


def _copy_history(origin: Store, destination: Store) -> None:
    """Notes go with the ids that they refer to, so those of the destination are replaced too."""
    source, target = SnapshotStore(origin), SnapshotStore(destination)
    erased = ErasedSet(destination).current().erased
    cleared = {
        subject: dict.fromkeys(fields) for subject, fields in read_notes(destination).items()
    }
    for subject, fields in [*cleared.items(), *read_notes(origin).items()]:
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
