"""A snapshot's tables as users read them, with names in place of rows."""

import polars as pl
import polars.selectors as cs

from flockwatch.model.snapshot.snapshot import Snapshot

_FIRST_COLUMNS = (
    "account",
    "community",
    "subcommunity",
    "pagerank",
    "influence_root",
    "influence_level",
)


def with_ids(snapshot: Snapshot, table: pl.DataFrame) -> pl.DataFrame:
    """`table` with an `account` for its `row`, and an id in `x` for each `x_row`."""
    ids = snapshot.tables["accounts"]["account"]
    rows = [name for name in table.columns if name == "row" or name.endswith("_row")]
    named = table.with_columns(ids.gather(table[name]).alias(name) for name in rows)
    return named.rename({n: "account" if n == "row" else n.removesuffix("_row") for n in rows})


def accounts_table(snapshot: Snapshot) -> pl.DataFrame:
    """Every result about each account, in order of id."""
    table = with_ids(snapshot, snapshot.tables["accounts"].drop("key"))
    first = [name for name in _FIRST_COLUMNS if name in table.columns]
    return table.select(*first, pl.exclude(first))


def flattened(table: pl.DataFrame) -> pl.DataFrame:
    """For formats with only numbers and text. Lists are joined with `; `; infinities are blank."""
    return table.with_columns(
        cs.list().cast(pl.List(pl.String)).list.join("; "),
        cs.temporal().dt.to_string("iso:strict"),
        (cs.enum() | cs.categorical()).cast(pl.String),
        pl.when(cs.float().is_finite()).then(cs.float()),
    )
