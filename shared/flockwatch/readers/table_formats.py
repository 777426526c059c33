"""Tells what a table holds from its header, and reads it."""

from collections.abc import Iterator, Sequence

import polars as pl

from flockwatch.errors import InputError
from flockwatch.readers.columns import is_edge_header
from flockwatch.readers.edges import read_edges
from flockwatch.readers.options import ReadOptions
from flockwatch.readers.profiles import is_profile_header, read_profiles
from flockwatch.readers.table import Table


def is_header(options: ReadOptions, names: Sequence[str]) -> bool:
    """Whether some plain names are the header of a table that can be read."""
    return is_edge_header(names, options) or is_profile_header(names)


def read_rows(
    table: Table, options: ReadOptions, notes: list[str]
) -> tuple[str, Iterator[pl.DataFrame]]:
    """The format's name and its raw tables."""
    if table.sample.is_empty():
        raise InputError("it has no rows")
    if is_profile_header(table.names) and not is_edge_header(table.names, options):
        return f"profiles ({table.kind})", read_profiles(table, options, notes)
    return f"edge list ({table.kind})", read_edges(table, options, notes)
