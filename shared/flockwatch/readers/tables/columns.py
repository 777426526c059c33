"""Which column of an edge list holds what: its name suggests a role, and its values must fit."""

import re
from collections.abc import Iterator, Sequence
from itertools import product

from flockwatch.model.events.kinds import Kind
from flockwatch.readers.options import ReadOptions
from flockwatch.readers.table import InputTable, plain
from flockwatch.readers.tables.contents import (
    LIST,
    NEVER_ACCOUNTS,
    WHOLE_NUMBERS,
    Content,
    Contents,
)
from flockwatch.readers.vocabulary import (
    DIRECTIONS,
    EITHER_END,
    LISTED_ENDS,
    OTHER_COLUMNS,
    PROFILE_COLUMNS,
    SOURCES,
    TARGETS,
    TYPE_WORDS,
    stem,
)

type Ends = tuple[str, str]

CLOCK = r"^\d\d?:\d\d(:\d\d(\.\d+)?)?\s*([aApP][mM]|Z|[+-]\d\d:?\d\d)?$"
TYPE = f"(?i)^({'|'.join(TYPE_WORDS)})$"
_DIRECTION = f"(?i)^({'|'.join(DIRECTIONS)})$"
# As in `source_subreddit` and `target_subreddit`.
_PREFIXES = (("source", "target"), ("from", "to"), ("src", "dst"))
_ABOUT_ACCOUNTS = {*EITHER_END, "followers", "followerscount"}.union(
    *(PROFILE_COLUMNS[field] for field in ("handle", "name", "bio"))
)


def end_pairs(names: Sequence[str]) -> Iterator[Ends]:
    """The columns whose names may stand for a source and its target, best first."""

    def called(words: Sequence[str]) -> list[str]:
        known = (name for name in names if stem(name) in words)
        return sorted(known, key=lambda name: (words.index(stem(name)), name != stem(name)))

    sources, targets, others = called([*SOURCES]), called([*TARGETS]), called(EITHER_END)
    about_posts = others or not set(names).isdisjoint(OTHER_COLUMNS["text"])
    for source, target in product(sources, targets):
        twin = stem(target) + source.removeprefix(stem(source))  # an id with an id
        # Beside `reply_to` and an author or a text, `source` is the app that sent a post.
        if not (about_posts and source == "source" and TARGETS[stem(target)] is not None):
            yield source, twin if twin in targets else target
    yield from product(others, targets)
    yield from product([name for name in sources if name != "source"], others)
    for (first, second), name in product(_PREFIXES, names):
        if name.startswith(first) and (twin := second + name.removeprefix(first)) in names:
            yield name, twin


def is_edge_header(names: Sequence[str]) -> bool:
    """Whether some plain names say where the source and the target are."""
    return any(end_pairs(names))


def named_ends(contents: Contents, options: ReadOptions, doubts: list[str]) -> Ends | None:
    """The user's choice, else the first pair of names whose columns hold accounts."""
    table = contents.table
    source, target = table.chosen(options.source_column), table.chosen(options.target_column)
    if source and target:
        return source, target
    stand_in = {name: end for name, end in ((source, "source"), (target, "target")) if name}
    known = {stand_in.get(name, name): name for name in table.names}
    known |= {end: name for name, end in stand_in.items()}
    pairs = [(known[one], known[other]) for one, other in end_pairs(list(known))]
    if source:
        pairs += [(source, name) for name in table.names if stem(name) in EITHER_END]
    # Where an end has an id and a handle, take the one that is like the other end.
    stems = [tuple(map(stem, ends)) for ends in pairs]
    pairs.sort(key=lambda ends: (stems.index(tuple(map(stem, ends))), contents.are_mixed(*ends)))
    for ends in pairs:
        if (source or ends[0], target or ends[1]) == ends and ends[0] != ends[1]:
            found = [
                _misfit(contents, *pair) for pair in (ends, ends[::-1]) if pair[0] not in stand_in
            ]
            if not any(found):
                return ends
            doubts += filter(None, found)
    return None


def _misfit(contents: Contents, name: str, other: str) -> str | None:
    """Why a column is not the end that its name suggests, beside the `other` end."""
    content = contents[name]
    if content in NEVER_ACCOUNTS:
        return f"{contents.holds(name)}, not accounts"
    if name in LISTED_ENDS and not contents.values(name).str.contains(f"^{LIST}$").any():
        return f"{contents.table.title(name)} holds no lists of accounts"
    if content is Content.ROUNDED and contents.values(name).str.contains(r"^\d+$").all():
        return f"{contents.holds(name)} to 15 digits, so accounts may have merged"
    if content is not Content.NUMBERS or re.search(r"(id|idstr)$", name):
        return None
    # Small numbers are nodes only under a name that means nothing else, or beside other nodes.
    numbered = contents[other] in WHOLE_NUMBERS
    if implied_type(name, name) is not None:
        beside = _ABOUT_ACCOUNTS.intersection(contents.table.names) - {name, other}
        flags = contents.is_binary(name) and not contents.shared(name, other)
        counts = flags or bool(beside) or not numbered
    else:
        doubtful = stem(other) in EITHER_END or contents.are_flags(name)
        counts = doubtful and contents.are_unlike(name, other)
    return f"{contents.holds(name)} or flags, not accounts" if counts else None


def implied_type(source: str, target: str) -> Kind | None:
    """What names such as `follower` say that the rows are."""
    kinds = (SOURCES.get(stem(source)), TARGETS.get(stem(target)))
    return next((kind for kind in kinds if kind is not None), None)


def link_roles(contents: Contents, ends: Ends, options: ReadOptions) -> dict[str, str]:
    """The column for each role: a raw table's fields, `direction`, and `clock` (time of day)."""
    table = contents.table
    roles = dict(zip(("source", "target"), ends, strict=True))
    for role, given in (("time", options.time_column), ("weight", options.weight_column)):
        if column := table.chosen(given):
            roles[role] = column
    for role, names in OTHER_COLUMNS.items():
        free = [name for name in names if name in table.names and name not in roles.values()]
        if role == "time":
            clocks = [name for name in free if contents.mostly(name, CLOCK)]
            if clocks and clocks != free:
                roles["clock"] = clocks[0]
                free.remove(clocks[0])
        if free:
            roles.setdefault(role, free[0])
    roles |= _gephi_roles(contents, roles)
    if options.type and "type" in roles and lacks_types(table, roles["type"]):
        del roles["type"]
    if "id" in roles and _names_threads(contents, roles):
        del roles["id"]
    return roles


def lacks_types(table: InputTable, name: str) -> bool:
    """Whether a column has words in its first rows, and none is a type of event or a direction."""
    words = set(map(plain, table.values(name).unique()))
    return bool(words) and words.isdisjoint([*TYPE_WORDS, *DIRECTIONS])


def _names_threads(contents: Contents, roles: dict[str, str]) -> bool:
    """Events with one id count once, so a thread's id would swallow all but one of its replies.

    Two copies of a post may differ in their counts. But they have one time, and one source.
    """
    event = [roles[role] for role in ("id", "source", "target", "type") if role in roles]
    if contents.share_at_odds([roles["id"]], [roles["source"]]):
        return bool(contents.share_at_odds(event, contents.table.names))
    return "time" in roles and bool(contents.share_at_odds(event, [roles["time"]]))


def _gephi_roles(contents: Contents, roles: dict[str, str]) -> dict[str, str]:
    """There, `Type` is an edge's direction, and what the edge is may stand in `Label`."""
    found: dict[str, str] = {}
    names = contents.table.names
    for name in ("type", "direction"):
        if name in names and contents.mostly(name, _DIRECTION):
            found["direction"] = name
    untyped = roles.get("type") == found.get("direction")
    if untyped and "label" in names and contents.mostly("label", TYPE):
        found["type"] = "label"
    return found
