"""Description lengths, in nats: what a partition gains in likelihood, and what its labels cost.

The model is the planted partition, an assortative case of the degree-corrected stochastic block
model, after Zhang and Peixoto (2020), "Statistical inference of assortative community structures".
Edges fall inside each group at a Poisson rate of its own, and between groups at one shared rate. A
rate of 1 is what the degrees alone predict. In the graphs that these functions take, each node is a
group.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import gammaln, xlogy

from flockwatch.analyses.communities.adjacency import Adjacency
from flockwatch.analyses.communities.local_moving import poisson_gain
from flockwatch.core.arrays import Bools, Float64s, Int32s


@dataclass(frozen=True)
class BlockRates:
    """The mean rate of edges inside groups, and the rate between them."""

    within: float
    between: float

    @classmethod
    def of(cls, groups: Adjacency) -> BlockRates:
        """The rates that fit, with a pseudocount of one edge to keep each positive."""
        total, internal = max(groups.volumes.sum() / 2, 1e-30), groups.internal.sum()
        expected = (groups.volumes**2).sum() / (4 * total)
        return cls((internal + 1) / (expected + 1), (total - internal + 1) / (total - expected + 1))


def length_saved(groups: Adjacency, penalty: float) -> float:
    """The log-likelihood gained over one group, less `penalty` times the cost of the labels."""
    total, between_rate = groups.volumes.sum() / 2, BlockRates.of(groups).between
    fit = poisson_gain(groups.internal, between_rate * groups.volumes**2 / (4 * total)).sum()
    fit += total * (np.log(between_rate) + 1 - between_rate)
    cost = gammaln(groups.sizes.sum() + 1) - gammaln(groups.sizes + 1).sum()
    cost += np.log1p(groups.sizes).sum() - np.log1p(groups.sizes.sum())
    return float(fit - penalty * cost)


def gain_to_cost(groups: Adjacency) -> float:
    """The log-likelihood that two or more groups gain, over the cost of their labels."""
    fit = length_saved(groups, 0)
    return fit / (fit - length_saved(groups, 1))


def label_cost(sizes: Float64s, other_sizes: Float64s) -> Float64s:
    """The length of saying who is in which of two groups, and of the one more rate."""
    both = sizes + other_sizes
    cost: Float64s = gammaln(both + 2) - gammaln(sizes + 1) - gammaln(other_sizes + 1)
    return cost


def bisection_gain(internal: Float64s, other_internal: Float64s, cut: Float64s) -> Float64s:
    """The log-likelihood gained by cutting a graph in two; 0 unless the cut is unusually light."""
    volume, other_volume = 2 * internal + cut, 2 * other_internal + cut
    total_volume = volume + other_volume + 1e-30
    between_rate = np.minimum((cut + 1e-9) / (volume * other_volume / total_volume + 1e-9), 1)
    saved: Float64s = total_volume / 2 * (np.log(between_rate) + 1 - between_rate)
    saved += poisson_gain(internal, between_rate * volume**2 / (2 * total_volume))
    return saved + poisson_gain(other_internal, between_rate * other_volume**2 / (2 * total_volume))


class GroupPairs:
    """Each pair of adjacent groups, and what several models gain by keeping the two apart."""

    def __init__(self, groups: Adjacency) -> None:
        entries = groups.matrix.tocoo()
        rank = groups.sizes * len(groups) + np.arange(len(groups))  # by size, then by number
        once = rank[entries.row] < rank[entries.col]
        self.smaller: Int32s = entries.row[once]
        self.larger: Int32s = entries.col[once]
        self._sizes = groups.sizes
        self._cut = entries.data[once].astype(np.float64)
        self._internal = self._both(groups.internal)
        self._volumes = self._both(groups.volumes)
        self._total_volume = groups.volumes.sum()

    @cached_property
    def cost(self) -> Float64s:
        """The `label_cost` of each pair."""
        return label_cost(*self._both(self._sizes))

    def are_siblings(self, parents: Int32s) -> Bools:
        """Whether the two of each pair have the same parent."""
        same: Bools = parents[self.smaller] == parents[self.larger]
        return same

    def gain_with_own_rates(self, rates: BlockRates) -> Float64s:
        """The log-likelihood gained when each group has an internal rate of its own."""

        def fit(internal: Float64s, volume: Float64s) -> Float64s:
            saved: Float64s = poisson_gain(
                internal, rates.between * volume**2 / (2 * self._total_volume)
            )
            return saved

        return self._gain_apart(fit)

    def gain_in_isolation(self) -> Float64s:
        """The same, if the rest of the graph were not there."""
        return bisection_gain(*self._internal, self._cut)

    def gain_with_shared_rate(self, rates: BlockRates) -> Float64s:
        """The log-likelihood gained when all groups share one internal rate.

        This is modularity at a fitted resolution, so it overlooks small groups. See Newman (2016),
        "Equivalence between modularity optimization and maximum likelihood methods for community
        detection".
        """
        expected = self._volumes[0] * self._volumes[1] / self._total_volume
        contrast = float(np.log(rates.within / rates.between))
        saved: Float64s = expected * (rates.within - rates.between) - self._cut * contrast
        return saved

    def gain_in_map_equation(self) -> Float64s:
        """The length saved under the map equation, for a random walk of one step an edge.

        See Rosvall and Bergstrom, "Maps of random walks on complex networks reveal community
        structure".
        """

        def fit(internal: Float64s, volume: Float64s) -> Float64s:
            exits = np.maximum(volume - 2 * internal, 0)
            saved: Float64s = xlogy(exits, exits) - xlogy(exits + volume, exits + volume) / 2
            return saved

        exits = 2 * self._cut.sum()
        fewer = np.maximum(exits - 2 * self._cut, 0)
        index: Float64s = (xlogy(fewer, fewer) - xlogy(exits, exits)) / 2
        return self._gain_apart(fit) + index

    def _gain_apart(self, fit: Callable[[Float64s, Float64s], Float64s]) -> Float64s:
        (internal, other_internal), (volume, other_volume) = self._internal, self._volumes
        together = fit(internal + other_internal + self._cut, volume + other_volume)
        return fit(internal, volume) + fit(other_internal, other_volume) - together

    def _both(self, values: Float64s) -> tuple[Float64s, Float64s]:
        return values.take(self.smaller), values.take(self.larger)
