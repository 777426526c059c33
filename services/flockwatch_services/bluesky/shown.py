"""Which accounts a user meets first, and so need a name."""

import polars as pl

from flockwatch.core.resident import release_pages
from flockwatch.model.snapshot.lookup import by_pagerank, rank_of
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.readers.atproto import NETWORK
from flockwatch_services.bluesky.public_api import DID

# Rough limits on what a user sees first: so many leaders of each of so many groups.
_LEADERS, _LARGEST = 10, 100


def unnamed_accounts(snapshot: Snapshot, leading: int) -> list[str]:
    """The DIDs without a handle among the `leading` accounts.

    The leaders of the largest communities and segments and the first influence roots come first,
    taking turns; the rest follow by PageRank.
    """
    accounts, roots = snapshot.accounts, snapshot.tables["influence_roots"]
    ranked = pl.Series("row", by_pagerank(snapshot))
    is_bluesky = accounts["network"] == NETWORK
    first = pl.concat(
        [
            *(_leaders(accounts[group], ranked) for group in ("community", "segment")),
            roots.head(_LARGEST).select("row", place=pl.lit(0, pl.Int32)),
        ]
    )
    first = first.sort("place", pl.Series(rank_of(snapshot)[first["row"].to_numpy()]))
    rows = pl.concat([some.filter(is_bluesky.gather(some)) for some in (first["row"], ranked)])
    shown = rows.head(first.height + leading).unique(maintain_order=True).head(leading)
    release_pages()
    unnamed = accounts["account"].gather(shown.filter(accounts["handle"].is_null().gather(shown)))
    return unnamed.filter(unnamed.str.contains(f"^{DID}$")).to_list()


def _leaders(groups: pl.Series, ranked: pl.Series) -> pl.DataFrame:
    """The `row` and `place`, from 0, of those who come first of `ranked` in the largest groups."""
    largest = groups.drop_nulls().value_counts(sort=True).head(_LARGEST).to_series()
    return (
        pl.DataFrame({"row": ranked, "group": groups.gather(ranked)})
        .filter(pl.col("group").is_in(largest.implode()))
        .group_by("group", maintain_order=True)
        .head(_LEADERS)
        .select("row", place=pl.int_range(pl.len(), dtype=pl.Int32).over("group"))
    )
