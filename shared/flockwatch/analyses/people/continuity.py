"""Ids that last from one snapshot to the next."""

import numpy as np
import polars as pl

from flockwatch.core.arrays import Int64s


def lasting_ids(groups: Int64s, before: Int64s, next_id: int) -> tuple[Int64s, int]:
    """The id of each member's group, and the next free id. `before` is its old id, or -1.

    An old id goes to the group with most of its members; a group that is offered several takes the
    one with most, then the oldest. Other groups get new ids, in the order of their numbers.
    """
    members = pl.DataFrame({"group": groups, "id": before}).filter(pl.col("id") >= 0)
    overlaps = members.group_by("group", "id").len()
    contested = pl.col("group").is_duplicated() | pl.col("id").is_duplicated()
    ranked = overlaps.filter(contested).sort(-pl.col("len").cast(pl.Int64), "id", "group")
    won = ranked.filter(pl.col("id").is_first_distinct()).filter(
        pl.col("group").is_first_distinct()
    )
    kept = pl.concat([overlaps.filter(~contested), won])
    ids = np.full(groups.max(initial=-1) + 1, -1)
    ids[kept["group"].to_numpy()] = kept["id"].to_numpy()
    new = np.flatnonzero((np.bincount(groups) > 0) & (ids < 0))
    ids[new] = next_id + np.arange(len(new))
    return ids[groups], next_id + len(new)
