"""One account."""

import numpy as np
import polars as pl
from fastapi import Request
from pydantic import BaseModel, Field

from flockwatch.analyses.communities.provisional import provisional_community
from flockwatch.core.errors import NotFoundError
from flockwatch.model.snapshot.lookup import find_account, per_snapshot, rank_of, row_index
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.pipeline.live.view import LiveView
from flockwatch_services.api.answers import AccountName, Answer
from flockwatch_services.api.parameters import (
    AccountId,
    Network,
    SnapshotId,
    context_of,
    live_view,
)
from flockwatch_services.api.router import busy, strict_router

router = strict_router()


class InfluencePlace(BaseModel):
    """Where an account stands in the influence clusters."""

    root: str
    level: int


class Account(AccountName, Answer):
    """What is known of one account."""

    community: int | None = None
    subcommunity: int | None = None
    confidence: float | None = None
    second_community: int | None = None
    segment: int | None = None
    person: int | None = None
    topic: int | None = None
    provisional: bool = Field(
        default=False,
        description="It came after the snapshot; its neighbours set its community.",
    )
    pagerank: float | None = None
    community_pagerank: float | None = None
    rank: int | None = Field(default=None, description="By PageRank; 1 is the highest.")
    influence: InfluencePlace | None = Field(
        default=None, description="Live, unless a snapshot was asked for."
    )


@router.get("/accounts/{account:path}")
@busy
async def account(
    account: AccountId, request: Request, snapshot: SnapshotId = None, network: Network = None
) -> Account:
    """Its community, rank and influence cluster."""
    context = context_of(request)
    chosen, live = await context.snapshot(snapshot), live_view(request)
    return _described(chosen, live, account, network, context.settings.rule)


def _described(
    snapshot: Snapshot, live: LiveView | None, account: str, network: str | None, rule: str
) -> Account:
    try:
        row = find_account(snapshot, account, network)
    except NotFoundError:
        if live is None:
            raise
        return _newcomer(snapshot, live, live.find(account, network))
    known = _shown_columns(snapshot).row(row, named=True)
    influence = None
    if live is not None and rule == "nearest":
        influence = _live_place(live, live.numbers(np.array([known["key"]], np.uint64))[0])
    elif (root := known["influence_root_row"]) is not None:
        root_id = snapshot.accounts["account"][root]
        influence = InfluencePlace(root=root_id, level=known["influence_level"])
    rank = int(rank_of(snapshot)[row])
    return Account(**known, snapshot=snapshot.info.id, rank=rank, influence=influence)


@per_snapshot
def _shown_columns(snapshot: Snapshot) -> pl.DataFrame:
    """Reading a row costs by its columns."""
    wanted = "key", "influence_root_row", "influence_level", *Account.model_fields
    return snapshot.accounts[[name for name in snapshot.accounts.columns if name in wanted]]


def _newcomer(snapshot: Snapshot, live: LiveView, number: int) -> Account:
    neighbours = live.neighbours(number)
    rows = row_index(snapshot).find(neighbours["key"].to_numpy())
    communities = snapshot.accounts["community"].gather(rows[rows >= 0])
    vote = provisional_community(communities, neighbours["weight"].to_numpy()[rows >= 0])
    network, account = live.directory.name(number)
    return Account(
        snapshot=snapshot.info.id,
        account=account,
        network=network,
        community=vote.community if vote else None,
        confidence=vote.confidence if vote else None,
        provisional=True,
        influence=_live_place(live, number),
    )


def _live_place(live: LiveView, number: int) -> InfluencePlace | None:
    if number < 0 or (root := live.column("root")[number]) < 0:
        return None
    return InfluencePlace(root=live.directory.name(root)[1], level=live.column("level")[number])
