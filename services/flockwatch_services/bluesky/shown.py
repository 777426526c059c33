"""Which accounts a user meets first, and so need a name."""

import polars as pl

from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.readers.jetstream import NETWORK
from flockwatch_services.bluesky.public_api import DID

# Rough limits on what a user sees first: so many leaders of each of so many groups.
_LEADERS, _LARGEST = 10, 100


def unnamed_accounts(snapshot: Snapshot, leading: int) -> list[str]:
    """The DIDs without a handle among the `leading` accounts.

    The leaders of the largest communities and segments and the first influence roots come first,
    taking turns; the rest follow by PageRank.
    """
    roots = snapshot.tables["influence_roots"]["row"].head(_LARGEST)
    first = pl.min_horizontal(
        _leader_place("community"),
        _leader_place("segment"),
        pl.when(pl.col("row").is_in(roots.implode())).then(1),
    )
    return (
        snapshot.accounts.lazy()
        .with_row_index("row")
        .select("account", "network", "handle", "pagerank", first=first)
        .filter(pl.col("network") == NETWORK)
        .sort("first", -pl.col("pagerank"), "account", nulls_last=True)
        .head(leading)
        .filter(pl.col("handle").is_null(), pl.col("account").str.contains(f"^{DID}$"))
        .collect()["account"]
        .to_list()
    )


def _leader_place(group: str) -> pl.Expr:
    place = pl.col("pagerank").rank("ordinal", descending=True).over(group)
    largest = pl.col(group).drop_nulls().value_counts(sort=True).head(_LARGEST).struct.field(group)
    return pl.when(pl.col(group).is_in(largest.implode()) & (place <= _LEADERS)).then(place)
