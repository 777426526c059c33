"""Communities: who is in them, how they relate, and what users call them."""

from collections.abc import Callable
from datetime import datetime
from functools import lru_cache
from typing import Annotated, Literal

import polars as pl
from fastapi import Depends, Path, Query, Request
from pydantic import BaseModel, Field

from flockwatch.analyses.communities.names import MAX_NAME_LENGTH, NAMES
from flockwatch.model.notes import Notes
from flockwatch.model.snapshot.lookup import check_community, no_community
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.model.snapshot.structure import communities_note
from flockwatch.queries import communities as readable
from flockwatch_services.api.answers import (
    CONFIDENCE,
    AccountName,
    Answer,
    CommunitiesNote,
    Page,
    RankedAccount,
    accounts_as,
    lines_as,
    page_of,
    table_page,
)
from flockwatch_services.api.context import Context
from flockwatch_services.api.parameters import (
    SnapshotId,
    TheContext,
    ThePage,
    TheSnapshot,
    context_of,
)
from flockwatch_services.api.router import busy, strict_router

router = strict_router()
_KEPT_DETAILS = 2000  # a rough limit on the memory for ready answers

CommunityId = Annotated[int, Path(ge=0, lt=2**31)]


class Group(BaseModel):
    """What communities and subcommunities have in common."""

    community: int
    name: str
    size: int
    pagerank: float = Field(description="The sum over its members.")
    cohesion: float = Field(description="The share of its members' ties that stays inside.")
    leaders: list[str] = Field(description="Handles, names or ids; the foremost first.")
    terms: list[str]
    hashtags: list[str]


class Community(Group):
    """Accounts that follow and interact with each other. Its id lasts between snapshots."""

    growth: int = Field(description="Accounts gained since the snapshot before.")
    born: int = Field(description="The first snapshot that had it.")
    subcommunities: int
    bridges: list[int] = Field(description="The communities that it is most tied to.")
    renamed: bool = Field(description="A user chose the name.")
    talked_about: list[str] = Field(description="Members that are mostly just mentioned.")
    stability: float | None = Field(
        description="From 0 to 1: its mean Jaccard overlap with its best match when the links are "
        "sampled again. Null in a snapshot of an earlier release."
    )
    significant: bool = Field(description="The graph divides better than chance.")


class Communities(Page[Community]):
    """Part of the list of communities."""

    communities_note: CommunitiesNote


class Subcommunity(Group):
    """A part of a community. Its terms set it apart from the other parts."""

    subcommunity: int


class Neighbour(BaseModel):
    """Another community that this one is tied to."""

    community: int
    name: str
    share: float = Field(description="Of this community's ties.")
    bridge: AccountName | None = Field(description="The member that is most tied to it.")


class CommunityDetail(Community, Answer):
    """One community."""

    neighbours: list[Neighbour]


class Prominent(Answer):
    """The accounts behind a community's two lists of names."""

    leaders: list[RankedAccount]
    talked_about: list[RankedAccount]


class Member(RankedAccount):
    """An account in a community."""

    community_pagerank: float
    confidence: float = Field(description=CONFIDENCE)
    second_community: int | None


class Moment(BaseModel):
    """A community in one snapshot, which need not be retained."""

    snapshot: int
    created: datetime
    size: int
    pagerank: float
    cohesion: float


class Leaf(BaseModel):
    """A subcommunity in the dendrogram."""

    node: int
    subcommunity: int
    community: int
    name: str
    size: int


class Join(BaseModel):
    """Joins two nodes. As in SciPy, with n leaves, node n + i is the i-th join."""

    node: int
    left: int
    right: int
    height: float = Field(description="Up to 1 within a community, above 1 between them.")


class CommunityTree(Answer):
    """How subcommunities and communities relate. `leaves` are in drawing order."""

    leaves: list[Leaf]
    merges: list[Join]
    communities_note: CommunitiesNote


class Rename(BaseModel):
    """A user's name for a community."""

    name: str | None = Field(
        max_length=10 * MAX_NAME_LENGTH, description="Null for the automatic one."
    )


async def _communities(context: TheContext, snapshot: TheSnapshot) -> pl.DataFrame:
    return await context.with_names(
        snapshot, "communities", lambda notes: readable.readable_communities(snapshot, notes)
    )


async def _existing(community: CommunityId, snapshot: TheSnapshot) -> int:
    check_community(snapshot, community)
    return community


TheCommunity = Annotated[int, Depends(_existing)]
TheCommunities = Annotated[pl.DataFrame, Depends(_communities)]


@router.get("/communities")
def communities(table: TheCommunities, snapshot: TheSnapshot, paging: ThePage) -> Communities:
    """Largest first."""
    page = table_page(Community, snapshot, paging, table)
    return Communities(**dict(page), communities_note=communities_note(snapshot.info))


@router.get("/communities/dendrogram")
async def community_dendrogram(context: TheContext, snapshot: TheSnapshot) -> CommunityTree:
    """The average linkage of the subcommunities; a cut at height 1 gives the communities."""

    def tree() -> CommunityTree:
        leaves, merges = readable.community_dendrogram(snapshot)
        return CommunityTree(
            snapshot=snapshot.info.id,
            leaves=lines_as(Leaf, leaves),
            merges=lines_as(Join, merges),
            communities_note=communities_note(snapshot.info),
        )

    return await context.work.on(snapshot, "community dendrogram", tree)


@router.get("/communities/{community}")
@busy
async def community(
    community: CommunityId, request: Request, snapshot: SnapshotId = None
) -> CommunityDetail:
    """With the communities that it is tied to, closest first."""
    context = context_of(request)
    return await _detail(context, await context.snapshot(snapshot), community)


async def _detail(context: Context, snapshot: Snapshot, community: int) -> CommunityDetail:
    def describer(notes: Notes) -> Callable[[int], CommunityDetail | None]:
        lines = readable.community_details(snapshot, readable.readable_communities(snapshot, notes))
        number = snapshot.info.id  # so that what is remembered does not hold the snapshot
        return lru_cache(_KEPT_DETAILS)(
            lambda n: CommunityDetail(**lines[n], snapshot=number) if n in lines else None
        )

    describe = await context.with_names(snapshot, "community details", describer)
    if (detail := describe(community)) is None:
        raise no_community(community, snapshot)
    return detail


@router.patch("/communities/{community}")
async def rename(
    number: TheCommunity, body: Rename, context: TheContext, snapshot: TheSnapshot
) -> CommunityDetail:
    """Name a community. The name shows at once, in every snapshot, and stays with the id."""
    table = await _communities(context, snapshot)
    name = None if body.name is None else readable.free_name(table, number, body.name)
    await context.set_note(NAMES, str(number), name)
    return await _detail(context, snapshot, number)


@router.get("/communities/{community}/leaders")
def community_leaders(number: TheCommunity, snapshot: TheSnapshot) -> Prominent:
    """Those who lead it, and apart from them those who are mostly just mentioned."""
    lists = {
        name: accounts_as(RankedAccount, snapshot, table.filter(community=number)["row"].to_list())
        for name, table in readable.prominent_members(snapshot).items()
    }
    return Prominent(snapshot=snapshot.info.id, **lists)


@router.get("/communities/{community}/members")
async def community_members(
    number: TheCommunity,
    context: TheContext,
    snapshot: TheSnapshot,
    paging: ThePage,
    subcommunity: Annotated[int | None, Query(ge=0, lt=2**31)] = None,
    by: Literal["pagerank", "community_pagerank", "confidence"] = "pagerank",
) -> Page[Member]:
    """Highest first."""
    key = "members", number, subcommunity, by
    rows = await context.work.on(
        snapshot, key, lambda: readable.member_rows(snapshot, number, subcommunity, by)
    )
    return page_of(snapshot, paging, len(rows), accounts_as(Member, snapshot, rows[paging.slice]))


@router.get("/communities/{community}/subcommunities")
async def subcommunities(
    number: TheCommunity, context: TheContext, snapshot: TheSnapshot, paging: ThePage
) -> Page[Subcommunity]:
    """Largest first."""
    table = await context.work.on(
        snapshot, "subcommunities", lambda: readable.readable_subcommunities(snapshot)
    )
    table = table.filter(community=number)
    return table_page(Subcommunity, snapshot, paging, table)


@router.get("/communities/{community}/history")
def history(community: CommunityId, snapshot: TheSnapshot, paging: ThePage) -> Page[Moment]:
    """Oldest first, and sparser with age. A community that has ended has one too."""
    table = readable.community_history(snapshot, community)
    return table_page(Moment, snapshot, paging, table)
