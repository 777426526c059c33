import numpy as np
import polars as pl
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array
from sklearn.metrics import adjusted_rand_score, silhouette_samples

from flockwatch.analyses.people.embedding import lsa_axes
from flockwatch.analyses.people.kmeans import sums_by, ward_cuts
from flockwatch.analyses.people.validation import silhouettes
from flockwatch.analyses.people.vocabulary import Vocabulary

pytestmark = pytest.mark.parametrize("seed", range(5))


def test_ward_cuts_equal_the_linkage_of_repeated_points(seed):
    chance = np.random.default_rng(seed)
    clusters = np.repeat(np.arange(15), chance.integers(1, 6, 15))
    points = chance.normal(size=(15, 4))[clusters]
    tree = linkage(points, "ward")
    for k, cut in enumerate(ward_cuts(sums_by(clusters, points), np.bincount(clusters)), 1):
        assert set(cut) == set(range(k))
        assert adjusted_rand_score(cut[clusters], fcluster(tree, k, "maxclust")) == 1


def test_silhouettes_of_two_clusters_equal_the_usual_ones(seed):
    chance = np.random.default_rng(seed)
    points, own = chance.normal(size=(30, 4)), chance.integers(2, size=30)
    expected = silhouette_samples(points, own, metric="sqeuclidean")
    assert silhouettes(points, own, 1 - own) == pytest.approx(expected)


def test_the_axes_equal_those_of_a_full_decomposition(seed):
    chance = np.random.default_rng(seed)
    weights = chance.random((40, 6)) @ chance.random((6, 25))
    mean = weights.sum(axis=0) / np.linalg.norm(weights.sum(axis=0))
    _, values, axes = np.linalg.svd(weights - np.outer(weights @ mean, mean))
    expected = axes[:4].T * (1 - (values[4] / values[:4]) ** 2) ** 0.5
    found = lsa_axes(csr_array(weights), 4)
    assert found @ found.T == pytest.approx(expected @ expected.T, abs=1e-6)


def test_weights_are_log_entropy(seed):
    counts = np.random.default_rng(seed).integers(1, 9, (6, 3))
    words = ["ant", "bee", "cow"]
    texts = pl.Series([" ".join(np.repeat(words, line)) for line in counts])
    shares = counts / counts.sum(axis=0)
    expected = np.log1p(counts) * (1 + (shares * np.log(shares)).sum(axis=0) / np.log(7))
    expected /= np.linalg.norm(expected, axis=1, keepdims=True)
    assert Vocabulary.of(texts).weigh(texts).toarray() == pytest.approx(expected)
