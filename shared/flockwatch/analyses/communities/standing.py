"""Where each account stands in its community."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from flockwatch.analyses.communities.evidence import Rates
from flockwatch.analyses.communities.ties import Ties
from flockwatch.core.arrays import Float32s, Float64s, Int32s, kernel

_STRADDLES = 0.5  # of its weight in its own community, that an account must have in a second


@dataclass(frozen=True)
class Pulls:
    """Each account's weight of ties in its own community, and in the other that holds most."""

    own: Float64s
    rival: Int32s  # -1 if all its ties stay inside
    rival_weight: Float64s

    @classmethod
    def of(cls, ties: Ties, labels: Int32s) -> "Pulls":
        """One pass over the ties."""
        size, matrix = len(ties), ties.matrix
        pulls = cls(np.zeros(size), np.full(size, -1, np.int32), np.zeros(size))
        tally = np.zeros(labels.max(initial=-1) + 2)
        arrays = matrix.indptr, matrix.indices, matrix.data
        _weigh(*arrays, labels, tally, pulls.own, pulls.rival, pulls.rival_weight)
        return pulls

    def second_communities(self) -> Int32s:
        """The rival of each account that straddles two communities, else -1."""
        return np.where(self.rival_weight >= _STRADDLES * self.own, self.rival, -1)

    def confidence(self, ties: Ties, labels: Int32s, groups: Ties) -> Float64s:
        """From 0 to 1: the odds of the account's community against its rival, under the model.

        Ties are not independent, so the log odds are divided by the root of their weight.
        """
        if len(groups) < 2:
            return np.ones(len(ties))
        background, ends = Rates.of(groups).background, groups.volumes.sum()
        rates = (groups.inner + 1) / (groups.volumes**2 / (2 * ends) + 1)
        rates = np.maximum(rates, background)
        # The appended zeros are for label -1: against no rival, the background is the alternative.
        gains = np.append(np.log(rates / background), 0)
        costs = np.append((rates - background) * groups.volumes / ends, 0)
        odds = self.own * gains[labels] - self.rival_weight * gains[self.rival]
        odds -= ties.volumes * (costs[labels] - costs[self.rival])
        confidence: Float64s = expit(odds / np.sqrt(np.maximum(ties.volumes, 1)))
        return confidence


@kernel
def _weigh(
    starts: Int32s,
    neighbours: Int32s,
    weights: Float32s,
    labels: Int32s,
    tally: Float64s,
    own: Float64s,
    rival: Int32s,
    rival_weight: Float64s,
) -> None:
    seen = np.empty(len(tally) + 1, np.int32)
    for node in range(len(labels)):
        count = 0
        for tie in range(np.uint32(starts[node]), np.uint32(starts[node + 1])):
            group = labels[np.uint32(neighbours[tie])]
            seen[count] = group
            count += tally[group] == 0
            tally[group] += weights[tie]
        own[node] = tally[labels[node]]
        tally[labels[node]] = tally[-1] = 0
        best, most = -1, 0.0
        for group in seen[:count]:
            if tally[group] > most:
                best, most = group, tally[group]
            tally[group] = 0
        rival[node], rival_weight[node] = best, most
