"""Snapshots in a store. Each table is a list; one write to the catalogue publishes them."""

import secrets
from collections.abc import Collection, Iterator

import msgspec
import polars as pl

from flockwatch.core.arrays import Keys
from flockwatch.core.errors import NotFoundError, UnavailableError
from flockwatch.core.paging import paged, set_aside
from flockwatch.core.resident import release_pages
from flockwatch.core.threads import few_at_a_time
from flockwatch.model.format.blocks import pack
from flockwatch.model.snapshot.snapshot import Snapshot, SnapshotInfo
from flockwatch.store.lists import unpack_all
from flockwatch.store.store import Cursor, Store

LIST = "catalogue"
# The table of all lists that were written for snapshots, under the name that format 1 gave it.
_WRITTEN = "snapshot-lanes"
_KEPT_BYTES = 1 << 30  # a rough limit on the store's memory for the retained snapshots
_ROWS_A_BLOCK = 100_000  # a round number, which keeps a block of accounts near 20 MB unpacked


class Entry(msgspec.Struct, frozen=True):
    """Where one snapshot is."""

    info: SnapshotInfo
    lists: dict[str, str]  # by table
    bytes: int
    erased: int = 0  # the mark of the erased accounts that it is known to be without
    position: dict[int, int] = {}  # how far the store was when it was made, if that is known


class Catalogue(msgspec.Struct, frozen=True):
    """The retained snapshots, oldest first, and what the newest was made from."""

    entries: list[Entry] = []
    position: dict[int, int] = {}
    # Digests of the analysis settings, the notes, and the events that stand.
    settings: str = ""
    notes: str = ""
    events: str = ""
    read: Cursor | None = None  # set by whoever read it, so that a later change is not undone
    window: float | None = None  # the days by which its events were counted

    @property
    def latest(self) -> Entry | None:
        """The current snapshot."""
        return self.entries[-1] if self.entries else None

    def entry(self, snapshot_id: int) -> Entry:
        """A retained snapshot."""
        for entry in self.entries:
            if entry.info.id == snapshot_id:
                return entry
        raise NotFoundError(f"snapshot {snapshot_id} is not retained")


class SnapshotStore:
    """Reads and publishes snapshots."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def catalogue(self) -> Catalogue:
        """What is published now."""
        blocks, cursor, _ = self._store.read(LIST)
        meta = unpack_all(LIST, blocks)[0].meta if blocks else {}
        return msgspec.convert({**meta, "read": cursor}, Catalogue)

    def load(self, entry: Entry) -> Snapshot:
        """A whole snapshot as it is stored, perhaps with accounts that have been erased since."""
        try:
            return Snapshot(entry.info, {n: self.load_table(entry, n) for n in entry.lists})
        except NotFoundError:  # a scrub may have moved it since `entry` was read
            moved = self.catalogue().entry(entry.info.id)
            if moved.lists == entry.lists or moved.info.created != entry.info.created:
                raise
            return self.load(moved)

    def has_tables(self, entries: list[Entry]) -> bool:
        """Whether no table of these snapshots has been removed."""
        lists = [name for entry in entries for name in entry.lists.values()]
        return all(size.blocks for size in self._store.sizes(lists))

    def load_table(self, entry: Entry, name: str) -> pl.DataFrame:
        """One table of a snapshot."""
        return paged(pl.concat(set_aside(self._slices(entry, name))))

    def load_keys(self, entry: Entry) -> Keys:
        """The keys of a snapshot's accounts."""
        return pl.concat([rows["key"] for rows in self._slices(entry, "accounts")]).to_numpy()

    def write(self, snapshot: Snapshot, erased: int = 0) -> Entry:
        """Store a snapshot's tables where no reader looks until they are published."""
        token = secrets.token_hex(4)
        lists = {name: f"snapshot:{snapshot.info.id}:{token}:{name}" for name in snapshot.tables}
        self._store.set_fields(_WRITTEN, dict.fromkeys(lists.values(), ""))
        size = 0
        try:
            for name, table in snapshot.tables.items():
                parts = list(table.iter_slices(_ROWS_A_BLOCK)) or [table]
                for block in few_at_a_time(lambda rows: pack({"rows": rows}), parts):
                    self._store.append(lists[name], [block])
                    size += len(block)
                    release_pages()
        except UnavailableError:
            self._remove(lists.values())  # a store that is full needs the room
            raise
        self._store.flush()
        return Entry(snapshot.info, lists, size, erased)

    def publish(self, catalogue: Catalogue, holder: str = "") -> bool:
        """Switch readers to a catalogue in one step, then remove what it does not retain.

        False if another has been published since the one that it stems from was read.
        """
        # Listed before the fenced write, so a stale leader never removes its successor's lists.
        written = self._store.fields(_WRITTEN).keys()
        meta = msgspec.to_builtins(msgspec.structs.replace(catalogue, read=None))
        if not self._store.replace(LIST, [pack({}, meta)], catalogue.read, holder):
            return False
        self._store.flush()
        self._remove(written - {name for e in catalogue.entries for name in e.lists.values()})
        return True

    def _slices(self, entry: Entry, name: str) -> Iterator[pl.DataFrame]:
        """A table, decoded block by block."""
        if not (blocks := self._store.read(entry.lists[name]).blocks):
            raise NotFoundError(f"snapshot {entry.info.id} is not retained")
        while blocks:
            ((tables, _),) = unpack_all(entry.lists[name], [blocks.pop(0)])
            yield tables["rows"]

    def _remove(self, lists: Collection[str]) -> None:
        for name in lists:
            self._store.drop(name)
        self._store.set_fields(_WRITTEN, dict.fromkeys(lists))


def retained(entries: list[Entry], most: int) -> list[Entry]:
    """The newest `most`, or fewer if they are large; but two in any case."""
    entries = entries[-most:]
    while len(entries) > 2 and sum(entry.bytes for entry in entries) > _KEPT_BYTES:
        entries = entries[1:]
    return entries
