"""Backup and restore, while everything runs."""

import asyncio
from contextlib import ExitStack, closing

import msgspec
from fastapi import Request
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field
from starlette.background import BackgroundTask

from flockwatch.core.files import scratch_folder
from flockwatch.pipeline.backup import Restore, write_backup
from flockwatch.store.matrix import MatrixStore, reaches
from flockwatch_services.api.bodies import FILE_BODY, save_body
from flockwatch_services.api.context import Context
from flockwatch_services.api.parameters import TheContext
from flockwatch_services.api.router import strict_router
from flockwatch_services.runtime.feeds import read_ahead

router = strict_router()


class Restored(BaseModel):
    """A backup that has been added."""

    events: int
    late: int = Field(description="Further events, which are older than this instance's window.")
    window: float = Field(description="In days.")


@router.get("/backup", response_class=FileResponse, responses={200: {"content": FILE_BODY}})
async def backup(context: TheContext) -> FileResponse:
    """Events, snapshots and names as one file. It takes the token that may write."""
    with context.jobs.only_one("backup"), ExitStack() as scratch:
        file = scratch.enter_context(scratch_folder()) / "flockwatch.backup"
        await asyncio.to_thread(write_backup, context.store, file)
        return FileResponse(
            file,
            media_type="application/octet-stream",
            filename=file.name,
            background=BackgroundTask(scratch.pop_all().close),
        )


@router.post("/backup", openapi_extra={"requestBody": {"required": True, "content": FILE_BODY}})
async def restore(request: Request, context: TheContext) -> Restored:
    """Add a backup's events. An instance without a snapshot also takes its snapshots and names."""
    with context.jobs.only_one("restore"), scratch_folder() as folder:
        file = folder / "backup"
        await save_body(request, file)
        opened = await asyncio.to_thread(Restore, file, context.store)
        with closing(opened):
            async for batch in read_ahead(opened.batches()):
                await context.transport.publish(batch)
            await _until_stored(context)
            await asyncio.to_thread(opened.finish)
    return Restored(**msgspec.structs.asdict(opened.outcome))


async def _until_stored(context: Context) -> None:
    matrix = MatrixStore(context.store)
    ends = (await context.transport.backlog()).ends
    while not reaches(await asyncio.to_thread(matrix.position), ends):
        await asyncio.sleep(0.1)
