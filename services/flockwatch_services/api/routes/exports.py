"""A snapshot as a file."""

import tempfile
from collections.abc import Iterator
from typing import IO, Annotated

from fastapi import Query
from fastapi.responses import StreamingResponse

from flockwatch.exports.export import export
from flockwatch.exports.formats import MEDIA_TYPES, Format
from flockwatch.model.snapshot.structure import communities_note
from flockwatch.queries.results import Results
from flockwatch.queries.tables import Extract, check_table, exported_tables
from flockwatch_services.api.answers import Answer
from flockwatch_services.api.parameters import TableName, TheContext, TheSnapshot
from flockwatch_services.api.router import strict_router

router = strict_router()
_BLOCK_BYTES = 1 << 20  # large enough that a read's fixed cost does not count


class Exports(Answer):
    """What can be downloaded."""

    formats: list[Format]
    tables: list[str]


@router.get("/exports")
async def exports(snapshot: TheSnapshot) -> Exports:
    """The formats and the tables."""
    tables = list(exported_tables(snapshot))
    return Exports(snapshot=snapshot.info.id, formats=list(MEDIA_TYPES), tables=tables)


@router.get(
    "/exports/{format}",
    response_class=StreamingResponse,
    responses={200: {"content": {media_type: {} for media_type in MEDIA_TYPES.values()}}},
)
async def download(
    format: Format,
    context: TheContext,
    snapshot: TheSnapshot,
    table: Annotated[
        TableName | None,
        Query(description="Unless given: accounts as CSV or Parquet, all as xlsx or JSON."),
    ] = None,
    community: Annotated[int | None, Query(ge=0, lt=2**31, description="Only its members.")] = None,
    top: Annotated[int | None, Query(ge=1, lt=2**31, description="Only so many accounts.")] = None,
) -> StreamingResponse:
    """The file's name and its `Flockwatch-Snapshot` header say which snapshot it is from."""
    check_table(table, snapshot)
    results = Results(snapshot, context.notes)

    def write() -> IO[bytes]:
        file = tempfile.TemporaryFile()  # noqa: SIM115 - closed when it has been sent
        try:
            export(Extract(results, community, top), file, format, table)
        except Exception:
            file.close()
            raise
        return file

    file = await context.exports.once(write)
    part = "" if community is None else f"-community-{community}"
    name = f"flockwatch-{snapshot.info.id}{part}{f'-{table}' if table else ''}.{format}"
    headers = {
        "Content-Disposition": f'attachment; filename="{name}"',
        "Content-Length": str(file.seek(0, 2)),
        "Flockwatch-Snapshot": str(snapshot.info.id),
        "X-Content-Type-Options": "nosniff",
    }
    if note := communities_note(snapshot.info):
        headers["Flockwatch-Communities-Note"] = note
    return StreamingResponse(_blocks(file), headers=headers, media_type=MEDIA_TYPES[format])


def _blocks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while block := file.read(_BLOCK_BYTES):
            yield block
