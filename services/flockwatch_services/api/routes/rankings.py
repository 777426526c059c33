"""Accounts by PageRank."""

from flockwatch.model.snapshot.lookup import by_pagerank
from flockwatch_services.api.answers import Page, RankedAccount, accounts_as, page_of
from flockwatch_services.api.parameters import ThePage, TheSnapshot
from flockwatch_services.api.router import strict_router

router = strict_router()


@router.get("/rankings")
async def rankings(snapshot: TheSnapshot, paging: ThePage) -> Page[RankedAccount]:
    """Highest first. A community's members are its own ranking."""
    rows = by_pagerank(snapshot)
    items = accounts_as(RankedAccount, snapshot, rows[paging.slice])
    return page_of(snapshot, paging, len(rows), items)
