"""Who to follow."""

import polars as pl
from fastapi import Request
from pydantic import Field

from flockwatch.analyses.recommend.recommender import MAX_TOP
from flockwatch.model.snapshot.lookup import account_names
from flockwatch.queries.accounts import row_or_links
from flockwatch.queries.recommendations import Basis, recommend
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
    row, linked = row_or_links(snapshot, live_view(request), account, network)

    def compute() -> pl.DataFrame:
        return recommend(
            snapshot, None if row is None else [row], basis, community, MAX_TOP, linked
        )

    key = "recommendations", row, linked, basis, community
    table = await context.analyses.on(snapshot, key, compute)
    shown = table[paging.slice]
    lines = shown.hstack(account_names(snapshot, shown["candidate_row"]))
    return page_of(snapshot, paging, table.height, lines_as(Candidate, lines))
