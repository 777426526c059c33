"""Snapshots in a store. Each table is a lane; one write to the catalogue publishes them."""

import secrets

import msgspec
import polars as pl

from flockwatch.blocks import pack, unpack
from flockwatch.errors import NotFoundError
from flockwatch.parallel import in_threads
from flockwatch.snapshot.snapshot import Snapshot, SnapshotInfo
from flockwatch.store.store import Store

LANE = "catalogue"
_WRITTEN = "snapshot-lanes"
_ROWS_A_BLOCK = 500_000
_KEPT_BYTES = 1 << 30


class Entry(msgspec.Struct, frozen=True):
    """Where one snapshot is."""

    info: SnapshotInfo
    lanes: dict[str, str]  # by table
    bytes: int


class Catalogue(msgspec.Struct, frozen=True):
    """The retained snapshots, oldest first, and what the newest was made from."""

    entries: list[Entry] = []
    position: dict[int, int] = {}
    recipe: str = ""  # digest of the settings and notes
    events: str = ""  # digest of the events that stand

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
        blocks = self._store.read(LANE).blocks
        return msgspec.convert(unpack(blocks[0])[1], Catalogue) if blocks else Catalogue()

    def load(self, entry: Entry) -> Snapshot:
        """A whole snapshot."""
        return Snapshot(entry.info, {name: self.load_table(entry, name) for name in entry.lanes})

    def load_table(self, entry: Entry, name: str) -> pl.DataFrame:
        """One table of a snapshot."""
        if not (blocks := self._store.read(entry.lanes[name]).blocks):
            raise NotFoundError(f"snapshot {entry.info.id} is not retained")
        return pl.concat([unpack(block)[0]["rows"] for block in blocks], rechunk=True)

    def write(self, snapshot: Snapshot) -> Entry:
        """Store a snapshot's tables where no reader looks until they are published."""
        token = secrets.token_hex(4)
        lanes = {name: f"snapshot:{snapshot.info.id}:{token}:{name}" for name in snapshot.tables}
        self._store.set_fields(_WRITTEN, dict.fromkeys(lanes.values(), ""))
        size = 0
        for name, table in snapshot.tables.items():
            parts = list(table.iter_slices(_ROWS_A_BLOCK)) or [table]
            for block in in_threads(lambda rows: pack({"rows": rows}), parts):
                self._store.append(lanes[name], [block])
                size += len(block)
        self._store.flush()
        return Entry(snapshot.info, lanes, size)

    def publish(self, catalogue: Catalogue, keep: int, holder: str = "") -> None:
        """Switch readers to a catalogue in one step, then remove what it does not retain."""
        entries = catalogue.entries[-keep:]
        while len(entries) > 2 and sum(entry.bytes for entry in entries) > _KEPT_BYTES:
            entries = entries[1:]
        # Listed before the fenced write, so a stale leader never removes its successor's lanes.
        written = self._store.fields(_WRITTEN).keys()
        meta = msgspec.to_builtins(msgspec.structs.replace(catalogue, entries=entries))
        self._store.replace(LANE, [pack({}, meta)], holder=holder)
        self._store.flush()
        unused = written - {lane for entry in entries for lane in entry.lanes.values()}
        for lane in unused:
            self._store.drop(lane)
        self._store.set_fields(_WRITTEN, dict.fromkeys(unused))
