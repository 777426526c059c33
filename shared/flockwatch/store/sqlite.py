"""The store in one SQLite file, for embedded mode."""

import sqlite3
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from flockwatch.core.errors import InputError, LeaseLostError, StoreError, UnavailableError
from flockwatch.model.format.blocks import FORMAT_VERSION, check_version
from flockwatch.store.store import Cursor, ListSize, Tail, new_generation

FILE_NAME = "flockwatch.sqlite"

_MARK = f"PRAGMA user_version = {FORMAT_VERSION}"
# In SQL a list has the name that format 1 gave it, "lane".
_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS lanes (lane TEXT PRIMARY KEY, generation INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS blocks (lane TEXT NOT NULL, place INTEGER NOT NULL, data BLOB NOT NULL,
                                   PRIMARY KEY (lane, place));
CREATE TABLE IF NOT EXISTS fields (name TEXT NOT NULL, field TEXT NOT NULL, value TEXT NOT NULL,
                                   PRIMARY KEY (name, field));
CREATE TABLE IF NOT EXISTS counters (counter TEXT PRIMARY KEY, value INTEGER NOT NULL);
{_MARK};
"""
# Blocks are large, so pages are four times the default. The write-ahead log shrinks back to a
# round 64 MiB. Every commit waits for the disk, and what is deleted is overwritten.
_PRAGMAS = """
PRAGMA page_size = 16384;
PRAGMA journal_mode = WAL;
PRAGMA journal_size_limit = 67108864;
PRAGMA synchronous = FULL;
PRAGMA secure_delete = ON;
"""


class SqliteStore:
    """See `Store`. One process holds the file's lock, so leases live in memory."""

    def __init__(self, folder: Path, file_name: str = FILE_NAME) -> None:
        self._path = folder / file_name
        self._lock = threading.Lock()
        self._leases: dict[str, tuple[str, float]] = {}
        try:
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._db = sqlite3.connect(self._path, timeout=1, check_same_thread=False)
            self._db.execute("PRAGMA locking_mode = EXCLUSIVE")
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
            check_version(version, str(self._path))
            self._db.executescript(_PRAGMAS if version else _PRAGMAS + _SCHEMA)
            self._is_older = 0 < version < FORMAT_VERSION
        except (sqlite3.Error, OSError) as error:
            busy = getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY"
            cause = "another flockwatch is using it" if busy else error
            raise StoreError(f"cannot open the data folder {folder}: {cause}") from error

    @classmethod
    def existing(cls, folder: Path) -> Self:
        """Open a folder that must already hold data."""
        if not (folder / FILE_NAME).is_file():
            raise InputError(f"{folder} holds no flockwatch data")
        return cls(folder)

    def append(
        self, name: str, blocks: Sequence[bytes], holder: str = "", length: int | None = None
    ) -> bool:
        with self._transaction(name, holder) as db:
            first, end = self._span(name)
            if length not in (None, end - first):
                return False
            db.execute("INSERT OR IGNORE INTO lanes VALUES (?, ?)", (name, new_generation()))
            self._insert(name, end, blocks)
            return True

    def read(self, name: str, after: Cursor | None = None) -> Tail:
        with self._transaction() as db:
            first, end = self._span(name)
            cursor = Cursor(self._generation(name), end - first)
            skip = after.length if after and after.fits(cursor) else None
            rows = db.execute(
                "SELECT data FROM blocks WHERE lane = ? AND place >= ? ORDER BY place",
                (name, first + (skip or 0)),
            )
            return Tail([data for (data,) in rows], cursor, whole=skip is None)

    def replace(
        self, name: str, blocks: Sequence[bytes], read: Cursor | None = None, holder: str = ""
    ) -> bool:
        with self._transaction(name, holder) as db:
            first, end = self._span(name)
            if read and not read.fits(Cursor(self._generation(name), end - first)):
                return False
            kept = first + read.length if read else end
            db.execute("DELETE FROM blocks WHERE lane = ? AND place < ?", (name, kept))
            db.execute("INSERT OR REPLACE INTO lanes VALUES (?, ?)", (name, new_generation()))
            self._insert(name, kept - len(blocks), blocks)
            return True

    def drop(self, name: str) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM blocks WHERE lane = ?", (name,))
            db.execute("DELETE FROM lanes WHERE lane = ?", (name,))

    def sizes(self, names: Sequence[str]) -> list[ListSize]:
        query = "SELECT count(*), coalesce(sum(length(data)), 0) FROM blocks WHERE lane = ?"
        with self._transaction() as db:
            return [ListSize(*db.execute(query, (name,)).fetchone()) for name in names]

    def names(self) -> list[str]:
        """The names of all lists."""
        with self._transaction() as db:
            return [name for (name,) in db.execute("SELECT lane FROM lanes")]

    def check_integrity(self) -> None:
        """A damaged index hides whole blocks, which no checksum shows. It reads the whole file."""
        with self._transaction() as db:
            (found,) = db.execute("PRAGMA integrity_check(1)").fetchone()
        if found != "ok":
            raise StoreError(f"it is damaged: {' '.join(found.split())}")

    def fields(self, table: str) -> dict[str, str]:
        with self._transaction() as db:
            return dict(db.execute("SELECT field, value FROM fields WHERE name = ?", (table,)))

    def set_fields(self, table: str, values: Mapping[str, str | None]) -> None:
        with self._transaction() as db:
            for field, value in values.items():
                db.execute("DELETE FROM fields WHERE name = ? AND field = ?", (table, field))
                if value is not None:
                    db.execute("INSERT INTO fields VALUES (?, ?, ?)", (table, field, value))

    def count(self, counter: str, add: int = 0, least: int = 0) -> int:
        with self._transaction() as db:
            row = db.execute("SELECT value FROM counters WHERE counter = ?", (counter,)).fetchone()
            before: int = row[0] if row else 0
            if (value := max(before + add, least)) != before:
                db.execute("INSERT OR REPLACE INTO counters VALUES (?, ?)", (counter, value))
            return value

    def lease(self, name: str, holder: str, seconds: float) -> bool:
        with self._lock:
            current, until = self._leases.get(name, (holder, 0))
            if current != holder and until > time.monotonic():
                return False
            self._leases[name] = (holder, time.monotonic() + seconds)
            return True

    def flush(self) -> None:
        """Every commit is synchronous."""

    def close(self) -> None:
        with self._lock:
            self._db.close()

    @contextmanager
    def _transaction(self, name: str = "", holder: str = "") -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._db:
                if holder and self._leases.get(name, ("", 0))[0] != holder:
                    raise LeaseLostError(f"another instance has taken over {name}")
                changes = self._db.total_changes
                yield self._db
                if self._is_older and self._db.total_changes > changes:
                    self._db.execute(_MARK)  # in the transaction of the write itself
                    self._db.commit()
                    self._is_older = False
        except sqlite3.OperationalError as error:
            raise UnavailableError(f"{self._path}: {error}") from error
        except sqlite3.DatabaseError as error:
            raise StoreError(f"{self._path}: {error}") from error

    def _generation(self, name: str) -> int:
        row = self._db.execute("SELECT generation FROM lanes WHERE lane = ?", (name,)).fetchone()
        return int(row[0]) if row else 0

    def _span(self, name: str) -> tuple[int, int]:
        first, last = self._db.execute(
            "SELECT (SELECT min(place) FROM blocks WHERE lane = :lane),"
            "       (SELECT max(place) FROM blocks WHERE lane = :lane)",
            {"lane": name},
        ).fetchone()
        return (0, 0) if first is None else (first, last + 1)

    def _insert(self, name: str, start: int, blocks: Sequence[bytes]) -> None:
        rows = ((name, place, block) for place, block in enumerate(blocks, start))
        self._db.executemany("INSERT INTO blocks VALUES (?, ?, ?)", rows)
