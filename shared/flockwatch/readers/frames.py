"""Typed columns as an `InputTable`: data frames and Parquet files."""

from collections.abc import Iterable, Iterator, Sequence
from typing import IO

import polars as pl
lazy from pyarrow.parquet import ParquetFile

from flockwatch.readers.stream import library_errors
from flockwatch.readers.table import ERROR, FRAME, LINE, InputTable, column_names, rows_at_once


def frame_table(frame: pl.DataFrame) -> InputTable:
    """A user's data frame. Columns named 0, 1, … or `column_0`, … are no header."""
    return _table(FRAME, frame.columns, frame.iter_slices(rows_at_once(frame.width)))


def parquet_table(file: IO[bytes]) -> InputTable:
    """A Parquet file, a few row groups at a time."""

    def slices() -> Iterator[pl.DataFrame]:
        with library_errors("the Parquet file"):
            for batch in parquet.iter_batches(rows_at_once(len(header))):
                batch.validate(full=True)
                yield pl.DataFrame(batch)

    with library_errors("the Parquet file"):
        parquet = ParquetFile(file)
        header = parquet.schema_arrow.names
    return _table("Parquet", header, slices())


def _table(kind: str, header: Sequence[str], slices: Iterable[pl.DataFrame]) -> InputTable:
    unnamed = all(name.removeprefix("column_").isdecimal() for name in header)
    names = column_names([""] * len(header) if unnamed else header)
    return InputTable(kind, None if unnamed else header, _numbered(slices, names))


def _numbered(slices: Iterable[pl.DataFrame], names: list[str]) -> Iterator[pl.DataFrame]:
    line = 1
    for frame in slices:
        yield frame.rename(dict(zip(frame.columns, names, strict=True))).with_columns(
            pl.int_range(line, line + frame.height).alias(LINE),
            pl.lit(None, pl.String).alias(ERROR),
        )
        line += frame.height
