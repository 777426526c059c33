"""The influence clusters that a snapshot holds."""

import numpy as np

from flockwatch.analyses.influence.forest import Forest
from flockwatch.model.snapshot.lookup import per_snapshot
from flockwatch.model.snapshot.snapshot import Snapshot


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
