"""The user's own columns, and the communities by each."""

from functools import partial
from typing import Annotated

from fastapi import Query
from pydantic import BaseModel, Field

from flockwatch.model.snapshot.structure import communities_note
from flockwatch.queries.attributes import (
    MAX_VALUES,
    Attribute,
    attribute_notes,
    attributes_of,
    communities_by,
    unmatched_attributes,
)
from flockwatch_services.api.answers import CommunitiesNote, Page, page_of, table_page
from flockwatch_services.api.parameters import TheContext, ThePage, TheSnapshot
from flockwatch_services.api.router import strict_router

router = strict_router()


class AttributePage(Page[Attribute]):
    """`column` is what an attribute is called in the table `accounts`."""

    unmatched: int = Field(description="Ids and handles that have attributes and are no account.")
    notes: list[str]


class ValueCount(BaseModel):
    """The members that have one value."""

    value: str
    accounts: int
    share: float = Field(description="Of the members whose value is known.")
    overall_share: float = Field(description="The same among all accounts.")


class CommunitySummary(BaseModel):
    """One attribute in one community. Only numbers have the statistics."""

    attribute: str
    community: int
    size: int
    known: int = Field(description="The members that have a value.")
    values: list[ValueCount] = Field(description=f"The {MAX_VALUES} commonest.")
    mean: float | None
    median: float | None
    min: float | None
    max: float | None


class SummaryPage(Page[CommunitySummary]):
    """By attribute, and then from the largest community down."""

    communities_note: CommunitiesNote


@router.get("/attributes")
async def attributes(context: TheContext, snapshot: TheSnapshot, paging: ThePage) -> AttributePage:
    """The attributes that accounts have, by name."""
    found = await context.work.once(lambda: attributes_of(snapshot).described)
    return AttributePage(
        **dict(page_of(snapshot, paging, len(found), found[paging.slice])),
        unmatched=unmatched_attributes(snapshot.info),
        notes=attribute_notes(snapshot),
    )


@router.get("/attributes/communities")
async def communities_by_attribute(
    context: TheContext,
    snapshot: TheSnapshot,
    paging: ThePage,
    attribute: Annotated[str | None, Query(description="Its name. Without it, all.")] = None,
) -> SummaryPage:
    """Counts and shares of each value, or statistics of numbers, for each community."""
    compute = partial(communities_by, snapshot, attribute)
    lines = await context.work.on(snapshot, ("attribute", attribute), compute)
    page = table_page(CommunitySummary, snapshot, paging, lines)
    return SummaryPage(**dict(page), communities_note=communities_note(snapshot.info))
