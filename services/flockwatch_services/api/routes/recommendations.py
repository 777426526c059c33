"""Who to follow."""

import numpy as np
import polars as pl
from fastapi import Request
from pydantic import Field

from flockwatch.analyses.recommend.recommender import MOST
from flockwatch.core.errors import NotFoundError
from flockwatch.model.snapshot.lookup import account_names, find_account, row_index
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.pipeline.live.view import LiveView
from flockwatch.queries.recommendations import Basis, from_leaders, personal
from flockwatch_services.api.answers import AccountName, Page, lines_as, page_of
from flockwatch_services.api.parameters import (
    AccountQuery,
    CommunityQuery,
    Network,
    TheContext,
    ThePage,
    TheSnapshot,
    live_view,
)
from flockwatch_services.api.router import strict_router

router = strict_router()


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
async def recommendations(
    request: Request,
    context: TheContext,
    snapshot: TheSnapshot,
    paging: ThePage,
    account: AccountQuery = None,
    network: Network = None,
    basis: Basis = "personal",
    community: CommunityQuery = None,
) -> Page[Candidate]:
    """Whom an account should follow: never itself, or one that it follows.

    With `basis=leaders`, a `community`, no account, or one that is newer than the snapshot:
    whom the top-ranked of the community or of the whole graph follow.
    """
    live = live_view(request)
    row, linked = (None, ()) if account is None else _find(live, snapshot, account, network)

    def compute() -> pl.DataFrame:
        if row is not None and basis == "personal" and community is None:
            return personal(snapshot, np.array([row], np.int32), MOST)
        return from_leaders(snapshot, MOST, community, row, linked)

    key = "recommendations", row, linked, basis, community
    table = await context.analyses.on(snapshot, key, compute)
    shown = table[paging.slice]
    lines = shown.hstack(account_names(snapshot, shown["candidate_row"]))
    return page_of(snapshot, paging, table.height, lines_as(Candidate, lines))


def _find(
    live: LiveView | None, snapshot: Snapshot, account: str, network: str | None
) -> tuple[int | None, tuple[int, ...]]:
    """An account's row; or, if it came after the snapshot, the rows that it has links with."""
    try:
        return find_account(snapshot, account, network), ()
    except NotFoundError:
        if live is None:
            raise
    keys = live.neighbours(live.find(account, network))["key"].to_numpy()
    return None, tuple(row_index(snapshot).find(keys).tolist())
