"""Stored snapshots as this release declares them, and without the accounts that are withheld."""

import msgspec
import numpy as np
import polars as pl

from flockwatch.core.errors import NewerFormatError
from flockwatch.core.keys import KeyIndex
from flockwatch.model.events.kinds import LAST_KIND
from flockwatch.model.snapshot.snapshot import Snapshot, Tables
from flockwatch.pipeline.registry import declared_tables, parts
from flockwatch.store.snapshots import Entry, SnapshotStore


def load_snapshot(snapshots: SnapshotStore, entry: Entry, erased: KeyIndex) -> Snapshot:
    """A retained snapshot, ready to be asked."""
    return without_accounts(as_declared(snapshots.load(entry)), erased)


def as_declared(stored: Snapshot) -> Snapshot:
    """A column that its part has gained since is null. What no part declares is left out, and so
    is a table that lacks an OWNER, since nothing says how to erase an account from those.
    """
    if (stored.tables["links"]["kind"].last() or 0) not in range(LAST_KIND + 1):
        raise NewerFormatError(
            f"snapshot {stored.info.id} has a later release's type of link: upgrade flockwatch"
        )
    declared = declared_tables(stored.info.parts.keys() & parts().keys())
    tables = Tables()
    for name in filter(declared.__contains__, stored.tables):
        table, schema = stored.tables[name], declared[name].schema
        if not set(declared[name].owners) <= set(table.columns):
            continue
        gained = (pl.lit(None, kind).alias(n) for n, kind in schema.items() if n not in table)
        table = table.with_columns(gained)
        tables[name] = table.select(column for column in table.columns if column in schema)
    return Snapshot(stored.info, tables)


def without_accounts(snapshot: Snapshot, erased: KeyIndex) -> Snapshot:
    """The same snapshot, if it has none of them."""
    if not len(erased) or (kept := erased.find(snapshot.accounts["key"].to_numpy()) < 0).all():
        return snapshot
    new_rows = pl.Series(kept.cumsum() - 1, dtype=pl.Int32).scatter(np.flatnonzero(~kept), None)
    declared = declared_tables(snapshot.info.parts.keys() & parts().keys())
    tables = Tables()
    for name, table in snapshot.tables.items():
        lines = pl.Series(kept) if name == "accounts" else None
        tables[name] = declared[name].renumbered(table, new_rows, lines)
    sizes = {name: tables[name].height for name in ("accounts", "links")}
    return Snapshot(msgspec.structs.replace(snapshot.info, **sizes), tables)
