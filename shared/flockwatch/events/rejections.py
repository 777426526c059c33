"""What is kept of a row or message that could not be used."""

import polars as pl

from flockwatch.events.batch import REJECTION_SCHEMA
from flockwatch.events.times import now
from flockwatch.keys import text_key


def to_rejections(rows: pl.DataFrame) -> pl.DataFrame:
    """The stored form of (origin, line, reason, content). A replay gives the same identities."""
    whole = pl.concat_str("origin", "line", "reason", "content", separator="\0", ignore_nulls=True)
    rows = rows.with_columns(identity=text_key(whole), time=now())
    return rows.select(pl.col(name).cast(dtype) for name, dtype in REJECTION_SCHEMA.items())
