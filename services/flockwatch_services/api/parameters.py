"""The parameters that routes share."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Path, Query, Request
from pydantic import WithJsonSchema

from flockwatch.model.events.validate import MAX_ID_BYTES
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.pipeline.live.view import LiveView
from flockwatch.queries.tables import exported_tables
from flockwatch_services.api.context import Context

MAX_PAGE = 1000  # a rough limit, so that building one answer never holds up the others


@dataclass(frozen=True)
class Paging:
    """One page of a list."""

    offset: int
    limit: int

    @property
    def slice(self) -> slice:
        """For arrays, lists and tables."""
        return slice(self.offset, self.offset + self.limit)


SnapshotId = Annotated[int | None, Query(description="A retained snapshot's id.")]


def context_of(request: Request) -> Context:
    """`TheContext`, for a route that has no dependency."""
    context: Context = request.app.state.context
    return context


async def _context(request: Request) -> Context:
    return context_of(request)


async def _snapshot(request: Request, snapshot: SnapshotId = None) -> Snapshot:
    return await context_of(request).snapshot(snapshot)


def live_view(request: Request) -> LiveView | None:
    """Dedup's state, unless the request names a snapshot: that answer must stay the same."""
    named = request.scope["query_string"] and "snapshot" in request.query_params
    return None if named else context_of(request).servable_live


async def _paging(
    offset: Annotated[int, Query(ge=0, le=2**31)] = 0,
    limit: Annotated[int, Query(ge=1, le=MAX_PAGE)] = 100,
) -> Paging:
    return Paging(offset, limit)


TheContext = Annotated[Context, Depends(_context)]
TheSnapshot = Annotated[Snapshot, Depends(_snapshot)]
ThePage = Annotated[Paging, Depends(_paging)]
AccountId = Annotated[str, Path(max_length=MAX_ID_BYTES, description="An id or handle.")]
AccountQuery = Annotated[str | None, Query(max_length=MAX_ID_BYTES, description="An id or handle.")]
CommunityQuery = Annotated[int | None, Query(ge=0, lt=2**31, description="A community's id.")]
Network = Annotated[
    str | None,
    Query(max_length=MAX_ID_BYTES, description="Needed only for an id that several networks have."),
]
TableName = Annotated[str, WithJsonSchema({"type": "string", "enum": [*exported_tables()]})]
