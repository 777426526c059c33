"""The shapes that answers share."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Annotated

import polars as pl
from pydantic import BaseModel, Field

from flockwatch.core.arrays import Int32s
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch_services.api.parameters import Paging

CommunitiesNote = Annotated[
    str | None,
    Field(
        description="Why there are no communities, or that they are no better than chance. "
        "Null if they are sound, and while there is no data."
    ),
]
CONFIDENCE = "The chance that it lands with the same community on another sample of the data."


class Answer(BaseModel):
    """Every answer names the snapshot that it came from."""

    snapshot: int = Field(description="0 until the first snapshot is published.")


class Page[Item](Answer):
    """Part of a list."""

    total: int
    offset: int
    limit: int
    items: Sequence[Item]


class AccountName(BaseModel):
    """An account as every answer refers to it."""

    account: str = Field(description="Its id, always text.")
    network: str = Field(description="Empty for the default network.")
    handle: str | None = None
    name: str | None = None


class RankedAccount(AccountName):
    """An account in a list."""

    community: int | None
    subcommunity: int | None
    pagerank: float


def page_of[Item](
    snapshot: Snapshot, paging: Paging, total: int, items: Sequence[Item]
) -> Page[Item]:
    """`items` as one page of a list of `total`."""
    return Page(
        snapshot=snapshot.info.id,
        total=total,
        offset=paging.offset,
        limit=paging.limit,
        items=items,
    )


def table_page[Model: BaseModel](
    model: type[Model], snapshot: Snapshot, paging: Paging, table: pl.DataFrame
) -> Page[Model]:
    """One page of a table's lines."""
    return page_of(snapshot, paging, table.height, lines_as(model, table[paging.slice]))


def lines_as[Model: BaseModel](model: type[Model], table: pl.DataFrame) -> list[Model]:
    """Each line of a table whose columns include the model's fields."""
    return [model(**line) for line in table.iter_rows(named=True)]


def accounts_as[Model: BaseModel](
    model: type[Model], snapshot: Snapshot, rows: Int32s | Sequence[int]
) -> list[Model]:
    """Some accounts as a model whose fields are all columns of the snapshot's `accounts`."""
    columns = snapshot.accounts[list(model.model_fields)]
    return lines_as(model, columns[pl.Series(rows, dtype=pl.Int32)])


def as_datetime(micros: int) -> datetime:
    """An event time for an answer."""
    return datetime(1970, 1, 1, tzinfo=UTC) + timedelta(microseconds=micros)
