"""A batch: events in their stored form, with the names that they use."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, Self

import numpy as np
import polars as pl

from flockwatch.core.errors import StoreError
from flockwatch.core.keys import KeyIndex
from flockwatch.model.events.accounts import NAME_SCHEMA
from flockwatch.model.format.blocks import pack, unpack

EVENT_SCHEMA = pl.Schema(
    {
        "source": pl.UInt64,
        "target": pl.UInt64,  # NO_ACCOUNT for none; for a profile, the key of its handle
        "kind": pl.UInt8,
        "named": pl.Boolean,  # it has an id, so time, weight and occurrence are not its identity
        "record": pl.UInt64,  # key of the id; without one, of the text and where it entered
        "occurrence": pl.UInt64,
        "time": pl.Int64,
        "weight": pl.Float64,
        "lasting": pl.Boolean,  # it never leaves the window
        "cancelled": pl.Boolean,  # it was deleted, and stays only to cancel its repeats
        "text": pl.String,
    }
)
REJECTION_SCHEMA = pl.Schema(
    {
        "identity": pl.UInt64,
        "time": pl.Int64,
        "origin": pl.String,  # a file, a Kafka record or a request
        "line": pl.Int64,
        "reason": pl.String,
        "content": pl.String,
    }
)
_SCHEMAS = {"events": EVENT_SCHEMA, "names": NAME_SCHEMA, "rejections": REJECTION_SCHEMA}


def _empty(schema: pl.Schema) -> Callable[[], pl.DataFrame]:
    return pl.DataFrame(schema=schema).clone


@dataclass(frozen=True)
class Batch:
    """The unit that is sent, logged and compacted."""

    events: pl.DataFrame = field(default_factory=_empty(EVENT_SCHEMA))
    names: pl.DataFrame = field(default_factory=_empty(NAME_SCHEMA))
    rejections: pl.DataFrame = field(default_factory=_empty(REJECTION_SCHEMA))
    watermark: int = 0  # how far these events move it

    @classmethod
    def merged(cls, batches: Sequence[Self]) -> Self:
        """All of `batches` as one, repeats included."""
        if len(batches) <= 1:
            return batches[0] if batches else cls()
        return cls(
            pl.concat([batch.events for batch in batches], rechunk=True),
            pl.concat([batch.names for batch in batches], rechunk=True),
            pl.concat([batch.rejections for batch in batches]),
            max(batch.watermark for batch in batches),
        )

    @classmethod
    def decode(cls, block: bytes) -> Self:
        """The inverse of `encode`."""
        tables, meta = unpack(block)
        expected = all(table.schema == _SCHEMAS.get(name) for name, table in tables.items())
        if not expected or not isinstance(meta.get("watermark"), int):
            raise StoreError("not a batch of events")
        return cls(**tables, watermark=meta["watermark"])

    def encode(self, compression: Literal["lz4", "zstd"] = "lz4") -> bytes:
        """The batch as one block."""
        tables = {name: table for name in _SCHEMAS if (table := getattr(self, name)).height}
        return pack(tables, {"watermark": self.watermark}, compression)

    def with_events(self, events: pl.DataFrame) -> Self:
        """Some of the events, with only the names that they use."""
        used = KeyIndex.of(np.concatenate([events["source"], events["target"]]))
        names = self.names.filter(used.find(self.names["key"].to_numpy()) >= 0)
        return replace(self, events=events, names=names, rejections=self.rejections.clear())


def split_by_key(table: pl.DataFrame, column: str, parts: int) -> list[pl.DataFrame]:
    """The rows whose key leaves each remainder when divided by `parts`."""
    part = (pl.col(column) % parts).cast(pl.UInt16).alias("part")
    groups = table.with_columns(part).partition_by("part", as_dict=True, include_key=False)
    return [groups.get((number,), table.clear()) for number in range(parts)]
