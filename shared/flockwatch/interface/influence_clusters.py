"""Whom each root's posts reach."""

from functools import cached_property
from typing import Any

import polars as pl

from flockwatch.analyses.influence.report import Report, most_prominent
from flockwatch.core.settings.influence import InfluenceSettings
from flockwatch.interface.arguments import Folder, source_of
from flockwatch.model.snapshot.lookup import networks
from flockwatch.pipeline.inputs import Given
from flockwatch.queries.influence.stored import SnapshotClusters, clusters_under
from flockwatch.queries.results import with_ids


class InfluenceClusters:
    """Tables of account ids. If there are several networks, each ends with a `network` column."""

    def __init__(self, clusters: SnapshotClusters) -> None:
        self._clusters, self._snapshot = clusters, clusters.snapshot

    @cached_property
    def members(self) -> pl.DataFrame:
        """root, account and level, by the root's rank and then by level."""
        return self._with_ids(self._clusters.all_members())

    @property
    def roots(self) -> pl.DataFrame:
        """root, rank, audience, reach, size, parent and parent_level, by rank."""
        return self._with_ids(self._snapshot.tables["influence_roots"]).rename({"account": "root"})

    @property
    def prominent(self) -> pl.DataFrame:
        """The ten of `roots` that keep the most members."""
        return most_prominent(self.roots)

    @property
    def report(self) -> Report:
        """Clusters, distinct accounts, duplicates before and after, and the histogram of sizes."""
        return self._clusters.report

    def _with_ids(self, table: pl.DataFrame) -> pl.DataFrame:
        if len(networks(self._snapshot)) > 1:
            table = table.with_columns(self._snapshot.accounts["network"].gather(table["row"]))
        return with_ids(self._snapshot, table)


def influence_clusters(
    source: Given = None,
    *,
    data: Folder = None,
    url: str | None = None,
    snapshot: int | None = None,
    **options: Any,
) -> InfluenceClusters:
    """Cluster accounts by retweets and replies, under `level`, `top`, `rank` and `rule`.

    `source`, `data`, `url`, `snapshot` and the other `options` are as in `analyze`.
    """
    asked = source_of(source, data, url, snapshot, options)
    changes = asked.chosen_of(InfluenceSettings)
    results = asked.open(["influence"], adjustable=changes)
    return InfluenceClusters(clusters_under(results.snapshot, changes))
