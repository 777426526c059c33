"""The questions that both a snapshot's influence clusters and the live ones can answer."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl

from flockwatch.analyses.influence.forest import Forest
from flockwatch.core.arrays import Int32s
from flockwatch.core.errors import NotFoundError
from flockwatch.model.snapshot.snapshot import Snapshot

MAX_ANCESTORS = 100  # a rough limit on the length of an answer

type Rows = Sequence[int] | pl.Series


class InfluenceView(ABC):
    """A `row` is whatever number this view's forest gives an account."""

    snapshot: Snapshot
    forest: Forest
    rule: str
    live: bool

    @abstractmethod
    def find(self, account: str, network: str | None) -> int:
        """The row of an id or a handle."""

    @abstractmethod
    def names(self, rows: Rows) -> pl.DataFrame:
        """account, network, handle and name of some rows."""

    @abstractmethod
    def members(self, root: int) -> pl.DataFrame:
        """row and level of a root's members, the nearest first."""

    def chains(self, accounts: Int32s) -> pl.Series:
        """The list from each of some placed accounts to its root."""
        return self.forest.chains(accounts)

    def find_root(self, account: str, network: str | None) -> int:
        """`find`, for an account that must be a root."""
        if (row := self.find(account, network)) not in self.forest.roots["row"]:
            raise NotFoundError(f"'{account}' is not the root of an influence cluster")
        return row

    def roots(self, parent: str | None = None, network: str | None = None) -> pl.DataFrame:
        """The largest first: all, or the children of one."""
        return self.forest.roots if parent is None else self.children(self.find(parent, network))

    def children(self, root: int) -> pl.DataFrame:
        """The roots whose nearest other cluster is this root's, the largest first."""
        return self.forest.roots.filter(parent_row=root)

    def ancestors(self, root: int) -> list[int]:
        """A root's parent, its parent, and so on."""
        return self.forest.ancestors(root, MAX_ANCESTORS)

    def named(self, table: pl.DataFrame) -> pl.DataFrame:
        """Some lines of `roots` or `members` with their accounts' names, and any parent's id."""
        if "parent_row" in table.columns:
            rows = table["parent_row"].drop_nulls().unique()
            ids = self.names(rows)["account"]
            parent = pl.col("parent_row").replace_strict(rows, ids, default=None)
            table = table.with_columns(parent=parent.cast(pl.String))
        return table.hstack(self.names(table["row"]))

    def place(self, row: int) -> dict[str, Any]:
        """An account's names; if it is in a cluster, also its root, level, chain and ancestors."""
        own = self.names([row]).row(0, named=True)
        if (root := int(self.forest.root[row])) < 0:
            return own
        return own | {
            "root": self.names([root])["account"].item(),
            "level": int(self.forest.level[row]),
            "chain": self.names(self.chains(np.array([row], np.int32))[0]).to_dicts(),
            "ancestors": self.names(self.ancestors(root)).to_dicts(),
        }
