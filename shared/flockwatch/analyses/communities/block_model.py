"""The planted partition, an assortative case of the degree-corrected stochastic block model.

Edges fall inside each group at a Poisson rate of its own, and between groups at one shared rate. A
rate of 1 is what the degrees alone predict. See Zhang and Peixoto (2020), "Statistical inference of
assortative community structures". Log-likelihoods are in nats.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numba.extending import register_jitable
from scipy.special import gammaln, xlogy

from flockwatch.analyses.communities.adjacency import Adjacency
from flockwatch.analyses.communities.blocks import by_blocks
from flockwatch.core.arrays import Bools, Float32s, Float64s, Int32s, kernel
from flockwatch.core.labels import totals

# The weight of the prior that favours large groups. At its full weight of 1 it drags the accounts
# with few edges into them, and at 0 chance leaves many tiny groups. Set by trial.
SIZE_PRIOR = 0.5


@dataclass(frozen=True)
class BlockModel:
    """What the model needs of each group. Only edges with a label at both ends count."""

    internal: Float64s  # the weight of the edges inside it
    volumes: Float64s  # its accounts' weighted degrees
    is_held: Bools  # whether each account has most of its weight in its own group

    @classmethod
    def fit(cls, adjacency: Adjacency, labels: Int32s, damped: bool = False) -> BlockModel:
        """One pass over the edges, with the root of each weight if `damped`."""
        own, labelled = np.zeros((2, len(adjacency)))
        by_blocks(adjacency, _weigh, labels, damped, own, labelled)
        return cls(totals(labels, own) / 2, totals(labels, labelled), 2 * own > labelled)

    @cached_property
    def total(self) -> float:
        """The weight of all edges."""
        return float(self.volumes.sum()) / 2 or 1.0

    @property
    def null_weights(self) -> Float64s:
        """As those of `Adjacency`."""
        return self.volumes / math.sqrt(2 * self.total)

    @cached_property
    def expected(self) -> Float64s:
        """The weight inside each group at a rate of 1."""
        return self.volumes**2 / (4 * self.total)

    @cached_property
    def between_rate(self) -> float:
        """A pseudocount of one edge keeps it positive."""
        return float(
            (self.total - self.internal.sum() + 1) / (self.total - self.expected.sum() + 1)
        )

    @property
    def modularity(self) -> float:
        """The share of the weight that is inside groups, less the share that chance puts there."""
        return float(self.internal.sum() - self.expected.sum()) / self.total

    @property
    def information(self) -> float:
        """The log-likelihood gained for each edge: what one end's group says of the other's."""
        between = self.total - self.internal.sum()
        found, chance = (
            np.maximum(np.append(inside, outside), 1e-12) / self.total
            for inside, outside in (
                (self.internal, between),
                (self.expected, self.total - self.expected.sum()),
            )
        )
        return math.copysign(xlogy(found, found / chance).sum(), self.modularity)


@register_jitable
def poisson_gain[Amount: (float, Float64s)](weight: Amount, expected: Amount) -> Amount:
    """The Poisson log-likelihood ratio of a `weight` above the `expected` one, else 0."""
    expected = expected + 1e-12
    weight = np.maximum(weight, expected)
    saved: Amount = weight * np.log(weight / expected) - weight + expected
    return saved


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


@kernel
def _weigh(
    starts: Int32s,
    neighbours: Int32s,
    weights: Float32s,
    first: int,
    end: int,
    labels: Int32s,
    damped: bool,
    own: Float64s,
    labelled: Float64s,
) -> None:
    for node in range(first, end):
        if labels[node] >= 0:
            inside = anywhere = 0.0
            for edge in range(np.uint32(starts[node]), np.uint32(starts[node + 1])):
                group = labels[np.uint32(neighbours[edge])]
                weight = np.sqrt(weights[edge]) if damped else weights[edge]
                inside += weight * (group == labels[node])
                anywhere += weight * (group >= 0)
            own[node], labelled[node] = inside, anywhere
