import networkx as nx
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.graphs import planted
from flockwatch.analyses.ranking.pagerank import community_pagerank, pagerank
from tests.communities.graphs import link_matrices


def exact(links):
    """The stationary vector of NetworkX's Google matrix."""
    google = nx.google_matrix(nx.from_scipy_sparse_array(links, create_using=nx.DiGraph))
    return np.linalg.matrix_power(google, 256)[0]


@given(link_matrices(), st.randoms())
def test_scores_are_exact_from_any_start(links, random):
    start = np.array([random.choice([0, 1e-9, 0.5, 40]) for _ in range(links.shape[0])], float)
    for scores, _ in pagerank(links), pagerank(links, start):
        assert np.abs(scores - exact(links)).sum() < 1e-8


def test_a_large_graph_agrees_with_networkx_and_a_warm_start_saves_sweeps():
    model = planted(3000, 30_000, 10)
    before, links = pagerank(model.matrix()), model.redrawn(0.01).matrix()
    cold, warm = pagerank(links), pagerank(links, before.scores)
    graph = nx.from_scipy_sparse_array(links, create_using=nx.DiGraph)
    expected = list(nx.pagerank(graph, tol=1e-15, max_iter=500).values())
    assert max(np.abs(found.scores - expected).sum() for found in (cold, warm)) < 1e-8
    assert warm.iterations < cold.iterations


def test_each_community_is_ranked_on_its_own_links():
    model = planted(300, 2000, 4)
    links = model.matrix()
    scores = community_pagerank(links, model.groups, np.zeros(300))
    for group in range(4):
        rows = np.flatnonzero(model.groups == group)
        assert np.abs(scores[rows] - exact(links[rows][:, rows])).sum() < 1e-3
