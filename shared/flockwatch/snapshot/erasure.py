"""Takes erased accounts out of a snapshot, which is the only change that one ever sees."""

import msgspec
import numpy as np
import polars as pl

from flockwatch.keys import KeyIndex
from flockwatch.snapshot.snapshot import Snapshot

# A line goes with the account in one of these columns. Any other reference becomes null.
_OWNERS = ("row", "source_row", "target_row")


def without_accounts(snapshot: Snapshot, erased: KeyIndex) -> Snapshot:
    """The same snapshot, if it has none of them."""
    kept = erased.find(snapshot.accounts["key"].to_numpy()) < 0
    if kept.all():
        return snapshot
    new_rows = pl.Series(kept.cumsum() - 1, dtype=pl.Int32).scatter(np.flatnonzero(~kept), None)
    tables = {**snapshot.tables, "accounts": snapshot.accounts.filter(kept)}
    tables = {name: _renumbered(table, new_rows) for name, table in tables.items()}
    sizes = {name: tables[name].height for name in ("accounts", "links")}
    return Snapshot(msgspec.structs.replace(snapshot.info, **sizes), tables)


def _renumbered(table: pl.DataFrame, new_rows: pl.Series) -> pl.DataFrame:
    references = [name for name in table.columns if name == "row" or name.endswith("_row")]
    renumbered = table.with_columns(new_rows.gather(table[name]).alias(name) for name in references)
    owned = [table[n].is_null() | renumbered[n].is_not_null() for n in references if n in _OWNERS]
    return renumbered.filter(*owned) if owned else renumbered
