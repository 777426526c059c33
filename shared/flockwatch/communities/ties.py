"""The undirected graph that communities are found in, and its contractions."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias, TypeVar

import numpy as np
from scipy.sparse import csr_array

from flockwatch.arrays import Float32s, Float64s, Int32s, kernel
from flockwatch.communities.labels import grouped, renumbered, totals
from flockwatch.graph.graph import Matrix

TieMatrix: TypeAlias = "csr_array[np.float32]"
_Weight = TypeVar("_Weight", np.float32, np.float64)
_LIGHTEST = 1e-12  # of the heaviest weight, so that no tie vanishes in single precision


@dataclass(frozen=True, eq=False)
class Ties:
    """Symmetric ties between nodes, each of which is an account or a group of accounts."""

    matrix: TieMatrix  # no diagonal
    sizes: Float64s  # accounts in each node
    inner: Float64s  # weight of the ties inside each node, counted once

    @classmethod
    def of(cls, links: Matrix) -> "Ties":
        """Each direction adds log(1 + weight), so mutual ties count most. The mean tie is 1."""
        weights = np.log1p(links.data)
        weights /= weights.max(initial=np.finfo(np.float64).tiny)
        single = np.maximum(weights, _LIGHTEST, dtype=np.float32)
        one_way = csr_array((single, links.indices, links.indptr), shape=links.shape)
        matrix = csr_array(one_way + one_way.T)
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
        starts, members = grouped(labels)
        count, matrix = len(starts) - 1, self.matrix
        room = min(matrix.nnz, count * count)
        ends, others = np.zeros(count + 1, np.int32), np.empty(room, np.int32)
        weights, inner = np.empty(room, np.float32), totals(labels, self.inner)
        arrays = matrix.indptr, matrix.indices, matrix.data
        _contract(*arrays, labels, starts, members, ends, others, weights, inner)
        between = csr_array((weights[: ends[-1]], others[: ends[-1]], ends), (count, count))
        return Ties(between, totals(labels, self.sizes), inner)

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


def rows_within(
    rows: "csr_array[_Weight]", row_labels: Int32s, labels: Int32s
) -> "csr_array[_Weight]":
    """Remove, in place, the entries whose column does not have the label of their row."""
    rows.data *= np.repeat(row_labels, np.diff(rows.indptr)) == labels.take(rows.indices)
    rows.eliminate_zeros()
    return rows


@kernel
def _contract(
    starts: Int32s,
    neighbours: Int32s,
    weights: Float32s,
    labels: Int32s,
    member_starts: Int32s,
    members: Int32s,
    ends: Int32s,
    others: Int32s,
    other_weights: Float32s,
    inner: Float64s,
) -> None:
    tally = np.zeros(len(inner))
    end = 0
    for group in range(len(inner)):
        within = 0.0
        for node in members[member_starts[group] : member_starts[group + 1]]:
            for tie in range(np.uint32(starts[node]), np.uint32(starts[node + 1])):
                other = labels[np.uint32(neighbours[tie])]
                if other == group:
                    within += weights[tie]
                elif other >= 0:
                    if tally[other] == 0:
                        others[end] = other
                        end += 1
                    tally[other] += weights[tie]
        inner[group] += within / 2
        for place in range(ends[group], end):
            other_weights[place] = tally[others[place]]
            tally[others[place]] = 0
        ends[group + 1] = end


@kernel
def _roots(starts: Int32s, neighbours: Int32s, labels: Int32s) -> Int32s:
    """Union-find, in which the root of a piece is its lowest node."""
    roots = np.empty(len(labels), np.int32)
    for node in range(len(labels)):
        roots[node] = own = node
        for tie in range(np.uint32(starts[node]), np.uint32(starts[node + 1])):
            other = neighbours[tie]
            if other < node and labels[other] == labels[node]:
                while roots[other] != other:
                    roots[other] = roots[roots[other]]
                    other = roots[other]
                roots[max(own, other)] = own = min(own, other)
    for node in range(len(labels)):
        roots[node] = roots[roots[node]]
    return roots
