"""Profile tables: a row describes one account."""

from collections.abc import Iterator, Sequence

import polars as pl

from flockwatch.model.events.kinds import Kind
from flockwatch.model.events.profile import Profile
from flockwatch.readers.spellings import STAND_INS, account_problem, bare_id
from flockwatch.readers.table import ERROR, LINE, filled
from flockwatch.readers.tables.attributes import Attributes
from flockwatch.readers.tables.cells import are_of_bluesky, column_ids
from flockwatch.readers.tables.contents import (
    NEVER_ACCOUNTS,
    WHOLE_NUMBERS,
    Content,
    Contents,
)
from flockwatch.readers.tables.producers import BLUESKY
from flockwatch.readers.vocabulary import ACCOUNT_IDS, NETWORKS, OTHER_COLUMNS, PROFILE_COLUMNS

_POST_IDS = ("tweetid", "statusid", "postid", "commentid")
# Rows are no accounts if more than this share give an earlier row's account another id or time.
_REPEATED = 0.1


def is_profile_header(names: Sequence[str]) -> bool:
    """Whether some plain names are a handle and anything about its account, or an id and a name."""
    fields = {field for field, known in PROFILE_COLUMNS.items() if set(known) & set(names)}
    has_id = bool({*ACCOUNT_IDS, "id"} & set(names))
    if "handle" in fields:
        return len(fields) > 1 or has_id or bool(set(NETWORKS) & set(names))
    return has_id and ("name" in fields or "label" in names)


def profile_roles(contents: Contents) -> dict[str, str]:
    """The column for `id`, `network` and each field of a profile; none if it is no such table."""
    table = contents.table
    if not is_profile_header(table.names):
        return {}
    unfit = {
        "handle": NEVER_ACCOUNTS,
        "id": NEVER_ACCOUNTS,
        # Beside a bio, `posts` and `tweets` are often counts.
        **dict.fromkeys(("posts", "links", "interests"), (*WHOLE_NUMBERS, Content.FLAGS)),
    }
    # Beside a network and a handle, a plain `id` only numbers the rows.
    numbered = table.first_of(*NETWORKS) and table.first_of(*PROFILE_COLUMNS["handle"])
    known = {"id": (*ACCOUNT_IDS, *(() if numbered else ("id",))), "network": NETWORKS}
    roles = {}
    for role, names in (known | PROFILE_COLUMNS).items():
        fitting = (n for n in names if n in table.names and contents[n] not in unfit.get(role, ()))
        if name := next(fitting, None):
            roles[role] = name
    # Gephi's table of nodes has names in `Label`; beside a handle, a label is some class.
    if not roles.keys() & {"handle", "name"} and "label" in table.names:
        roles["name"] = "label"
    return roles if roles.keys() & {"id", "handle"} else {}


def profile_doubt(contents: Contents, roles: dict[str, str]) -> str | None:
    """Why the rows may be posts, which would give one handle many ids."""
    table = contents.table
    account = roles.get("handle") or roles["id"]
    moment = table.first_of(*OTHER_COLUMNS["time"], *_POST_IDS)
    texts = (name for name in table.names if contents[name] is Content.PROSE)
    network = [roles["network"]] if "network" in roles else []
    if contents.share_at_odds([account, *network], table.names) > _REPEATED:
        for name in filter(None, (roles.get("id"), moment, *texts)):
            if contents.share_at_odds([account, *network], [name]) > _REPEATED:
                return f"one {table.title(account)} has several values of {table.title(name)}"
    if account == "id" and roles.keys() >= {"name", "bio"} and roles["name"] != "label":
        name, bio = roles["name"], roles["bio"]
        if contents.share_at_odds([name], [bio]) > _REPEATED:
            return f"one {table.title(name)} has several values of {table.title(bio)}"
    if roles.get("id") == "id" and "handle" in roles and "bio" not in roles:
        described = roles.keys() & {"name", "location", "interests"}
        if sign := (not described and moment) or next(
            (
                name
                for name in table.names
                if name not in roles.values() and contents[name] is Content.PROSE
            ),
            None,
        ):
            return f"beside {table.title(sign)}, {table.title('id')} may be a post's"
    return None


def read_profiles(contents: Contents, roles: dict[str, str]) -> Iterator[pl.DataFrame]:
    """Profile events. An id column joins the ids to their handles; other columns are attributes."""
    table = contents.table
    attributes = Attributes(table, used=list(roles.values()))
    ids = contents.values(roles["id"]) if "id" in roles else pl.Series(dtype=pl.String)
    network = pl.lit(BLUESKY if are_of_bluesky(ids) else None, pl.String)
    for frame in table.frames:
        id_, handle = bare_id(filled(frame, roles.get("id"))), _handle(frame, roles.get("handle"))
        # A rounded id gives way to the handle beside it.
        whole = column_ids(frame, roles.get("id")) if "handle" in roles else id_
        source = pl.coalesce(whole, handle, id_)
        yield frame.select(
            line=LINE,
            error=pl.coalesce(ERROR, account_problem(source, "the account")),
            type=pl.lit(Kind.PROFILE.word),
            source=source,
            network=pl.coalesce(filled(frame, roles.get("network")), network),
            text=profile_texts(frame, roles),
            attributes=attributes.of(frame),
        )


def profile_texts(frame: pl.DataFrame, roles: dict[str, str] | None = None) -> pl.Series:
    """The `text` of a profile event for each row. Without `roles`, columns go by their names."""
    if roles is None:
        named = ((f, name) for f, known in PROFILE_COLUMNS.items() for name in reversed(known))
        roles = {field: name for field, name in named if name in frame.columns}
    columns = {field: filled(frame, roles[field]) for field in PROFILE_COLUMNS if field in roles}
    if "handle" in roles:
        columns["handle"] = _handle(frame, roles["handle"]).replace(STAND_INS, None)
    rows = frame.select(LINE, **columns).iter_rows()
    texts = [Profile(**dict(zip(columns, row[1:], strict=True))).as_text() for row in rows]
    return pl.Series(texts, dtype=pl.String)


def _handle(frame: pl.DataFrame, name: str | None) -> pl.Expr:
    """`NA` may be somebody's handle."""
    return bare_id(filled(frame, name, missing=()))
