"""The communities over time, as a flow diagram needs them."""

from datetime import datetime
from typing import Annotated

from fastapi import Query
from pydantic import BaseModel, Field

from flockwatch.analyses.communities.history import ChangeKind
from flockwatch.queries.flows import DEFAULT_LANES, flows
from flockwatch_services.api.answers import Answer
from flockwatch_services.api.parameters import TheContext, TheSnapshot
from flockwatch_services.api.router import strict_router

router = strict_router()


class FlowMoment(BaseModel):
    """A snapshot, which need not be retained."""

    snapshot: int
    created: datetime


class Lane(BaseModel):
    """One community."""

    community: int
    name: str
    colour: str
    sizes: list[int | None] = Field(description="At each moment; null while it did not exist.")


class Turn(BaseModel):
    """A birth, death, merge or split, as in /changes."""

    snapshot: int
    kind: ChangeKind
    community: int
    other: int | None
    accounts: int
    text: str


class Flows(Answer):
    """The communities that were ever largest. All lists of times start with the oldest."""

    total: int = Field(description="Communities on record, ended ones included.")
    moments: list[FlowMoment]
    lanes: list[Lane]
    turns: list[Turn]


@router.get("/flows")
async def community_flows(
    context: TheContext,
    snapshot: TheSnapshot,
    limit: Annotated[int, Query(ge=1, le=100)] = DEFAULT_LANES,
) -> Flows:
    """Sizes at up to a dozen moments, chosen so that the largest merges and splits show."""
    return await context.with_names(
        snapshot, ("flows", limit), lambda notes: Flows(**flows(snapshot, notes, limit))
    )
