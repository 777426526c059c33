"""A snapshot's communities as people read them."""

from collections.abc import Mapping

import polars as pl

from flockwatch.snapshot.snapshot import Snapshot

NAMES = "community_names"  # the subject of the notes that hold users' names, by community id


def readable_communities(
    snapshot: Snapshot, notes: Mapping[str, Mapping[str, str]] | None = None
) -> pl.DataFrame:
    """One line a community, largest first, with its name and leaders."""
    leaders = snapshot.tables["community_leaders"]
    people = snapshot.accounts.select(pl.coalesce("handle", "name", "account"))[leaders["row"]]
    listed = leaders.with_columns(leaders=people.to_series()).group_by("community").agg("leaders")
    given = pl.col("community").cast(pl.String)
    given = given.replace_strict(dict((notes or {}).get(NAMES, {})), default=None)
    return (
        snapshot.tables["communities"]
        .join(listed, on="community")
        .with_columns(name=pl.coalesce(given, pl.col("leaders").list.head(3).list.join(", ")))
        .sort("size", "community", descending=[True, False])
    )
