"""Ridge regression of an account's 0/1 line of links on the lines of its peers."""

import numpy as np

from flockwatch.analyses.recommend.lists import FOLLOWED, FOLLOWERS, Indices, Lists, neighbours
from flockwatch.analyses.recommend.tally import Tally
from flockwatch.core.arrays import Float32s, Int64s, kernel

_SWEEPS = 6  # of coordinate descent


@kernel
def residuals(lists: Lists, row: int, peers: Indices, tally: Tally) -> Float32s:
    """[slot, FOLLOWED or FOLLOWERS] -> the account's link less its fitted value.

    `tally` must have met everybody whom a peer has a link with.
    """
    starts, places = _lines(lists, peers, tally)
    residual = np.zeros(2 * (tally.rows[0] + 1), np.float32)
    for side in (FOLLOWED, FOLLOWERS):
        for other in neighbours(lists, side, row):
            residual[2 * tally.slots[other] + side] = 1
    weights, penalty = np.zeros(len(peers)), 1 + len(places) / max(len(peers), 1)
    for _ in range(_SWEEPS):
        for peer in range(len(peers)):
            start, end = np.uint64(starts[peer]), np.uint64(starts[peer + 1])
            slope = np.float32(0)
            for at in range(start, end):
                slope += residual[places[at]]
            step = np.float32((slope - penalty * weights[peer]) / (end - start + penalty))
            weights[peer] += step
            for at in range(start, end):
                residual[places[at]] -= step
    return residual.reshape(-1, 2)


@kernel
def _lines(lists: Lists, peers: Indices, tally: Tally) -> tuple[Int64s, Indices]:
    """Where each peer's links start, and the place of each link among the residuals."""
    bounds, items, slots = lists.starts, lists.items, tally.slots
    starts = np.zeros(len(peers) + 1, np.int64)
    for number, peer in enumerate(peers):
        starts[number + 1] = starts[number]
        for side in (FOLLOWED, FOLLOWERS):
            index = side * lists.size + peer
            starts[number + 1] += bounds[index + 1] - bounds[index]
    places, filled = np.empty(starts[-1], np.uint32), 0
    for peer in peers:
        for side in (FOLLOWED, FOLLOWERS):
            index = side * lists.size + peer
            for at in range(np.uint64(bounds[index]), np.uint64(bounds[index + 1])):
                places[filled] = 2 * slots[items[at]] + side
                filled += 1
    return starts, places
