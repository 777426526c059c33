"""A batch: events in their stored form, with the names that they use."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, Self

import numpy as np
import polars as pl

from flockwatch.core.errors import NewerFormatError
from flockwatch.core.keys import KeyIndex
from flockwatch.model.events.accounts import NAME_SCHEMA
from flockwatch.model.events.fields import STORED, without_empty_extras
from flockwatch.model.events.kinds import LAST_KIND
from flockwatch.model.format.blocks import pack, unpack
from flockwatch.model.format.contents import ForeignBlockError

# The columns that every table of stored events has. Those of the extras follow, where in use.
EVENT_SCHEMA = pl.Schema(
    {
        "source": pl.UInt64,
        "target": pl.UInt64,  # NO_ACCOUNT for none; see identity.py for profiles and orders
        "kind": pl.UInt8,
        "named": pl.Boolean,  # it has an id, so time, weight and occurrence are not its identity
        "record": pl.UInt64,  # key of the id; without one, of the text and where it entered
        "occurrence": pl.UInt64,
        "time": pl.Int64,
        "weight": pl.Float64,
        "lasting": pl.Boolean,  # it never leaves the window
        "cancelled": pl.Boolean,  # it was deleted, and stays only to cancel its repeats
        **{field.name: pl.String for field in STORED if not field.extra},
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
_EXTRA_COLUMNS = {field.name: pl.String for field in STORED if field.extra}


def _empty(schema: pl.Schema) -> Callable[[], pl.DataFrame]:
    return pl.DataFrame(schema=schema).clone


@dataclass(frozen=True)
class Batch:
    """The unit that is sent, logged and compacted."""

    events: pl.DataFrame = field(default_factory=_empty(EVENT_SCHEMA))
    names: pl.DataFrame = field(default_factory=_empty(NAME_SCHEMA))
    rejections: pl.DataFrame = field(default_factory=_empty(REJECTION_SCHEMA))

    @classmethod
    def merged(cls, batches: Sequence[Self]) -> Self:
        """All of `batches` as one, repeats included."""
        if len(batches) <= 1:
            return batches[0] if batches else cls()
        return cls(
            pl.concat([batch.events for batch in batches], how="diagonal", rechunk=True),
            pl.concat([batch.names for batch in batches], rechunk=True),
            pl.concat([batch.rejections for batch in batches]),
        )

    @classmethod
    def decode(cls, block: bytes, where: str = "the store") -> Self:
        """The inverse of `encode`. Errors say `where` the block is."""
        tables, meta = unpack(block, where)
        if not meta.get("batch"):
            raise ForeignBlockError(where)
        if not all(_is_known(name, table) for name, table in tables.items()):
            # To go on without them would lose them at the next compaction.
            raise NewerFormatError(
                f"a block in {where} has a field or a type of event that this flockwatch does "
                "not know: upgrade flockwatch"
            )
        return cls(**tables)

    def encode(self, compression: Literal["lz4", "zstd"] = "lz4") -> bytes:
        """The batch as one block."""
        tables = {name: table for name in _SCHEMAS if (table := getattr(self, name)).height}
        if self.events.height:
            tables["events"] = without_empty_extras(self.events)
        return pack(tables, {"batch": True}, compression)

    def with_events(self, events: pl.DataFrame) -> Self:
        """Some of the events, with only the names that they use."""
        used = KeyIndex.of(np.concatenate([events["source"], events["target"]]))
        names = self.names.filter(used.find(self.names["key"].to_numpy()) >= 0)
        return replace(self, events=events, names=names, rejections=self.rejections.clear())


def _is_known(name: str, table: pl.DataFrame) -> bool:
    """Whether a table has only columns and types of event that this release declares."""
    columns = dict(table.schema)
    if name != "events":
        return columns == _SCHEMAS.get(name)
    basic = {n: dtype for n, dtype in columns.items() if _EXTRA_COLUMNS.get(n) != dtype}
    return basic == EVENT_SCHEMA and table["kind"].to_numpy().max(initial=0) <= LAST_KIND


def split_by_key(table: pl.DataFrame, column: str, parts: int) -> list[pl.DataFrame]:
    """The rows whose key leaves each remainder when divided by `parts`."""
    part = (pl.col(column) % parts).cast(pl.UInt16).alias("part")
    groups = table.with_columns(part).partition_by("part", as_dict=True, include_key=False)
    return [groups.get((number,), table.clear()) for number in range(parts)]
