"""The one binary format: Arrow tables and a little metadata, under a format version."""

import io
from collections.abc import Mapping
from typing import Any, Literal

import msgspec
import polars as pl

from flockwatch.core.errors import NewerFormatError, StoreError

FORMAT_VERSION = 1


class _Version(msgspec.Struct):
    format: int


class _Block(_Version):
    meta: dict[str, Any]
    tables: dict[str, memoryview]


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
    compression: Literal["lz4", "zstd"] = "zstd",
) -> bytes:
    """One block. Use lz4 for a block that is soon rewritten."""
    packed = {}
    for name, table in tables.items():
        buffer = io.BytesIO()
        # The oldest level copies each string, so no filtered-out text rides along in a buffer.
        table.write_ipc_stream(
            buffer, compression=compression, compat_level=pl.CompatLevel.oldest()
        )
        packed[name] = buffer.getbuffer()
    return msgspec.msgpack.encode(_Block(FORMAT_VERSION, dict(meta or {}), packed))


def unpack(block: bytes) -> tuple[dict[str, pl.DataFrame], dict[str, Any]]:
    """The tables and metadata of a block."""
    try:
        check_version(msgspec.msgpack.decode(block, type=_Version).format, "a stored block")
        parts = msgspec.msgpack.decode(block, type=_Block)
        tables = {name: pl.read_ipc_stream(bytes(data)) for name, data in parts.tables.items()}
    except (msgspec.DecodeError, pl.exceptions.PolarsError, OSError) as error:
        raise StoreError(f"not a flockwatch block: {error}") from error
    return tables, parts.meta
