"""Clusters and coordinates from a matrix with a row for each account, of who follows it.

scikit-learn takes a second to import, so only the functions that call it import it.
"""

import warnings

import numpy as np
from scipy.sparse import csr_array
lazy from sklearn.cluster import KMeans, SpectralClustering

from flockwatch.core.arrays import Float64s, Int32s
from flockwatch.core.labels import numbered_by_size
from flockwatch.core.sparse import Binary
from flockwatch.core.spectrum import explained_shares, principal_components

# Runs of k-means, of which the best is kept. The article has 200 and 500; fewer keep a request
# short.
RESTARTS = 20
# The elbow curve fits every number of clusters and shows only a trend, so it restarts less.
_ELBOW_RESTARTS = 3
# The nearest neighbours in spectral clustering, which is scikit-learn's default.
NEIGHBOURS = 10
# Principal components: x, y and z.
AXES = 3


def unit_vectors(followers: Binary) -> Binary:
    """Each row at length 1, so that rows differ by who follows and not by how many."""
    lengths = np.diff(followers.indptr)
    values = (1 / np.sqrt(np.repeat(lengths, lengths), dtype=np.float32)).astype(np.float32)
    return csr_array((values, followers.indices, followers.indptr), shape=followers.shape)


def distinct_vectors(vectors: Binary) -> int:
    """No more clusters than this can be told apart."""
    parts = np.split(vectors.indices, vectors.indptr[1:-1])
    return len({part.tobytes() for part in parts}) if vectors.shape[0] else 0


def kmeans_clusters(vectors: Binary, count: int) -> Int32s:
    """The best of several runs of k-means, numbered from the largest cluster."""
    if count < 2:
        return np.zeros(vectors.shape[0], np.int32)
    return numbered_by_size(KMeans(count, n_init=RESTARTS, random_state=0).fit_predict(vectors))


def spectral_clusters(vectors: Binary, count: int) -> Int32s:
    """Spectral clustering of the graph that joins each vector to its nearest neighbours."""
    size = vectors.shape[0]
    if not 1 < count < size:
        return kmeans_clusters(vectors, count)
    model = SpectralClustering(
        count,
        affinity="nearest_neighbors",
        n_neighbors=min(NEIGHBOURS, max(2, size // count)),
        n_init=RESTARTS,
        random_state=0,
    )
    # Unconnected parts are clusters like any other, and a square input is no affinity matrix.
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Graph is not fully|The spectral clustering API")
        return numbered_by_size(model.fit_predict(vectors))


def elbow_curve(vectors: Binary, most: int) -> Float64s:
    """The sum of squared distances to the k-means centres, for 1 to `most` clusters."""
    models = (KMeans(count, n_init=_ELBOW_RESTARTS, random_state=0) for count in range(1, most + 1))
    return np.array([model.fit(vectors).inertia_ for model in models], np.float64)


def coordinates(followers: Binary) -> tuple[Float64s, Float64s, Float64s]:
    """[account, axis] on three principal components; each axis's variance; and its share."""
    size = followers.shape[0]
    points, variances = np.zeros((size, AXES)), np.zeros(AXES)
    if not followers.nnz:
        return points, variances, variances
    values, vectors = principal_components(followers, AXES)
    vectors *= np.sign(vectors[np.abs(vectors).argmax(axis=0), range(len(values))])
    points[:, : len(values)] = np.asarray(followers @ vectors)
    variances[: len(values)] = values
    return points - points.mean(axis=0), variances, explained_shares(followers, variances)
