"""Moves nodes to the group of their neighbours that suits them best."""

import math
from typing import TypeVar

import numpy as np
from numba.extending import register_jitable

from flockwatch.analyses.communities.ties import Ties
from flockwatch.core.arrays import Bools, Float32s, Float64s, Int32s, kernel
from flockwatch.core.labels import renumbered, totals
from flockwatch.core.prefetch import AHEAD, prefetch

_Amount = TypeVar("_Amount", float, Float64s)
_LIKELIHOOD_PASSES = 10
_PRIOR = 0.5  # of the pull of a large group; all of it drags in the accounts with few ties
_OUTWEIGHED = 8  # a group with this many times less of a node's weight than its own is not tried


@register_jitable
def excess(weight: _Amount, chance: _Amount) -> _Amount:
    """Nats that a Poisson rate of its own saves for a `weight` that is above `chance`."""
    chance = chance + 1e-12
    weight = np.maximum(weight, chance)
    saved: _Amount = weight * np.log(weight / chance) - weight + chance
    return saved


def by_modularity(ties: Ties, labels: Int32s, masses: Float64s, passes: int) -> Int32s:
    """Raise modularity, where chance puts `masses[i] * masses[j]` between two nodes.

    Nodes labelled -1 take a label once a neighbour has one.
    """
    inner = np.zeros(labels.max(initial=-1) + 1)
    return _moved(ties, labels, masses, inner, 0.0, 0.0, passes)


def by_likelihood(
    ties: Ties, labels: Int32s, masses: Float64s, inner: Float64s, background: float, loyalty: float
) -> Int32s:
    """Shorten the description length, given each group's `inner` weight and the background rate.

    A node leaves its group only to save more than `loyalty` nats.
    """
    return _moved(ties, labels, masses, inner.copy(), background, loyalty, _LIKELIHOOD_PASSES)


def louvain(ties: Ties, masses: Float64s, passes: int) -> Int32s:
    """Groups of high modularity: move, contract, repeat, and move again on the way back."""
    labels = renumbered(by_modularity(ties, np.arange(len(ties), dtype=np.int32), masses, passes))
    if labels.max(initial=-1) + 1 == len(ties):
        return labels
    coarser = louvain(ties.contracted(labels), totals(labels, masses), passes)
    return renumbered(by_modularity(ties, coarser[labels], masses, passes))


def _moved(
    ties: Ties,
    labels: Int32s,
    masses: Float64s,
    inner: Float64s,
    background: float,
    loyalty: float,
    passes: int,
) -> Int32s:
    labels, matrix, awake = labels.copy(), ties.matrix, ties.degrees > 0
    nodes = (ties.inner, masses, ties.sizes)
    groups = (inner, totals(labels, masses), totals(labels, ties.sizes))
    arrays = (matrix.indptr, matrix.indices, matrix.data)
    for _ in range(passes):
        if not _sweep(*arrays, *nodes, *groups, labels, awake, background, loyalty):
            break
    return labels


@kernel
def _worth(inner: float, mass: float, size: float, background: float) -> float:
    """A group's term in the description length saved, or with no background, in modularity."""
    expected = mass * mass / 2
    if background == 0:
        return inner - expected
    return float(excess(inner, background * expected)) + _PRIOR * size * math.log(max(size, 1.0))


@kernel
def _sweep(
    starts: Int32s,
    neighbours: Int32s,
    weights: Float32s,
    node_inner: Float64s,
    node_masses: Float64s,
    node_sizes: Float64s,
    inner: Float64s,
    masses: Float64s,
    sizes: Float64s,
    labels: Int32s,
    awake: Bools,
    background: float,
    loyalty: float,
) -> int:
    """Offer each awake node its best group; one that moves wakes its neighbours."""
    tally = np.zeros(len(inner) + 1)  # the last place, -1, takes the unlabelled
    seen = np.empty(len(inner) + 2, np.int32)
    moves = 0
    for node in range(len(labels)):
        if not awake[node]:
            continue
        awake[node] = False
        first, last = np.uint32(starts[node]), np.uint32(starts[node + 1])
        own, count = labels[node], 0
        for tie in range(first, last):
            prefetch(labels, neighbours[min(tie + 2 * AHEAD, len(neighbours) - 1)])
            group = labels[np.uint32(neighbours[tie])]
            seen[count] = group
            count += tally[group] == 0
            tally[group] += weights[tie]
        if count == 1 and seen[0] == own:  # it has no choice
            tally[own] = 0
            continue
        held, mass, size = node_inner[node], node_masses[node], node_sizes[node]
        best, most, least_weight = own, -math.inf, 0.0
        if own >= 0:
            inner[own] -= held + tally[own]
            masses[own] -= mass
            sizes[own] -= size
            least_weight = tally[own] / _OUTWEIGHED
            seen[count] = own
            count += tally[own] == 0
        for group in seen[:count]:
            if group >= 0 and tally[group] >= least_weight:
                gain = loyalty + 1e-9 if group == own else 0.0
                gain -= _worth(inner[group], masses[group], sizes[group], background)
                joined = inner[group] + held + tally[group]
                gain += _worth(joined, masses[group] + mass, sizes[group] + size, background)
                if gain > most:
                    best, most = group, gain
        if best >= 0:
            inner[best] += held + tally[best]
            masses[best] += mass
            sizes[best] += size
        for group in seen[:count]:
            tally[group] = 0
        if best != own:
            labels[node] = best
            moves += 1
            for tie in range(first, last):
                other = np.uint32(neighbours[tie])
                awake[other] |= labels[other] != best
    return moves
