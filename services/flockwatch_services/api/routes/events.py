"""Events in, and what was rejected."""

import asyncio
from datetime import datetime
from typing import Annotated

from fastapi import Query, Request
from pydantic import BaseModel, Field

from flockwatch.core.errors import InputError, LimitError, UnavailableError
from flockwatch.model.events.batch import Batch
from flockwatch.model.events.jsonlines import MAX_MESSAGE_LINES, json_schema
from flockwatch.model.events.rules import late
from flockwatch.queries.erasures import unmatched_erasures
from flockwatch.queries.rejections import readable_rejections
from flockwatch_services.api.answers import Page, lines_as, page_of
from flockwatch_services.api.bodies import decoded
from flockwatch_services.api.parameters import TheContext, ThePage
from flockwatch_services.api.router import strict_router
from flockwatch_services.runtime import health
from flockwatch_services.runtime.intake import submit
from flockwatch_services.runtime.transport.transport import Transport

_SHOWN_REJECTIONS = 100  # enough to show the pattern; the others are at /v1/events/rejected
_DURABLE_SECONDS = 60  # a rough limit, after which the sender is told to try again
_EXAMPLE = {"type": "retweet", "source": "alice", "target": "bob"}
_SCHEMA = {"anyOf": [json_schema(), {"type": "array", "items": json_schema()}]}
_BODY = {"application/json": {"schema": _SCHEMA, "example": _EXAMPLE}}

router = strict_router()


class RejectedLine(BaseModel):
    """A line that could not be used."""

    line: int
    reason: str


class Rejection(RejectedLine):
    """A rejected line, and where it came from."""

    time: datetime
    origin: str
    content: str | None


class Receipt(BaseModel):
    """What became of a request's events."""

    accepted: int = Field(description="Valid events, now durable. Repeats are included here.")
    late: int = Field(description="Those of them that had already left the window.")
    rejected: int
    rejections: list[RejectedLine] = Field(description=f"The first {_SHOWN_REJECTIONS}.")
    notes: list[str] = Field(description="Erasures that match no account so far.")


@router.post("/events", openapi_extra={"requestBody": {"required": True, "content": _BODY}})
async def post_events(
    request: Request,
    context: TheContext,
    imported: Annotated[bool, Query(description="Rows of a file, which never expire.")] = False,
) -> Receipt:
    """One JSON event, an array of them, or one a line. A bad line does not hold up the others."""
    encoding = request.headers.get("content-encoding", "")
    body = await request.body()
    known = context.latest, context.live, context.withheld.hidden
    async with context.admitting:
        body = await asyncio.to_thread(decoded, body, encoding)
        if body.count(b"\n") > MAX_MESSAGE_LINES:
            raise LimitError(f"the body has more than {MAX_MESSAGE_LINES:,} lines")
        batch = await _submit_in_time(context.transport, body, imported)
    first = batch.rejections.head(_SHOWN_REJECTIONS).select("line", "reason").to_dicts()
    if batch.events.is_empty():
        causes = [f"line {row['line']}: {row['reason']}" for row in first[:5]]
        raise InputError(f"no usable event: {'; '.join(causes) or 'the body holds none'}")
    oldest = context.window.after(batch.events).oldest
    return Receipt(
        accepted=batch.events.height,
        late=batch.events.filter(late(oldest)).height,
        rejected=batch.rejections.height,
        rejections=[RejectedLine(**row) for row in first],
        notes=unmatched_erasures(batch, *known),
    )


@router.get("/events/rejected")
async def rejected(context: TheContext, paging: ThePage) -> Page[Rejection]:
    """The latest rejections, newest first."""
    latest = (await context.store_reads.result(context.rejections.current)).latest
    rows = readable_rejections(latest.reverse()[paging.slice], context.withheld.erased)
    return page_of(context.latest, paging, latest.height, lines_as(Rejection, rows))


async def _submit_in_time(transport: Transport, body: bytes, imported: bool) -> Batch:
    try:
        async with asyncio.timeout(_DURABLE_SECONDS):
            return await submit(transport, body, imported)
    except TimeoutError as error:
        reason = health.waiting_for() or "the queue is full"
        raise UnavailableError(f"not yet durable, so send it again: {reason}") from error
