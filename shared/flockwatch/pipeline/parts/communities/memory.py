"""What one snapshot's search for communities leaves to the next."""

import numpy as np
import polars as pl

from flockwatch.analyses.communities.detect import Partition
from flockwatch.analyses.communities.lineage import Lineage, traced
from flockwatch.analyses.communities.recluster import Memory
from flockwatch.core.arrays import Int32s
from flockwatch.core.labels import renumbered
from flockwatch.pipeline.part import Job
from flockwatch.pipeline.previous import Previous

_TABLES = {"community": "communities", "subcommunity": "subcommunities"}


def remembered(job: Job, count: int | None) -> Memory | None:
    """What the search can continue from, unless it was for another number of communities."""
    search = job.previous.state("community_search")
    if not search or search["clusters"] != count:
        return None
    communities, subcommunities = (renumbered(job.previous.column(n, -1)) for n in _TABLES)
    everyone = pl.int_range(job.graph.size, eager=True)
    sketches = job.previous.lines("community_sketches", everyone).fill_null(0)
    return Memory(
        Partition(communities, subcommunities, search["strictness"]),
        sketches["examined"].to_numpy(),
        sketches["challenged"].to_numpy(),
    )


def lineage_of(previous: Previous, level: str, labels: Int32s) -> Lineage:
    """Lasting ids for the `labels` of communities or subcommunities."""
    sizes = dict(previous.table(_TABLES[level])[level, "size"].rows())
    next_id = previous.state("community_search").get(f"next_{level}", 0)
    return traced(previous.column(level, -1).astype(np.int32), sizes, labels, next_id)


def memory_tables(
    memory: Memory, count: int | None, lineages: dict[str, Lineage]
) -> dict[str, pl.DataFrame]:
    """The tables that only the next snapshot reads."""
    rows = np.arange(len(memory.examined), dtype=np.int32)
    sketches = {"row": rows, "examined": memory.examined, "challenged": memory.challenged}
    next_ids = {f"next_{level}": lineage.next_id for level, lineage in lineages.items()}
    search = {"clusters": count, "strictness": memory.partition.strictness, **next_ids}
    return {
        "community_sketches": pl.DataFrame(sketches),
        "community_search": pl.DataFrame([search]),
    }
