"""What dedup tells the API: its whole state, or what has changed since the last update."""

from dataclasses import dataclass
from typing import Self

import msgspec
import polars as pl

from flockwatch.model.format.blocks import pack
from flockwatch.store.lists import unpack_all

LIST = "live"
# A counter that tells the compaction to clear the store's files of the updates that were replaced.
WIPES = "live-wipes"
ARRIVAL_SCHEMA = pl.Schema({"number": pl.Int32, "neighbour": pl.Int32, "weight": pl.Float64})


class LiveStatus(msgspec.Struct, frozen=True):
    """How far dedup is, and what it holds."""

    position: dict[int, int] = {}
    events: int = 0
    accounts: int = 0
    received: int = 0  # events since dedup started, repeats included
    elected: bool = True  # nothing has changed since the roots were elected
    window: float | None = None  # the days by which the counts were made; format 1 did not say
    stale: bool = False  # they will change once dedup has loaded the store again


@dataclass(frozen=True)
class Update:
    """Accounts are known by their numbers, which are new with each whole update."""

    status: LiveStatus
    keys: pl.DataFrame  # key: the accounts that get the next numbers
    names: pl.DataFrame  # number, network, account
    places: pl.DataFrame  # number, present (0 or 1), and the columns of an influence placement
    arrivals: pl.DataFrame  # changes in the links of accounts that no snapshot has yet

    @classmethod
    def of_status(cls, status: LiveStatus) -> Self:
        """An update that changes nothing else."""
        nobody = pl.DataFrame(schema={"number": pl.Int32})
        return cls(status, pl.DataFrame(schema={"key": pl.UInt64}), nobody, nobody, nobody)

    def encode(self) -> bytes:
        """The update as one block."""
        tables = {name: table for name, table in vars(self).items() if name != "status"}
        return pack(tables, msgspec.to_builtins(self.status), "lz4")

    @classmethod
    def decode(cls, block: bytes) -> Self:
        """The inverse of `encode`."""
        ((tables, status),) = unpack_all(LIST, [block])
        return cls(msgspec.convert(status, LiveStatus), **tables)
