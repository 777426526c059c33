"""Profile tables: a row describes one account."""

from collections.abc import Iterator, Sequence

import polars as pl

from flockwatch.events.kinds import Kind
from flockwatch.events.profile import Profile
from flockwatch.readers.table import ERROR, LINE, Table, as_text

_NETWORKS = ("network", "platform", "site")
_FIELDS = {
    "handle": ("handle", "username", "screenname", "acct", "account", "user"),
    "name": ("name", "displayname", "fullname"),
    "location": ("location", "place", "city"),
    "bio": ("bio", "description", "biography", "about"),
    "interests": ("interests", "skills"),
    "links": ("links", "link", "website", "url"),
    "posts": ("posts", "tweets"),
}
_IDS = ("userid", "accountid", "idstr", "id")


def is_profile_header(names: Sequence[str]) -> bool:
    """Whether some plain names are a handle and something about its account."""
    fields = {field for field, known in _FIELDS.items() if set(known) & set(names)}
    return "handle" in fields and (len(fields) > 1 or bool({*_NETWORKS, *_IDS} & set(names)))


def read_profiles(table: Table) -> Iterator[pl.DataFrame]:
    """Profile events. With an id column and no network, they join ids to their handles."""
    network = table.first_of(*_NETWORKS)
    handle = table.first_of(*_FIELDS["handle"])
    source = (table.first_of(*_IDS[:-1]) if network else table.first_of(*_IDS)) or handle or ""
    for frame in table.frames:
        yield frame.select(
            line=LINE,
            error=ERROR,
            type=pl.lit(Kind.PROFILE.word),
            source=as_text(frame[source]),
            network=as_text(frame[network]) if network else None,
            text=profile_texts(frame),
        )


def profile_texts(frame: pl.DataFrame) -> pl.Series:
    """The `text` of a profile event for each row."""
    columns = {
        field: as_text(frame[names[0]]).str.strip_chars().replace("", None)
        for field, known in _FIELDS.items()
        if (names := [name for name in known if name in frame.columns])
    }
    rows = frame.select(LINE, **columns).iter_rows()
    texts = [Profile(**dict(zip(columns, row[1:], strict=True))).as_text() for row in rows]
    return pl.Series(texts, dtype=pl.String)
