"""What is kept of a row or message that could not be used."""

import numpy as np
import polars as pl

from flockwatch.core.keys import KeyIndex, text_key
from flockwatch.model.events.accounts import account_key
from flockwatch.model.events.batch import REJECTION_SCHEMA, Batch
from flockwatch.model.events.times import now


def to_rejections(rows: pl.DataFrame) -> pl.DataFrame:
    """The stored form of (origin, line, reason, content). A replay gives the same identities."""
    whole = pl.concat_str("origin", "line", "reason", "content", separator="\0", ignore_nulls=True)
    rows = rows.with_columns(identity=text_key(whole), time=now())
    return rows.select(pl.col(name).cast(dtype) for name, dtype in REJECTION_SCHEMA.items())


def notice(origin: str, reason: str) -> Batch:
    """A batch that only reports something that could not be read."""
    row = pl.DataFrame({"origin": origin, "line": 1, "reason": reason, "content": ""})
    return Batch(rejections=to_rejections(row))


def blank_erased(rejections: pl.DataFrame, erased: KeyIndex) -> pl.DataFrame:
    """Without the content of the lines that are JSON and name an erased account."""
    if not len(erased):
        return rejections
    field = {
        name: pl.col("content").str.json_path_match(f"$.{name}").str.strip_chars()
        for name in ("source", "target", "network")
    }
    network = field.pop("network").str.to_lowercase().fill_null("")
    keys = rejections.select(
        account_key(end, network).fill_null(0).alias(n) for n, end in field.items()
    )
    named = np.any([erased.find(column.to_numpy()) >= 0 for column in keys], axis=0)
    return rejections.with_columns(content=pl.when(pl.Series(~named)).then("content"))
