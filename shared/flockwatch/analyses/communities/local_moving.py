"""Local moving: each node in turn joins the neighbouring group that raises the quality most."""

import math

import numpy as np

from flockwatch.analyses.communities.adjacency import Adjacency
from flockwatch.analyses.communities.block_model import SIZE_PRIOR, BlockModel, poisson_gain
from flockwatch.core.arrays import Bools, Float32s, Float64s, Int32s, kernel
from flockwatch.core.labels import intersected, parents_of, relabelled, renumbered, totals

# A rough limit on the passes over the nodes, which end sooner once none moves.
_PASSES = 5
# To save time, a node does not try a group that has this many times less of its edge weight than
# its own group has. It is a rough figure.
PRUNING_RATIO = 8


def clustered(adjacency: Adjacency, resolution: float) -> Int32s:
    """Louvain's groups, settled by the block model. An account without an edge has none."""
    labels = settled(adjacency, louvain(adjacency, adjacency.null_weights * math.sqrt(resolution)))
    return renumbered(np.where(adjacency.degrees > 0, labels, -1))


def move_by_modularity(adjacency: Adjacency, labels: Int32s, null_weights: Float64s) -> Int32s:
    """The labels after local moving that raises modularity, with these `null_weights`.

    Nodes labelled -1 take a label once a neighbour has one.
    """
    return _local_moving(adjacency, labels, null_weights, np.zeros(labels.max(initial=-1) + 1), 0.0)


def settled(adjacency: Adjacency, labels: Int32s) -> Int32s:
    """Each account, and then each group, joins the group where the block model finds it likeliest.

    Unlike modularity, the model has no resolution: a group that it does not need drains away.
    """
    damped = adjacency.sqrt_weighted
    model = BlockModel.fit(damped, labels)
    labels = _local_moving(damped, labels, damped.null_weights, model.internal, model.between_rate)
    groups = damped.aggregated(labels)
    alone = np.arange(len(groups), dtype=np.int32)
    null_weights = totals(labels, damped.null_weights)
    merged = _local_moving(groups, alone, null_weights, groups.internal, model.between_rate)
    return relabelled(labels, merged)


def settled_in_clumps(adjacency: Adjacency, labels: Int32s) -> Int32s:
    """`settled`, after small clumps have moved whole, as none of their accounts would go first."""
    labels, damped = settled(adjacency, labels), adjacency.sqrt_weighted
    alone = np.arange(len(labels), dtype=np.int32)
    clumps = intersected(labels, move_by_modularity(adjacency, alone, adjacency.null_weights))
    model, null_weights = BlockModel.fit(damped, labels), totals(clumps, damped.null_weights)
    start = damped.aggregated(clumps), parents_of(clumps, labels), null_weights
    return settled(adjacency, _local_moving(*start, model.internal, model.between_rate)[clumps])


def louvain(adjacency: Adjacency, null_weights: Float64s) -> Int32s:
    """Groups of high modularity, by the Louvain method with multilevel refinement.

    It moves nodes, aggregates the groups and repeats, and moves nodes again on the way back. See
    Blondel et al. (2008), "Fast unfolding of communities in large networks".
    """
    labels = move_by_modularity(adjacency, np.arange(len(adjacency), dtype=np.int32), null_weights)
    if labels.max(initial=-1) + 1 == len(adjacency):
        return labels
    coarser = louvain(adjacency.aggregated(labels), totals(labels, null_weights))
    return move_by_modularity(adjacency, coarser[labels], null_weights)


def _local_moving(
    adjacency: Adjacency,
    labels: Int32s,
    null_weights: Float64s,
    internal: Float64s,
    between_rate: float,
) -> Int32s:
    labels, matrix, active = labels.copy(), adjacency.matrix, adjacency.degrees > 0
    nodes = (adjacency.internal, null_weights, adjacency.sizes)
    groups = (internal.copy(), totals(labels, null_weights), totals(labels, adjacency.sizes))
    arrays = (matrix.indptr, matrix.indices, matrix.data)
    for _ in range(_PASSES):
        if not _sweep(*arrays, *nodes, *groups, labels, active, between_rate):
            break
    return renumbered(labels)


@kernel
def quality(internal: float, null_weight: float, size: float, between_rate: float) -> float:
    """A group's term in the log-likelihood or, if `between_rate` is 0, in modularity."""
    expected = null_weight * null_weight / 2
    if between_rate == 0:
        return internal - expected
    gain = float(poisson_gain(internal, between_rate * expected))
    return gain + SIZE_PRIOR * size * math.log(max(size, 1.0))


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
            least_weight = tally[own] / PRUNING_RATIO
            seen[count] = own
            count += tally[own] == 0
        for group in seen[:count]:
            if group >= 0 and tally[group] >= least_weight:
                gain = 1e-9 if group == own else 0.0
                gain -= quality(internal[group], null_weights[group], sizes[group], between_rate)
                internal_after = internal[group] + self_weight + tally[group]
                null_after, size_after = null_weights[group] + null_weight, sizes[group] + size
                gain += quality(internal_after, null_after, size_after, between_rate)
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
