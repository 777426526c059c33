"""The SQLite file: its tables, their checksums, and its upgrade from format 1.

SQLite has no checksums of its own, so one flipped bit in a row or an index could hide a block or
change a counter. Here each list, small table and counter has a checksum in a separate table, which
is verified whenever it is read. Each block has one that also covers its list and its place.
"""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

import msgspec
import xxhash

from flockwatch.core.errors import StoreError, UnavailableError
from flockwatch.model.format.blocks import FORMAT_VERSION, check_version

Kind = Literal["list", "table", "counter", "schema"]

# Blocks are large, so pages are four times the default.
_PAGE_BYTES = 16384
# The write-ahead log shrinks back to a round 64 MiB. Every commit waits for the disk, and what is
# deleted is overwritten.
_PRAGMAS = f"""
PRAGMA page_size = {_PAGE_BYTES};
PRAGMA journal_mode = WAL;
PRAGMA journal_size_limit = 67108864;
PRAGMA synchronous = FULL;
PRAGMA secure_delete = ON;
"""
# A new file starts with the tables of format 1. That format calls a list a "lane".
# `application_id` repeats the version, so that a damaged version does not pass for a later one.
_UPGRADE = f"""
BEGIN;
CREATE TABLE IF NOT EXISTS lanes (lane TEXT PRIMARY KEY, generation INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS blocks (lane, place, data);
CREATE TABLE IF NOT EXISTS fields (name TEXT NOT NULL, field TEXT NOT NULL, value TEXT NOT NULL,
                                   PRIMARY KEY (name, field));
CREATE TABLE IF NOT EXISTS counters (counter TEXT PRIMARY KEY, value INTEGER NOT NULL);
ALTER TABLE blocks RENAME TO old_blocks;
CREATE TABLE blocks (lane TEXT NOT NULL, place INTEGER NOT NULL, checksum BLOB NOT NULL,
                     padding BLOB NOT NULL, data BLOB NOT NULL, PRIMARY KEY (lane, place));
CREATE TABLE checksums (kind TEXT NOT NULL, name TEXT NOT NULL, checksum BLOB NOT NULL,
                        PRIMARY KEY (kind, name)) WITHOUT ROWID;
PRAGMA user_version = {FORMAT_VERSION};
PRAGMA application_id = {FORMAT_VERSION};
"""
# SQLite keeps the start of a row in a page that it shares with other rows, and leaves copies
# behind when it moves rows between such pages. A page of padding keeps a block's bytes out of
# them, in pages of its own that are overwritten when it is deleted.
_INSERT_BLOCK = f"INSERT INTO blocks VALUES (?, ?, ?, zeroblob({_PAGE_BYTES}), ?)"
# The rows that a checksum covers.
_ROWS: dict[Kind, str] = {
    "list": """SELECT generation, (SELECT coalesce(min(place), 0) FROM blocks WHERE lane = :name),
                      (SELECT coalesce(max(place) + 1, 0) FROM blocks WHERE lane = :name)
               FROM lanes WHERE lane = :name""",
    "table": "SELECT field, value FROM fields WHERE name = :name ORDER BY field",
    "counter": "SELECT value FROM counters WHERE counter = :name",
    "schema": "SELECT name, sql FROM sqlite_master WHERE type = :name ORDER BY name",
}
_NAMES: dict[Kind, str] = {
    "list": "SELECT lane FROM lanes",
    "table": "SELECT DISTINCT name FROM fields",
    "counter": "SELECT counter FROM counters",
    "schema": "SELECT 'table'",
}
# Errors that say nothing against the file's contents. Extended names begin with these.
_PASSING = tuple(
    f"SQLITE_{name}" for name in ("BUSY", "CANTOPEN", "FULL", "IOERR", "PERM", "READONLY")
)


class SqliteFile:
    """One connection, which holds the file's lock. For one thread at a time."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._db = sqlite3.connect(path, timeout=1, check_same_thread=False)
        try:
            with self.transaction():
                self._open()
        except BaseException:
            self._db.close()
            raise

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Commits at its end, and turns SQLite's errors into ours."""
        try:
            with self._db:
                yield
        except sqlite3.ProgrammingError as error:  # such as a store that is closed
            raise StoreError(f"{self._path}: {error}") from error
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            name = getattr(error, "sqlite_errorname", "")
            # If a file that we may write is called read-only, its header says so.
            in_header = name == "SQLITE_READONLY" and os.access(self._path, os.W_OK)
            if name.startswith(_PASSING) and not in_header:
                raise UnavailableError(f"{self._path}: {error}") from error
            raise self.damaged(str(error)) from error

    def query(self, sql: str, *values: object) -> list[Any]:
        """Rows that are not verified."""
        return self._db.execute(sql, values).fetchall()

    def write(self, sql: str, *values: object) -> None:
        """Change rows; `seal` must follow. The first write upgrades a file of format 1."""
        if self._is_older:
            self._upgrade()
        self._db.execute(sql, values)

    def rows(self, kind: Kind, name: str) -> list[Any]:
        """The verified rows of a list, a table or a counter."""
        rows = self._db.execute(_ROWS[kind], {"name": name}).fetchall()
        if not self._is_older:
            kept = self.query(
                "SELECT checksum FROM checksums WHERE kind = ? AND name = ?", kind, name
            )
            if kept != ([(_checksum(rows),)] if rows else []):
                raise self.damaged(f"the {kind} {name} does not match its checksum")
        return rows

    def seal(self, kind: Kind, name: str) -> None:
        """Store the checksum of what has just been written."""
        if rows := self._db.execute(_ROWS[kind], {"name": name}).fetchall():
            sql = "INSERT OR REPLACE INTO checksums VALUES (?, ?, ?)"
            self._db.execute(sql, (kind, name, _checksum(rows)))
        else:
            self._db.execute("DELETE FROM checksums WHERE kind = ? AND name = ?", (kind, name))

    def blocks(self, name: str, places: range) -> list[bytes]:
        """The verified blocks of a list, from the first of `places` to its end."""
        sql = "SELECT data, {} FROM blocks WHERE lane = ? AND place >= ? ORDER BY place"
        rows = self.query(sql.format("NULL" if self._is_older else "checksum"), name, places.start)
        if len(rows) != len(places) or not all(
            isinstance(block, bytes)
            and (self._is_older or checksum == _checksum([name, place], block))
            for place, (block, checksum) in zip(places, rows, strict=True)
        ):
            raise self.damaged(f"a block in the list {name} is missing or has changed")
        return [block for block, _ in rows]

    def insert_blocks(self, name: str, start: int, blocks: Iterable[bytes]) -> None:
        """Put blocks at the places from `start` on."""
        for place, block in enumerate(blocks, start):
            self.write(_INSERT_BLOCK, name, place, _checksum([name, place], block), block)

    def check_integrity(self) -> None:
        """SQLite's own check, which compares each index with its table."""
        [(found,)] = self.query("PRAGMA integrity_check(1)")
        if found != "ok":
            raise self.damaged(" ".join(found.split()))

    def forget_removed(self) -> None:
        """See `Store`. Reading a file of format 1 removes nothing, so that stays as it is."""
        if not self._is_older:
            # Fields have no padding, so their pages are emptied and written anew.
            fields = self.query("SELECT * FROM fields")
            self._db.execute("DELETE FROM fields")
            self._db.executemany("INSERT INTO fields VALUES (?, ?, ?)", fields)
            self._db.commit()
            self.query("PRAGMA wal_checkpoint(TRUNCATE)")

    def damaged(self, what: str) -> StoreError:
        """The error to raise."""
        return StoreError(f"{self._path} is damaged: {what}")

    def close(self) -> None:
        """Let go of the file."""
        self._db.close()

    def _open(self) -> None:
        self.query("PRAGMA locking_mode = EXCLUSIVE")
        [(version,)] = self.query("PRAGMA user_version")
        if self.query("PRAGMA application_id") not in ([(0,)], [(version,)]):
            raise self.damaged("its header gives two format versions")
        check_version(version, str(self._path))
        self._db.executescript(_PRAGMAS)
        self._is_older = version < FORMAT_VERSION
        if not version:
            self._upgrade()
        self.rows("schema", "table")

    def _upgrade(self) -> None:
        """Give all that the file holds its checksums, in one transaction."""
        self.check_integrity()
        self._db.executescript(_UPGRADE)
        for (row,) in self.query("SELECT rowid FROM old_blocks"):
            # One at a time, so that the next block takes the pages that this one frees.
            [(name, place, block)] = self.query("SELECT * FROM old_blocks WHERE rowid = ?", row)
            self._db.execute("DELETE FROM old_blocks WHERE rowid = ?", (row,))
            self._db.execute(_INSERT_BLOCK, (name, place, _checksum([name, place], block), block))
        self._db.execute("DROP TABLE old_blocks")
        for kind, names in _NAMES.items():
            for (name,) in self.query(names):
                self.seal(kind, name)
        self._db.commit()
        self._is_older = False


def _checksum(values: list[Any], block: bytes = b"") -> bytes:
    return xxhash.xxh3_64_digest(block, xxhash.xxh3_64_intdigest(msgspec.msgpack.encode(values)))
