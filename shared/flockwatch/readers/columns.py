"""Which column of an edge list holds what: from its name, or else from its values."""

import re
from collections.abc import Sequence

from flockwatch.core.errors import InputError
from flockwatch.model.events.kinds import Kind
from flockwatch.readers.first_rows import (
    NUMBER,
    are_numbered_titles,
    first_rows,
    has_known_titles,
    has_row_labels,
    is_adjacency_list,
    is_matrix,
)
from flockwatch.readers.options import ReadOptions
from flockwatch.readers.table import (
    LINE,
    LISTED_COLUMNS,
    MISSING,
    QUOTED_NAME,
    InputTable,
    as_text,
    plain,
)
from flockwatch.readers.vocabulary import (
    DIRECTIONS,
    EITHER_END,
    OTHER_COLUMNS,
    SOURCES,
    TARGETS,
    TYPE_WORDS,
    stem,
)

_CLOCK = r"^\d\d?:\d\d(:\d\d(\.\d+)?)?\s*([aApP][mM]|Z|[+-]\d\d:?\d\d)?$"
_DATE = r"\d[-/.]\d\d?[-/.]\d|\d:\d\d|[A-Za-z]{3}.*\b(19|20)\d\d\b"
# So that a note stays short, it lists this many unused columns, with a header and without one.
_LISTED_UNUSED, _LISTED_UNNAMED = 8, 5
_UNIX_TIME = r"^\d{9,19}(\.\d+)?$"
_TYPE = f"(?i)^({'|'.join(TYPE_WORDS)})$"
_DIRECTION = f"(?i)^({'|'.join(DIRECTIONS)})$"
_NAME_THEM = "name them with --source-column and --target-column"


def is_edge_header(names: Sequence[str], options: ReadOptions) -> bool:
    """Whether some plain names say where the source and the target are."""
    return len(_ends(names, options, by_number=False)) == 2


def roles_of(table: InputTable, options: ReadOptions, notes: list[str]) -> dict[str, str]:
    """The column for each role: a raw table's fields, `direction`, and `clock` (time of day)."""
    roles = _ends(table.names, options, by_number=True)
    for role, given in (("time", options.time_column), ("weight", options.weight_column)):
        if column := _chosen(table.names, given, by_number=True):
            roles[role] = column
    for role in ("source", "target", "time", "weight"):
        if (given := getattr(options, f"{role}_column")) and role not in roles:
            raise InputError(f"no column is called '{given}'; {_describe(table)}")
    if table.header is not None:
        return _by_names(table, roles, notes)
    for shape, fits in (("matrix", is_matrix), ("list", is_adjacency_list)):
        if not roles and fits(table):
            raise InputError(
                f"it looks like an adjacency {shape}; save it as rows of source and target, "
                f"or, if it is such rows, {_NAME_THEM}"
            )
    return _by_values(table, roles, notes)


def implied_type(roles: dict[str, str]) -> Kind | None:
    """What names such as `follower` say that the rows are."""
    kinds = (SOURCES.get(stem(roles["source"])), TARGETS.get(stem(roles["target"])))
    return next((kind for kind in kinds if kind is not None), None)


def starts_with_header(
    table: InputTable, roles: dict[str, str], options: ReadOptions, notes: list[str]
) -> bool:
    """Whether the first row of a table with no known header is a header. A note quotes it."""
    ends = [as_text(table.sample[roles[end]]).fill_null("") for end in ("source", "target")]
    other = (ends[0] != ends[0][0]) | (ends[1] != ends[1][0])
    below = [cell for end in ends for cell in end.filter(other) if cell]
    found = has_row_labels(table) or are_numbered_titles([end[0] for end in ends], below)
    if not found and (_has_words_above_numbers(table, roles) or has_known_titles(table)):
        found = True
        one_sided = set(ends[0][1:]).isdisjoint(filter(None, ends[1][1:]))
        if one_sided and not (options.source_column and options.target_column):
            raise InputError(
                f"found no source and target among the columns {_first_row(table)}; {_NAME_THEM}"
            )
    taken = "a header" if found else f"an edge; if it holds the columns' names, {_NAME_THEM}"
    notes.append(f"line {table.sample[LINE][0]} ({_first_row(table)}) is taken as {taken}")
    return found


def _has_words_above_numbers(table: InputTable, roles: dict[str, str]) -> bool:
    for column in roles.values():
        below = table.values(column).slice(1)
        word = re.fullmatch(
            r"(?!inf$)[^\W\d][^:/.]*", (as_text(table.sample[column])[0] or "").strip()
        )
        regular = below.len() and below.str.contains(f"{NUMBER}|{_DATE}").all()
        if word and regular and word[0] not in MISSING:
            return True
    return False


def _describe(table: InputTable) -> str:
    if table.header is None:
        return f"the first row is {_first_row(table)}"
    return f"the columns are {', '.join(map(table.title, table.names[:LISTED_COLUMNS]))}"


def _first_row(table: InputTable) -> str:
    return ", ".join(f"'{cell[:QUOTED_NAME]}'" for cell in first_rows(table)[0])


def _ends(names: Sequence[str], options: ReadOptions, by_number: bool) -> dict[str, str]:
    """The source's and the target's column: as chosen, by a known name, or as the other end."""
    ends = {}
    wanted = (("source", options.source_column), ("target", options.target_column))
    for end, given in wanted:
        if column := _chosen(names, given, by_number):
            ends[end] = column
    # Beside `followers`, `following` is a count too.
    counts = ["following"] if {"followers", "followerscount"} & set(names) else []
    stems = {stem(name): name for name in reversed(names) if name not in (*ends.values(), *counts)}
    stems |= {name: name for name in names if name in stems}
    for (end, given), known in zip(wanted, (SOURCES, TARGETS), strict=True):
        if not _is_name(given) and (found := [stems[word] for word in known if word in stems]):
            ends.setdefault(end, found[0])
    others = [stems[word] for word in EITHER_END if word in stems]
    about_posts = "target" not in ends or TARGETS.get(stem(ends["target"])) is not None
    if others and about_posts and ends.get("source") == "source" and not options.source_column:
        del ends["source"]  # there, it is the app that sent a post
    for end, given in wanted:
        if len(ends) == 1 and others and not given:
            ends.setdefault(end, others[0])
    return ends


def _is_name(given: str | None) -> bool:
    return bool(given and not given.isdecimal())


def _chosen(names: Sequence[str], given: str | None, by_number: bool) -> str | None:
    if not given:
        return None
    if _is_name(given):
        return plain(given) if plain(given) in names else None
    return names[int(given) - 1] if by_number and 0 < int(given) <= len(names) else None


def _by_names(table: InputTable, chosen: dict[str, str], notes: list[str]) -> dict[str, str]:
    roles = dict(chosen)
    if len(roles.keys() & {"source", "target"}) < 2:
        raise InputError(f"found no source and target columns; {_describe(table)}; {_NAME_THEM}")
    if (roles["source"], roles["target"]) != ("source", "target"):
        notes.append(_taken(table, {end: roles[end] for end in ("source", "target")}))
    for role, names in OTHER_COLUMNS.items():
        free = [name for name in names if name in table.names and name not in roles.values()]
        if role == "time":
            clocks = [name for name in free if _mostly(table, name, _CLOCK)]
            if clocks and clocks != free:
                roles["clock"] = clocks[0]
                free.remove(clocks[0])
        if free:
            roles.setdefault(role, free[0])
    roles |= _gephi_roles(table, roles)
    unused = [name for name in table.names if name not in roles.values()]
    if titles := [table.title(name) for name in unused if len(table.values(name))]:
        more = f" and {len(titles) - _LISTED_UNUSED} more" if titles[_LISTED_UNUSED:] else ""
        notes.append(f"columns that are not used: {', '.join(titles[:_LISTED_UNUSED])}{more}")
    return roles


def _gephi_roles(table: InputTable, roles: dict[str, str]) -> dict[str, str]:
    """There, `Type` is an edge's direction, and what the edge is may stand in `Label`."""
    found: dict[str, str] = {}
    for name in ("type", "direction"):
        if name in table.names and _mostly(table, name, _DIRECTION):
            found["direction"] = name
    untyped = roles.get("type") == found.get("direction")
    if untyped and "label" in table.names and _mostly(table, "label", _TYPE):
        found["type"] = "label"
    return found


def _by_values(table: InputTable, chosen: dict[str, str], notes: list[str]) -> dict[str, str]:
    roles = dict(chosen)
    labels = has_row_labels(table) and table.names[0] not in chosen.values()
    unused = ["column 1 labels the rows"] if labels else []
    for name in table.names[labels:]:
        margin = "source" not in roles or "target" in roles
        if name in chosen.values() or (margin and table.values(name).is_empty()):
            continue
        spare = len(table.names) - labels > 2
        fits = {
            "type": spare and _mostly(table, name, _TYPE),
            "clock": "time" in roles and _mostly(table, name, _CLOCK),
            "time": spare and _mostly(table, name, r"^\d+[-/.]\d\d?[-/.]\d+($|[ T])"),
            "source": True,
            "target": True,
        }
        role = next((role for role, fit in fits.items() if fit and role not in roles), None)
        if role is None and _mostly(table, name, f"{_UNIX_TIME}|{_DATE}"):
            role = "time"
        elif role is None and _mostly(table, name, NUMBER):
            role = "weight"
        if role is None or roles.setdefault(role, name) != name:
            unused.append(f"{table.title(name)} is not used")
    if "target" not in roles or "source" not in roles:
        raise InputError(f"found no two columns of accounts; {_describe(table)}")
    notes.append(f"no known header: {', '.join([_taken(table, roles), *unused[:_LISTED_UNNAMED]])}")
    return roles


def _taken(table: InputTable, roles: dict[str, str]) -> str:
    return ", ".join(f"{table.title(name)} is the {role}" for role, name in roles.items())


def _mostly(table: InputTable, name: str, pattern: str) -> bool:
    values = table.values(name)
    matches = values.filter(~values.is_in(MISSING)).str.contains(pattern)
    return matches.any() and 2 * matches.sum() >= matches.len()
