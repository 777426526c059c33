"""The undirected graph that communities are found in, and its aggregation.

The kernels of this package cast indices to unsigned integers, which spares Numba's test for
negative ones. On 10M links, aggregation takes 1.6 times as long without the casts, and the other
kernels 1.1 to 1.2 times.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import cast

import numpy as np
from scipy.sparse import csr_array

from flockwatch.core.arrays import Float32s, Float64s, Int32s, kernel
from flockwatch.core.labels import renumbered, totals
from flockwatch.core.sparse import rows_within

type AdjacencyMatrix = csr_array[np.float32]


@dataclass(frozen=True, eq=False)
class Adjacency:
    """A weighted, undirected graph, in which each node is an account or a group of accounts."""

    matrix: AdjacencyMatrix  # symmetric, with no diagonal
    sizes: Float64s  # accounts in each node
    internal: Float64s  # weight of the edges inside each node, counted once

    @classmethod
    def of(cls, *directed: AdjacencyMatrix) -> Adjacency:
        """The sum of some directed matrices and their transposes, with a mean edge of 1."""
        one_way = sum(directed[1:], directed[0])
        matrix = one_way + one_way.T
        _with_mean_one(matrix.data)
        return cls.between_accounts(matrix)

    @classmethod
    def between_accounts(cls, matrix: AdjacencyMatrix) -> Adjacency:
        """A graph whose nodes are single accounts."""
        return cls(matrix, np.ones(matrix.shape[0]), np.zeros(matrix.shape[0]))

    def __len__(self) -> int:
        return len(self.sizes)

    @cached_property
    def degrees(self) -> Int32s:
        """The number of neighbours of each node."""
        return np.diff(self.matrix.indptr)

    @cached_property
    def volumes(self) -> Float64s:
        """Each node's weighted degree, in which its internal edges count twice."""
        volumes = 2 * self.internal
        linked = np.flatnonzero(self.degrees)
        volumes[linked] += np.add.reduceat(self.matrix.data, self.matrix.indptr[linked])
        return volumes

    @cached_property
    def null_weights(self) -> Float64s:
        """Each node's volume over the root of the total volume.

        The configuration model expects a weight of `null_weights[i] * null_weights[j]` between two
        nodes. Scaling them by the root of r gives modularity at resolution r.
        """
        return self.volumes / math.sqrt(self.volumes.sum() or 1)

    @cached_property
    def sqrt_weighted(self) -> Adjacency:
        """The root of each weight, so that a few heavy edges do not outvote many light ones."""
        matrix = self.matrix
        arrays = _with_mean_one(np.sqrt(matrix.data)), matrix.indices, matrix.indptr
        return replace(self, matrix=csr_array(arrays, matrix.shape))

    def aggregated(self, labels: Int32s) -> Adjacency:
        """One node for each label from 0 to the largest; nodes labelled -1 are left out."""
        matrix, internal = self.matrix, totals(labels, self.internal)
        ends = np.append(0, np.cumsum(totals(labels, self.degrees))).astype(np.int32)
        others, weights = np.empty(ends[-1], np.int32), np.empty(ends[-1], np.float32)
        arrays = matrix.indptr, matrix.indices, matrix.data
        _aggregate(*arrays, labels, ends, ends[:-1].copy(), others, weights, internal)
        between = csr_array((weights[: ends[-1]], others[: ends[-1]], ends), (len(internal),) * 2)
        return Adjacency(cast(AdjacencyMatrix, between), totals(labels, self.sizes), internal)

    def components(self, labels: Int32s) -> Int32s:
        """New labels, one for each connected component of each group, -1 included."""
        return renumbered(_component_roots(self.matrix.indptr, self.matrix.indices, labels))

    def among(self, members: Int32s) -> Adjacency:
        """The subgraph of some accounts."""
        return Adjacency.between_accounts(self.matrix[members][:, members])

    def within_groups(self, labels: Int32s, members: Int32s) -> Adjacency:
        """The subgraph of `members`, which are whole groups, without the edges between groups."""
        rows = rows_within(self.matrix[members], labels[members], labels)
        places = np.empty(len(self), np.int32)
        places[members] = np.arange(len(members), dtype=np.int32)
        arrays = rows.data, places[rows.indices], rows.indptr
        return Adjacency.between_accounts(csr_array(arrays, (len(members), len(members))))


def _with_mean_one(weights: Float32s) -> Float32s:
    if len(weights):
        weights /= weights.mean()
    return weights


@kernel
def _aggregate(
    starts: Int32s,
    neighbours: Int32s,
    weights: Float32s,
    labels: Int32s,
    ends: Int32s,
    filled: Int32s,
    others: Int32s,
    other_weights: Float32s,
    internal: Float64s,
) -> None:
    """Files the edges that leave a group in its stretch of `others`, then sums them in place.

    Both loops always write, and advance only past what they keep. With branches, they take 1.7
    times as long on 10M links.
    """
    for node in range(len(labels)):
        group = labels[node]
        if group >= 0:
            place, within = np.uint32(filled[group]), 0.0
            for edge in range(np.uint32(starts[node]), np.uint32(starts[node + 1])):
                other = labels[np.uint32(neighbours[edge])]
                others[place], other_weights[place] = other, weights[edge]
                place += np.uint32(other != group)
                within += weights[edge] * (other == group)
            filled[group] = place
            internal[group] += within / 2
    tally = np.zeros(len(internal))
    first = end = 0
    for group in range(len(internal)):
        for edge in range(first, filled[group]):
            other = others[edge]
            if other >= 0:
                others[end] = other
                end += tally[other] == 0
                tally[other] += other_weights[edge]
        for edge in range(ends[group], end):
            other_weights[edge] = tally[others[edge]]
            tally[others[edge]] = 0
        first, ends[group + 1] = ends[group + 1], end


@kernel
def _component_roots(starts: Int32s, neighbours: Int32s, labels: Int32s) -> Int32s:
    """Union-find, in which the root of a component is its lowest node."""
    roots = np.empty(len(labels), np.int32)
    for node in range(len(labels)):
        roots[node] = node
    for node in range(len(labels)):
        own, label = roots[node], labels[node]
        for edge in range(np.uint32(starts[node]), np.uint32(starts[node + 1])):
            other = roots[np.uint32(neighbours[edge])]
            if neighbours[edge] < node and other != own and labels[np.uint32(other)] == label:
                while roots[other] != other:
                    roots[other] = roots[roots[other]]
                    other = roots[other]
                roots[max(own, other)] = own = min(own, other)
                roots[neighbours[edge]] = own
    for node in range(len(labels)):
        roots[node] = roots[roots[node]]
    return roots
