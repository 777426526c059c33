"""What a snapshot remembers about its communities, and how the next one reads it."""

import numpy as np
import polars as pl

from flockwatch.arrays import Float64s, Int32s
from flockwatch.communities.detect import Partition
from flockwatch.communities.labels import renumbered
from flockwatch.communities.lineage import Lineage, traced
from flockwatch.communities.recluster import Memory
from flockwatch.snapshot.snapshot import Snapshot

_TABLES = {"community": "communities", "subcommunity": "subcommunities"}
_CARRIED: dict[str, pl.DataType | type[pl.DataType]] = {
    "size": pl.Int32,
    "reported_size": pl.Int32,
    "born": pl.Int64,
    "name_terms": pl.List(pl.String),
}


class Past:
    """The previous snapshot, or the lack of one, seen from the rows of the new graph."""

    def __init__(self, previous: Snapshot | None, rows: Int32s) -> None:
        self.tables = previous.tables if previous else {}
        self._rows = rows

    def groups(self, level: str) -> pl.DataFrame:
        """The table of communities or subcommunities, with the columns that the next builds on."""
        return self.tables.get(_TABLES[level], pl.DataFrame(schema={level: pl.Int32, **_CARRIED}))

    def column(self, name: str, fill: float, table: str = "accounts") -> Float64s:
        """An earlier value for each account; `fill` for a new one, or in place of null."""
        values = self.tables[table][name].fill_null(fill).to_numpy() if self.tables else np.empty(0)
        return np.append(values, fill)[self._rows]

    def memory(self, count: int | None) -> Memory | None:
        """What the search can continue from, unless it was for another number of communities."""
        if not self.tables or self.tables["community_search"]["clusters"][0] != count:
            return None
        strictness = self.tables["community_search"]["strictness"][0]
        labels = (self._labels(level) for level in _TABLES)
        sketches = (
            self.column(name, 0, "community_sketches").astype(np.float32)
            for name in ("examined", "challenged")
        )
        return Memory(Partition(next(labels), next(labels), strictness), *sketches)

    def lineage(self, level: str, labels: Int32s) -> Lineage:
        """Lasting ids for the `labels` of communities or subcommunities."""
        if not self.tables:
            return traced(np.full_like(labels, -1), {}, labels, 0)
        sizes = dict(self.groups(level)[level, "size"].rows())
        next_id = self.tables["community_search"][f"next_{level}"][0]
        return traced(self.column(level, -1).astype(np.int32), sizes, labels, next_id)

    def namesakes(self) -> pl.DataFrame:
        """community, namesake and the new row of the leaders that communities were named after."""
        schema = dict.fromkeys(["community", "row", "namesake"], pl.Int32)
        leaders = self.tables.get("community_leaders", pl.DataFrame(schema=schema))
        new_rows = np.full(self.tables["accounts"].height + 1 if self.tables else 1, -1, np.int32)
        new_rows[self._rows] = np.arange(len(self._rows))
        return leaders.with_columns(row=new_rows[leaders["row"].to_numpy()])

    def _labels(self, level: str) -> Int32s:
        return renumbered(self.column(level, -1).astype(np.int32))


def memory_tables(
    memory: Memory, count: int | None, lineages: dict[str, Lineage]
) -> dict[str, pl.DataFrame]:
    """The tables that only the next snapshot reads."""
    rows = np.arange(len(memory.examined), dtype=np.int32)
    sketches = {"row": rows, "examined": memory.examined, "challenged": memory.challenged}
    next_ids = {f"next_{level}": lineage.next_id for level, lineage in lineages.items()}
    line = {"clusters": count, "strictness": memory.partition.strictness, **next_ids}
    search = pl.DataFrame([line], schema_overrides={"clusters": pl.Int32})
    return {"community_sketches": pl.DataFrame(sketches), "community_search": search}
