"""What happened to the communities."""

from datetime import datetime
from typing import Annotated

from fastapi import Query
from pydantic import BaseModel, Field

from flockwatch.analyses.communities.history import ChangeKind
from flockwatch.queries.communities import readable_changes
from flockwatch_services.api.answers import Page, table_page
from flockwatch_services.api.parameters import TheContext, ThePage, TheSnapshot
from flockwatch_services.api.router import strict_router

router = strict_router()


class Change(BaseModel):
    """One thing that happened to a community."""

    snapshot: int = Field(description="The first that shows it.")
    created: datetime
    kind: ChangeKind
    community: int
    name: str
    other: int | None = Field(description="The community that it merged into or split from.")
    other_name: str | None
    accounts: int = Field(description="How many moved, came or went.")
    text: str


@router.get("/changes")
async def changes(
    context: TheContext,
    snapshot: TheSnapshot,
    paging: ThePage,
    community: Annotated[int | None, Query(ge=0, lt=2**31, description="On either side.")] = None,
    kind: ChangeKind | None = None,
    since: Annotated[int, Query(ge=0, lt=2**63, description="Only after this snapshot.")] = 0,
) -> Page[Change]:
    """Newest first. They outlast the snapshots that they came from."""
    asked = community, kind, since
    table = await context.with_names(
        snapshot, ("changes", asked), lambda notes: readable_changes(snapshot, notes, *asked)
    )
    return table_page(Change, snapshot, paging, table)
