"""Finds accounts by any part of their id, handle or name."""

import polars as pl

from flockwatch.core.arrays import Int32s
from flockwatch.model.snapshot.lookup import by_pagerank, per_snapshot
from flockwatch.model.snapshot.snapshot import Snapshot


def matching_rows(snapshot: Snapshot, query: str) -> Int32s:
    """Whole matches, then starts of words, then the rest; each by PageRank."""
    wanted: str = pl.select(_plain(pl.lit(" ".join(query.split()).removeprefix("@")))).item()
    text = pl.col("text").str
    found = _index(snapshot).filter(text.contains(wanted, literal=True) & bool(wanted))
    whole = text.contains(f"\n{wanted}\n", literal=True)
    starts = text.contains_any([f"\n{wanted}", f" {wanted}"])
    return found.sort(~whole, ~starts, maintain_order=True)["row"].to_numpy()


def searched_text(accounts: pl.DataFrame) -> pl.Series:
    """What a query is looked for in: the names of each account, each on a line of its own."""
    names = pl.col("account", "handle", "name").str.strip_prefix("@")
    lines = pl.concat_str(pl.lit(""), names, pl.lit(""), separator="\n", ignore_nulls=True)
    return accounts.select(text=_plain(lines)).to_series()


@per_snapshot
def _index(snapshot: Snapshot) -> pl.DataFrame:
    rows = by_pagerank(snapshot)
    return searched_text(snapshot.accounts)[rows].to_frame().with_columns(row=rows)


def _plain(text: pl.Expr) -> pl.Expr:
    """Without case or accents."""
    return text.str.normalize("NFKD").str.replace_all(r"\p{Mn}", "").str.to_lowercase()
