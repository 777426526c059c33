"""Finds where the evidence has changed since a community was last examined.

Each account keeps a sketch of its edges: the sum of their weights, each with a random sign for the
neighbour (Alon, Matias and Szegedy 1996). The square of a sketch's change estimates how many of
the edges have changed, so no earlier graph is needed.
"""

import numpy as np

from flockwatch.analyses.communities.adjacency import Adjacency
from flockwatch.core.arrays import Bools, Float32s, Int32s, Keys
from flockwatch.core.labels import totals

# The share of its edges that must have changed before a community may split or merge. A lower one
# notices a change sooner, but costs time. It is a rough figure.
_STALE_CHURN = 0.1
# An examination costs the same however little is stale, so it waits for this share of the graph.
_WORTH_EXAMINING = 0.01


def sketches_of(adjacency: Adjacency, keys: Keys) -> Float32s:
    """One for each account."""
    signs = (keys & np.uint64(1)).astype(np.float32) * 2 - 1
    sketches: Float32s = adjacency.matrix @ signs
    return sketches


def stale_groups(adjacency: Adjacency, labels: Int32s, changes: Float32s) -> Bools:
    """Which groups to examine now, from the `changes` in their accounts' sketches."""
    volumes = totals(labels, adjacency.volumes)
    stale = totals(labels, np.square(changes, dtype=np.float64)) > _STALE_CHURN * volumes
    return stale & (volumes[stale].sum() >= _WORTH_EXAMINING * volumes.sum())
