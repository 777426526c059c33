"""Each fast step against a slow, obvious twin."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import assume, given

from flockwatch.analyses.communities.evidence import Pairs, Rates
from flockwatch.analyses.communities.moves import louvain
from flockwatch.analyses.communities.provisional import provisional_community
from flockwatch.analyses.communities.standing import Pulls
from flockwatch.analyses.communities.ties import Ties
from flockwatch.core.labels import renumbered
from tests.communities.graphs import labelled_matrices, link_matrices


def membership(labels):
    return (labels[:, None] == np.arange(labels.max() + 1)).astype(float)


def groups_of(labels):
    return {frozenset(np.flatnonzero(labels == label).tolist()) for label in set(labels)}


@given(labelled_matrices())
def test_contraction_sums_the_ties(case):
    links, labels = case
    ties, member = Ties.of(links), membership(labels)
    groups = ties.contracted(labels)
    found = groups.matrix.toarray() + np.diag(2 * groups.inner)
    assert found == pytest.approx(member.T @ ties.matrix.toarray() @ member, rel=1e-5)
    assert groups.sizes.tolist() == member.sum(axis=0).tolist()


@given(labelled_matrices())
def test_pieces_are_the_connected_parts_of_each_label(case):
    links, labels = case
    graph = nx.from_numpy_array(links.toarray() * (labels[:, None] == labels))
    expected = set(map(frozenset, nx.connected_components(graph)))
    assert groups_of(Ties.of(links).pieces(labels)) == expected


@given(labelled_matrices(least=0))
def test_pulls_are_the_own_and_the_largest_other_weight(case):
    links, labels = case
    ties, member, rows = Ties.of(links), membership(labels), np.arange(len(labels))
    pulls, weights = Pulls.of(ties, labels), ties.matrix.toarray() @ member
    assert pulls.own == pytest.approx(weights[rows, labels])
    weights[rows, labels] = 0
    assert pulls.rival_weight == pytest.approx(weights.max(axis=1))
    assert ((pulls.rival < 0) == (weights.max(axis=1) == 0)).all()
    assert weights[rows, pulls.rival] == pytest.approx(pulls.rival_weight)


@given(link_matrices())
def test_no_single_move_improves_much_on_louvain(links):
    assume(links.nnz)
    ties = Ties.of(links)
    graph, labels = nx.from_scipy_sparse_array(ties.matrix), louvain(ties, ties.masses, 50)
    reached = nx.community.modularity(graph, groups_of(labels))
    assert reached >= nx.community.modularity(graph, [{node} for node in graph]) - 1e-6
    for node, other in graph.to_directed().edges:
        moved = np.where(np.arange(len(labels)) == node, labels[other], labels)
        # Only an account whose neighbour has moved is asked again, which leaves a little.
        assert nx.community.modularity(graph, groups_of(moved)) <= reached + 0.02


def map_equation(groups):
    """Half the length of Rosvall and Bergstrom's two-level code, up to a constant."""
    exits = groups.matrix.sum(axis=1, dtype=float)
    terms = [[exits.sum()], exits, exits + groups.volumes]
    index, leaving, books = (sum(x * np.log(x) for x in term if x > 0) for term in terms)
    return (index - 2 * leaving + books) / 2


@given(labelled_matrices(least=0))
def test_the_savings_of_a_pair_equal_those_of_the_whole_codes(case):
    links, labels = case
    groups = Ties.of(links).contracted(renumbered(labels))
    pairs, rates = Pairs(groups), Rates(within=3.0, background=0.5)
    assume(len(pairs.cost))

    def likelihood(groups):
        inner, expected = groups.inner.sum(), (groups.masses**2).sum() / 2
        total = groups.volumes.sum() / 2
        outer = (total - inner) * np.log(0.5) - 0.5 * (total - expected)
        return inner * np.log(3) - 3 * expected + outer

    savings = zip(pairs.smaller, pairs.larger, pairs.walks(), pairs.one_rate(rates), strict=True)
    for smaller, larger, walks, one_rate in savings:
        nodes = np.arange(len(groups), dtype=np.int32)
        joined = groups.contracted(np.where(nodes == smaller, larger, nodes))
        assert walks == pytest.approx(map_equation(joined) - map_equation(groups), abs=1e-3)
        assert one_rate == pytest.approx(likelihood(groups) - likelihood(joined), abs=1e-3)


def test_neighbours_vote_by_weight():
    assert provisional_community([4, 7, 4, None], [1, 6, 1, 50]) == (7, 0.75)
    assert provisional_community([7, 4], [2, 2]) == (4, 0.5)
    assert provisional_community([None, 3], [1, 0]) is None
