"""A table with no known header: an edge list only if its values look like one."""

import re

import polars as pl

from flockwatch.readers.options import ReadOptions
from flockwatch.readers.table import FRAME, LINE, SPACES, InputTable, as_text
from flockwatch.readers.tables.columns import CLOCK, TYPE, link_roles
from flockwatch.readers.tables.contents import (
    NEVER_ACCOUNTS,
    WORDS,
    Content,
    Contents,
    content_of,
    content_of_cell,
)
from flockwatch.readers.tables.doubts import AS_ATTRIBUTES, AS_LINKS, AS_POSTS, NOTHING, refusal
from flockwatch.readers.tables.first_rows import (
    NUMBER,
    TITLES,
    are_numbered_titles,
    first_rows,
    has_known_titles,
    has_row_labels,
    is_adjacency_list,
    is_matrix,
)
from flockwatch.readers.vocabulary import EITHER_END, SOURCES, TARGETS, stem

_ENDS = ("source", "target")
_TIME = r"^\d{9,19}(\.\d+)?$|\d[-/.]\d\d?[-/.]\d|\d:\d\d|[A-Za-z]{3}.*\b(19|20)\d\d\b"
# Rough numbers: the rows in which the ends are compared, the fewest rows that can show a pattern,
# and the accounts among which some should be at both ends.
_ROWS_COMPARED, _FEW_ROWS, _MANY = 100_000, 10, 100
# Rough shares of one column's values that are in another too: what chance gives, what an unknown
# header needs, and what shows that both hold accounts.
_BY_CHANCE, _OVERLAP, _SAME_ACCOUNTS = 0.02, 0.1, 0.5
# In a table of labels this share of the rows have an account of their own, and the labels number
# at most this many times the square root of the rows.
_ONCE, _LABELS_A_ROOT = 0.8, 2


def unnamed_links(
    table: InputTable, options: ReadOptions, notes: list[str]
) -> tuple[InputTable, dict[str, str]]:
    """The table without its titles, if it has any, and its roles. A note quotes the first row."""
    contents = Contents(table)
    given = {role: getattr(options, f"{role}_column") for role in (*_ENDS, "time", "weight")}
    chosen = {role: column for role in given if (column := table.chosen(given[role]))}
    for shape, fits in (("matrix", is_matrix), ("list", is_adjacency_list)):
        if not chosen and fits(table):
            doubt = f"it looks like an adjacency {shape}, not like rows of source and target"
            raise refusal(table, [doubt], AS_LINKS)
    roles = _by_values(contents, chosen)
    if not roles.keys() >= set(_ENDS):
        raise refusal(table, [f"{NOTHING}: it has no two columns of accounts"], AS_LINKS, AS_POSTS)
    ends = [as_text(table.sample[roles[end]]).fill_null("") for end in _ENDS]
    other = (ends[0] != ends[0][0]) | (ends[1] != ends[1][0])
    below = [cell for end in ends for cell in end.filter(other) if cell]
    numbered = are_numbered_titles([end[0] for end in ends], below)
    titled = numbered or starts_with_titles(table)
    first = f"line {table.sample[LINE][0]} ({table.first_row()}) is taken as"
    notes.append(
        f"{first} a header" if titled else f"{first} an edge; if it is a header, {AS_LINKS}"
    )
    whole = table
    if titled:
        table = table.headed()
        contents, renamed = Contents(table), dict(zip(whole.names, table.names, strict=False))
        if not table.names:
            raise refusal(whole, [f"{NOTHING}: it has no rows below its header"], AS_LINKS)
        roles = _with_titles(contents, {r: renamed[name] for r, name in roles.items()}, options)
    meant = numbered or (table.kind == FRAME and not titled)
    if not chosen.keys() >= set(_ENDS) and (why := _doubt(contents, roles, meant)):
        raise refusal(table, [f"{NOTHING}: {why}"], AS_LINKS, AS_POSTS, AS_ATTRIBUTES)
    return table, roles


def starts_with_titles(table: InputTable) -> bool:
    """Whether the first row has known titles, or words above columns of something else."""
    if has_row_labels(table) or has_known_titles(table):
        return True
    contents = Contents(table)
    for name, cell in zip(table.names, first_rows(table)[0], strict=False):
        below = contents.values(name).slice(1)
        word = (
            re.fullmatch(r"(?!inf$)[^\W\d][^:/.]*", cell)
            and contents.values(name)[:1].is_in([cell]).any()
        )
        if word and len(below) and content_of_cell(cell) in WORDS:
            regular = below.str.contains(f"{NUMBER}|{_TIME}").all()
            if regular or (" " not in cell and content_of(below) is Content.PROSE):
                return True
    return False


def _by_values(contents: Contents, chosen: dict[str, str]) -> dict[str, str]:
    """The first two columns that are nothing else are the ends."""
    table, roles = contents.table, dict(chosen)
    labels = has_row_labels(table) and table.names[0] not in chosen.values()
    spare = len(table.names) - labels > 2
    for name in table.names[labels:]:
        margin = "source" not in roles or "target" in roles
        if name in chosen.values() or (margin and table.values(name).is_empty()):
            continue
        fits = {
            "type": spare and contents.mostly(name, TYPE),
            "clock": "time" in roles and contents.mostly(name, CLOCK),
            "time": spare and contents[name] is Content.DATES,
            "source": True,
            "target": True,
        }
        role = next((role for role, fit in fits.items() if fit and role not in roles), None)
        if role is None and contents[name] is not Content.PROSE and contents.mostly(name, _TIME):
            role = "time"
        elif role is None and contents.mostly(name, NUMBER):
            role = "weight"
        if role:
            roles.setdefault(role, name)
    return roles


def _with_titles(contents: Contents, roles: dict[str, str], options: ReadOptions) -> dict[str, str]:
    """What a title says of a column counts for more than its values, and an id is no amount."""
    named = link_roles(contents, (roles["source"], roles["target"]), options)
    rest = {r: n for r, n in roles.items() if n not in named.values() and not n.endswith("id")}
    return named | {role: name for role, name in rest.items() if role not in named}


def _doubt(contents: Contents, roles: dict[str, str], meant: bool) -> str | None:
    """Why the ends may be something else. Titles as `V1,V2` and Python's tuples are `meant`
    as links, so their ends need have nothing in common.
    """
    table = contents.table
    ends = [roles[end] for end in _ENDS]
    both = " and ".join(map(table.title, ends))
    for name, misleading in zip(ends, (TARGETS, SOURCES), strict=True):
        if contents[name] in (*NEVER_ACCOUNTS, Content.NOTHING):
            return contents.holds(name)
        if stem(name) in misleading or (name in TITLES and name not in EITHER_END):
            return f"{table.title(name)} is no name for that end of a link"
    labels = table.names[:1] if table.header and not table.header[0].strip() else []
    unused = [
        n for n in table.names if n not in (*roles.values(), *labels) and table.values(n).len()
    ]
    if table.kind == SPACES and any(contents[name] in WORDS for name in unused):
        return "its lines have more words than two accounts, so names may hold spaces"
    if contents.are_mixed(*ends):
        return f"of {both}, only one holds numbers"
    rows = table.first.head(_ROWS_COMPARED)
    sources, targets = (as_text(rows[name]).drop_nulls().unique() for name in ends)
    shared = sources.is_in(targets.implode()).sum() / max(1, min(len(sources), len(targets)))
    # As in `time,source,target`, the next two columns may be the ends.
    shifted = (
        "weight" in roles
        and rows.height >= _FEW_ROWS
        and contents.shared(ends[1], roles["weight"]) > _SAME_ACCOUNTS
    )
    once = len(sources) >= _ONCE * rows.height
    listing = once and len(sources) + len(targets) >= _MANY
    apart = shared < _BY_CHANCE and (unused or shifted or listing)
    if not meant and (apart or (table.header and shared < _OVERLAP)):
        return f"{both} have few values in common, or none"
    # A title that was not known as one is a label that only the first row has.
    classes = table.header or contents[ends[1]] is Content.NUMBERS or _is_alone(rows[ends[1]])
    few = rows.height >= _FEW_ROWS and 1 < len(targets) <= _LABELS_A_ROOT * rows.height**0.5
    if classes and few and once and not meant:
        return f"{table.title(ends[1])} gives each row one of a few labels"
    return None


def _is_alone(column: pl.Series) -> bool:
    return (column == column[0]).sum() == 1 if column[0] is not None else False
