"""Lists the members of all clusters."""

import polars as pl

from flockwatch.analyses.influence.network import Network
from flockwatch.analyses.influence.overlap import whole_clusters
from flockwatch.core.errors import LimitError

MAX_MEMBERSHIPS = 50_000_000  # a rough limit: their three columns alone take 600 MB


def list_members(
    places: pl.DataFrame, roots: pl.DataFrame, overlapping: Network | None, level: int
) -> pl.DataFrame:
    """root_row, row and level, by the root's rank and then by level.

    `places` has each account's root_row and level. Clusters that overlap are searched for in their
    network instead, up to `level`.
    """
    if overlapping is None:
        rows = pl.int_range(pl.len(), dtype=pl.Int32).alias("row")
        ranks = roots.select("rank", root_row="row")
        members = places.select("root_row", rows, "level").join(ranks, on="root_row")
        return members.sort("rank", "level", "row").drop("rank")
    if (memberships := int(roots["reach"].cast(pl.Int64).sum())) > MAX_MEMBERSHIPS:
        raise LimitError(
            f"the overlapping clusters hold about {memberships:,} memberships, and at most "
            f"{MAX_MEMBERSHIPS:,} can be listed: lower the level or top, or use another rule"
        )
    return whole_clusters(overlapping, roots["row"].to_numpy(writable=True), level)
