"""Well-followed accounts that share an audience."""

from dataclasses import asdict, field, fields, make_dataclass
from typing import Annotated, Any

from fastapi import Depends, Query, Response
from pydantic import BaseModel, Field

from flockwatch.analyses.segments.dendrogram import Dendrogram
from flockwatch.core.settings.segments import SegmentSettings
from flockwatch.core.spectrum import EXACT
from flockwatch.queries.segmentation import (
    Question,
    question_about,
    segments_of,
    stored_segments,
)
from flockwatch.queries.segments import Segments
from flockwatch_services.api.answers import AccountName, Answer, Page, table_page
from flockwatch_services.api.parameters import (
    AccountQuery,
    CommunityQuery,
    Network,
    TheContext,
    ThePage,
    TheSnapshot,
)
from flockwatch_services.api.router import strict_router

router = strict_router()

# A query parameter for each setting; one that is not given stays as the snapshot was made.
_Changes = make_dataclass(
    "Changes",
    [
        (
            setting.name,
            Annotated[
                setting.type | None,  # type: ignore[operator]
                Query(
                    description=setting.metadata["meaning"],
                    ge=setting.metadata["least"],
                    le=setting.metadata["most"],
                ),
            ],
            field(default=None),
        )
        for setting in fields(SegmentSettings)
    ],
)


class Segment(BaseModel):
    """Accounts that the same people follow."""

    segment: int
    name: str
    group: int = Field(description="Its group in the dendrogram's cut.")
    size: int
    audience: int = Field(description="Members of the audience who follow any of its accounts.")
    leaders: list[str]


class SegmentPage(Page[Segment]):
    """Segments, and how they were made."""

    relation: str
    audience: int
    accounts: int
    unplaced: int = Field(description="Well-followed accounts that share no segment's audience.")
    groups: int
    settings: SegmentSettings


class Member(AccountName):
    """An account in a segment."""

    segment: int
    second_segment: int | None = Field(description="A segment that is nearly as close.")
    followers: int = Field(description="Within the audience.")
    distance: float = Field(description="To the centre of its segment.")


class Tree(Answer):
    """How the segments' audiences relate."""

    dendrogram: Dendrogram


class Linkage(BaseModel):
    """How well one method and metric suit these segments."""

    method: str
    metric: str
    cophenetic: float | None
    inversions: int = Field(description="Merges that are lower than the one before.")
    largest_group: float = Field(description="Its share of the segments; near 1 for a chain.")


async def _segments(
    context: TheContext,
    snapshot: TheSnapshot,
    changes: Annotated[Any, Depends(_Changes)],
    followers_of: AccountQuery = None,
    network: Network = None,
    community: CommunityQuery = None,
) -> Segments:
    question = question_about(snapshot, asdict(changes), followers_of, network, community)
    stored = stored_segments(snapshot)
    if (uncut := question.uncut()) == Question(stored.settings).uncut():
        return Segments(snapshot, question, stored)
    found = await context.analyses.on(snapshot, uncut, lambda: segments_of(snapshot, uncut, EXACT))
    return Segments(snapshot, question, found)


TheSegments = Annotated[Segments, Depends(_segments)]


@router.get("/segments")
def segments(found: TheSegments, paging: ThePage) -> SegmentPage:
    """Largest first. Another audience or other settings are computed on request."""
    page = table_page(Segment, found.snapshot, paging, found.segments)
    return SegmentPage(**dict(page), **found.summary)


@router.get("/segments/dendrogram")
def dendrogram(found: TheSegments) -> Tree:
    """Move the cut with `segment_groups` or `cut_height`."""
    return Tree(snapshot=found.snapshot.info.id, dendrogram=found.dendrogram())


@router.get(
    "/segments/dendrogram.svg",
    response_class=Response,
    responses={200: {"content": {"image/svg+xml": {}}}},
)
def dendrogram_picture(found: TheSegments) -> Response:
    """The header `Flockwatch-Snapshot` names the snapshot."""
    headers = {"Flockwatch-Snapshot": str(found.snapshot.info.id)}
    return Response(found.svg(), media_type="image/svg+xml", headers=headers)


@router.get("/segments/linkages")
async def linkages(found: TheSegments, context: TheContext, paging: ThePage) -> Page[Linkage]:
    """Every valid method and metric, the most faithful first."""
    key = "linkages", found.question.uncut()
    table = await context.analyses.on(found.snapshot, key, found.compare_linkages)
    return table_page(Linkage, found.snapshot, paging, table)


@router.get("/segments/{segment}/members")
def members(segment: int, found: TheSegments, paging: ThePage) -> Page[Member]:
    """Most followed first, with those whose second segment it is."""
    return table_page(Member, found.snapshot, paging, found.members_of(segment))
