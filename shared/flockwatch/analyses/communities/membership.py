"""Each account's weight of edges in its own community, and in the other that holds most."""

from dataclasses import dataclass

import numpy as np

from flockwatch.analyses.communities.adjacency import Adjacency
from flockwatch.analyses.communities.blocks import by_blocks
from flockwatch.core.arrays import Float32s, Float64s, Int32s, kernel

# An account has a second community if that holds this share of the edge weight that its own does.
# It is a rough figure.
_SECOND_COMMUNITY_SHARE = 0.5


@dataclass(frozen=True)
class Membership:
    """An array of each, by account."""

    own: Float64s
    runner_up: Int32s  # -1 if all its edges stay inside
    runner_up_weight: Float64s

    @classmethod
    def of(cls, adjacency: Adjacency, labels: Int32s) -> Membership:
        """One pass over the edges."""
        size = len(adjacency)
        fields = np.zeros(size), np.full(size, -1, np.int32), np.zeros(size)
        by_blocks(adjacency, _weigh, labels, int(labels.max(initial=-1)) + 1, *fields)
        return cls(*fields)

    def second_communities(self) -> Int32s:
        """The runner-up of each account that straddles two communities, else -1."""
        return np.where(
            self.runner_up_weight >= _SECOND_COMMUNITY_SHARE * self.own, self.runner_up, -1
        )


@kernel
def _weigh(
    starts: Int32s,
    neighbours: Int32s,
    weights: Float32s,
    first: int,
    end: int,
    labels: Int32s,
    groups: int,
    own: Float64s,
    runner_up: Int32s,
    runner_up_weight: Float64s,
) -> None:
    tally, seen = np.zeros(groups + 1), np.empty(groups + 2, np.int32)
    for node in range(first, end):
        count = 0
        for edge in range(np.uint32(starts[node]), np.uint32(starts[node + 1])):
            group = labels[np.uint32(neighbours[edge])]
            # With a branch around this write, the pass takes 1.4 times as long.
            seen[count] = group
            count += tally[group] == 0
            tally[group] += weights[edge]
        own[node] = tally[labels[node]]
        tally[labels[node]] = tally[-1] = 0
        best, most = -1, 0.0
        for group in seen[:count]:
            if tally[group] > most:
                best, most = group, tally[group]
            tally[group] = 0
        runner_up[node], runner_up_weight[node] = best, most
