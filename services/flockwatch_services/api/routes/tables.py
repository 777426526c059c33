"""Any exported table, a page at a time."""

from typing import Any

from pydantic import Field

from flockwatch.model.snapshot.structure import communities_note
from flockwatch.queries.results import Results
from flockwatch.queries.tables import Extract, exported_tables, plain_tables
from flockwatch_services.api.answers import Answer, CommunitiesNote, Page, page_of
from flockwatch_services.api.parameters import (
    CommunityQuery,
    TableName,
    TheContext,
    ThePage,
    TheSnapshot,
)
from flockwatch_services.api.router import strict_router

router = strict_router()


class TableNames(Answer):
    """The tables of a snapshot."""

    tables: list[str]
    plain: list[str] = Field(description="Those that have no routes of their own.")


class TablePage(Page[dict[str, Any]]):
    """Some lines of a table, as in its export."""

    columns: list[str]
    communities_note: CommunitiesNote


@router.get("/tables")
async def tables(snapshot: TheSnapshot) -> TableNames:
    """What /tables/{table} and /exports offer."""
    names = list(exported_tables(snapshot))
    return TableNames(snapshot=snapshot.info.id, tables=names, plain=plain_tables(snapshot))


@router.get("/tables/{table}")
async def table_lines(
    table: TableName,
    context: TheContext,
    snapshot: TheSnapshot,
    paging: ThePage,
    community: CommunityQuery = None,
) -> TablePage:
    """The whole table, or what concerns one community's members."""
    results = Results(snapshot, context.notes)
    # It is not remembered: a table of all links is as large as the snapshot itself.
    lines = await context.exports.once(lambda: Extract(results, community).table(table))
    page = page_of(snapshot, paging, lines.height, lines[paging.slice].to_dicts())
    note = communities_note(snapshot.info)
    return TablePage(**dict(page), columns=lines.columns, communities_note=note)
