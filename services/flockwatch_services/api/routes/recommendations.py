"""Who to follow."""

from typing import Annotated

import numpy as np
import polars as pl
from fastapi import APIRouter, Query
from pydantic import Field

from flockwatch.errors import NotFoundError
from flockwatch.recommend.query import Basis, from_leaders, personal
from flockwatch.recommend.recommender import MOST
from flockwatch.segments.readable import identities
from flockwatch.snapshot.lookup import find_account, row_index
from flockwatch.snapshot.snapshot import Snapshot
from flockwatch_services.api.answers import AccountName, Page, page_of
from flockwatch_services.api.parameters import (
    AccountId,
    Network,
    Paging,
    TheContext,
    ThePage,
    TheSnapshot,
)
from flockwatch_services.api.routes.segments import Community

router = APIRouter()


class Candidate(AccountName):
    """An account to follow."""

    rank: int
    score: float = Field(
        description="personal: the chance of being the next one followed. "
        "leaders: the share of the leaders' PageRank that follows it."
    )
    why: str = Field(description="The kind of reason, for programs.")
    reason: str


@router.get("/recommendations")
async def for_a_group(
    context: TheContext, snapshot: TheSnapshot, paging: ThePage, community: Community = None
) -> Page[Candidate]:
    """Whom the top-ranked accounts of a community, or of the whole graph, follow."""
    key = "leaders", community, None
    table = await context.work.on(snapshot, key, lambda: from_leaders(snapshot, MOST, community))
    return _page(snapshot, paging, table)


@router.get("/accounts/{account}/recommendations")
async def for_an_account(
    account: AccountId,
    context: TheContext,
    snapshot: TheSnapshot,
    paging: ThePage,
    network: Network = None,
    basis: Annotated[Basis, Query(description="A community implies `leaders`.")] = "personal",
    community: Community = None,
) -> Page[Candidate]:
    """Never itself or one that it follows. An account newer than the snapshot goes by leaders."""
    try:
        row = find_account(snapshot, account, network)
    except NotFoundError:
        if snapshot is not context.latest:
            raise
        keys = context.live.neighbours(context.live.find(account, network))["key"].to_numpy()
        known = row_index(snapshot).find(keys)
        table = await context.work.on(
            snapshot,
            ("newcomer", community, known.tobytes()),
            lambda: from_leaders(snapshot, MOST, community, without=known),
        )
        return _page(snapshot, paging, table)

    def compute() -> pl.DataFrame:
        if basis == "personal" and community is None:
            return personal(snapshot, np.array([row], np.int32), MOST)
        return from_leaders(snapshot, MOST, community, row)

    return _page(
        snapshot, paging, await context.work.on(snapshot, (basis, community, row), compute)
    )


def _page(snapshot: Snapshot, paging: Paging, table: pl.DataFrame) -> Page[Candidate]:
    shown = table[paging.slice]
    lines = shown.hstack(identities(snapshot, shown["candidate_row"])).to_dicts()
    return page_of(snapshot, paging, table.height, [Candidate(**line) for line in lines])
