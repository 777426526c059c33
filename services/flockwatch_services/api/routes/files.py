"""A file in, as `flockwatch run FILE` would import it, and a preview of that."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Annotated, Any

from fastapi import Depends, Query, Request
from pydantic import BaseModel, Field

from flockwatch.core.errors import InputError, LimitError
from flockwatch.core.files import scratch_folder
from flockwatch.pipeline.importing import Import
from flockwatch.pipeline.preview import EVENTS_A_TYPE, first_events
from flockwatch.pipeline.wording import PARAMETERS, errors_in
from flockwatch.readers import ReadOptions, read_file
from flockwatch.readers.opened import Column, UnreadableError
from flockwatch_services.api.bodies import FILE_BODY, save_body
from flockwatch_services.api.parameters import TheContext
from flockwatch_services.api.router import strict_router
from flockwatch_services.runtime.feeds import feed_files

MAX_FILE_EVENTS = 20_000_000  # a rough limit on what a small compressed file may unpack to
_TAKES_A_FILE = {"requestBody": {"required": True, "content": FILE_BODY}}

Options = Annotated[ReadOptions, Depends()]
Name = Annotated[str, Query(min_length=1, max_length=255)]

router = strict_router()


class FileReceipt(BaseModel):
    """What a file held. Its events are now durable, and never expire."""

    name: str
    format: str
    read: dict[str, int] = Field(description="Events by type.")
    rejected: int
    examples: list[str] = Field(description="The first rejections, with their lines.")
    notes: list[str]


class Preview(BaseModel):
    """How a file would be read. Nothing has been stored."""

    receipt: FileReceipt | None = Field(default=None, description="What an import would answer.")
    refusal: str | None = Field(default=None, description="Or else why it would be refused.")
    columns: list[Column] = Field(default=[], description="Those of a table, in order.")
    events: list[dict[str, Any]] = Field(
        default=[], description=f"The first {EVENTS_A_TYPE} of each type."
    )


@router.post("/files", openapi_extra=_TAKES_A_FILE)
async def post_file(
    request: Request, context: TheContext, options: Options, name: Name = "upload"
) -> FileReceipt:
    """The body is a file in any supported format. The parameters are the command line's options.

    Nothing is stored until all of it has been read.
    """
    with context.jobs.only_one("import"):
        async with _uploaded(request, name, options) as current:
            batches = _within_limit(current, current.batches())
            await feed_files(batches, [current.report], context.transport.publish, context.store)
    return FileReceipt.model_validate(current.report, from_attributes=True)


@router.post("/files/preview", openapi_extra=_TAKES_A_FILE)
async def preview_file(
    request: Request, context: TheContext, options: Options, name: Name = "upload"
) -> Preview:
    """Read all of a file as /files would, and store nothing."""
    async with context.previewing:
        try:
            async with _uploaded(request, name, options) as current:
                rows = _within_limit(current, current.checked())
                events = await asyncio.to_thread(first_events, rows)
        except (InputError, LimitError) as error:
            columns = error.columns if isinstance(error, UnreadableError) else []
            return Preview(refusal=str(error), columns=columns)
    receipt = FileReceipt.model_validate(current.report, from_attributes=True)
    return Preview(receipt=receipt, columns=current.columns, events=events)


@asynccontextmanager
async def _uploaded(request: Request, name: str, options: ReadOptions) -> AsyncIterator[Import]:
    """Errors call the file by its `name`, and the options by their parameters."""
    with scratch_folder() as folder, errors_in(PARAMETERS):
        await save_body(request, path := folder / "upload")
        try:
            opened = await asyncio.to_thread(read_file, path, options)
            yield Import(replace(opened, name=name), wording=PARAMETERS)
        except (InputError, LimitError) as error:
            error.args = (str(error).replace(str(path), name),)
            raise


def _within_limit[Part](current: Import, parts: Iterable[Part]) -> Iterator[Part]:
    for part in parts:
        if current.report.read.total() > MAX_FILE_EVENTS:
            raise LimitError(
                f"{current.report.name} holds more than {MAX_FILE_EVENTS:,} events; "
                "import it with `flockwatch run` or `flockwatch send`"
            )
        yield part
