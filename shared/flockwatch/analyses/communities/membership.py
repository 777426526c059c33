"""How firmly each account belongs to its community, and which other one comes next."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from flockwatch.analyses.communities.adjacency import Adjacency
from flockwatch.analyses.communities.description_length import BlockRates
from flockwatch.core.arrays import Float32s, Float64s, Int32s, kernel

# An account has a second community if that holds this share of the edge weight that its own does.
# It is a rough figure.
_SECOND_COMMUNITY_SHARE = 0.5


@dataclass(frozen=True)
class Membership:
    """Each account's weight of edges in its own community, and in the other that holds most."""

    own: Float64s
    runner_up: Int32s  # -1 if all its edges stay inside
    runner_up_weight: Float64s

    @classmethod
    def of(cls, adjacency: Adjacency, labels: Int32s) -> Membership:
        """One pass over the edges."""
        size, matrix = len(adjacency), adjacency.matrix
        fields = np.zeros(size), np.full(size, -1, np.int32), np.zeros(size)
        tally = np.zeros(labels.max(initial=-1) + 2)
        _weigh(matrix.indptr, matrix.indices, matrix.data, labels, tally, *fields)
        return cls(*fields)

    def second_communities(self) -> Int32s:
        """The runner-up of each account that straddles two communities, else -1."""
        return np.where(
            self.runner_up_weight >= _SECOND_COMMUNITY_SHARE * self.own, self.runner_up, -1
        )

    def confidence(self, adjacency: Adjacency, labels: Int32s, groups: Adjacency) -> Float64s:
        """From 0 to 1: the block model's odds of the account's community against the runner-up.

        Edges are not independent, so the log odds are divided by the root of their weight.
        """
        if len(groups) < 2:
            return np.ones(len(adjacency))
        between_rate, total_volume = BlockRates.of(groups).between, groups.volumes.sum()
        rates = (groups.internal + 1) / (groups.volumes**2 / (2 * total_volume) + 1)
        rates = np.maximum(rates, between_rate)
        # The appended zeros are for label -1, whose edges fall at the rate between groups.
        gains = np.append(np.log(rates / between_rate), 0)
        costs = np.append((rates - between_rate) * groups.volumes / total_volume, 0)
        odds = self.own * gains[labels] - self.runner_up_weight * gains[self.runner_up]
        odds -= adjacency.volumes * (costs[labels] - costs[self.runner_up])
        confidence: Float64s = expit(odds / np.sqrt(np.maximum(adjacency.volumes, 1)))
        return confidence


@kernel
def _weigh(
    starts: Int32s,
    neighbours: Int32s,
    weights: Float32s,
    labels: Int32s,
    tally: Float64s,
    own: Float64s,
    runner_up: Int32s,
    runner_up_weight: Float64s,
) -> None:
    seen = np.empty(len(tally) + 1, np.int32)
    for node in range(len(labels)):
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
