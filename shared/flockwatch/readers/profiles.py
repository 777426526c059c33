"""Profile tables: a row describes one account."""

from collections.abc import Iterator, Sequence

import polars as pl

from flockwatch.model.events.kinds import Kind
from flockwatch.model.events.profile import Profile
from flockwatch.readers.spellings import bare_id
from flockwatch.readers.table import ERROR, LINE, InputTable, as_text, filled
from flockwatch.readers.vocabulary import ACCOUNT_IDS, NETWORKS, PROFILE_COLUMNS


def is_profile_header(names: Sequence[str]) -> bool:
    """Whether some plain names are a handle and anything about its account, or an id and a name."""
    fields = {field for field, known in PROFILE_COLUMNS.items() if set(known) & set(names)}
    has_id = bool({*ACCOUNT_IDS, "id"} & set(names))
    if "handle" in fields:
        return len(fields) > 1 or has_id or bool(set(NETWORKS) & set(names))
    return has_id and ("name" in fields or "label" in names)


def read_profiles(table: InputTable) -> Iterator[pl.DataFrame]:
    """Profile events. An id column joins the ids to their handles."""
    network, handle = table.first_of(*NETWORKS), table.first_of(*PROFILE_COLUMNS["handle"])
    # Beside a network and a handle, a plain `id` only numbers the rows.
    id_ = table.first_of(*ACCOUNT_IDS, *(() if network and handle else ("id",)))
    # Gephi's table of nodes has names in `Label`; beside a handle, a label is some class.
    labelled = not table.first_of(*PROFILE_COLUMNS["handle"], *PROFILE_COLUMNS["name"])
    for frame in table.frames:
        yield frame.select(
            line=LINE,
            error=ERROR,
            type=pl.lit(Kind.PROFILE.word),
            source=pl.coalesce(bare_id(filled(frame, id_)), _handle(frame, handle)),
            network=as_text(frame[network]) if network else None,
            text=profile_texts(frame.rename({"label": "name"}) if labelled else frame),
        )


def profile_texts(frame: pl.DataFrame) -> pl.Series:
    """The `text` of a profile event for each row."""
    columns = {
        field: (_handle if field == "handle" else filled)(frame, names[0])
        for field, known in PROFILE_COLUMNS.items()
        if (names := [name for name in known if name in frame.columns])
    }
    rows = frame.select(LINE, **columns).iter_rows()
    texts = [Profile(**dict(zip(columns, row[1:], strict=True))).as_text() for row in rows]
    return pl.Series(texts, dtype=pl.String)


def _handle(frame: pl.DataFrame, name: str | None) -> pl.Expr:
    """`NA` may be somebody's handle."""
    return bare_id(filled(frame, name, missing=()))
