"""The influence clusters that a request sees: dedup's, or a snapshot's."""

from collections.abc import Sequence
from typing import Annotated, TypeAlias
from weakref import WeakKeyDictionary

import numpy as np
import polars as pl
from fastapi import Depends, Request

from flockwatch.analyses.influence.forest import Forest, placed_forest
from flockwatch.analyses.influence.nearest import PLACEMENT
from flockwatch.analyses.influence.network import Network
from flockwatch.analyses.influence.overlap import reachable, shortest_chain, whole_clusters
from flockwatch.core.errors import NotFoundError
from flockwatch.model.snapshot.lookup import find_account, graph_of, per_snapshot, row_index
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.pipeline.live.view import LiveView
from flockwatch.queries.influence import stored_forest
from flockwatch_services.api.answers import AccountName, accounts_as
from flockwatch_services.api.parameters import TheContext, TheSnapshot, live_view
from flockwatch_services.api.work import Work

_LIVE_FORESTS: WeakKeyDictionary[LiveView, tuple[int, Forest]] = WeakKeyDictionary()


class SnapshotClusters:
    """Accounts are rows. Overlapping clusters are not stored, but searched for on request."""

    live = False

    def __init__(self, snapshot: Snapshot, work: Work) -> None:
        self.snapshot, self._work = snapshot, work
        self.rule: str = snapshot.info.summary["influence"]["rule"]
        self._level: int = snapshot.info.summary["influence"]["level"]
        self.forest = stored_forest(snapshot)

    def find(self, account: str, network: str | None) -> int:
        """The row of an id or a handle."""
        return find_account(self.snapshot, account, network)

    def names(self, rows: Sequence[int]) -> list[AccountName]:
        """The names of some rows."""
        return accounts_as(AccountName, self.snapshot, rows)

    async def members(self, root: int) -> pl.DataFrame:
        """row and level, by level and id."""

        def listed() -> pl.DataFrame:
            if self.rule != "none":
                return self.forest.members(root)
            return whole_clusters(_network(self.snapshot), np.array([root], np.int32), self._level)

        return await self._work.on(
            self.snapshot, ("influence members", root), lambda: listed().sort("level", "row")
        )

    async def chain(self, account: int) -> list[int]:
        """From a placed account to its root."""
        if self.rule != "first":
            return self.forest.chain(account)
        root, level = int(self.forest.root[account]), int(self.forest.level[account])
        return await self._work.on(
            self.snapshot,
            ("influence chain", account),
            lambda: shortest_chain(_network(self.snapshot), account, root, level),
        )

    async def memberships(self, account: int) -> pl.DataFrame:
        """row and level for each root whose whole cluster holds the account, nearest first."""

        def search() -> pl.DataFrame:
            near = reachable(_network(self.snapshot), account, self._level)
            return near.join(self.forest.roots.select("row", "rank"), "row").sort("level", "rank")

        return await self._work.on(self.snapshot, ("influence memberships", account), search)


class LiveClusters:
    """Accounts are dedup's numbers. No method waits, so a request sees one state."""

    live = True
    rule = "nearest"

    def __init__(self, snapshot: Snapshot, view: LiveView) -> None:
        self.snapshot, self._view = snapshot, view
        self.forest = _live_forest(view)

    def find(self, account: str, network: str | None) -> int:
        """The number of an id, or of a handle that the snapshot knows."""
        try:
            return self._view.find(account, network)
        except NotFoundError:
            row = find_account(self.snapshot, account, network)
            number = int(self._view.numbers(row_index(self.snapshot).keys[[row]])[0])
            if number < 0:
                raise
            return number

    def names(self, numbers: Sequence[int]) -> list[AccountName]:
        """With the handle and name that the snapshot has, if it has the account."""
        directory, chosen = self._view.directory, np.array(numbers, np.int32)
        rows = pl.Series(row_index(self.snapshot).find(directory.index.keys[chosen]))
        known = self.snapshot.tables["accounts"].select(
            pl.col("handle", "name").gather(rows.replace(-1, None))
        )
        return [AccountName(**name) for name in directory.names(chosen).hstack(known).to_dicts()]

    async def members(self, root: int) -> pl.DataFrame:
        """row and level, by level and key, which no order of arrival changes."""
        members = self.forest.members(root)
        keys = self._view.directory.index.keys[members["row"].to_numpy()]
        return members.with_columns(key=keys).sort("level", "key")

    async def chain(self, account: int) -> list[int]:
        """From a placed account to its root."""
        return self.forest.chain(account)


AnyClusters: TypeAlias = LiveClusters | SnapshotClusters


async def _clusters(request: Request, context: TheContext, snapshot: TheSnapshot) -> AnyClusters:
    """Live, unless a snapshot is asked for or the deployment's rule is not `nearest`."""
    live = live_view(request)
    if live is None or context.settings.rule != "nearest":
        return SnapshotClusters(snapshot, context.work)
    return LiveClusters(snapshot, live)


TheClusters: TypeAlias = Annotated[AnyClusters, Depends(_clusters)]


def _live_forest(view: LiveView) -> Forest:
    """Requests between two updates share one list of roots."""
    if view not in _LIVE_FORESTS or _LIVE_FORESTS[view][0] != view.version:
        placed = {name: view.column(name) for name in PLACEMENT}
        _LIVE_FORESTS[view] = view.version, placed_forest(placed, view.column("present"))
    return _LIVE_FORESTS[view][1]


@per_snapshot
def _network(snapshot: Snapshot) -> Network:
    return Network.of_graph(graph_of(snapshot))
