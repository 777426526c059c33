"""What one snapshot's search for communities leaves to the next."""

import numpy as np
import polars as pl

from flockwatch.analyses.communities.lineage import Lineage, trace_lineage
from flockwatch.analyses.communities.names import given_names
from flockwatch.analyses.communities.partition import Partition
from flockwatch.analyses.communities.remembered import NamedCommunities, remembered_members
from flockwatch.core.arrays import Int32s
from flockwatch.core.labels import renumbered, totals
from flockwatch.pipeline.part import Job
from flockwatch.pipeline.previous import Previous

_TABLES = {"community": "communities", "subcommunity": "subcommunities"}


def read_warm_start(job: Job, count: int | None) -> Partition | None:
    """What the search can continue from, unless it was for another number of communities."""
    previous = job.previous
    search = previous.state("community_search")
    if not search or search["clusters"] != count:
        return None
    ids, subcommunities = (previous.column(level, -1) for level in _TABLES)
    lines = previous.lines("community_sketches", pl.int_range(job.graph.size, eager=True))
    remains = pl.col("community").is_in(np.flatnonzero(totals(ids)))
    return Partition(  # format 1 has nulls for all that draws measure
        renumbered(ids),
        renumbered(subcommunities),
        agreement=lines["agreement"].to_numpy(),
        sketches=lines["examined"].fill_null(0).to_numpy(),
        stability=previous.table("communities").filter(remains)["stability"].to_numpy(),
        significant=bool(search["significant"]),
    )


def lineage_of(job: Job, level: str, labels: Int32s) -> Lineage:
    """Lasting ids for the `labels` of communities or subcommunities."""
    previous, named = job.previous, None
    if level == "community" and (names := given_names(job.notes)):
        keys = job.graph.accounts["key"]
        named = NamedCommunities.among(labels, keys, _remembered(previous), names)
    sizes = dict(previous.table(_TABLES[level])[level, "size"].rows())
    next_id = previous.state("community_search").get(f"next_{level}", 0)
    return trace_lineage(previous.column(level, -1).astype(np.int32), sizes, labels, next_id, named)


def members_to_remember(job: Job, communities: pl.Series) -> pl.DataFrame:
    """Those of each account's community, and of the named ones that have faded or ended.

    Any other that has just ended stays for one snapshot, as a user may be naming it meanwhile.
    """
    community = pl.col("community")
    ended = community.is_in(job.previous.table("communities")["community"].implode())
    ended &= ~community.is_in(communities.unique().drop_nulls().implode())
    earlier = _remembered(job.previous).filter(ended | community.is_in([*given_names(job.notes)]))
    return remembered_members(job.graph.accounts.select("key", community=communities), earlier)


def _remembered(previous: Previous) -> pl.DataFrame:
    table = previous.table("community_members")
    if previous.has("community") and not previous.has("community_members"):  # as in format 1
        return remembered_members(previous.accounts("community"), table)
    return table


def warm_start_tables(
    partition: Partition, count: int | None, lineages: dict[str, Lineage]
) -> dict[str, pl.DataFrame]:
    """The tables that only the next snapshot reads."""
    rows = np.arange(len(partition.sketches), dtype=np.int32)
    sketches = {"row": rows, "examined": partition.sketches, "agreement": partition.agreement}
    next_ids = {f"next_{level}": lineage.next_id for level, lineage in lineages.items()}
    search = {"clusters": count, "significant": partition.significant, **next_ids}
    return {
        "community_sketches": pl.DataFrame(sketches, nan_to_null=True),
        "community_search": pl.DataFrame([search]),
    }
