"""What reading a block yields: its contents, or one of two errors."""

from typing import Any, NamedTuple

import polars as pl

from flockwatch.core.errors import StoreError


class Contents(NamedTuple):
    """The tables of a block by name, and its metadata."""

    tables: dict[str, pl.DataFrame]
    meta: dict[str, Any]


class DamagedBlockError(StoreError):
    """A block whose bytes are not those that flockwatch wrote."""

    def __init__(self, where: str, cause: str) -> None:
        super().__init__(f"a block in {where} is damaged: {cause}")


class ForeignBlockError(DamagedBlockError):
    """Bytes that do not look like a block. Where only flockwatch writes, that is damage too."""

    def __init__(self, where: str) -> None:
        super().__init__(where, "it is not a flockwatch block")
