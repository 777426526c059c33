"""What is kept of a row or message that could not be used."""

import numpy as np
import polars as pl

from flockwatch.core.keys import KeyIndex, text_key
from flockwatch.model.events.accounts import account_key
from flockwatch.model.events.batch import REJECTION_SCHEMA, Batch
from flockwatch.model.events.times import now

_NETWORK = r'"network"\s*:\s*"([^"]*)"'
_QUOTED = r'"(?:[^"\\]|\\.)*"'
# A plain word, and one with the signs that DIDs, domains and fediverse addresses have inside.
_WORDS = r"\w+", r"\w+(?:[-.:@%]+\w+)+"


def to_rejections(rows: pl.DataFrame) -> pl.DataFrame:
    """The stored form of (origin, line, reason, content). A replay gives the same identities."""
    reason = pl.col("reason").str.replace(", erase, [a-z, ]+$", ", erase")  # format 1's last type
    whole = pl.concat_str("origin", "line", reason, "content", separator="\0", ignore_nulls=True)
    rows = rows.with_columns(identity=text_key(whole), time=now())
    return rows.select(pl.col(name).cast(dtype) for name, dtype in REJECTION_SCHEMA.items())


def notice(origin: str, reason: str) -> Batch:
    """A batch that only reports something that could not be read."""
    row = pl.DataFrame({"origin": origin, "line": 1, "reason": reason, "content": ""})
    return Batch(rejections=to_rejections(row))


def blank_erased(rejections: pl.DataFrame, erased: KeyIndex) -> pl.DataFrame:
    """Without the content, and any quoted value, of the lines that name an erased account.

    A rejected line can have any shape, so each of its words and quoted texts is taken for a name.
    """
    if not len(erased) or rejections.is_empty():
        return rejections
    content = pl.col("content")
    network = content.str.extract(_NETWORK).str.strip_chars().str.to_lowercase().fill_null("")
    lines = rejections.select(content, network=network).with_row_index("line").drop_nulls()
    quoted = lines.with_columns(content.str.extract_all(_QUOTED)).explode("content")
    quoted = quoted.with_columns(content.str.json_path_match("$").str.strip_chars())
    texts = pl.concat([lines, quoted])
    words = [
        texts.with_columns(content.str.extract_all(word)).explode("content") for word in _WORDS
    ]
    names = pl.concat([quoted, *words]).drop_nulls()
    named = np.zeros(rejections.height, np.bool_)
    for of in pl.col("network"), pl.lit(""):
        keys = names.select(account_key(content, of)).to_series().to_numpy()
        named[names["line"].to_numpy()[erased.find(keys) >= 0]] = True
    is_named, reason = pl.lit(pl.Series(named)), pl.col("reason")
    return rejections.with_columns(
        pl.when(~is_named).then(content),
        pl.when(is_named).then(reason.str.replace(r"(?s)'.*'", "'…'")).otherwise(reason),
    )
