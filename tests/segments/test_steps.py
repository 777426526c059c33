"""Each step of the recipes against its literal, dense form."""

from typing import get_args

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster import hierarchy as scipy_hierarchy
from scipy.sparse import csr_array
from scipy.spatial.distance import cdist, pdist
from sklearn.cluster import KMeans, MiniBatchKMeans
from sklearn.decomposition import PCA
from sklearn.metrics import adjusted_rand_score

from benchmarks.graphs import planted
from flockwatch.analyses.segments import hierarchy, normalised, paper
from flockwatch.analyses.segments.assignment import assign
from flockwatch.analyses.segments.audience import most_followed, select_audience
from flockwatch.analyses.segments.distances import FORMULAS, column_distances
from flockwatch.core import spectrum
from flockwatch.core.errors import InputError
from flockwatch.core.settings.segments import Method, Metric, SegmentSettings
from flockwatch.core.sparse import binary, followers_of

seeds = st.integers(0, 10_000)


def random_follows(seed, height=60, width=12):
    random = np.random.default_rng(seed)
    dense = random.random((height, width)) < random.uniform(0.1, 0.7, width)
    return dense.astype(float), binary(csr_array(dense))


@given(st.lists(st.integers(0, 6), max_size=30), st.integers(1, 12))
def test_the_bar_rises_until_few_enough_accounts_pass(counts, most):
    bar = 0
    while sum(count > bar for count in counts) > most:
        bar += 1
    kept = most_followed(np.array(counts, np.int32), most)
    assert kept.tolist() == [place for place, count in enumerate(counts) if count > bar]


@given(seeds, st.none() | st.integers(1, 30))
def test_the_matrix_is_the_audiences_rows_and_their_most_followed(seed, sample):
    dense, _ = random_follows(seed, 40, 40)
    links = csr_array(dense * 3)
    among = followers_of(links, 0)
    assert among.tolist() == np.flatnonzero(dense[:, 0]).tolist()
    settings = SegmentSettings(max_following=9, audience_sample=sample, audience_seed=seed)
    follows, rows, kept = select_audience(links, among, settings)
    assert set(rows) <= set(among)
    assert len(rows) == min(len(among), sample or 40)
    assert rows.tolist() == select_audience(links, among, settings).rows.tolist()
    assert kept.tolist() == most_followed(dense[rows].sum(axis=0), 9).tolist()
    np.testing.assert_array_equal(follows.toarray(), dense[rows][:, kept])


@pytest.mark.parametrize("block", [10**6, 50])
def test_covariance_equals_numpys(monkeypatch, block):
    monkeypatch.setattr(spectrum, "_BLOCK", block)
    dense, follows = random_follows(1, 80, 21)
    np.testing.assert_allclose(spectrum.covariance(follows), np.cov(dense.T), atol=1e-6)


@given(seeds, st.sampled_from([0.3, 0.7, 0.9, 0.99]), st.integers(1, 15))
def test_the_count_is_where_pca_passes_the_threshold(seed, share, most):
    dense, follows = random_follows(seed)
    expected = min(most, PCA(share, svd_solver="full").fit(dense).n_components_)
    assert paper.count_by_variance(follows, share, most) == expected


def test_the_papers_distances_are_minibatch_kmeans_on_the_covariance():
    follows = binary(planted(150, 6000, 4).matrix())
    rows = np.cov(follows.toarray().T).astype(np.float32)
    expected = MiniBatchKMeans(4, random_state=0).fit(rows).transform(rows)
    np.testing.assert_allclose(paper.covariance_distances(follows, 4), expected, atol=1e-3)


@given(seeds, st.sampled_from([0, 0.05, 0.3]))
def test_a_near_tie_gives_a_second_segment(seed, tie):
    distances = np.random.default_rng(seed).random((15, 5))
    segment, second, distance = assign(distances, tie)
    centres = dict(zip(segment, distances.argmin(axis=1), strict=True))
    assert sorted(centres) == list(range(len(set(centres.values()))))
    assert (np.diff(np.bincount(segment)) <= 0).all()
    for account, line in enumerate(distances):
        best, runner_up, *_ = sorted(centres, key=lambda number: line[centres[number]])
        close = line[centres[runner_up]] - line.min() < tie
        assert (segment[account], second[account]) == (best, runner_up if close else -1)
        assert distance[account] == line.min()


@given(seeds)
def test_similarity_equals_its_definition(seed):
    dense, follows = random_follows(seed)
    dense = dense[dense.sum(axis=1) > 1]
    follow_counts, followers = dense.sum(axis=1), dense.sum(axis=0)
    scaled = dense / np.sqrt(
        np.outer(follow_counts + follow_counts.mean(), followers + followers.mean())
    )
    square = scaled.T @ scaled
    np.fill_diagonal(square, 0)
    (values, vectors), _ = normalised.similarity_spectrum(follows, 5, 0)
    np.testing.assert_allclose(values, np.linalg.eigvalsh(square)[::-1][:5].clip(0), atol=1e-6)
    np.testing.assert_allclose(square @ vectors[:, 0], values[0] * vectors[:, 0], atol=1e-6)


def test_the_chance_level_is_just_past_the_edge_of_a_random_spectrum():
    _, follows = random_follows(0, 4000, 300)
    follows.data *= np.random.default_rng(1).random(follows.nnz) < 0.1
    follows.eliminate_zeros()
    (values, _), chance = normalised.similarity_spectrum(follows, 3, 0)
    assert 0.8 * chance < values[1] < chance < values[0]


def test_iteration_finds_the_exact_leading_values(monkeypatch):
    follows = binary(planted(400, 20_000, 5).matrix())

    def both():
        similar = normalised.similarity_spectrum(follows, 5, 0)[0]
        return similar.values, spectrum.principal_components(follows, 5).values

    exact = both()
    monkeypatch.setattr(spectrum, "EXACT", 10)
    monkeypatch.setattr(normalised, "EXACT", 10)
    np.testing.assert_allclose(both(), exact, rtol=0.01)


@pytest.mark.parametrize("seed", range(5))
def test_centres_are_lloyds_from_wards(seed):
    points = np.random.default_rng(seed).normal(size=(80, 4))
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    first = scipy_hierarchy.fcluster(scipy_hierarchy.ward(points), 5, "maxclust")
    start = np.array([points[first == label].mean(axis=0) for label in range(1, 6)])
    centres = KMeans(5, init=start, tol=0).fit(points).cluster_centers_
    np.testing.assert_allclose(normalised.centre_distances(points, 5), cdist(points, centres))


@given(seeds)
def test_a_member_reaches_a_segment_through_any_of_its_accounts(seed):
    dense, follows = random_follows(seed)
    segment, second = np.random.default_rng(seed).integers(-1, 4, (2, 12), np.int32)
    expected = [dense[:, (segment == n) | (second == n)].any(axis=1) for n in range(4)]
    reach = hierarchy.audience_by_segment(follows, segment, second, 4)
    np.testing.assert_array_equal(reach.toarray().T, expected)


@pytest.mark.parametrize("metric", sorted(set(get_args(Metric)) - {"mahalanobis"}))
def test_distances_equal_scipys(metric):
    for seed in range(10):
        dense, reach = random_follows(seed, width=6)
        if metric == "seuclidean":  # SciPy divides by each member's variance
            dense = dense[dense.std(axis=1) > 0]
        found = column_distances(reach, [metric])[metric]
        np.testing.assert_allclose(found, pdist(dense.T, metric), atol=1e-9)


def test_columns_that_never_vary_have_finite_distances():
    reach = binary(csr_array(np.array([[0, 0, 1, 1, 1], [0, 0, 1, 1, 0]])))
    assert all(np.isfinite(found).all() for found in column_distances(reach, [*FORMULAS]).values())


@pytest.mark.parametrize("method", get_args(Method))
def test_linkage_cophenetic_and_cuts_equal_scipys(method):
    dense, reach = random_follows(3, 3000)
    expected = scipy_hierarchy.linkage(dense.T, method)
    distances = column_distances(reach, ["euclidean"])["euclidean"]
    tree = hierarchy.link(distances, method)
    np.testing.assert_allclose(tree, expected)
    correlation = scipy_hierarchy.cophenet(expected, pdist(dense.T))[0]
    assert hierarchy.cophenetic(tree, distances) == pytest.approx(correlation)
    table = hierarchy.compare_linkages(reach).filter(method=method, metric="euclidean")
    assert table["cophenetic"].item() == pytest.approx(correlation)
    height = expected[5:7, 2].mean()
    for found, arguments in (
        (hierarchy.cut(tree, groups=4), (4, "maxclust")),
        (hierarchy.cut(tree, height=height), (height, "distance")),
    ):
        assert adjusted_rand_score(found, scipy_hierarchy.fcluster(expected, *arguments)) == 1


def test_the_table_has_exactly_the_pairs_that_are_accepted():
    table = hierarchy.compare_linkages(random_follows(0)[1])
    listed = set(table["method", "metric"].rows())
    assert len(listed) == 3 + 4 * 18
    assert table["cophenetic"].drop_nulls().is_sorted(descending=True)
    for method in get_args(Method):
        for metric in get_args(Metric):
            settings = SegmentSettings(linkage=method, metric=metric)
            if (method, metric) in listed:
                settings.check_segments()
            else:
                with pytest.raises(InputError, match=metric):
                    settings.check_segments()
