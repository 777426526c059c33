"""The parameters that routes share."""

from dataclasses import dataclass
from typing import Annotated, TypeAlias

from fastapi import Depends, Path, Query, Request

from flockwatch.events.validate import MAX_ID_BYTES
from flockwatch.snapshot.snapshot import Snapshot
from flockwatch_services.api.context import Context

MAX_PAGE = 1000


@dataclass(frozen=True)
class Paging:
    """One page of a list."""

    offset: int
    limit: int

    @property
    def slice(self) -> slice:
        """For arrays, lists and tables."""
        return slice(self.offset, self.offset + self.limit)


async def _context(request: Request) -> Context:
    context: Context = request.app.state.context
    return context


async def _snapshot(
    request: Request,
    snapshot: Annotated[int | None, Query(description="A retained snapshot's id.")] = None,
) -> Snapshot:
    return await (await _context(request)).snapshot(snapshot)


async def _paging(
    offset: Annotated[int, Query(ge=0, le=2**31)] = 0,
    limit: Annotated[int, Query(ge=1, le=MAX_PAGE)] = 100,
) -> Paging:
    return Paging(offset, limit)


TheContext: TypeAlias = Annotated[Context, Depends(_context)]
TheSnapshot: TypeAlias = Annotated[Snapshot, Depends(_snapshot)]
ThePage: TypeAlias = Annotated[Paging, Depends(_paging)]
AccountId: TypeAlias = Annotated[str, Path(max_length=MAX_ID_BYTES, description="An id or handle.")]
Network: TypeAlias = Annotated[
    str | None,
    Query(max_length=MAX_ID_BYTES, description="Needed only for an id that several networks have."),
]
