"""One account."""

from fastapi import Request
from pydantic import BaseModel, Field

from flockwatch.model.snapshot.structure import communities_note
from flockwatch.queries.accounts import describe_account
from flockwatch_services.api.answers import CONFIDENCE, AccountName, Answer, CommunitiesNote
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
    confidence: float | None = Field(
        default=None,
        description=f"{CONFIDENCE} If it is provisional: that community's share of its links.",
    )
    communities_note: CommunitiesNote = None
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
    attributes: dict[str, bool | int | float | str] = Field(
        default_factory=dict, description="The user's own columns."
    )


@router.get("/accounts/{account:path}")
@busy
async def account(
    account: AccountId, request: Request, snapshot: SnapshotId = None, network: Network = None
) -> Account:
    """Its community, rank and influence cluster."""
    context = context_of(request)
    chosen, live = await context.snapshot(snapshot), live_view(request)
    found = describe_account(chosen, account, network, live, context.has_live_influence)
    return Account(**found, snapshot=chosen.info.id, communities_note=communities_note(chosen.info))
