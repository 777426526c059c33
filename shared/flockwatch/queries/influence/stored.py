"""The influence clusters that a snapshot holds."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl

from flockwatch.analyses.influence.forest import Forest
from flockwatch.analyses.influence.members import list_members
from flockwatch.analyses.influence.network import Network
from flockwatch.analyses.influence.overlap import reachable, shortest_chain, whole_clusters
from flockwatch.analyses.influence.report import Report, SizeClass
from flockwatch.core.arrays import Int32s
from flockwatch.model.snapshot.lookup import account_names, find_account, graph_of, per_snapshot
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.pipeline.build import build_snapshot
from flockwatch.queries.influence.view import InfluenceView, Rows
from flockwatch.queries.results import settings_of


class SnapshotClusters(InfluenceView):
    """Overlapping clusters are not stored, but searched for on request."""

    live = False

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self.forest = snapshot, stored_forest(snapshot)
        self.rule, self._level = map(snapshot.info.summary["influence"].get, ("rule", "level"))

    @property
    def report(self) -> Report:
        """How much the clusters overlapped, and what is left of them."""
        summary = self.snapshot.info.summary["influence"]
        return Report(**summary | {"sizes": [SizeClass(**sizes) for sizes in summary["sizes"]]})

    def find(self, account: str, network: str | None) -> int:
        return find_account(self.snapshot, account, network)

    def names(self, rows: Rows) -> pl.DataFrame:
        return account_names(self.snapshot, pl.Series(rows, dtype=pl.Int32))

    def members(self, root: int) -> pl.DataFrame:
        """By level and id."""
        if self.rule != "none":
            return self.forest.members(root).sort("level", "row")
        roots = np.array([root], np.int32)
        return whole_clusters(_network(self.snapshot), roots, self._level).sort("level", "row")

    def all_members(self) -> pl.DataFrame:
        """root_row, row and level, by the root's rank and then by level."""
        places = self.snapshot.accounts.select(
            root_row="influence_root_row", level="influence_level"
        )
        overlapping = _network(self.snapshot) if self.rule == "none" else None
        return list_members(
            places, self.snapshot.tables["influence_roots"], overlapping, self._level
        )

    def chains(self, accounts: Int32s) -> pl.Series:
        if self.rule != "first":
            return super().chains(accounts)
        places = np.column_stack(
            [accounts, self.forest.root[accounts], self.forest.level[accounts]]
        )
        found = [shortest_chain(_network(self.snapshot), *place) for place in places.tolist()]
        return pl.Series("chain", found, pl.List(pl.Int32))

    def memberships(self, account: int) -> pl.DataFrame:
        """row and level for each root whose whole cluster holds the account, nearest first."""
        near = reachable(_network(self.snapshot), account, self._level)
        return near.join(self.forest.roots.select("row", "rank"), "row").sort("level", "rank")


def clusters_under(snapshot: Snapshot, changes: Mapping[str, Any]) -> SnapshotClusters:
    """The snapshot's own clusters, or new ones of its links if `changes` alter its settings."""
    if not changes.items() <= snapshot.info.settings.items():
        settings = replace(settings_of(snapshot.info), **changes)
        names = snapshot.accounts.select("key", "network", "account", "handle", "name")
        graph = replace(graph_of(snapshot), accounts=names)
        snapshot = build_snapshot(graph, settings, number=snapshot.info.id, only=["influence"])
    return SnapshotClusters(snapshot)


@per_snapshot
def stored_forest(snapshot: Snapshot) -> Forest:
    """The influence clusters of a snapshot."""
    names = "influence_root_row", "influence_level", "influence_via_row"
    root, level, via = (
        snapshot.tables["accounts"][name].fill_null(-1).to_numpy() for name in names
    )
    roots, parent = snapshot.tables["influence_roots"], np.full(len(root), -1, np.int32)
    parent[roots["row"].to_numpy()] = roots["parent_row"].fill_null(-1).to_numpy()
    return Forest(root, level, via, parent, roots.clone)


@per_snapshot
def _network(snapshot: Snapshot) -> Network:
    return Network.of_graph(graph_of(snapshot))
