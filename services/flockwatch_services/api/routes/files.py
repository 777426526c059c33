"""A file in, as `flockwatch run FILE` would import it."""

import asyncio
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from fastapi import Depends, Query, Request
from pydantic import BaseModel, Field

from flockwatch.core.errors import InputError, LimitError
from flockwatch.core.files import scratch_folder
from flockwatch.pipeline.importing import Import, ImportReport
from flockwatch.readers import ReadOptions, read_file
from flockwatch_services.api.bodies import FILE_BODY, save_body
from flockwatch_services.api.parameters import TheContext
from flockwatch_services.api.router import strict_router
from flockwatch_services.runtime.feeds import read_ahead
from flockwatch_services.runtime.transport.transport import Transport

MAX_FILE_EVENTS = 20_000_000  # a rough limit on what a small compressed file may unpack to

router = strict_router()


class FileReceipt(BaseModel):
    """What a file held. Its events are now durable, and never expire."""

    name: str
    format: str
    read: dict[str, int] = Field(description="Events by type.")
    rejected: int
    examples: list[str] = Field(description="The first rejections, with their lines.")
    notes: list[str]


@router.post("/files", openapi_extra={"requestBody": {"required": True, "content": FILE_BODY}})
async def post_file(
    request: Request,
    context: TheContext,
    options: Annotated[ReadOptions, Depends()],
    name: Annotated[str, Query(min_length=1, max_length=255)] = "upload",
) -> FileReceipt:
    """The body is a file in any supported format. The parameters are the command line's options."""
    with context.jobs.only_one("import"), scratch_folder() as folder:
        path = folder / "upload"
        await save_body(request, path)
        try:
            report = await _publish(path, name, options, context.transport)
        except (InputError, LimitError) as error:
            raise error.__class__(str(error).replace(str(path), name)) from error
    return FileReceipt.model_validate(report, from_attributes=True)


async def _publish(
    path: Path, name: str, options: ReadOptions, transport: Transport
) -> ImportReport:
    current = Import(replace(await asyncio.to_thread(read_file, path, options), name=name))
    published = 0
    async for batch in read_ahead(current.batches()):
        if published + batch.events.height > MAX_FILE_EVENTS:
            raise LimitError(
                f"{name} holds more than {MAX_FILE_EVENTS:,} events, "
                f"and only the first {published:,} were taken; "
                "import it with `flockwatch run` or `flockwatch send`"
            )
        await transport.publish(batch)
        published += batch.events.height
    return current.report
