"""The undirected graph that communities are found in, and its contractions."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias, TypeVar, cast

import numpy as np
from scipy.sparse import csr_array

from flockwatch.core.arrays import Float32s, Float64s, Int32s, kernel
from flockwatch.core.labels import renumbered, totals
from flockwatch.core.sparse import Matrix, rows_within

TieMatrix: TypeAlias = "csr_array[np.float32]"
_Weight = TypeVar("_Weight", np.float32, np.float64)
_LIGHTEST = 1e-15  # so that no tie vanishes in single precision


@dataclass(frozen=True, eq=False)
class Ties:
    """Symmetric ties between nodes, each of which is an account or a group of accounts."""

    matrix: TieMatrix  # no diagonal
    sizes: Float64s  # accounts in each node
    inner: Float64s  # weight of the ties inside each node, counted once

    @classmethod
    def of(cls, links: Matrix) -> "Ties":
        """Each direction adds log(1 + weight), so mutual ties count most. The mean tie is 1."""
        weights = np.log1p(links.data, out=np.empty(links.nnz, np.float32), casting="same_kind")
        np.maximum(weights, _LIGHTEST, out=weights)
        one_way = csr_array((weights, links.indices, links.indptr), shape=links.shape)
        matrix = cast(TieMatrix, one_way + one_way.T)
        _with_mean_one(matrix.data)
        return cls.between_accounts(matrix)

    @classmethod
    def between_accounts(cls, matrix: TieMatrix) -> "Ties":
        """Ties whose nodes are single accounts."""
        return cls(matrix, np.ones(matrix.shape[0]), np.zeros(matrix.shape[0]))

    def __len__(self) -> int:
        return len(self.sizes)

    @cached_property
    def degrees(self) -> Int32s:
        """The number of neighbours of each node."""
        return np.diff(self.matrix.indptr)

    @cached_property
    def volumes(self) -> Float64s:
        """The weight of the tie ends at each node."""
        volumes = 2 * self.inner
        linked = np.flatnonzero(self.degrees)
        volumes[linked] += np.add.reduceat(self.matrix.data, self.matrix.indptr[linked])
        return volumes

    @cached_property
    def masses(self) -> Float64s:
        """Volumes, scaled so that chance puts `masses[i] * masses[j]` between two nodes."""
        return self.volumes / math.sqrt(self.volumes.sum())

    @cached_property
    def plain(self) -> "Ties":
        """The same ties between accounts, each with weight 1."""
        return self._weighing(np.ones_like(self.matrix.data))

    @cached_property
    def tempered(self) -> "Ties":
        """Halfway to `plain`, so that a few heavy ties do not outvote an account's many others."""
        return self._weighing(_with_mean_one(np.sqrt(self.matrix.data)))

    def _weighing(self, weights: Float32s) -> "Ties":
        matrix = self.matrix
        return replace(
            self, matrix=csr_array((weights, matrix.indices, matrix.indptr), matrix.shape)
        )

    def contracted(self, labels: Int32s) -> "Ties":
        """One node for each label from 0 to the largest; nodes labelled -1 are left out."""
        matrix, inner = self.matrix, totals(labels, self.inner)
        ends = np.append(0, np.cumsum(totals(labels, self.degrees))).astype(np.int32)
        others, weights = np.empty(ends[-1], np.int32), np.empty(ends[-1], np.float32)
        arrays = matrix.indptr, matrix.indices, matrix.data
        _contract(*arrays, labels, ends, ends[:-1].copy(), others, weights, inner)
        between = csr_array((weights[: ends[-1]], others[: ends[-1]], ends), (len(inner),) * 2)
        return Ties(cast(TieMatrix, between), totals(labels, self.sizes), inner)

    def pieces(self, labels: Int32s) -> Int32s:
        """New labels, one for each connected piece of each label, -1 included."""
        return renumbered(_roots(self.matrix.indptr, self.matrix.indices, labels))

    def inside(self, labels: Int32s, members: Int32s) -> "Ties":
        """The ties among `members`, which are whole groups, that stay within a group."""
        rows = rows_within(self.matrix[members], labels[members], labels)
        places = np.empty(len(self), np.int32)
        places[members] = np.arange(len(members), dtype=np.int32)
        arrays = rows.data, places[rows.indices], rows.indptr
        return Ties.between_accounts(csr_array(arrays, (len(members), len(members))))


def _with_mean_one(weights: Float32s) -> Float32s:
    if len(weights):
        weights /= weights.mean()
    return weights


@kernel
def _contract(
    starts: Int32s,
    neighbours: Int32s,
    weights: Float32s,
    labels: Int32s,
    ends: Int32s,
    filled: Int32s,
    others: Int32s,
    other_weights: Float32s,
    inner: Float64s,
) -> None:
    """Files the ties that leave a group in its stretch of `others`, then sums them in place."""
    for node in range(len(labels)):
        group = labels[node]
        if group >= 0:
            place, within = np.uint32(filled[group]), 0.0
            for tie in range(np.uint32(starts[node]), np.uint32(starts[node + 1])):
                other = labels[np.uint32(neighbours[tie])]
                others[place], other_weights[place] = other, weights[tie]
                place += np.uint32(other != group)
                within += weights[tie] * (other == group)
            filled[group] = place
            inner[group] += within / 2
    tally = np.zeros(len(inner))
    first = end = 0
    for group in range(len(inner)):
        for tie in range(first, filled[group]):
            other = others[tie]
            if other >= 0:
                others[end] = other
                end += tally[other] == 0
                tally[other] += other_weights[tie]
        for tie in range(ends[group], end):
            other_weights[tie] = tally[others[tie]]
            tally[others[tie]] = 0
        first, ends[group + 1] = ends[group + 1], end


@kernel
def _roots(starts: Int32s, neighbours: Int32s, labels: Int32s) -> Int32s:
    """Union-find, in which the root of a piece is its lowest node."""
    roots = np.empty(len(labels), np.int32)
    for node in range(len(labels)):
        roots[node] = node
    for node in range(len(labels)):
        own, label = roots[node], labels[node]
        for tie in range(np.uint32(starts[node]), np.uint32(starts[node + 1])):
            other = roots[np.uint32(neighbours[tie])]
            # One test that seldom holds is much faster than three that often do.
            if (neighbours[tie] < node) & (other != own) & (labels[np.uint32(other)] == label):
                while roots[other] != other:
                    roots[other] = roots[roots[other]]
                    other = roots[other]
                roots[max(own, other)] = own = min(own, other)
                roots[neighbours[tie]] = own
    for node in range(len(labels)):
        roots[node] = roots[roots[node]]
    return roots
