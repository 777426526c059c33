"""Spherical k-means for many values of k, from one hierarchy.

Random starts often split a large topic and miss a small one. Here MiniBatchKMeans finds many small
clusters, Ward's linkage merges them down to each k, and Lloyd's algorithm settles the result.
"""

from collections.abc import Collection

import numpy as np
from scipy.sparse import csc_array
from sklearn.cluster import MiniBatchKMeans

from flockwatch.analyses.people.embedding import unit_rows
from flockwatch.core.arrays import Float64s, Int64s

# Small clusters for each topic of the largest k, so that few of them straddle two topics.
_OVERCLUSTERING = 3
# Passes of MiniBatchKMeans, and rounds of Lloyd's algorithm. Few points move after as many.
_ROUNDS = 5


def centres_for(points: Float64s, sizes: Collection[int], seed: int) -> list[Float64s]:
    """For each k of `sizes`, up to k centres of length 1: fewer if fewer points differ."""
    small = min(_OVERCLUSTERING * max(sizes), len(points))
    model = MiniBatchKMeans(small, max_iter=_ROUNDS, reassignment_ratio=0, random_state=seed)
    clusters = np.unique(model.fit_predict(points), return_inverse=True)[1]
    merged = ward_cuts(sums_by(clusters, points), np.bincount(clusters))
    return [_settled(points, merged[min(k, len(merged)) - 1][clusters]) for k in sizes]


def nearest(points: Float64s, centres: Float64s) -> Int64s:
    """The position of each point's nearest centre."""
    return np.asarray((points @ centres.T).argmax(axis=1))


def sums_by(clusters: Int64s, points: Float64s) -> Float64s:
    """The sum of each cluster's points."""
    members = csc_array((np.ones(len(points)), clusters, np.arange(len(points) + 1)))
    return np.asarray(members @ points)


def ward_cuts(sums: Float64s, sizes: Int64s) -> list[Int64s]:
    """Ward's linkage of clusters of unequal sizes: their groups when there are 1, 2, and so on."""
    sums, counts, groups = sums.copy(), sizes.astype(np.float64), np.arange(len(sizes))
    cuts = [groups]
    while len(sums) > 1:
        means = sums / counts[:, None]
        products = means @ means.T
        distances = np.add.outer(products.diagonal(), products.diagonal()) - 2 * products
        costs = distances / np.add.outer(1 / counts, 1 / counts)
        np.fill_diagonal(costs, np.inf)
        a, b = sorted(divmod(int(costs.argmin()), len(sums)))
        sums[a] += sums[b]
        counts[a] += counts[b]
        sums, counts = np.delete(sums, b, axis=0), np.delete(counts, b)
        groups = np.where(groups == b, a, groups - (groups > b))
        cuts.append(groups)
    return cuts[::-1]


def _settled(points: Float64s, clusters: Int64s) -> Float64s:
    for _ in range(_ROUNDS):
        centres = unit_rows(sums_by(clusters, points))
        before, clusters = clusters, nearest(points, centres)
        if (before == clusters).all():
            break
    return centres[np.unique(clusters)]
