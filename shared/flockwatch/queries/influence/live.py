"""The influence clusters that dedup keeps current."""

from weakref import WeakKeyDictionary

import numpy as np
import polars as pl

from flockwatch.analyses.influence.forest import Forest, placed_forest
from flockwatch.analyses.influence.nearest import PLACEMENT
from flockwatch.core.errors import NotFoundError
from flockwatch.model.snapshot.lookup import find_account, row_index
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.pipeline.live.view import LiveView
from flockwatch.queries.influence.view import InfluenceView, Rows

_FORESTS: WeakKeyDictionary[LiveView, tuple[int, Forest]] = WeakKeyDictionary()


class LiveClusters(InfluenceView):
    """Rows are dedup's numbers. Ask it between two updates, so that an answer shows one state."""

    live = True
    rule = "nearest"

    def __init__(self, snapshot: Snapshot, view: LiveView) -> None:
        self.snapshot, self._view = snapshot, view
        self.forest = _forest_of(view)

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

    def names(self, rows: Rows) -> pl.DataFrame:
        """With the handle and name that the snapshot has, if it has the account."""
        directory, numbers = self._view.directory, np.asarray(rows, np.int32)
        known = pl.Series(row_index(self.snapshot).find(directory.index.keys[numbers]))
        shown = pl.col("handle", "name").gather(known.replace(-1, None))
        return directory.names(numbers).hstack(self.snapshot.accounts.select(shown))

    def members(self, root: int) -> pl.DataFrame:
        """By level and key, which no order of arrival changes."""
        members = self.forest.members(root)
        keys = self._view.directory.index.keys[members["row"].to_numpy()]
        return members.with_columns(key=keys).sort("level", "key")


def _forest_of(view: LiveView) -> Forest:
    """Questions between two updates share one list of roots."""
    if view not in _FORESTS or _FORESTS[view][0] != view.version:
        placed = {name: view.column(name) for name in PLACEMENT}
        _FORESTS[view] = view.version, placed_forest(placed, view.column("present"))
    return _FORESTS[view][1]
