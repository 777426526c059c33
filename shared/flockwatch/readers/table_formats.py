"""Tells what a table holds from its header, and reads it."""

from collections.abc import Iterator, Sequence

import polars as pl

from flockwatch.core.errors import InputError
from flockwatch.readers.columns import is_edge_header
from flockwatch.readers.edges import NO_EDGES, read_edges
from flockwatch.readers.follow_lists import is_follow_header, read_follows
from flockwatch.readers.options import ReadOptions
from flockwatch.readers.profiles import is_profile_header, read_profiles
from flockwatch.readers.table import InputTable, column_names
from flockwatch.readers.tables.attributes import read_attributes
from flockwatch.readers.twitter.sheets import POSTS, SHEETS, Sheet


def is_header(options: ReadOptions, names: Sequence[str]) -> bool:
    """Whether some plain names are the header of a table that can be read."""
    if options.attributes:
        return sum(map(bool, names)) > 1
    return (
        is_edge_header(names, options)
        or is_profile_header(names)
        or is_follow_header(names)
        or _sheet_of(names, options) is not None
    )


def _sheet_of(names: Sequence[str], options: ReadOptions) -> Sheet | None:
    """A tool's table is told by its own columns; any other table of posts must be no edge list."""
    if sheet := next((sheet for sheet in SHEETS if sheet.fits(set(names))), None):
        return sheet
    return POSTS if POSTS.fits(set(names)) and not is_edge_header(names, options) else None


def holds_profiles(names: Sequence[str], options: ReadOptions) -> bool:
    """Whether a row is an account. Beside a name or a bio, `following` is a count."""
    others = [name for name in names if name != "following"]
    described = is_profile_header([name for name in others if not name.endswith("id")])
    return is_profile_header(names) and not is_edge_header(others if described else names, options)


def read_rows(
    table: InputTable, options: ReadOptions, notes: list[str]
) -> tuple[str, Iterator[pl.DataFrame]]:
    """The format's name and its raw tables. Naming an end's column makes any table an edge list."""
    if options.attributes and table.header is None and table.names:
        table = table.headed()
    if table.sample.is_empty():
        if options.attributes or not is_edge_header(column_names(table.header or ()), options):
            raise InputError("it has no rows")
        notes.append(NO_EDGES)
        return f"edge list ({table.kind})", iter(())
    if table.header_line > 1:
        notes.append(f"the header is on line {table.header_line}; what is above it is not read")
    if options.attributes:
        return f"attributes ({table.kind})", read_attributes(table, options, notes)
    if not (options.source_column or options.target_column):
        if sheet := _sheet_of(table.names, options):
            return f"{sheet.name} ({table.kind})", sheet.read(table, options, notes)
        if is_follow_header(table.names) or (len(table.names) == 1 and options.account):
            return f"follow list ({table.kind})", read_follows(table, options, notes)
        if holds_profiles(table.names, options):
            return f"profiles ({table.kind})", read_profiles(table)
    if len(table.names) == 1:
        raise InputError(
            "it is of no known format: its rows have one cell, not two or more separated by "
            "commas, semicolons, tabs, bars or spaces; for a follow list, pass --account"
        )
    return f"edge list ({table.kind})", read_edges(table, options, notes)
