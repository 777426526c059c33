"""The influence clusters of some files or tables."""

from functools import cached_property

import polars as pl

from flockwatch.exports.tables import with_ids
from flockwatch.graph.graph import Graph
from flockwatch.influence.clusters import Clusters
from flockwatch.influence.network import Network
from flockwatch.influence.report import Report, most_prominent
from flockwatch.readers.options import ReadOptions
from flockwatch.settings import Settings
from flockwatch.sources import Given, Sources


class InfluenceClusters:
    """Tables of account ids. If there are several networks, each ends with a `network` column."""

    def __init__(self, graph: Graph, settings: Settings) -> None:
        self._graph = graph
        self._clusters = Clusters(Network.of_graph(graph), settings)

    @cached_property
    def members(self) -> pl.DataFrame:
        """root, account and level, by the root's rank and then by level."""
        return self._named(self._clusters.members())

    @property
    def roots(self) -> pl.DataFrame:
        """root, rank, audience, reach, size, parent and parent_level, by rank."""
        return self._named(self._clusters.roots.rename({"row": "root_row"}))

    @property
    def prominent(self) -> pl.DataFrame:
        """The ten of `roots` that keep the most members."""
        return most_prominent(self.roots)

    @property
    def report(self) -> Report:
        """Clusters, distinct accounts, duplicates before and after, and the histogram of sizes."""
        return self._clusters.report

    def _named(self, table: pl.DataFrame) -> pl.DataFrame:
        networks = self._graph.accounts["network"]
        if networks.n_unique() > 1:
            table = table.with_columns(networks.gather(table["root_row"]))
        return with_ids(self._graph, table)


def influence_clusters(
    source: Given, *, type: str | None = None, **settings: object
) -> InfluenceClusters:
    """Cluster the retweets and replies in paths or tables, by `level`, `top`, `rank` and `rule`."""
    chosen = Settings.load(**settings)
    return InfluenceClusters(Sources(source, ReadOptions(type=type)).graph(), chosen)
