"""Initial partitions: MiniBatchKMeans on a spectral embedding, and cuts of a Ward linkage."""

import math

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import diags_array

from flockwatch.analyses.communities.adjacency import Adjacency, AdjacencyMatrix
from flockwatch.analyses.communities.local_moving import move_by_modularity
from flockwatch.core.arrays import Float32s, Int32s
from flockwatch.core.blas import single_threaded
from flockwatch.core.spectrum import orthonormal_by_gram, random_vectors, subspace_iteration

# These are rough limits on the time. A rough result is enough, because local moving, splits and
# merges correct it.
_CORE = 40_000  # best-connected accounts, the only ones that are embedded
_DIMENSIONS = 48  # of the embedding
_ITERATIONS = 5  # of subspace iteration
_CENTRES = 400  # of k-means, at most
_KMEANS_EPOCHS = 5
_SPREADING_PASSES = 3  # of local moving, which labels the accounts outside the core
_CUT_STEP = 1.3  # each cut of the linkage has this many times the groups of the one before


def spectral_clusters(adjacency: Adjacency) -> tuple[Int32s, list[Int32s]]:
    """Each account's cluster (-1 if none reaches it), and groupings of the clusters."""
    core = np.sort(np.argsort(-adjacency.degrees, kind="stable")[:_CORE])
    core = core[adjacency.degrees[core] > 0]
    count = min(_CENTRES, len(core), 2 * math.isqrt(len(core)))
    points = _embedding(adjacency.matrix[core][:, core])
    from sklearn.cluster import MiniBatchKMeans  # as late as can be: it may still be loading

    with single_threaded():
        model = MiniBatchKMeans(
            count, max_iter=_KMEANS_EPOCHS, reassignment_ratio=0, random_state=0
        ).fit(points)
    clusters = np.full(len(adjacency), -1, np.int32)
    clusters[core] = model.labels_
    if len(core) < np.count_nonzero(adjacency.degrees):
        clusters = move_by_modularity(
            adjacency, clusters, adjacency.null_weights, _SPREADING_PASSES
        )
    tree = linkage(model.cluster_centers_, "ward")
    steps = np.geomspace(2, count, math.ceil(math.log(count, _CUT_STEP)))
    cuts = [fcluster(tree, groups, "maxclust") - 1 for groups in np.unique(steps.round())]
    return clusters, [cut.astype(np.int32) for cut in cuts]


def _embedding(matrix: AdjacencyMatrix) -> Float32s:
    """Unit rows of the leading eigenvectors of the degree-regularised adjacency matrix.

    Each vector is weighted by its squared eigenvalue, so that those which hold only noise count for
    little. See Qin and Rohe (2013), "Regularized Spectral Clustering under the Degree-Corrected
    Stochastic Blockmodel".
    """
    degrees: Float32s = matrix.sum(axis=1)
    scale = diags_array((degrees + max(float(degrees.mean()), 1)) ** -0.5, dtype=np.float32)
    operator = scale @ matrix @ scale

    def apply(basis: Float32s) -> Float32s:
        return operator @ basis

    def damped(basis: Float32s) -> Float32s:
        """A(A + I/2) damps the negative eigenvalues, which stars and bipartite parts have."""
        return apply(apply(basis) + basis / np.float32(2))

    start = random_vectors(len(degrees), min(_DIMENSIONS, len(degrees)))
    pairs = subspace_iteration(apply, start, _ITERATIONS, orthonormal_by_gram, damped)
    points: Float32s = pairs.basis @ (pairs.coordinates * np.maximum(pairs.values, 0) ** 2)
    points /= np.maximum(np.linalg.norm(points, axis=1, keepdims=True), 1e-30)
    return points
