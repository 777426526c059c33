"""Each fast step against a slow, obvious twin."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from flockwatch.analyses.communities.adjacency import Adjacency
from flockwatch.analyses.communities.description_length import BlockRates, GroupPairs
from flockwatch.analyses.communities.local_moving import louvain
from flockwatch.analyses.communities.membership import Membership
from flockwatch.analyses.communities.provisional import provisional_community
from flockwatch.core.continuity import Matching
from flockwatch.core.labels import renumbered
from tests.communities.graphs import labelled_matrices, link_matrices


def indicator(labels):
    return (labels[:, None] == np.arange(labels.max() + 1)).astype(float)


def groups_of(labels):
    return {frozenset(np.flatnonzero(labels == label).tolist()) for label in set(labels)}


@given(labelled_matrices())
def test_aggregation_sums_the_edges(case):
    links, labels = case
    adjacency, member = Adjacency.of(links), indicator(labels)
    groups = adjacency.aggregated(labels)
    found = groups.matrix.toarray() + np.diag(2 * groups.internal)
    assert found == pytest.approx(member.T @ adjacency.matrix.toarray() @ member, rel=1e-5)
    assert groups.sizes.tolist() == member.sum(axis=0).tolist()


@given(labelled_matrices())
def test_components_are_the_connected_parts_of_each_label(case):
    links, labels = case
    graph = nx.from_numpy_array(links.toarray() * (labels[:, None] == labels))
    expected = set(map(frozenset, nx.connected_components(graph)))
    assert groups_of(Adjacency.of(links).components(labels)) == expected


@given(labelled_matrices(least=0))
def test_membership_holds_the_own_and_the_largest_other_weight(case):
    links, labels = case
    adjacency, member, rows = Adjacency.of(links), indicator(labels), np.arange(len(labels))
    membership, weights = Membership.of(adjacency, labels), adjacency.matrix.toarray() @ member
    assert membership.own == pytest.approx(weights[rows, labels])
    weights[rows, labels] = 0
    assert membership.runner_up_weight == pytest.approx(weights.max(axis=1))
    assert ((membership.runner_up < 0) == (weights.max(axis=1) == 0)).all()
    assert weights[rows, membership.runner_up] == pytest.approx(membership.runner_up_weight)


@given(link_matrices())
def test_no_single_move_improves_much_on_louvain(links):
    assume(links.nnz)
    adjacency = Adjacency.of(links)
    graph, labels = (
        nx.from_scipy_sparse_array(adjacency.matrix),
        louvain(adjacency, adjacency.null_weights, 50),
    )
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
def test_the_gains_of_a_pair_equal_those_of_the_whole_codes(case):
    links, labels = case
    groups = Adjacency.of(links).aggregated(renumbered(labels))
    pairs, rates = GroupPairs(groups), BlockRates(within=3.0, between=0.5)
    assume(len(pairs.cost))

    def likelihood(groups):
        internal, expected = groups.internal.sum(), (groups.null_weights**2).sum() / 2
        total = groups.volumes.sum() / 2
        outer = (total - internal) * np.log(0.5) - 0.5 * (total - expected)
        return internal * np.log(3) - 3 * expected + outer

    gains = zip(
        pairs.smaller,
        pairs.larger,
        pairs.gain_in_map_equation(),
        pairs.gain_with_shared_rate(rates),
        strict=True,
    )
    for smaller, larger, map_gain, shared_rate_gain in gains:
        nodes = np.arange(len(groups), dtype=np.int32)
        merged = groups.aggregated(np.where(nodes == smaller, larger, nodes))
        assert map_gain == pytest.approx(map_equation(merged) - map_equation(groups), abs=1e-3)
        assert shared_rate_gain == pytest.approx(likelihood(groups) - likelihood(merged), abs=1e-3)


def test_neighbours_vote_by_weight():
    assert provisional_community([4, 7, 4, None], [1, 6, 1, 50]) == (7, 0.75)
    assert provisional_community([7, 4], [2, 2]) == (4, 0.5)
    assert provisional_community([None, 3], [1, 0]) is None


@given(st.lists(st.tuples(st.integers(-1, 4), st.integers(-1, 4)), min_size=1))
def test_a_predecessor_is_the_commonest_old_group_and_the_oldest_of_equals(members):
    before, labels = np.array(members, np.int32).T
    expected = []
    for label in range(labels.max() + 1):
        old = sorted(before[(labels == label) & (before >= 0)].tolist())
        expected.append(max(old, key=old.count, default=-1))
    assert Matching(before, labels).predecessors().tolist() == expected
