"""What two runs over the same events must agree on."""

import numpy as np
from polars.testing import assert_frame_equal

from flockwatch.pipeline.live.update import LIST, Update
from flockwatch.pipeline.live.view import LiveView
from flockwatch.store.snapshots import SnapshotStore


def results(store):
    """The graph, PageRank, and the influence clusters both of the snapshot and live."""
    snapshots = SnapshotStore(store)
    snapshot = snapshots.load(snapshots.catalogue().latest)
    view = LiveView()
    for block in store.read(LIST).blocks:
        view.apply(Update.decode(block))
    numbers = view.numbers(snapshot.accounts["key"].to_numpy())
    assert numbers.min() >= 0
    rows = np.full(len(view.directory) + 1, -1)
    rows[numbers] = np.arange(len(numbers))
    influence = snapshot.accounts["influence_root_row", "influence_level"].fill_null(-1)
    assert np.array_equal(rows[view.column("root")[numbers]], influence["influence_root_row"])
    assert np.array_equal(view.column("level")[numbers], influence["influence_level"])
    return {
        "accounts": snapshot.accounts["network", "account"],
        "links": snapshot.tables["links"],
        "influence": influence,
        "pagerank": snapshot.accounts["pagerank"],
    }


def assert_same_results(found, expected):
    for name in "accounts", "links", "influence":
        assert_frame_equal(found[name], expected[name], check_exact=True)
    assert (found["pagerank"] - expected["pagerank"]).abs().sum() < 1e-8
