"""Each step of an ego network against its literal, dense form."""

import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array
from sklearn.cluster import KMeans, SpectralClustering
from sklearn.decomposition import PCA
from sklearn.metrics import adjusted_mutual_info_score, adjusted_rand_score
from sklearn.preprocessing import normalize

from benchmarks.graphs import graph_of
from benchmarks.labelled import labelled
from flockwatch.analyses.ego import network
from flockwatch.core.errors import InputError, LimitError
from flockwatch.model.events.kinds import Kind
from flockwatch.queries.ego import analyse_network

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def graph_from(dense):
    return graph_of({Kind.FOLLOW: csr_array(dense * (1 - np.eye(len(dense))))})


@pytest.fixture(scope="module")
def graph():
    """Three circles. Account 0 follows two thirds of everyone, and account 1 nobody."""
    circle = np.arange(90) // 30
    dense = np.random.default_rng(0).random((90, 90)) < np.where(
        circle == circle[:, None], 0.7, 0.05
    )
    dense[0], dense[1] = np.arange(90) % 3 > 0, False
    return graph_from(dense)


@pytest.fixture(scope="module", params=["paper", "normalised"])
def case(graph, request):
    """The result, its accounts in order of row, and the dense follows among them."""
    ego = analyse_network(graph, 0, 3, recipe=request.param)
    rows = np.flatnonzero(np.arange(90) % 3)
    accounts = ego.accounts.sort("row")
    assert accounts["row"].to_list() == rows.tolist()
    return ego, accounts, graph.all_links.toarray()[rows][:, rows]


def test_links_are_the_follows_among_those_followed(case):
    ego, accounts, dense = case
    rows = accounts["row"].to_numpy()
    assert ego.links.rows() == [(rows[i], rows[j]) for i, j in np.argwhere(dense)]
    assert accounts["followers"].to_list() == dense.sum(axis=0).tolist()


def test_pagerank_puts_leaked_rank_back(case):
    ego, accounts, dense = case
    steps, ranks = dense.T / np.maximum(dense.sum(axis=1), 1), np.full(60, 1 / 60)
    for _ in range(200):
        ranks = 0.85 * steps @ ranks
        ranks += (1 - ranks.sum()) / 60
    np.testing.assert_allclose(accounts["pagerank"], ranks, atol=1e-8)
    assert ego.accounts["pagerank"].is_sorted(descending=True)
    assert 1 < ego.summary["iterations"] < 200


def test_clusters_and_elbow_equal_scikit_learns_on_who_follows_me(case):
    ego, accounts, dense = case
    lines = dense.T if ego.summary["recipe"] == "paper" else normalize(dense.T)
    kmeans = KMeans(3, n_init=20, random_state=0).fit(lines)
    with warnings.catch_warnings(action="ignore"):
        spectral = SpectralClustering(3, affinity="nearest_neighbors", random_state=0).fit(lines)
    assert adjusted_rand_score(accounts["kmeans"], kmeans.labels_) == 1
    assert adjusted_rand_score(accounts["spectral"], spectral.labels_) == 1
    inertia = [KMeans(k, n_init=3, random_state=0).fit(lines).inertia_ for k in range(1, 21)]
    np.testing.assert_allclose(ego.elbow["inertia"], inertia, rtol=0.05)
    assert ego.elbow.row(2) == (3, pytest.approx(kmeans.inertia_, rel=1e-5))


def test_coordinates_equal_pca(case):
    ego, accounts, dense = case
    pca = PCA(3, svd_solver="full")
    np.testing.assert_allclose(accounts["x", "y", "z"], pca.fit_transform(dense.T), atol=1e-3)
    np.testing.assert_allclose(ego.summary["variance"], pca.explained_variance_, rtol=1e-4)
    shares = ego.summary["explained_variance"]
    np.testing.assert_allclose(shares, pca.explained_variance_ratio_, rtol=1e-4)


def test_the_filter_leaves_no_link_to_a_missing_account(case):
    ego, accounts, dense = case
    shown, kept = ego.filtered(16), dense.sum(axis=0) >= 16
    assert 0 < kept.sum() < 60
    assert set(shown.accounts["row"]) == set(accounts["row"].filter(kept))
    assert shown.links.height == dense[kept][:, kept].sum()


def test_limits(graph, monkeypatch):
    monkeypatch.setattr(network, "MAX_ACCOUNTS", 10)
    with pytest.raises(LimitError, match="name an account"):
        analyse_network(graph, None)
    with pytest.raises(InputError, match="clusters"):
        analyse_network(graph, 0, 0)
    ego = analyse_network(graph, 0)
    assert (ego.accounts.height, ego.summary["left_out"]) == (10, 50)


@settings(max_examples=60)
@given(
    st.integers(0, 6),
    st.integers(0, 1000),
    st.sampled_from([0, 0.2, 0.6, 1]),
    st.sampled_from(["normalised", "paper"]),
    st.none() | st.integers(1, 7),
)
def test_any_tiny_graph_has_an_answer(size, seed, density, recipe, count):
    graph = graph_from(np.random.default_rng(seed).random((size, size)) < density)
    ego = analyse_network(graph, None, count, recipe=recipe)
    assert ego.accounts.height == size
    assert ego.accounts["pagerank"].sum() == pytest.approx(min(size, 1))
    assert np.isfinite(ego.accounts["x", "y", "z"].to_numpy()).all()
    assert ego.accounts["kmeans"].drop_nulls().n_unique() == ego.summary["clusters"]


def test_the_papers_recipe_resembles_its_published_clusters(datasets):
    graph, labels = labelled(datasets / "graphs" / "ego-network")
    accounts = analyse_network(graph, None, 8, recipe="paper").accounts
    assert adjusted_mutual_info_score(labels[accounts["row"]], accounts["spectral"]) > 0.4
