"""The influence clusters of some files or tables."""

from functools import cached_property

import polars as pl

from flockwatch.analyses.influence.clusters import Clusters
from flockwatch.analyses.influence.network import Network
from flockwatch.analyses.influence.report import Report, most_prominent
from flockwatch.core.settings import Settings
from flockwatch.model.graph.graph import Graph
from flockwatch.pipeline.inputs import Given, Inputs
from flockwatch.readers.options import ReadOptions


class InfluenceClusters:
    """Tables of account ids. If there are several networks, each ends with a `network` column."""

    def __init__(self, graph: Graph, settings: Settings) -> None:
        self._graph = graph
        self._clusters = Clusters(Network.of_graph(graph), settings)

    @cached_property
    def members(self) -> pl.DataFrame:
        """root, account and level, by the root's rank and then by level."""
        return self._named(self._clusters.members(), root_row="root", row="account")

    @property
    def roots(self) -> pl.DataFrame:
        """root, rank, audience, reach, size, parent and parent_level, by rank."""
        return self._named(self._clusters.roots, row="root", parent_row="parent")

    @property
    def prominent(self) -> pl.DataFrame:
        """The ten of `roots` that keep the most members."""
        return most_prominent(self.roots)

    @property
    def report(self) -> Report:
        """Clusters, distinct accounts, duplicates before and after, and the histogram of sizes."""
        return self._clusters.report

    def _named(self, table: pl.DataFrame, **names: str) -> pl.DataFrame:
        """Ids under new names in place of some columns of rows."""
        ids, networks = self._graph.accounts["account"], self._graph.accounts["network"]
        if networks.n_unique() > 1:
            table = table.with_columns(networks.gather(table["row"]))
        return table.with_columns(ids.gather(table[old]).alias(old) for old in names).rename(names)


def influence_clusters(
    source: Given, *, type: str | None = None, **settings: object
) -> InfluenceClusters:
    """Cluster the retweets and replies in paths or tables, by `level`, `top`, `rank` and `rule`."""
    chosen = Settings.load(**settings)
    return InfluenceClusters(Inputs(source, ReadOptions(type=type)).graph(chosen), chosen)
