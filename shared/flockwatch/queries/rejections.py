"""The lines that could not be used."""

import polars as pl

from flockwatch.core.keys import KeyIndex
from flockwatch.model.events.rejections import blank_erased


def readable_rejections(stored: pl.DataFrame, erased: KeyIndex) -> pl.DataFrame:
    """line, reason, time, origin and content. No content names an erased account."""
    time = pl.col("time").cast(pl.Datetime("us", "UTC"))
    return blank_erased(stored, erased).select("line", "reason", time, "origin", "content")
