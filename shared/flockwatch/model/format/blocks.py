"""The one binary format: Arrow tables and a little metadata, with a version and a checksum.

A block is a MessagePack map. Its first entry is `format` and its last is `checksum`, the XXH3-64
of every byte before the checksum's own eight. Those two stay as they are in all later formats, so
that any release can tell a newer block from a damaged one.
"""

import io
from collections.abc import Mapping
from typing import Annotated, Any, Literal

import msgspec
import polars as pl
import xxhash

from flockwatch.core.errors import NewerFormatError
from flockwatch.model.format import migrations
from flockwatch.model.format.contents import Contents, DamagedBlockError, ForeignBlockError

FORMAT_VERSION = 2

_CHECKSUM_BYTES = 8  # of XXH3-64
# The first key, which follows the map's one-byte header, and all that leads up to the checksum.
_FIRST_KEY, _LAST_KEY = b"\xa6format", b"\xa8checksum\xc4\x08"
# Polars panics on some broken Arrow data, which a block without a checksum can hold.
_UNREADABLE = (
    msgspec.DecodeError,
    UnicodeDecodeError,
    OSError,
    pl.exceptions.PolarsError,
    pl.exceptions.PanicException,
)


class _Version(msgspec.Struct):
    format: Annotated[int, msgspec.Meta(ge=1)]


class _Block(_Version):
    meta: dict[str, Any]
    tables: dict[str, memoryview]
    checksum: bytes = bytes(_CHECKSUM_BYTES)


def check_version(version: int, what: str) -> None:
    """Refuse data from a later release."""
    if version > FORMAT_VERSION:
        raise NewerFormatError(
            f"{what} has format version {version}, and this flockwatch reads up to "
            f"{FORMAT_VERSION}: upgrade flockwatch"
        )


def pack(
    tables: Mapping[str, pl.DataFrame],
    meta: Mapping[str, Any] | None = None,
    compression: Literal["uncompressed", "lz4", "zstd"] = "zstd",
) -> bytes:
    """One block. Use lz4 for a block that is soon rewritten."""
    packed = {}
    for name, table in tables.items():
        buffer = io.BytesIO()
        # The oldest level copies each string, so no filtered-out text rides along in a buffer.
        # A clone, because writing locks a table, and a thread that reads it would deadlock.
        _without_hidden_text(table.clone()).write_ipc_stream(
            buffer, compression=compression, compat_level=pl.CompatLevel.oldest()
        )
        packed[name] = buffer.getbuffer()
    covered = _covered(msgspec.msgpack.encode(_Block(FORMAT_VERSION, dict(meta or {}), packed)))
    return b"".join([covered, xxhash.xxh3_64_digest(covered)])


def unpack(block: bytes, where: str = "the store") -> Contents:
    """What a block of any released format holds, in the current one. Errors say `where` it is."""
    try:
        version = verified_version(block, where)
        parts = msgspec.msgpack.decode(block, type=_Block)
        tables = {name: pl.read_ipc_stream(bytes(data)) for name, data in parts.tables.items()}
    except _UNREADABLE as error:
        raise DamagedBlockError(where, str(error)) from error
    return migrations.migrated(Contents(tables, parts.meta), version, where)


def verified_version(block: bytes, where: str) -> int:
    """The format of a block that this release can read. No table is decoded."""
    if xxhash.xxh3_64_digest(_covered(block)) == block[-_CHECKSUM_BYTES:]:
        version = msgspec.msgpack.decode(block, type=_Version).format
        check_version(version, f"a block in {where}")
        return version
    has_checksum = block.endswith(_LAST_KEY, 0, -_CHECKSUM_BYTES)
    if block.startswith(migrations.FORMAT_1_START) and not has_checksum:
        return 1
    # Damage in one place leaves the other end of the block to be recognised.
    if has_checksum or block.startswith(_FIRST_KEY, 1):
        raise DamagedBlockError(where, "its checksum does not match")
    raise ForeignBlockError(where)


def _covered(block: bytes) -> memoryview:
    return memoryview(block)[:-_CHECKSUM_BYTES]


def _without_hidden_text(table: pl.DataFrame) -> pl.DataFrame:
    """Polars makes a text null by masking it, and would write its bytes all the same."""
    if not any(column.dtype == pl.String and column.has_nulls() for column in table):
        return table
    return pl.DataFrame([_emptied(c) if c.dtype == pl.String else c for c in table])


def _emptied(texts: pl.Series) -> pl.Series:
    nulls = texts.clear(len(texts))
    if texts.null_count() == len(texts):
        return nulls
    return texts.fill_null("").zip_with(texts.is_not_null(), nulls)
