"""The map."""

from typing import Annotated

import msgspec
from fastapi import Query, Response
from pydantic import BaseModel, Field

from flockwatch.model.notes import Notes
from flockwatch.queries.map import (
    DEFAULT_ACCOUNTS,
    MAX_PCA_ACCOUNTS,
    Coordinates,
    legend,
    ranked_rows,
    scene,
)
from flockwatch_services.api.answers import Answer, CommunitiesNote
from flockwatch_services.api.parameters import CommunityQuery, TheContext, TheSnapshot
from flockwatch_services.api.router import strict_router

# Rough limits on what a browser can parse and draw.
MAX_ACCOUNTS = 100_000
MAX_LINKS = 100_000

router = strict_router()


class MapAccounts(BaseModel):
    """A list for each field, best-ranked first. x, y, z are in 3D, and x2, y2 in 2D."""

    account: list[str]
    network: list[str]
    handle: list[str | None]
    name: list[str | None]
    community: list[int | None]
    subcommunity: list[int | None]
    pagerank: list[float]
    followers: list[int] = Field(description="The accounts that follow or interact with each.")
    x: list[float]
    y: list[float]
    z: list[float]
    x2: list[float]
    y2: list[float]


class MapLinks(BaseModel):
    """Places in the lists of `accounts`."""

    source: list[int]
    target: list[int]


class MapCommunity(BaseModel):
    """The ball, or disc, that holds a community's members in the layout."""

    community: int
    name: str
    size: int
    colour: str
    radius: float
    x: float
    y: float
    z: float
    x2: float
    y2: float


class Map(Answer):
    """The top accounts with their places."""

    community: int | None
    total: int = Field(description="The accounts that qualify, before `limit`.")
    coordinates: Coordinates
    explained_variance: list[float] | None = Field(description="For `pca`, along x, y and z.")
    accounts: MapAccounts
    total_links: int = Field(description="Among these accounts; `links` is an even sample.")
    links: MapLinks
    communities: list[MapCommunity] = Field(description="All of them, largest first.")
    communities_note: CommunitiesNote
    accounts_in_communities: int
    accounts_in_no_community: int
    palette: list[str] = Field(description="Colours that the colour-blind can tell apart.")
    no_colour: str = Field(description="For accounts in no community.")


@router.get("/graph", response_model=Map)
async def graph(
    context: TheContext,
    snapshot: TheSnapshot,
    limit: Annotated[int, Query(ge=0, le=MAX_ACCOUNTS)] = DEFAULT_ACCOUNTS,
    links: Annotated[int, Query(ge=0, le=MAX_LINKS)] = 10_000,
    community: CommunityQuery = None,
    min_followers: Annotated[int, Query(ge=0, lt=2**31)] = 0,
    coordinates: Annotated[
        Coordinates, Query(description=f"`pca` places at most {MAX_PCA_ACCOUNTS:,} accounts.")
    ] = "layout",
) -> Response:
    """The best-ranked accounts of the graph or of one community, and links among them."""
    limit = min(limit, MAX_PCA_ACCOUNTS) if coordinates == "pca" else limit

    def encoded(notes: Notes) -> bytes:
        rows = ranked_rows(snapshot, community, min_followers)
        whole = {"community": community, "total": len(rows), **legend(snapshot, notes)}
        return msgspec.json.encode(scene(snapshot, rows[:limit], links, coordinates) | whole)

    key = "graph", limit, links, community, min_followers, coordinates
    return Response(await context.with_names(snapshot, key, encoded), media_type="application/json")
