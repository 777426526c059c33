"""Accounts by part of a name."""

from typing import Annotated

from fastapi import Query

from flockwatch.model.events.validate import MAX_ID_BYTES
from flockwatch.queries.search import matching_rows
from flockwatch_services.api.answers import Page, RankedAccount, accounts_as, page_of
from flockwatch_services.api.parameters import TheContext, ThePage, TheSnapshot
from flockwatch_services.api.router import strict_router

router = strict_router()


@router.get("/search")
async def search(
    q: Annotated[str, Query(max_length=MAX_ID_BYTES, description="Case and accents are ignored.")],
    context: TheContext,
    snapshot: TheSnapshot,
    paging: ThePage,
) -> Page[RankedAccount]:
    """Accounts whose id, handle or name holds `q`: the closest match first, then by PageRank."""
    rows = await context.work.on(snapshot, ("search", q), lambda: matching_rows(snapshot, q))
    items = accounts_as(RankedAccount, snapshot, rows[paging.slice])
    return page_of(snapshot, paging, len(rows), items)
