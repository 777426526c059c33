"""The user's own columns of each account, merged from its profile events."""

import msgspec
import polars as pl

from flockwatch.core.paging import compacted
from flockwatch.model.events.extras import unbraced

_SCHEMA = pl.Schema({"source": pl.UInt64, "attributes": pl.String})
_encode_sorted = msgspec.json.Encoder(order="sorted").encode


def with_attributes(events: pl.DataFrame) -> pl.DataFrame:
    """Those of some settled events whose attributes count."""
    if "attributes" not in events.columns:
        return events.clear().with_columns(attributes=pl.lit(None, pl.String))
    return events.filter(pl.col("attributes").is_not_null(), ~pl.col("cancelled"))


def latest_attributes(events: pl.DataFrame) -> pl.DataFrame:
    """source, and a JSON object with each column's latest value. An empty text clears a column."""
    given = with_attributes(events).select(*_SCHEMA, "time", "occurrence")
    # Most accounts have one event, and it can stay as it is.
    needs_merging = pl.col("source").is_duplicated() | pl.col("attributes").str.contains(':""')
    several = (
        given.filter(needs_merging)
        .sort("time", "occurrence", "attributes")
        .group_by("source")
        .agg(unbraced(pl.col("attributes")).str.join(","))
    )
    merged = pl.Series("attributes", map(_merged, several["attributes"]), pl.String)
    single = compacted(given.filter(~needs_merging).select(*_SCHEMA))
    return pl.concat([single, several.with_columns(merged).drop_nulls()])


def _merged(members: str) -> str | None:
    """Of the members of a JSON object that share a name, the last counts."""
    latest = msgspec.json.decode(f"{{{members}}}")
    kept = {name: value for name, value in latest.items() if value != ""}
    return _encode_sorted(kept).decode() if kept else None
