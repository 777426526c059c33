"""What the previous snapshot knew of today's accounts."""

from typing import Any

import numpy as np
import polars as pl

from flockwatch.arrays import Int32s
from flockwatch.people.tables import SCHEMAS
from flockwatch.snapshot.part import Job


def earlier_table(job: Job, name: str) -> pl.DataFrame:
    """A table of the previous snapshot with today's rows, less the lines of vanished accounts."""
    if not job.previous or name not in job.previous.tables:
        return SCHEMAS[name].to_frame()
    table = job.previous.tables[name]
    ends = [column for column in ("row", "other_row") if column in table.columns]
    if not ends:
        return table
    rows = _positions(job.previous_rows, job.previous.accounts.height)
    return table.with_columns(rows.gather(table[end]).alias(end) for end in ends).drop_nulls(ends)


def earlier_lines(job: Job, name: str, rows: pl.Series) -> pl.DataFrame:
    """The previous line of each of `rows` in a table; nulls where there was none."""
    table = earlier_table(job, name)
    lines = _positions(table["row"].to_numpy(), job.graph.size).gather(rows)
    return table.select(pl.all().gather(lines))


def earlier_state(job: Job, name: str) -> dict[str, Any]:
    """The one line of a previous table, or nothing."""
    return next(earlier_table(job, name).iter_rows(named=True), {})


def account_column(job: Job, table: pl.DataFrame, name: str) -> pl.Series:
    """A column of a table with `row`, for every account."""
    return table[name].gather(_positions(table["row"].to_numpy(), job.graph.size))


def _positions(values: Int32s, size: int) -> pl.Series:
    """Where each number below `size` stands in `values`, or null. Values of -1 are passed over."""
    positions = np.full(size + 1, -1, np.int32)
    positions[values] = np.arange(len(values))
    return pl.Series(positions[:size]).replace(-1, None)
