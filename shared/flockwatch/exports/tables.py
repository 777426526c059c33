"""Tables for formats that hold only numbers and text."""

import polars as pl
import polars.selectors as cs


def flattened(table: pl.DataFrame) -> pl.DataFrame:
    """Lists are joined with `; `; infinities are blank."""
    return table.with_columns(
        cs.list().cast(pl.List(pl.String)).list.join("; "),
        cs.temporal().dt.to_string("iso:strict"),
        (cs.enum() | cs.categorical()).cast(pl.String),
        pl.when(cs.float().is_finite()).then(cs.float()),
    )
