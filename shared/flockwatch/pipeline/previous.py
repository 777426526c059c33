"""The one way in which a part reads the snapshot before its own."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from flockwatch.core.arrays import Int32s, Keys
from flockwatch.core.keys import KeyIndex
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.model.snapshot.tables import Table


class Previous:
    """The previous snapshot in the rows of the new graph. Without one, every table is empty."""

    def __init__(self, snapshot: Snapshot | None, keys: Keys, tables: Mapping[str, Table]) -> None:
        """`keys` are those of the new graph's accounts, and `tables` the declarations."""
        self._tables = snapshot.tables if snapshot else {}
        self._declared = tables
        self._old_keys = snapshot.accounts["key"].to_numpy() if snapshot else keys[:0]
        self._old_rows = KeyIndex.of(self._old_keys).find(keys)

    def has(self, name: str) -> bool:
        """Whether there is a previous snapshot with this table or account column."""
        return name in self._tables or name in self._tables.get("accounts", ())

    def column(self, name: str, fill: float) -> NDArray[Any]:
        """Each account's earlier value; `fill` for a new account, and in place of null."""
        if not self.has(name):
            return np.full(len(self._old_rows), fill)
        values = self._tables["accounts"][name].fill_null(fill).to_numpy()
        return np.append(values, np.array(fill, values.dtype))[self._old_rows]

    def accounts(self, column: str) -> pl.DataFrame:
        """`key` and a column of the earlier accounts, also of those that have gone."""
        return self._tables["accounts"].select("key", column)

    def table(self, name: str) -> pl.DataFrame:
        """A table, without the lines of the accounts that have gone."""
        declared = self._declared[name]
        if name not in self._tables:
            return declared.empty()
        return declared.renumbered(self._tables[name], self._new_rows)

    def lines(self, name: str, rows: pl.Series) -> pl.DataFrame:
        """The line of each of `rows` in a table with one for each `row`; nulls if it had none."""
        table = self.table(name)
        lines = positions(table["row"].to_numpy(), len(self._old_rows)).gather(rows)
        return table.select(pl.all().gather(lines))

    def state(self, name: str) -> dict[str, Any]:
        """The line of a table that has only one, or nothing."""
        return next(self.table(name).iter_rows(named=True), {})

    @cached_property
    def _new_rows(self) -> pl.Series:
        return positions(self._old_rows, len(self._old_keys))


def positions(values: Int32s, size: int) -> pl.Series:
    """Where each number below `size` stands in `values`, or null. Values of -1 are passed over."""
    places = np.full(size + 1, -1, np.int32)
    places[values] = np.arange(len(values))
    return pl.Series(places[:size]).replace(-1, None)


def by_account(table: pl.DataFrame, accounts: int, *columns: str) -> pl.DataFrame:
    """Some columns of a table with `row`, with a line for every account."""
    return table.select(pl.col(columns).gather(positions(table["row"].to_numpy(), accounts)))
