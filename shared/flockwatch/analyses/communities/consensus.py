"""One partition from those of many draws: accounts belong together if most draws say so.

MiniBatchKMeans gathers the accounts that the draws treat alike into cells, and average linkage
joins the cells by their co-association. See Fred and Jain (2005), "Combining multiple clusterings
using evidence accumulation".
"""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array, hstack
from scipy.spatial.distance import squareform
lazy from sklearn.cluster import MiniBatchKMeans

from flockwatch.core.arrays import Bools, Float32s, Float64s, Int32s
from flockwatch.core.blas import single_threaded
from flockwatch.core.continuity import twins
from flockwatch.core.labels import (
    intersected,
    members_of,
    overlaps,
    parents_of,
    relabelled,
    renumbered,
    strongest,
    totals,
)
from flockwatch.core.spectrum import random_vectors

MAX_CELLS = 3000  # the linkage needs the square of this in memory and time
_DIMENSIONS = 32  # of the random projection, in which two groups then lie well apart
# A published community splits or merges only if this share of the draws agree.
_REPRODUCIBLE = 0.9


def consensus(draws: list[Int32s]) -> Int32s:
    """Each account's group, or -1 if the draws hold it with no others."""
    cells = _cells(draws)
    joined = _joined(cells, _coassociation(draws, cells))
    return renumbered(np.where(members_of(joined, _recurrence(draws, joined) > 0.5), joined, -1))


def mended(draws: list[Int32s], labels: Int32s, stale: Bools, newcomers: Bools) -> Int32s:
    """`labels` after the splits and merges of `stale` groups on which nearly all draws agree.

    A piece that splits off is free, and so is a group that hardly any draw finds. It joins another
    or stays apart by a simple majority; failing both, its accounts may be left without a group.
    `newcomers` have had no group yet, so a simple majority also splits off a piece of mostly them.
    """
    cells = _largest(np.where(labels >= 0, intersected(_cells(draws), labels), -1))
    groups = parents_of(cells, labels)
    leads = np.where(stale, _REPRODUCIBLE - 0.5, 1).astype(np.float32)  # of staying as it is
    is_new = stale[groups] & (2 * totals(cells, newcomers) > totals(cells))
    lead = leads[groups] * np.outer(~is_new, ~is_new)
    together = np.where(groups[:, None] == groups, _coassociation(draws, cells) + lead, 0)
    pieces = _joined(cells, together)

    groups, is_main = parents_of(pieces, labels), np.zeros(pieces.max(initial=-1) + 1, np.bool_)
    is_main[strongest(groups, totals(pieces))] = True
    is_main &= ~stale[groups] | is_found(draws, pieces)
    lead = np.minimum.outer(leads[groups], leads[groups])
    joined = _joined(pieces, _coassociation(draws, pieces) - lead * np.outer(is_main, is_main))

    # Those outside the cells, and a free piece that does not recur, go with the main piece.
    homes = np.arange(len(stale), dtype=np.int32) + len(is_main)
    homes[groups] = -1
    homes[groups[is_main]] = parents_of(pieces, joined)[is_main]
    lasting = (totals(joined, members_of(pieces, is_main)) > 0) | (_recurrence(draws, joined) > 0.5)
    return renumbered(np.where(members_of(joined, lasting), joined, relabelled(labels, homes)))


def is_found(draws: list[Int32s], labels: Int32s) -> Bools:
    """Whether each group is in more than a few of the draws."""
    return _recurrence(draws, labels) > 1 - _REPRODUCIBLE


def _cells(draws: list[Int32s]) -> Int32s:
    """k-means on a random projection of each account's groups, from those of two fine draws."""
    ends = np.cumsum([labels.max() + 1 for labels in draws])
    vectors = np.split(random_vectors(int(ends[-1]), _DIMENSIONS), ends[:-1])
    nowhere = np.zeros((1, _DIMENSIONS), np.float32)
    points = np.zeros((len(draws[0]), _DIMENSIONS), np.float32)
    for labels, own in zip(draws, vectors, strict=True):
        points += np.vstack([own, nowhere])[labels]
    points /= np.maximum(np.linalg.norm(points, axis=1, keepdims=True), 1e-30)
    start = _largest(intersected(draws[len(draws) // 2], draws[-1]))
    centres = _shares(start, np.arange(len(start), dtype=np.int32)) @ points
    with single_threaded():
        model = MiniBatchKMeans(
            len(centres), init=centres, n_init=1, max_iter=1, reassignment_ratio=0, random_state=0
        )
        return renumbered(model.fit(points).labels_)


def _largest(cells: Int32s) -> Int32s:
    """The first MAX_CELLS by size; -1 for the others."""
    order = np.argsort(-totals(cells), kind="stable")
    return renumbered(np.where(members_of(cells, np.argsort(order) < MAX_CELLS), cells, -1))


def _shares(cells: Int32s, labels: Int32s) -> csr_array[np.float32]:
    """[cell, label] -> the share of the cell's labelled accounts that have this label."""
    shared = overlaps(cells, labels)
    shares = shared.counts / totals(shared.first, shared.counts)[shared.first]
    shape = cells.max(initial=-1) + 1, labels.max(initial=-1) + 1
    return csr_array((shares.astype(np.float32), (shared.first, shared.second)), shape)


def _coassociation(draws: list[Int32s], cells: Int32s) -> Float32s:
    """[cell, cell] -> the chance that a draw has an account of each in one group."""
    shares = [_shares(cells, labels) for labels in draws]
    present: Float32s = np.column_stack([each.sum(axis=1) for each in shares])
    stacked = hstack(shares, format="csr")
    together: Float32s = (stacked @ stacked.T).toarray() / np.maximum(present @ present.T, 1)
    return together


def _joined(cells: Int32s, together: Float32s) -> Int32s:
    """The cells joined while their mean of `together` is over a half."""
    if len(together) < 2:
        return cells
    tree = linkage(squareform(2 - together, checks=False).clip(0), "average")
    return relabelled(cells, fcluster(tree, 1.5, "distance") - 1)


def _recurrence(draws: list[Int32s], labels: Int32s) -> Float64s:
    """The share of draws in which each group has a twin. What lies between two groups has none."""
    found = np.zeros(labels.max(initial=-1) + 2)
    for drawn in draws:
        found[twins(labels, drawn)] += 1
    return found[:-1] / len(draws)
