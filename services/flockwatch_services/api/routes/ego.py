"""Ego networks."""

import asyncio
from typing import Annotated

from fastapi import Query
from pydantic import BaseModel, Field

from flockwatch.analyses.ego.network import MAX_CLUSTERS
from flockwatch.core.settings.segments import Recipe, Relation
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.queries.ego import EgoNetwork, ego_of
from flockwatch_services.api.answers import AccountName, Answer
from flockwatch_services.api.parameters import (
    AccountQuery,
    Network,
    TheContext,
    TheSnapshot,
)
from flockwatch_services.api.router import strict_router

router = strict_router()
MAX_LINKS = 20_000  # a rough limit: ten for each account of the largest network


class EgoAccount(AccountName):
    """Its followers, rank, clusters and place, all within the ego network."""

    followers: int
    pagerank: float
    kmeans: int | None
    spectral: int | None
    x: float
    y: float
    z: float


class Elbow(BaseModel):
    """The sum of squared distances to the k-means centres."""

    clusters: int
    inertia: float


class Ego(Answer):
    """Some accounts and the follows among them."""

    relation: str
    recipe: str
    clusters: int
    iterations: int = Field(description="That PageRank took.")
    variance: list[float] = Field(description="Along x, y and z.")
    explained_variance: list[float] = Field(description="The same as shares of the whole.")
    left_out: int = Field(description="The least followed accounts past the limit.")
    elbow: list[Elbow]
    accounts: list[EgoAccount] = Field(description="Best-ranked first.")
    total_links: int
    links: list[tuple[int, int]] = Field(
        description=f"Places in `accounts`, source first; the {MAX_LINKS:,} among the best-ranked."
    )


@router.get("/ego")
async def ego(
    context: TheContext,
    snapshot: TheSnapshot,
    account: AccountQuery = None,
    network: Network = None,
    clusters: Annotated[int | None, Query(ge=1, le=MAX_CLUSTERS)] = None,
    min_followers: Annotated[
        int, Query(ge=0, lt=2**31, description="Hides accounts; the analysis is of them all.")
    ] = 0,
    relation: Relation = "auto",
    recipe: Recipe = "normalised",
) -> Ego:
    """Those whom an account follows and the follows among them; without one, a small graph."""
    asked = account, network, clusters, relation, recipe
    whole = await context.analyses.on(snapshot, ("ego", asked), lambda: ego_of(snapshot, *asked))
    return await asyncio.to_thread(_answer, snapshot, whole, min_followers)


def _answer(snapshot: Snapshot, whole: EgoNetwork, min_followers: int) -> Ego:
    shown = whole.filtered(min_followers)
    places = shown.link_places()
    parts = {
        "snapshot": snapshot.info.id,
        "elbow": shown.elbow.to_dicts(),
        "accounts": shown.accounts.to_dicts(),
        "total_links": places.height,
        "links": places.head(MAX_LINKS).rows(),
    }
    return Ego.model_validate(shown.summary | parts)
