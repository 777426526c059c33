"""The retained snapshots."""

from datetime import datetime
from typing import Any

import msgspec
from pydantic import BaseModel, Field

from flockwatch.model.snapshot.snapshot import SnapshotInfo
from flockwatch.model.snapshot.structure import communities_note
from flockwatch_services.api.answers import CommunitiesNote, Page, as_datetime, page_of
from flockwatch_services.api.parameters import TheContext, ThePage
from flockwatch_services.api.router import strict_router

router = strict_router()


class Events(BaseModel):
    """Counts of events."""

    accepted: int = Field(description="Distinct events that are stored.")
    rejected: int
    late: int = Field(description="Streamed events that had already left the window.")


class SnapshotSummary(BaseModel):
    """One snapshot."""

    id: int
    created: datetime
    accounts: int
    links: int
    events: Events
    seconds: dict[str, float] = Field(description="What each stage of the recluster took.")
    summary: dict[str, Any]
    communities_note: CommunitiesNote = None


def summarise(info: SnapshotInfo) -> SnapshotSummary:
    """A snapshot for an answer."""
    shown = {"created": as_datetime(info.created), "communities_note": communities_note(info)}
    return SnapshotSummary(**msgspec.to_builtins(info) | shown)


@router.get("/snapshots")
async def snapshots(context: TheContext, paging: ThePage) -> Page[SnapshotSummary]:
    """Newest first. Any route that reads a snapshot takes one of these ids as `?snapshot=`."""
    entries = context.catalogue.entries[::-1]
    items = [summarise(entry.info) for entry in entries[paging.slice]]
    return page_of(context.latest, paging, len(entries), items)
