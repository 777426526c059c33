"""Ridge regression of an account's 0/1 vector of links on the vectors of its peers."""

import numpy as np

from flockwatch.analyses.recommend.accumulator import Accumulator
from flockwatch.analyses.recommend.adjacency import (
    FOLLOWED,
    FOLLOWERS,
    AdjacencyLists,
    Indices,
    neighbours,
)
from flockwatch.core.arrays import Float32s, Int64s, kernel

# Sweeps of coordinate descent. On the tests' graphs, six come within 0.002 of the exact fit.
_SWEEPS = 6


@kernel
def residuals(
    lists: AdjacencyLists, row: int, peers: Indices, accumulator: Accumulator
) -> Float32s:
    """[slot, FOLLOWED or FOLLOWERS] -> the account's link less its fitted value.

    `accumulator` must have met everybody whom a peer has a link with.
    """
    starts, places = _peer_vectors(lists, peers, accumulator)
    residual = np.zeros(2 * (accumulator.rows[0] + 1), np.float32)
    for edge_type in (FOLLOWED, FOLLOWERS):
        for other in neighbours(lists, edge_type, row):
            residual[2 * accumulator.slots[other] + edge_type] = 1
    # The L2 penalty is one more than a peer's mean number of links, so it scales with the data.
    weights, penalty = np.zeros(len(peers)), 1 + len(places) / max(len(peers), 1)
    for _ in range(_SWEEPS):
        for peer in range(len(peers)):
            start, end = np.uint64(starts[peer]), np.uint64(starts[peer + 1])
            gradient = np.float32(0)
            for at in range(start, end):
                gradient += residual[places[at]]
            step = np.float32((gradient - penalty * weights[peer]) / (end - start + penalty))
            weights[peer] += step
            for at in range(start, end):
                residual[places[at]] -= step
    return residual.reshape(-1, 2)


@kernel
def _peer_vectors(
    lists: AdjacencyLists, peers: Indices, accumulator: Accumulator
) -> tuple[Int64s, Indices]:
    """Where each peer's links start, and the place of each link among the residuals."""
    bounds, items, slots = lists.starts, lists.items, accumulator.slots
    starts = np.zeros(len(peers) + 1, np.int64)
    for number, peer in enumerate(peers):
        starts[number + 1] = starts[number]
        for edge_type in (FOLLOWED, FOLLOWERS):
            index = edge_type * lists.size + peer
            starts[number + 1] += bounds[index + 1] - bounds[index]
    places, filled = np.empty(starts[-1], np.uint32), 0
    for peer in peers:
        for edge_type in (FOLLOWED, FOLLOWERS):
            index = edge_type * lists.size + peer
            for at in range(np.uint64(bounds[index]), np.uint64(bounds[index + 1])):
                places[filled] = 2 * slots[items[at]] + edge_type
                filled += 1
    return starts, places
