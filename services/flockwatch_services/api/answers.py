"""The shapes that answers share."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Generic, TypeVar

import polars as pl
from pydantic import BaseModel, Field

from flockwatch.core.arrays import Int32s
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch_services.api.parameters import Paging

_Item = TypeVar("_Item")
_Model = TypeVar("_Model", bound=BaseModel)


class Answer(BaseModel):
    """Every answer names the snapshot that it came from."""

    snapshot: int = Field(description="0 until the first snapshot is published.")


class Page(Answer, Generic[_Item]):
    """Part of a list."""

    total: int
    offset: int
    limit: int
    items: Sequence[_Item]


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


def page_of(snapshot: Snapshot, paging: Paging, total: int, items: Sequence[_Item]) -> Page[_Item]:
    """`items` as one page of a list of `total`."""
    return Page(
        snapshot=snapshot.info.id,
        total=total,
        offset=paging.offset,
        limit=paging.limit,
        items=items,
    )


def table_page(
    model: type[_Model], snapshot: Snapshot, paging: Paging, table: pl.DataFrame
) -> Page[_Model]:
    """One page of a table's lines."""
    return page_of(snapshot, paging, table.height, lines_as(model, table[paging.slice]))


def lines_as(model: type[_Model], table: pl.DataFrame) -> list[_Model]:
    """Each line of a table whose columns include the model's fields."""
    return [model(**line) for line in table.iter_rows(named=True)]


def accounts_as(
    model: type[_Model], snapshot: Snapshot, rows: Int32s | Sequence[int]
) -> list[_Model]:
    """Some accounts as a model whose fields are all columns of the snapshot's `accounts`."""
    columns = snapshot.accounts[list(model.model_fields)]
    return lines_as(model, columns[pl.Series(rows, dtype=pl.Int32)])


def as_datetime(micros: int) -> datetime:
    """An event time for an answer."""
    return datetime(1970, 1, 1, tzinfo=UTC) + timedelta(microseconds=micros)
