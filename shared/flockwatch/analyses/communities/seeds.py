"""First guesses: MiniBatchKMeans on a spectral embedding, and cuts of its centres' linkage."""

import math
from typing import cast

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import diags_array
from threadpoolctl import threadpool_limits

from flockwatch.analyses.communities.moves import by_modularity
from flockwatch.analyses.communities.ties import TieMatrix, Ties
from flockwatch.core.arrays import Float32s, Int32s
from flockwatch.core.spectrum import orthonormal_by_gram, random_vectors, subspace_iteration

_CORE = 40_000  # best-connected accounts, the only ones that are embedded
_DIMENSIONS = 48
_ITERATIONS = 5
_CENTRES = 400
_CUT_STEP = 1.3  # each cut has this many times the groups of the one before


def seed_clusters(ties: Ties) -> tuple[Int32s, list[Int32s]]:
    """Each account's cluster (-1 if none reaches it), and groupings of the clusters."""
    core = np.sort(np.argsort(-ties.degrees, kind="stable")[:_CORE])
    core = core[ties.degrees[core] > 0]
    count = min(_CENTRES, len(core), 2 * math.isqrt(len(core)))
    points = _embedding(ties.matrix[core][:, core])
    from sklearn.cluster import MiniBatchKMeans  # as late as can be: it may still be loading

    with threadpool_limits(1):  # sums must not depend on the number of threads
        model = MiniBatchKMeans(count, max_iter=5, reassignment_ratio=0, random_state=0).fit(points)
    clusters = np.full(len(ties), -1, np.int32)
    clusters[core] = model.labels_
    if len(core) < np.count_nonzero(ties.degrees):
        clusters = by_modularity(ties, clusters, ties.masses, 3)
    tree = linkage(model.cluster_centers_, "ward")
    steps = np.geomspace(2, count, math.ceil(math.log(count, _CUT_STEP)))
    cuts = [fcluster(tree, groups, "maxclust") - 1 for groups in np.unique(steps.round())]
    return clusters, [cut.astype(np.int32) for cut in cuts]


def _embedding(matrix: TieMatrix) -> Float32s:
    """Unit rows of the leading eigenvectors of the degree-regularised matrix (Qin and Rohe 2013).

    Each is weighted by its eigenvalue, so that those which hold only noise count for little.
    """
    degrees: Float32s = matrix.sum(axis=1)
    scale = diags_array((degrees + max(degrees.mean(), 1)) ** -0.5, dtype=np.float32)
    operator = cast(TieMatrix, scale @ matrix @ scale)

    def apply(basis: Float32s) -> Float32s:
        return cast(Float32s, operator @ basis)

    def damped(basis: Float32s) -> Float32s:
        """A(A + I/2) damps the negative eigenvalues, which stars and bipartite parts have."""
        return apply(apply(basis) + basis / np.float32(2))

    start = random_vectors(len(degrees), min(_DIMENSIONS, len(degrees)))
    pairs = subspace_iteration(apply, start, _ITERATIONS, orthonormal_by_gram, damped)
    points: Float32s = pairs.basis @ (pairs.coordinates * np.maximum(pairs.values, 0) ** 2)
    points /= np.maximum(np.linalg.norm(points, axis=1, keepdims=True), 1e-30)
    return points
