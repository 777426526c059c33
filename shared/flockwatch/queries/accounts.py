"""What is known of one account, in the snapshot and since."""

from typing import Any

import numpy as np
import polars as pl

from flockwatch.analyses.communities.provisional import provisional_community
from flockwatch.core.errors import NotFoundError
from flockwatch.model.snapshot.lookup import find_account, per_snapshot, rank_of, row_index
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.pipeline.live.view import LiveView
from flockwatch.queries.attributes import own_attributes

_SHOWN = (
    *("account", "network", "handle", "name", "pagerank", "segment", "person", "topic"),
    *("community", "subcommunity", "confidence", "second_community", "community_pagerank"),
)


def describe_account(
    snapshot: Snapshot,
    account: str,
    network: str | None = None,
    live: LiveView | None = None,
    live_influence: bool = False,
) -> dict[str, Any]:
    """Its results, `attributes` and `rank`, and its `influence` root and level, perhaps `live`.

    An account that only `live` has is `provisional`: its neighbours vote on its community.
    """
    try:
        row = find_account(snapshot, account, network)
    except NotFoundError:
        if live is None:
            raise
        return _newcomer(snapshot, live, live.find(account, network))
    known = _needed_columns(snapshot).row(row, named=True)
    key, root, level = map(known.pop, ("key", "influence_root_row", "influence_level"))
    influence = None
    if live is not None and live_influence:
        influence = _live_place(live, live.numbers(np.array([key], np.uint64))[0])
    elif root is not None:
        influence = {"root": snapshot.accounts["account"][root], "level": level}
    rank, (attributes,) = int(rank_of(snapshot)[row]), own_attributes(snapshot, [row])
    return known | {"rank": rank, "influence": influence, "attributes": attributes}


def row_or_links(
    snapshot: Snapshot, live: LiveView | None, account: str | None, network: str | None
) -> tuple[int | None, tuple[int, ...]]:
    """An account's row; or, if it came after the snapshot, the rows that it has links with."""
    if account is None:
        return None, ()
    try:
        return find_account(snapshot, account, network), ()
    except NotFoundError:
        if live is None:
            raise
    return None, tuple(_newcomer_links(snapshot, live, live.find(account, network))["row"])


def _newcomer_links(snapshot: Snapshot, live: LiveView, number: int) -> pl.DataFrame:
    """row and weight of the snapshot's accounts that a later account has links with."""
    neighbours = live.neighbours(number)
    rows = row_index(snapshot).find(neighbours["key"].to_numpy())
    return neighbours.select("weight", row=rows).filter(rows >= 0)


@per_snapshot
def _needed_columns(snapshot: Snapshot) -> pl.DataFrame:
    """Reading a row costs by its columns."""
    return snapshot.accounts.select("key", "influence_root_row", "influence_level", *_SHOWN)


def _newcomer(snapshot: Snapshot, live: LiveView, number: int) -> dict[str, Any]:
    links = _newcomer_links(snapshot, live, number)
    vote = provisional_community(snapshot.accounts["community"][links["row"]], links["weight"])
    network, account = live.directory.name(number)
    return {
        "account": account,
        "network": network,
        "community": vote.community if vote else None,
        "confidence": vote.confidence if vote else None,
        "provisional": True,
        "influence": _live_place(live, number),
    }


def _live_place(live: LiveView, number: int) -> dict[str, Any] | None:
    if number < 0 or (root := live.column("root")[number]) < 0:
        return None
    return {"root": live.directory.name(root)[1], "level": int(live.column("level")[number])}
