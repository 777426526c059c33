"""Each fast step against a slow, obvious twin."""

import networkx as nx
import numpy as np
import polars as pl
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score

from benchmarks.graphs import matrix_of, planted
from flockwatch.analyses.communities import levels
from flockwatch.analyses.communities.block_model import BlockModel
from flockwatch.analyses.communities.certainty import stability_of
from flockwatch.analyses.communities.consensus import consensus, mended
from flockwatch.analyses.communities.core import Core, two_core
from flockwatch.analyses.communities.local_moving import louvain
from flockwatch.analyses.communities.membership import Membership
from flockwatch.analyses.communities.provisional import provisional_community
from flockwatch.analyses.communities.significance import Shuffler
from flockwatch.analyses.communities.spreading import filled, spread
from flockwatch.analyses.communities.ties import ties
from flockwatch.core.continuity import Matching
from flockwatch.core.keys import mixed_key
from flockwatch.core.labels import adjusted_rand_index
from tests.communities.graphs import adjacency_of, labelled_matrices, link_matrices


def indicator(labels):
    return (labels[:, None] == np.arange(labels.max() + 1)).astype(float)


def groups_of(labels):
    return {frozenset(np.flatnonzero(labels == label).tolist()) for label in set(labels)}


@given(labelled_matrices())
def test_aggregation_sums_the_edges(case):
    links, labels = case
    adjacency, member = adjacency_of(links), indicator(labels)
    groups = adjacency.aggregated(labels)
    found = groups.matrix.toarray() + np.diag(2 * groups.internal)
    assert found == pytest.approx(member.T @ adjacency.matrix.toarray() @ member, rel=1e-5)
    assert groups.sizes.tolist() == member.sum(axis=0).tolist()


@given(labelled_matrices())
def test_components_are_the_connected_parts_of_each_label(case):
    links, labels = case
    graph = nx.from_numpy_array(links.toarray() * (labels[:, None] == labels))
    expected = set(map(frozenset, nx.connected_components(graph)))
    assert groups_of(adjacency_of(links).components(labels)) == expected


@given(labelled_matrices(least=0))
def test_membership_holds_the_own_and_the_largest_other_weight(case):
    links, labels = case
    adjacency, member, rows = adjacency_of(links), indicator(labels), np.arange(len(labels))
    membership, weights = Membership.of(adjacency, labels), adjacency.matrix.toarray() @ member
    assert membership.own == pytest.approx(weights[rows, labels])
    weights[rows, labels] = 0
    assert membership.runner_up_weight == pytest.approx(weights.max(axis=1))
    assert ((membership.runner_up < 0) == (weights.max(axis=1) == 0)).all()
    assert weights[rows, membership.runner_up] == pytest.approx(membership.runner_up_weight)


@given(link_matrices())
def test_no_single_move_improves_much_on_louvain(links):
    assume(links.nnz)
    adjacency = adjacency_of(links)
    graph, labels = (
        nx.from_scipy_sparse_array(adjacency.matrix),
        louvain(adjacency, adjacency.null_weights),
    )
    reached = nx.community.modularity(graph, groups_of(labels))
    assert reached >= nx.community.modularity(graph, [{node} for node in graph]) - 1e-6
    for node, other in graph.to_directed().edges:
        moved = np.where(np.arange(len(labels)) == node, labels[other], labels)
        # Only an account whose neighbour has moved is asked again, which leaves a little.
        assert nx.community.modularity(graph, groups_of(moved)) <= reached + 0.02


@given(labelled_matrices())
def test_the_block_model_counts_the_edges_between_labelled_accounts(case):
    links, labels = case
    adjacency, member = adjacency_of(links), indicator(labels)
    weights = member.T @ adjacency.matrix.toarray() @ member
    model = BlockModel.fit(adjacency, labels)
    assert 2 * model.internal == pytest.approx(weights.diagonal(), rel=1e-5)
    assert model.volumes == pytest.approx(weights.sum(axis=1), rel=1e-5)


@given(link_matrices())
def test_the_two_core_is_that_of_networkx(links):
    graph = nx.from_scipy_sparse_array(links)
    assert set(np.flatnonzero(two_core(adjacency_of(links)))) == set(nx.k_core(graph, 2))


@given(st.lists(st.tuples(st.integers(-1, 4), st.integers(-1, 4)), min_size=20))
def test_the_adjusted_rand_index_is_that_of_scikit_learn(members):
    first, second = np.array(members, np.int32).T
    both = (first >= 0) & (second >= 0)
    assume(both.sum() > 10 and len(set(first[both])) > 1)
    expected = adjusted_rand_score(first[both], second[both])
    assert adjusted_rand_index(first, second) == pytest.approx(expected)


def core_of(kinds, entries=10**6):
    adjacency = ties(kinds, np.ones(len(kinds)))
    keys = mixed_key(pl.Series(range(len(adjacency))))
    return Core.of(adjacency, keys, two_core(adjacency), entries)


def test_a_draw_and_what_it_holds_out_make_up_the_core_and_heavy_edges_are_drawn_more():
    links = planted(1000, 8000, 4).matrix()
    links.data[::10] = 1000
    core = core_of([links])
    whole, draw, unseen = core.adjacency.matrix, core.draw(3).matrix, core.held_out(3).matrix
    assert (draw != draw.T).nnz == ((draw + unseen).sign() != whole.sign()).nnz == 0
    assert (draw.data <= 1).sum() / (whole.data <= 1).sum() == pytest.approx(core.share, abs=0.02)
    assert (draw.data > 3).sum() / (whole.data > 3).sum() > 0.9
    heavy = (whole > 3).astype(float)  # what is held out stands for light and heavy edges alike
    assert (unseen * heavy).sum() / unseen.sum() == pytest.approx(
        (whole * heavy).sum() / whole.sum(), abs=0.08
    )
    assert (draw != core.draw(4).matrix).nnz > whole.nnz / 4


def test_the_core_is_the_best_connected_accounts_that_fit():
    links = planted(20_000, 200_000, 10).matrix()
    found, degrees = core_of([links], 50_000), adjacency_of(links).degrees
    assert found.adjacency.matrix.nnz == pytest.approx(50_000, rel=0.1)
    assert np.mean(np.delete(degrees, found.rows) > degrees[found.rows].min()) < 0.001


def test_a_shuffle_keeps_hubs_apart_from_their_fans_and_every_degree():
    random = np.random.default_rng(0)
    fans, hubs = np.arange(50, 350).repeat(4), random.integers(50, size=1200)
    links = matrix_of(fans, hubs, 350, random.integers(1, 9, 1200))
    found = core_of([links])
    real, shuffled = found.adjacency, Shuffler(found, [links]).shuffled(1)
    assert shuffled.matrix[:50, :50].nnz == shuffled.matrix[50:, 50:].nnz == 0
    assert (shuffled.degrees == real.degrees).all()
    assert (real.matrix * shuffled.matrix).nnz < real.matrix.nnz / 5


@given(labelled_matrices())
def test_filling_reaches_every_account_that_a_group_is_connected_to(case):
    links, labels = case
    adjacency, graph = adjacency_of(links), nx.from_scipy_sparse_array(links)
    found = filled(adjacency, labels)
    assert (found == labels)[labels >= 0].all()
    for part in map(list, nx.connected_components(graph)):
        assert (found[part] >= 0).all() == (labels[part] >= 0).any()
    for node in np.flatnonzero((labels < 0) & (found >= 0)):
        assert found[node] in found[list(graph[node])]


def test_a_tiny_tight_group_does_not_swallow_the_graph():
    model = planted(2000, 20_000, 5, 0.6)
    adjacency, labels = adjacency_of(model.matrix()), model.groups.copy()
    least = np.argsort(adjacency.degrees)[20]
    labels[[least, adjacency.matrix[[least]].indices[0]]] = 5
    assert np.mean(spread(adjacency, labels, adjacency.degrees > 0) == model.groups) > 0.9


def test_stability_is_the_mean_overlap_with_the_best_match():
    labels = np.array([0, 0, 0, 0, 1, 1, 2], np.int32)
    draws = np.array([[0, 0, 0, 0, 1, 1, -1], [0, 0, 0, 1, 1, 1, -1]], np.int32)
    expected = [(1 + 3 / 4) / 2, (1 + 2 / 3) / 2, np.nan]
    assert stability_of(labels, list(draws)) == pytest.approx(expected, nan_ok=True)


@pytest.mark.parametrize(("apart", "cold", "warm"), [(20, 3, 3), (14, 3, 2), (6, 2, 2)])
def test_a_majority_of_draws_divides_a_new_graph_but_not_a_published_group(apart, cold, warm):
    three = np.repeat(np.arange(3, dtype=np.int32), [40, 30, 20])
    two = np.minimum(three, 1)
    draws, stale = [three] * apart + [two] * (20 - apart), np.ones(3, np.bool_)
    nobody = np.zeros(90, np.bool_)
    assert groups_of(mended(draws, two, stale[:2], three == 2)) == groups_of(consensus(draws))
    assert groups_of(consensus(draws)) == groups_of({2: two, 3: three}[cold])
    assert groups_of(mended(draws, two, stale[:2], nobody)) == groups_of({2: two, 3: three}[warm])
    assert groups_of(mended(draws, two, ~stale[:2], nobody)) == groups_of(two)
    assert groups_of(mended(draws, three, stale, nobody)) == groups_of(three)
    assert groups_of(mended([two] * 20, three, stale, nobody)) == groups_of(two)


def test_a_published_group_that_no_draw_finds_ends_though_the_draws_differ_on_where_it_goes():
    labels = np.repeat(np.arange(4, dtype=np.int32), [40, 40, 40, 10])
    draws = [np.where(labels == 3, number % 3, labels).astype(np.int32) for number in range(21)]
    found = mended(draws, labels, np.ones(4, np.bool_), labels < 0)
    assert groups_of(found[:120]) == groups_of(labels[:120])
    assert (found[120:] == -1).all()


def test_levels_that_score_alike_share_the_draws(monkeypatch):
    found = core_of([planted(20_000, 200_000, 4).matrix()])
    for finer, expected in (0.3, {0.5}), (0.59, {0.5, 4}), (0.9, {4}):
        scored = [levels.Level(0.5, 0.6, 1), levels.Level(4, finer, 1)]
        monkeypatch.setattr(levels, "ladder", lambda core, scored=scored: scored)
        assert set(levels.likely_resolutions(found, 16)) == expected


@pytest.mark.parametrize("scale", [0.1, 1])
def test_a_lopsided_division_does_not_win_by_being_reproducible(scale, monkeypatch):
    scored = [levels.Level(0.5, 0.97, 0.3 * scale), levels.Level(2, 0.6, 0.6 * scale)]
    monkeypatch.setattr(levels, "ladder", lambda core: scored)
    assert set(levels.likely_resolutions(core_of([planted(200, 2000, 4).matrix()]), 16)) == {2}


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
