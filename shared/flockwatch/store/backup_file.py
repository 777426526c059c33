"""A backup's file: a data folder's SQLite file, followed by a mark and a checksum of all before."""

import os
from contextlib import ExitStack, closing
from pathlib import Path
from typing import IO

import xxhash

from flockwatch.core.errors import InputError, StoreError
from flockwatch.model.format.blocks import verified_version
from flockwatch.store.lists import place_of
from flockwatch.store.sqlite import SqliteStore

_TABLE = "backup"
_MARK = b"flockwatch backup checksum"
_TRAILER_BYTES = len(_MARK) + 8
_CHUNK_BYTES = 1 << 20  # large enough that hashing, not reading, takes the time


def complete(backup: SqliteStore, file: Path) -> None:
    """Close a backup that has all its contents."""
    backup.set_fields(_TABLE, {"complete": "yes", "checksum": "at the end"})
    backup.close()
    with file.open("r+b") as content:
        content.write(_trailer(content, file.stat().st_size))


def opened(copy: Path) -> SqliteStore:
    """Every checksum is verified first, so that a damaged backup is not restored in part."""
    with ExitStack() as on_failure:
        try:
            is_verified = _verify_and_cut(copy)
            backup = on_failure.enter_context(closing(SqliteStore(copy.parent, copy.name)))
            if not (marks := backup.fields(_TABLE)):
                raise StoreError("it is not one, or it is incomplete")
            if not is_verified:
                if "checksum" in marks:
                    raise StoreError("it is damaged: its checksum is missing")
                _verify_format_1(backup)
        except StoreError as error:
            # The file is a temporary copy, so its path would mean nothing to the user.
            cause = str(error.__cause__ or error).replace(str(copy), "it")
            raise InputError(f"not a usable backup: {cause}") from error
        on_failure.pop_all()
    return backup


def _verify_and_cut(file: Path) -> bool:
    """False if it does not end in a checksum."""
    size = max(0, file.stat().st_size - _TRAILER_BYTES)
    with file.open("rb") as content:
        content.seek(size)
        if not (found := content.read()).startswith(_MARK):
            return False
        if found != _trailer(content, size):
            raise StoreError("it is damaged: its checksum does not match")
    os.truncate(file, size)
    return True


def _trailer(content: IO[bytes], size: int) -> bytes:
    """For the first `size` bytes of a file, which is left at their end."""
    checksum = xxhash.xxh3_64()
    content.seek(0)
    while chunk := content.read(min(_CHUNK_BYTES, size - content.tell())):
        checksum.update(chunk)
    return _MARK + checksum.digest()


def _verify_format_1(backup: SqliteStore) -> None:
    """That format has no checksums, so only its structure can be checked."""
    backup.check_integrity()
    for name in backup.names():
        for block in backup.read(name).blocks:
            verified_version(block, place_of(name))
