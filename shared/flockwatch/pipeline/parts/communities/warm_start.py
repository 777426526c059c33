"""What one snapshot's search for communities leaves to the next."""

import numpy as np
import polars as pl

from flockwatch.analyses.communities.detect import Partition
from flockwatch.analyses.communities.incremental import WarmStart
from flockwatch.analyses.communities.lineage import Lineage, trace_lineage
from flockwatch.core.arrays import Int32s
from flockwatch.core.labels import renumbered
from flockwatch.pipeline.part import Job
from flockwatch.pipeline.previous import Previous

_TABLES = {"community": "communities", "subcommunity": "subcommunities"}


def read_warm_start(job: Job, count: int | None) -> WarmStart | None:
    """What the search can continue from, unless it was for another number of communities."""
    search = job.previous.state("community_search")
    if not search or search["clusters"] != count:
        return None
    communities, subcommunities = (renumbered(job.previous.column(n, -1)) for n in _TABLES)
    everyone = pl.int_range(job.graph.size, eager=True)
    sketches = job.previous.lines("community_sketches", everyone).fill_null(0)
    return WarmStart(
        Partition(communities, subcommunities, search["strictness"]),
        sketches["examined"].to_numpy(),
        sketches["challenged"].to_numpy(),
    )


def lineage_of(previous: Previous, level: str, labels: Int32s) -> Lineage:
    """Lasting ids for the `labels` of communities or subcommunities."""
    sizes = dict(previous.table(_TABLES[level])[level, "size"].rows())
    next_id = previous.state("community_search").get(f"next_{level}", 0)
    return trace_lineage(previous.column(level, -1).astype(np.int32), sizes, labels, next_id)


def warm_start_tables(
    warm_start: WarmStart, count: int | None, lineages: dict[str, Lineage]
) -> dict[str, pl.DataFrame]:
    """The tables that only the next snapshot reads."""
    rows = np.arange(len(warm_start.examined), dtype=np.int32)
    sketches = {"row": rows, "examined": warm_start.examined, "challenged": warm_start.challenged}
    next_ids = {f"next_{level}": lineage.next_id for level, lineage in lineages.items()}
    search = {"clusters": count, "strictness": warm_start.partition.strictness, **next_ids}
    return {
        "community_sketches": pl.DataFrame(sketches),
        "community_search": pl.DataFrame([search]),
    }
