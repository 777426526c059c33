"""Tells which tool wrote some JSON records, and reads them."""

from collections.abc import Iterator

import polars as pl

from flockwatch.events.jsonlines import decode_lines
from flockwatch.readers.options import ReadOptions
from flockwatch.readers.records import Records


def read_json(
    batches: Iterator[Records], options: ReadOptions, notes: list[str]
) -> tuple[str, Iterator[pl.DataFrame]]:
    """The format's name and its raw tables."""
    return "events (JSON)", map(_events, batches)


def _events(records: Records) -> pl.DataFrame:
    raw = decode_lines(records.texts, 0)
    return raw.with_columns(line=pl.Series(records.lines, dtype=pl.Int64).gather(raw["line"]))
