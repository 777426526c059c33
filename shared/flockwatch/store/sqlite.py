"""The store in one SQLite file, for embedded mode."""

import sqlite3
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from flockwatch.core.errors import InputError, LeaseLostError, StoreError, UnavailableError
from flockwatch.store.sqlite_file import SqliteFile
from flockwatch.store.store import Cursor, ListSize, Tail, new_generation

FILE_NAME = "flockwatch.sqlite"


class SqliteStore:
    """See `Store`. One process holds the file's lock, so leases live in memory."""

    def __init__(self, folder: Path, file_name: str = FILE_NAME) -> None:
        self._lock = threading.Lock()
        self._leases: dict[str, tuple[str, float]] = {}
        try:
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._file = SqliteFile(folder / file_name)
        except (UnavailableError, sqlite3.Error, OSError) as error:
            cause = error.__cause__ or error
            busy = getattr(cause, "sqlite_errorname", "") == "SQLITE_BUSY"
            reason = "another flockwatch is using it" if busy else cause
            raise StoreError(f"cannot open the data folder {folder}: {reason}") from cause

    @classmethod
    def existing(cls, folder: Path) -> Self:
        """Open a folder that must already hold data."""
        if not (folder / FILE_NAME).is_file():
            raise InputError(f"{folder} holds no flockwatch data")
        return cls(folder)

    def append(
        self, name: str, blocks: Sequence[bytes], holder: str = "", length: int | None = None
    ) -> bool:
        with self._transaction(name, holder) as file:
            _, places = self._state(name)
            if length not in (None, len(places)):
                return False
            file.write("INSERT OR IGNORE INTO lanes VALUES (?, ?)", name, new_generation())
            file.insert_blocks(name, places.stop, blocks)
            file.seal("list", name)
            return True

    def read(self, name: str, after: Cursor | None = None) -> Tail:
        with self._transaction() as file:
            cursor, places = self._state(name)
            skip = after.length if after and after.fits(cursor) else None
            return Tail(file.blocks(name, places[skip:]), cursor, whole=skip is None)

    def replace(
        self, name: str, blocks: Sequence[bytes], read: Cursor | None = None, holder: str = ""
    ) -> bool:
        with self._transaction(name, holder) as file:
            if read:
                cursor, places = self._state(name)
                if not read.fits(cursor):
                    return False
                kept = places.start + read.length
                file.write("DELETE FROM blocks WHERE lane = ? AND place < ?", name, kept)
            else:
                kept = len(blocks)
                file.write("DELETE FROM blocks WHERE lane = ?", name)
            file.write("INSERT OR REPLACE INTO lanes VALUES (?, ?)", name, new_generation())
            file.insert_blocks(name, kept - len(blocks), blocks)
            file.seal("list", name)
            return True

    def drop(self, name: str) -> None:
        with self._transaction() as file:
            file.write("DELETE FROM blocks WHERE lane = ?", name)
            file.write("DELETE FROM lanes WHERE lane = ?", name)
            file.seal("list", name)

    def forget_removed(self) -> None:
        with self._transaction() as file:
            file.forget_removed()

    def sizes(self, names: Sequence[str]) -> list[ListSize]:
        query = "SELECT coalesce(sum(length(data)), 0) FROM blocks WHERE lane = ?"
        with self._transaction() as file:
            return [ListSize(len(self._state(n)[1]), file.query(query, n)[0][0]) for n in names]

    def names(self) -> list[str]:
        """The names of all lists, which only `check_integrity` verifies."""
        with self._transaction() as file:
            return [name for (name,) in file.query("SELECT lane FROM lanes")]

    def check_integrity(self) -> None:
        """Find a damaged index, also in format 1, which has no checksums. It reads the file."""
        with self._transaction() as file:
            file.check_integrity()

    def fields(self, table: str) -> dict[str, str]:
        with self._transaction() as file:
            return dict(file.rows("table", table))

    def set_fields(self, table: str, values: Mapping[str, str | None]) -> None:
        with self._transaction() as file:
            before = dict(file.rows("table", table))
            changed = [field for field, value in values.items() if before.get(field) != value]
            for field in changed:
                file.write("DELETE FROM fields WHERE name = ? AND field = ?", table, field)
                if (value := values[field]) is not None:
                    file.write("INSERT INTO fields VALUES (?, ?, ?)", table, field, value)
            if changed:
                file.seal("table", table)

    def count(self, counter: str, add: int = 0, least: int = 0) -> int:
        with self._transaction() as file:
            before: int
            [(before,)] = file.rows("counter", counter) or [(0,)]
            if (value := max(before + add, least)) != before:
                file.write("INSERT OR REPLACE INTO counters VALUES (?, ?)", counter, value)
                file.seal("counter", counter)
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
            self._file.close()

    @contextmanager
    def _transaction(self, name: str = "", holder: str = "") -> Iterator[SqliteFile]:
        with self._lock, self._file.transaction():
            if holder and self._leases.get(name, ("", 0))[0] != holder:
                raise LeaseLostError(f"another instance has taken over {name}")
            yield self._file

    def _state(self, name: str) -> tuple[Cursor, range]:
        """Where a list ends, and the places of its blocks."""
        [(generation, first, end)] = self._file.rows("list", name) or [(0, 0, 0)]
        return Cursor(generation, end - first), range(first, end)
