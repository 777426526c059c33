"""Local moving: each node in turn joins the neighbouring group that raises the quality most."""

import math

import numpy as np
from numba.extending import register_jitable

from flockwatch.analyses.communities.adjacency import Adjacency
from flockwatch.core.arrays import Bools, Float32s, Float64s, Int32s, kernel
from flockwatch.core.labels import renumbered, totals

_LIKELIHOOD_PASSES = 10  # a rough limit; the passes end sooner once no node moves
# The weight of the labels' own length, which favours large groups, in the quality of a move. At its
# full weight of 1 it drags the accounts with few edges into them. Set by trial.
_SIZE_PRIOR = 0.5
# To save time, a node does not try a group that has this many times less of its edge weight than
# its own group has. It is a rough figure.
_PRUNING_RATIO = 8


@register_jitable
def poisson_gain[Amount: (float, Float64s)](weight: Amount, expected: Amount) -> Amount:
    """The Poisson log-likelihood ratio of a `weight` above the `expected` one, else 0."""
    expected = expected + 1e-12
    weight = np.maximum(weight, expected)
    saved: Amount = weight * np.log(weight / expected) - weight + expected
    return saved


def move_by_modularity(
    adjacency: Adjacency, labels: Int32s, null_weights: Float64s, passes: int
) -> Int32s:
    """The labels after local moving that raises modularity, with these `null_weights`.

    Nodes labelled -1 take a label once a neighbour has one.
    """
    internal = np.zeros(labels.max(initial=-1) + 1)
    return _local_moving(adjacency, labels, null_weights, internal, 0.0, 0.0, passes)


def move_by_likelihood(
    adjacency: Adjacency,
    labels: Int32s,
    null_weights: Float64s,
    internal: Float64s,
    between_rate: float,
    min_gain: float,
) -> Int32s:
    """The labels after local moving that shortens the block model's description length.

    `internal` is each group's internal weight. A node leaves its group only to save more than
    `min_gain` nats.
    """
    return _local_moving(
        adjacency, labels, null_weights, internal.copy(), between_rate, min_gain, _LIKELIHOOD_PASSES
    )


def louvain(adjacency: Adjacency, null_weights: Float64s, passes: int) -> Int32s:
    """Groups of high modularity, by the Louvain method with multilevel refinement.

    It moves nodes, aggregates the groups and repeats, and moves nodes again on the way back. See
    Blondel et al. (2008), "Fast unfolding of communities in large networks".
    """
    labels = renumbered(
        move_by_modularity(
            adjacency, np.arange(len(adjacency), dtype=np.int32), null_weights, passes
        )
    )
    if labels.max(initial=-1) + 1 == len(adjacency):
        return labels
    coarser = louvain(adjacency.aggregated(labels), totals(labels, null_weights), passes)
    return renumbered(move_by_modularity(adjacency, coarser[labels], null_weights, passes))


def _local_moving(
    adjacency: Adjacency,
    labels: Int32s,
    null_weights: Float64s,
    internal: Float64s,
    between_rate: float,
    min_gain: float,
    passes: int,
) -> Int32s:
    labels, matrix, active = labels.copy(), adjacency.matrix, adjacency.degrees > 0
    nodes = (adjacency.internal, null_weights, adjacency.sizes)
    groups = (internal, totals(labels, null_weights), totals(labels, adjacency.sizes))
    arrays = (matrix.indptr, matrix.indices, matrix.data)
    for _ in range(passes):
        if not _sweep(*arrays, *nodes, *groups, labels, active, between_rate, min_gain):
            break
    return labels


@kernel
def _quality(internal: float, null_weight: float, size: float, between_rate: float) -> float:
    """A group's term in the length saved or, if `between_rate` is 0, in modularity."""
    expected = null_weight * null_weight / 2
    if between_rate == 0:
        return internal - expected
    gain = float(poisson_gain(internal, between_rate * expected))
    return gain + _SIZE_PRIOR * size * math.log(max(size, 1.0))


@kernel
def _sweep(
    starts: Int32s,
    neighbours: Int32s,
    weights: Float32s,
    node_internal: Float64s,
    node_null_weights: Float64s,
    node_sizes: Float64s,
    internal: Float64s,
    null_weights: Float64s,
    sizes: Float64s,
    labels: Int32s,
    active: Bools,
    between_rate: float,
    min_gain: float,
) -> int:
    """Offers each active node its best group; one that moves activates its neighbours."""
    tally = np.zeros(len(internal) + 1)  # the last place, -1, takes the unlabelled
    seen = np.empty(len(internal) + 2, np.int32)
    moves = 0
    for node in range(len(labels)):
        if not active[node]:
            continue
        active[node] = False
        first, last = np.uint32(starts[node]), np.uint32(starts[node + 1])
        own, count = labels[node], 0
        for edge in range(first, last):
            group = labels[np.uint32(neighbours[edge])]
            # With a branch around this write, local moving takes 1.2 to 1.4 times as long.
            seen[count] = group
            count += tally[group] == 0
            tally[group] += weights[edge]
        if count == 1 and seen[0] == own:  # it has no choice
            tally[own] = 0
            continue
        self_weight, null_weight = node_internal[node], node_null_weights[node]
        size = node_sizes[node]
        best, best_gain, least_weight = own, -math.inf, 0.0
        if own >= 0:
            internal[own] -= self_weight + tally[own]
            null_weights[own] -= null_weight
            sizes[own] -= size
            least_weight = tally[own] / _PRUNING_RATIO
            seen[count] = own
            count += tally[own] == 0
        for group in seen[:count]:
            if group >= 0 and tally[group] >= least_weight:
                gain = min_gain + 1e-9 if group == own else 0.0
                gain -= _quality(internal[group], null_weights[group], sizes[group], between_rate)
                internal_after = internal[group] + self_weight + tally[group]
                null_after, size_after = null_weights[group] + null_weight, sizes[group] + size
                gain += _quality(internal_after, null_after, size_after, between_rate)
                if gain > best_gain:
                    best, best_gain = group, gain
        if best >= 0:
            internal[best] += self_weight + tally[best]
            null_weights[best] += null_weight
            sizes[best] += size
        for group in seen[:count]:
            tally[group] = 0
        if best != own:
            labels[node] = best
            moves += 1
            for edge in range(first, last):
                other = np.uint32(neighbours[edge])
                active[other] |= labels[other] != best
    return moves
