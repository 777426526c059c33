"""The influence clusters of a fixed graph, under any rule."""

from functools import cached_property

import numpy as np
import polars as pl

from flockwatch.analyses.influence.forest import with_nulls
from flockwatch.analyses.influence.members import list_members
from flockwatch.analyses.influence.nearest import PLACEMENT, NearestRootSearch
from flockwatch.analyses.influence.network import Network
from flockwatch.analyses.influence.overlap import first_clusters
from flockwatch.analyses.influence.reach import reach
from flockwatch.analyses.influence.report import Report, summarize
from flockwatch.analyses.influence.roots import elect_roots
from flockwatch.core.arrays import Int32s
from flockwatch.core.settings.influence import InfluenceSettings


class Clusters:
    """Overlapping clusters around the most retweeted accounts, with the duplicates removed.

    A root's cluster holds the accounts within `settings.level` retweets or replies of it. The rule
    `nearest` keeps each account in the cluster that minimises its level, `first` in that of the
    highest-ranked root, and `none` in all. The first two are Algorithms 2 and 3, and Algorithm 1,
    of Paul and Dutta, "Duplicate Removal for Overlapping Clusters: A Study Using Social Media Data"
    (2019), computed by graph search without listing the overlapping clusters.

    It takes the edges and the settings, and gives the tables `places`, `roots` and `members`, and a
    `report`. Accounts are rows, numbered in the order of their ids. Null stands for none.
    """

    def __init__(self, network: Network, settings: InfluenceSettings) -> None:
        self._network, self._settings = network, settings
        self._reach = reach(network, settings)
        scores = self._reach.sizes if settings.rank == "reach" else network.audience_sizes
        self._roots = elect_roots(scores, settings.top, _in_row_order)

    @cached_property
    def places(self) -> pl.DataFrame:
        """Each account's root_row, level, via_row, parent_row and parent_level.

        Under `none` it is the nearest of the account's clusters. Under `first` the last three are
        null: nobody keeps a second place, and a chain may pass through other clusters.
        """
        size, level = len(self._network.keys), self._settings.level
        if self._settings.rule == "first":
            taken = first_clusters(self._network, self._roots, level)
            table: Int32s = np.full((len(PLACEMENT), size), -1, np.int32)
            table[:2, taken["row"].to_numpy()] = taken.select("root_row", "level").to_numpy().T
        else:
            everyone = np.arange(size, dtype=np.int32)
            table = NearestRootSearch(self._network, self._roots, level).placements(everyone)
        columns = "root_row", "level", "via_row", "parent_row", "parent_level"
        return with_nulls(pl.DataFrame(dict(zip(columns, table, strict=False))))

    @cached_property
    def roots(self) -> pl.DataFrame:
        """row, rank (from 1), audience, reach, size, parent_row and parent_level, by rank."""
        rows = self._roots
        kept = np.bincount(self.places["root_row"].drop_nulls(), minlength=self.places.height)[rows]
        whole = np.maximum(self._reach.sizes[rows], kept)  # an estimate may fall short
        columns = {
            "row": rows,
            "rank": np.arange(1, len(rows) + 1),
            "audience": self._network.audience_sizes[rows],
            "reach": whole,
            "size": whole if self._settings.rule == "none" else kept,
        }
        parents = self.places.select("parent_row", "parent_level")[rows]
        return pl.DataFrame(columns).cast(pl.Int32).hstack(parents)

    @cached_property
    def report(self) -> Report:
        """The counts that Paul and Dutta tabulate."""
        distinct = self.places["root_row"].count()
        return summarize(self.roots, distinct, self._reach.error, self._settings)

    def members(self) -> pl.DataFrame:
        """root_row, row and level, by the root's rank and then by level."""
        overlapping = self._network if self._settings.rule == "none" else None
        return list_members(self.places, self.roots, overlapping, self._settings.level)


def _in_row_order(rows: Int32s) -> Int32s:
    return np.argsort(rows, kind="stable").astype(np.int32)
