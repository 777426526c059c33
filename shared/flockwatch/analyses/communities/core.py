"""The core: a bounded part of the graph, on which every costly decision is made."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from flockwatch.analyses.communities.adjacency import Adjacency, AdjacencyMatrix
from flockwatch.core.arrays import Bools, Float32s, Int32s, Keys, kernel
from flockwatch.core.keys import mixed_key
from flockwatch.core.sparse import Matrix

# Entries of the core's matrix. With them the search takes a few seconds, whatever the graph's size.
MAX_ENTRIES = 1_500_000
_DRAWN_SHARE = 0.75  # of the edges; halves would break a sparse graph apart
# A draw leaves the mean account at most so many neighbours. With hundreds, every level would be
# reproducible, even a division that cuts across the main one. Set by trial.
DRAWN_NEIGHBOURS = 32
# The heaviest edge is missed this many times less often than a light one, so that it too is held
# out at times. It is a rough figure.
_SAFEST = 4
_MAX_DRAWS = 32  # from which a share is right to within a tenth


@dataclass(frozen=True)
class Core:
    """Some accounts of the graph, and the edges among them."""

    rows: Int32s
    adjacency: Adjacency
    keys: Keys  # lasting and well mixed
    greatest_share: float = _DRAWN_SHARE

    @classmethod
    def of(cls, adjacency: Adjacency, keys: Keys, eligible: Bools, entries: int) -> Core:
        """The best-connected of the `eligible` accounts, without those that hang on by one edge."""
        rows = best_connected(adjacency.matrix, adjacency.degrees * eligible, keys, entries)
        inner = adjacency.among(rows)
        if not (kept := two_core(inner)).all():
            rows, inner = rows[kept], inner.among(np.flatnonzero(kept).astype(np.int32))
        return cls(rows, inner, keys[rows])

    @property
    def share(self) -> float:
        """Of the edges of mean weight or less, that a draw keeps."""
        neighbours = self.adjacency.matrix.nnz / max(len(self.rows), 1)
        return min(self.greatest_share, DRAWN_NEIGHBOURS / max(neighbours, 1))

    def affordable(self, entries: int) -> int:
        """How many draws have about so many entries in all. It is at least two."""
        return int(np.clip(entries / (self.share * self.adjacency.matrix.nnz + 1), 2, _MAX_DRAWS))

    def draw(self, number: int) -> Adjacency:
        """A sample of the edges, which has one of k times the mean weight unless it misses k times.

        The chances are hashed from the keys of an edge's ends, so the draws of two snapshots differ
        only where their graphs do.
        """
        return self._sample(number, held_out=False)

    def held_out(self, number: int) -> Adjacency:
        """The edges that a draw lacks, each weighted up as far as it is less often missed."""
        return self._sample(number, held_out=True)

    def _sample(self, number: int, held_out: bool) -> Adjacency:
        matrix, keys = self.adjacency.matrix, mixed_key(pl.Series(self.keys + np.uint64(number)))
        arrays = matrix.indptr, matrix.indices, matrix.data
        sample = _sampled(*arrays, keys, 1 - self.share, held_out)
        return Adjacency.between_accounts(csr_array(sample, matrix.shape))


def two_core(adjacency: Adjacency) -> Bools:
    """Who is left when the accounts with under two neighbours are removed, again and again.

    The others form trees. A tree says nothing about groups, since any edge of it cuts it in two.
    """
    return _peeled(adjacency.matrix.indptr, adjacency.matrix.indices) >= 2


def best_connected(
    matrix: AdjacencyMatrix | Matrix, degrees: Int32s, keys: Keys, entries: int
) -> Int32s:
    """The rows of highest degree that have about `entries` among them, in their own order."""
    if matrix.nnz <= entries:
        return np.flatnonzero(degrees).astype(np.int32)
    order = np.argsort(degrees.astype(np.uint64) << np.uint64(32) | keys >> np.uint64(32))[::-1]
    ranks = np.empty(len(order), np.int32)
    ranks[order] = np.arange(len(order))
    step = 16 * matrix.nnz // entries  # a sample of the entries is exact enough
    sample = np.arange(0, matrix.nnz, step, dtype=np.int32)
    sources = matrix.indptr.searchsorted(sample, "right") - 1
    needed = np.sort(np.maximum(ranks[sources], ranks[matrix.indices[sample]]))
    chosen = (ranks <= needed[min(entries // step, len(needed) - 1)]) & (degrees > 0)
    return np.flatnonzero(chosen).astype(np.int32)


@kernel
def _peeled(starts: Int32s, neighbours: Int32s) -> Int32s:
    """The degrees that are left. Removing a leaf can only make a leaf of its one neighbour."""
    degrees = starts[1:] - starts[:-1]
    for first in range(len(degrees)):
        leaf = first
        while degrees[leaf] == 1:
            degrees[leaf], edge = 0, starts[leaf]
            while not degrees[neighbours[edge]]:
                edge += 1
            leaf = neighbours[edge]
            degrees[leaf] -= 1
    return degrees


@kernel
def _sampled(
    starts: Int32s, neighbours: Int32s, weights: Float32s, keys: Keys, miss: float, held_out: bool
) -> tuple[Float32s, Int32s, Int32s]:
    new_starts, place = np.zeros(len(starts), np.int32), 0
    new_neighbours, new_weights = np.empty_like(neighbours), np.empty_like(weights)
    for node in range(len(keys)):
        for edge in range(starts[node], starts[node + 1]):
            # The top of a product depends on all bits of both keys, and not on their order.
            chance = ((keys[node] * keys[neighbours[edge]]) >> np.uint64(32)) / 2.0**32
            weight, risk = weights[edge], miss
            if chance < miss and weight > 1:
                risk = max(miss**weight, miss / _SAFEST)
            new_neighbours[place] = neighbours[edge]
            new_weights[place] = weight * miss / risk if held_out else weight
            place += (chance < risk) == held_out
        new_starts[node + 1] = place
    return new_weights[:place].copy(), new_neighbours[:place].copy(), new_starts
