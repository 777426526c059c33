"""Questions about finished clusters, whether live or from a snapshot."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from flockwatch.core.arrays import Int32s


@dataclass(frozen=True)
class Forest:
    """Each account's root, level and next step, and each root's parent, with -1 for none."""

    root: Int32s
    level: Int32s
    via: Int32s
    parent: Int32s
    list_roots: Callable[[], pl.DataFrame]  # row, rank, size, parent_row, parent_level at least

    @cached_property
    def roots(self) -> pl.DataFrame:
        """The largest cluster first."""
        return largest_first(self.list_roots())

    def members(self, root: int) -> pl.DataFrame:
        """row and level of those whose root this is."""
        rows = np.flatnonzero(self.root == root).astype(np.int32)
        return pl.DataFrame({"row": rows, "level": self.level[rows]})

    def chains(self, accounts: Int32s) -> pl.Series:
        """The list from each account to its root; each retweeted or replied to the next."""
        steps = [accounts]
        while (steps[-1] >= 0).any():
            steps.append(np.where(steps[-1] >= 0, self.via[steps[-1]], -1))
        padded = pl.Series("chain", np.column_stack(steps)).arr.to_list()
        return padded.list.filter(pl.element() >= 0)

    def ancestors(self, root: int, most: int) -> list[int]:
        """A root's parent, its parent, and so on. Roots that retweet each other end the walk."""
        walk = [root]
        while len(walk) <= most:
            parent = int(self.parent[walk[-1]])
            if parent < 0 or parent in walk:
                break
            walk.append(parent)
        return walk[1:]


def placed_forest(placed: Mapping[str, Int32s], present: Int32s) -> Forest:
    """From the columns of PLACEMENT. A root that is no longer `present` is left out."""

    def list_roots() -> pl.DataFrame:
        rows = np.flatnonzero((placed["rank"] >= 0) & (present > 0)).astype(np.int32)
        columns = {
            "row": rows,
            "rank": placed["rank"][rows] + 1,
            "size": np.bincount(placed["root"] + 1)[rows + 1],
            "parent_row": placed["parent"][rows],
            "parent_level": placed["parent_level"][rows],
        }
        return with_nulls(pl.DataFrame(columns))

    return Forest(placed["root"], placed["level"], placed["via"], placed["parent"], list_roots)


def largest_first(roots: pl.DataFrame) -> pl.DataFrame:
    """Roots by the members that they keep, then by rank."""
    return roots.sort("size", "rank", descending=[True, False])


def with_nulls(table: pl.DataFrame) -> pl.DataFrame:
    """Null in place of -1."""
    return table.select(pl.when(pl.all() >= 0).then(pl.all()))
