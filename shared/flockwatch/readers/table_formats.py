"""Finds a table's header, has it decided what the table holds, and reads it."""

from collections.abc import Iterator, Sequence
from itertools import permutations

import polars as pl

from flockwatch.core.errors import InputError
from flockwatch.readers.follow_lists import is_follow_header, read_follows
from flockwatch.readers.opened import Column
from flockwatch.readers.options import ReadOptions
from flockwatch.readers.table import QUOTED_NAME, InputTable, column_names, plain
from flockwatch.readers.tables.attributes import attribute_roles, header_place, read_attributes
from flockwatch.readers.tables.columns import is_edge_header
from flockwatch.readers.tables.decision import Decision, Holds, decide
from flockwatch.readers.tables.doubts import NOTHING, unless_most_fail
from flockwatch.readers.tables.edges import NO_EDGES, read_edges
from flockwatch.readers.tables.post_roles import PostColumns, is_post_header, role_words
from flockwatch.readers.tables.posts import read_posts
from flockwatch.readers.tables.profiles import is_profile_header, read_profiles
from flockwatch.readers.twitter import nodexl

type _Opened = tuple[str, Iterator[pl.DataFrame]]
# So that a note stays short, it lists this many unused columns.
_LISTED_UNUSED = 8


def is_header(options: ReadOptions, names: Sequence[str]) -> bool:
    """Whether some plain names are the header of a table that can be read."""
    several = sum(map(bool, names)) > 1
    if options.attributes:
        return several
    named = {plain(given) for given in options.columns() if not given.isdecimal()}
    if several and named and named <= set(names):
        return True
    tests = (is_edge_header, is_profile_header, is_follow_header, is_post_header)
    return any(test(names) for test in tests)


def read_rows(
    table: InputTable, options: ReadOptions, notes: list[str], columns: list[Column] | None = None
) -> _Opened:
    """The format's name and its raw tables. It fills `columns`, also if it then refuses them."""
    if options.attributes and table.header is None and table.names:
        table = table.headed(header_place(table))
    if table.sample.is_empty():
        if options.attributes or not is_edge_header(column_names(table.header or ())):
            raise InputError("it has no rows")
        notes.append(NO_EDGES)
        return f"edge list ({table.kind})", iter(())
    if table.header_line > 1:
        notes.append(f"the header is on line {table.header_line}; what is above it is not read")
    name, raws = _read(table, options, notes, [] if columns is None else columns)
    return f"{name} ({table.kind})", raws if options.columns() else unless_most_fail(raws, name)


def _read(
    table: InputTable, options: ReadOptions, notes: list[str], columns: list[Column]
) -> _Opened:
    columns[:] = _columns(table, {})
    if options.attributes:
        columns[:] = _columns(table, attribute_roles(table, options), "attribute")
        return "attributes", read_attributes(table, options, notes)
    if not options.columns():
        if nodexl.is_header(table.names):
            return nodexl.FORMAT, nodexl.read_sheet(table, options, notes)
        if is_follow_header(table.names) or (len(table.names) == 1 and options.account):
            return "follow list", read_follows(table, options, notes)
    if len(table.names) == 1:
        raise InputError(
            f"{NOTHING}: its rows have one cell, not two or more separated by "
            "commas, semicolons, tabs, bars or spaces; for a follow list, pass --account"
        )
    decision = decide(table, options, notes)
    contents, roles = decision.contents, decision.roles
    others = "attribute" if decision.holds is Holds.PROFILES else None
    columns[:] = _columns(contents.table, roles, others)
    match decision.holds:
        case Holds.PROFILES:
            return decision.holds.value, read_profiles(contents, roles)
        case Holds.LINKS:
            notes += _column_notes(decision)
            return decision.holds.value, read_edges(contents.table, options, notes, roles)
        case Holds.POSTS:
            notes += _column_notes(decision)
            name = decision.producer.name if decision.producer else decision.holds.value
            return name, read_posts(contents, PostColumns(decision.producer, roles), options, notes)


def _columns(table: InputTable, roles: dict[str, str], others: str | None = None) -> list[Column]:
    """`others` is the role of those that have none in `roles`."""
    words = {name: role_words(role) or role.replace("_", " ") for role, name in roles.items()}
    return [Column(_title(table, name), words.get(name, others)) for name in table.names]


def _title(table: InputTable, name: str) -> str:
    """A column without a title is known by its first value."""
    title = table.title(name)
    if title.startswith("'"):
        return title[1:-1]
    first: str = next(iter(table.values(name)), "empty")
    return f"{title} ({first[:QUOTED_NAME]})"


def _column_notes(decision: Decision) -> Iterator[str]:
    """Which column has which role, unless its name says so, and which columns have none."""
    table, roles = decision.contents.table, decision.roles
    shown = {
        role: name for role, name in roles.items() if role_words(role) and len(table.values(name))
    }
    if decision.holds is Holds.LINKS and table.header is not None:
        guessed = any(roles[end] != end for end in ("source", "target"))
        shown = shown if guessed else {}
        for name, other in permutations(decision.ends()):
            if decision.contents.are_unlike(name, other):
                yield f"the numbers in {table.title(name)} are taken as accounts, not as counts"
    if shown:
        yield ", ".join(
            f"{table.title(name)} is the {role_words(role)}" for role, name in shown.items()
        )
    unused = [name for name in table.names if name not in roles.values()]
    if not decision.producer and (
        titles := [table.title(n) for n in unused if len(table.values(n))]
    ):
        more = f" and {len(titles) - _LISTED_UNUSED} more" if titles[_LISTED_UNUSED:] else ""
        yield f"columns that are not used: {', '.join(titles[:_LISTED_UNUSED])}{more}"
