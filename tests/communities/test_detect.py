from dataclasses import replace

import networkx as nx
import numba
import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from polars.testing import assert_frame_equal
from scipy.cluster.hierarchy import fcluster

from benchmarks.communities import LABELLED, clustered, found_in, kept, linked_only
from benchmarks.graphs import graph_of, matrix_of, planted, rewired, shuffled
from benchmarks.labelled import agreement, labelled
from flockwatch.analyses.communities import blocks, detect, subgroups
from flockwatch.core.continuity import twins
from flockwatch.core.labels import relabelled
from flockwatch.model.events.kinds import Kind
from flockwatch.queries.communities import readable_communities
from tests.communities.graphs import from_networkx, link_matrices


def sizes(snapshot):
    return readable_communities(snapshot)["size"].to_list()


def assert_well_formed(snapshot, links):
    graph, accounts = nx.from_scipy_sparse_array(links), snapshot.accounts.with_row_index("row")
    members = accounts.drop_nulls("community")
    for (community,), rows in members.group_by("community"):
        assert nx.is_connected(graph.subgraph(rows["row"]))
        assert rows["community_pagerank"].sum() == pytest.approx(1)
        assert snapshot.tables["communities"].filter(community=community)["size"][0] == len(rows)
    nesting = members["subcommunity", "community"].unique().sort("subcommunity")
    assert_frame_equal(nesting, snapshot.tables["subcommunities"]["subcommunity", "community"])
    assert members["confidence"].is_between(0, 1).all()
    assert readable_communities(snapshot)["name"].is_unique().all()


@settings(max_examples=30)
@given(
    st.lists(link_matrices(20, (1.0, 1.0, 7.0, 1e-200, 1e200)), min_size=1, max_size=2),
    st.sampled_from([None, None, 1, 3]),
)
def test_any_graph_gives_connected_nested_communities(matrices, clusters):
    snapshot = None
    for links in matrices:
        snapshot = clustered(graph_of({Kind.RETWEET: links}), snapshot, clusters)
        assert_well_formed(snapshot, links)


@pytest.mark.parametrize(
    ("graph", "expected"),
    [
        (nx.path_graph(2), []),
        (nx.complete_graph(20), []),
        (nx.star_graph(50), []),
        (nx.barbell_graph(4, 0), [4, 4]),
        (nx.barbell_graph(8, 0), [8, 8]),
        (nx.ring_of_cliques(30, 5), [5] * 30),
        (nx.disjoint_union_all([nx.complete_graph(4)] * 3), [4, 4, 4]),
        (nx.disjoint_union_all([nx.barbell_graph(600, 0), nx.path_graph(5)]), [600, 600]),
    ],
)
def test_plain_shapes(graph, expected):
    assert sizes(clustered(from_networkx(graph))) == expected


@pytest.mark.parametrize(
    "shape", [(2000, 20_000, 2), (3000, 30_000, 60), (3000, 30_000, 40, 0.2, 1.3)]
)
def test_planted_groups_are_found_without_their_number(shape):
    model = planted(*shape)
    snapshot = clustered(model.graph())
    assert agreement(model.groups, found_in(snapshot)) > 0.96
    assert abs(len(sizes(snapshot)) - shape[2]) <= shape[2] // 4
    assert snapshot.info.summary["communities_significant"]


@pytest.mark.parametrize(("count", "size"), [(6, 4), (8, 4), (30, 5), (100, 5)])
@pytest.mark.parametrize("make", [nx.ring_of_cliques, nx.caveman_graph])
def test_each_clique_is_a_community_and_stays_one(make, count, size):
    graph = make(count, size)
    first, cliques = clustered(from_networkx(graph)), np.array(graph) // size
    assert agreement(cliques, found_in(first)) == pytest.approx(1)
    assert agreement(cliques, found_in(first, "subcommunity")) == pytest.approx(1)
    graph.add_edge(0, 3 * size - 1)
    assert kept(first, clustered(from_networkx(graph), first)) == 1


@pytest.mark.parametrize(
    ("clusters", "expected", "reason"),
    [
        (2, [4, 4], "12 linked accounts have no community"),
        (5, [4] * 5, ""),
        (30, [1] * 20, "there are 20 communities, not 30"),
    ],
)
def test_a_set_number_keeps_parts_apart_and_says_what_it_left(clusters, expected, reason, caplog):
    graph = from_networkx(nx.caveman_graph(5, 4))
    snapshot = clustered(graph, clusters=clusters)
    assert sizes(snapshot) == expected
    assert_well_formed(snapshot, graph.all_links)
    assert reason in caplog.text
    assert bool(reason) == bool(caplog.text)


@pytest.mark.parametrize("shape", [(60, 200), (1000, 1500), (1000, 8000), (200, 15_000)])
def test_a_shuffle_has_no_communities_and_the_graph_itself_has(shape):
    graph = planted(*shape, 3, 0.1).graph()
    found = clustered(graph)
    assert found.info.summary["communities_significant"]
    for seed in range(3):
        for snapshot in clustered(shuffled(graph, seed)), clustered(shuffled(graph, seed), found):
            assert snapshot.accounts["community"].count() == 0
            assert not snapshot.info.summary["communities_significant"]


def test_mutual_links_and_links_of_several_kinds_between_random_pairs_are_no_structure():
    links = planted(1000, 4000, 1).matrix()
    other = planted(1000, 4000, 1, seed=1).matrix()
    kinds = {Kind.FOLLOW: links + links.T, Kind.RETWEET: links, Kind.MENTION: other}
    assert sizes(clustered(graph_of(kinds))) == []


def test_a_set_number_is_given_without_structure_and_flagged():
    snapshot = clustered(planted(500, 4000, 1).graph(), clusters=4)
    assert len(sizes(snapshot)) == 4
    assert not snapshot.info.summary["communities_significant"]


def test_the_karate_club_is_divided_along_its_quarrel():
    club = nx.karate_club_graph()
    found = found_in(clustered(from_networkx(club)))
    sides = np.array([club.nodes[member]["club"] == "Officer" for member in club])
    assert found[0] != found[33]
    assert sum(np.bincount(sides[found == group]).max() for group in set(found)) >= 32


def test_mentions_that_go_anywhere_do_not_hide_the_groups_that_retweets_show():
    model = planted(3000, 12_000, 6, 0.1)
    noise = planted(3000, 60_000, 1, seed=5).matrix()
    alone = agreement(model.groups, found_in(clustered(model.graph())))
    graph = graph_of({Kind.RETWEET: model.matrix(), Kind.MENTION: noise})
    assert agreement(model.groups, found_in(clustered(graph))) > alone - 0.1


def test_a_core_of_a_tenth_of_the_edges_finds_the_same_groups(monkeypatch):
    monkeypatch.setattr(detect, "MAX_ENTRIES", 40_000)
    monkeypatch.setattr(blocks, "_BLOCK_ENTRIES", 30_000)
    model = planted(20_000, 200_000, 12)
    snapshot = clustered(model.graph())
    assert agreement(model.groups, found_in(snapshot)) > 0.98
    wrong = relabelled(found_in(snapshot), twins(model.groups, found_in(snapshot))) != model.groups
    confidence = snapshot.accounts["confidence"]
    assert confidence.filter(wrong).mean() < 0.9 < confidence.filter(~wrong).mean()


def test_a_group_that_spreading_makes_and_no_draw_finds_is_dissolved(monkeypatch):
    model, spread = planted(2000, 20_000, 4, 0.1), detect.spread

    def with_a_stray(adjacency, labels, eligible):
        labels = spread(adjacency, labels, eligible)
        hub = adjacency.degrees.argmax()
        labels[[hub, *adjacency.matrix[[hub]].indices[:30]]] = labels.max() + 1
        return labels

    monkeypatch.setattr(detect, "spread", with_a_stray)
    assert len(sizes(clustered(model.graph()))) == 4


def test_clear_groups_are_more_stable_than_faint_ones():
    clear, faint = (clustered(planted(2000, 10_000, 8, mixing).graph()) for mixing in (0.1, 0.5))
    stabilities = (readable_communities(snapshot)["stability"] for snapshot in (clear, faint))
    assert next(stabilities).min() > 0.9 > next(stabilities).max()


def test_confidence_is_the_share_that_agree_on_another_sample():
    model, random = planted(5000, 15_000, 5, 0.25), np.random.default_rng(0)
    one, other = (
        clustered(replace(model, sources=model.sources[some], targets=model.targets[some]).graph())
        for some in random.random((2, 15_000)) < 0.9
    )
    ours, theirs = found_in(one), found_in(other)
    agrees = relabelled(theirs, twins(ours, theirs)) == ours
    confidence = one.accounts["confidence"].to_numpy()
    for low, high in (0.5, 0.8), (0.8, 0.95), (0.95, 1.01):
        near = (low <= confidence) & (confidence < high) & (theirs >= 0)
        assert near.sum() > 100
        assert agrees[near].mean() == pytest.approx(confidence[near].mean(), abs=0.1)


def test_counts_decide_where_everybody_is_linked():
    sources, targets = (ends.ravel().astype(np.int32) for ends in np.indices((30, 30)))
    links = matrix_of(sources, targets, 30, np.where(sources % 3 == targets % 3, 200.0, 1.0))
    assert agreement(np.arange(30) % 3, found_in(clustered(graph_of({Kind.REPLY: links})))) == 1


@pytest.mark.parametrize("clusters", [1, 2, 8, 12, 30])
def test_the_number_can_be_set_and_lasts(clusters):
    model = planted(1000, 10_000, 8)
    first = clustered(model.graph(), clustered(model.graph()), clusters)
    second = clustered(model.redrawn(0.01).graph(), first, clusters)
    assert len(sizes(first)) == len(sizes(second)) == clusters
    assert kept(first, second) > (0.98 if clusters <= 12 else 0.8)  # 30 cuts through the groups
    assert clusters != 8 or agreement(model.groups, found_in(first)) > 0.97


def test_two_camps_show_their_inner_groups_and_the_linkage_joins_those_first():
    rates = np.kron(np.eye(2), 0.06 + 0.12 * np.eye(3)) + 0.001
    snapshot = clustered(from_networkx(nx.stochastic_block_model([100] * 6, rates, seed=1)))
    assert agreement(np.arange(600) // 300, found_in(snapshot)) == 1
    assert agreement(np.arange(600) // 100, found_in(snapshot, "subcommunity")) > 0.85
    leaves = snapshot.tables["subcommunities"].sort("leaf")
    cut = fcluster(snapshot.tables["community_linkage"].to_numpy(), 1, "distance")
    assert agreement(leaves["community"].to_numpy(), cut) == 1


def test_an_account_between_two_communities_has_both_and_little_confidence():
    graph = nx.barbell_graph(10, 0)
    graph.add_edges_from((20, node) for node in (0, 1, 2, 3, 15, 16, 17))
    accounts = clustered(from_networkx(graph)).accounts
    assert accounts["community", "second_community"].row(20) == tuple(
        accounts["community"][[0, 15]]
    )
    assert accounts["second_community"].count() == 1
    assert accounts["confidence"].arg_min() == 20


def test_the_number_of_threads_changes_nothing(monkeypatch):
    monkeypatch.setattr(subgroups, "_BATCH_ENTRIES", 2000)
    monkeypatch.setattr(blocks, "_BLOCK_ENTRIES", 2000)
    model, results = planted(2000, 10_000, 12), []
    for threads in 1, 5:
        monkeypatch.setattr(numba.config, "NUMBA_NUM_THREADS", threads)
        results.append(clustered(model.redrawn(0.1).graph(), clustered(model.graph())))
    for name, table in results[0].tables.items():
        timeless = pl.exclude("created")
        assert table.select(timeless).equals(results[1].tables[name].select(timeless)), name


def test_real_graphs_match_their_labels_and_keep_their_ids_and_names(datasets):
    scores = []
    for name in LABELLED:
        graph, truth = labelled(datasets / "graphs" / name)
        before = clustered(graph)
        after = clustered(rewired(graph, 0.015), before)
        scores.append(agreement(linked_only(graph, truth), found_in(before)))
        assert kept(before, after) >= 0.98
        old, new = (readable_communities(s).drop_nulls("stability") for s in (before, after))
        assert set(old["community"]) == set(new["community"])
        assert len(set(old["name"]) - set(new["name"])) <= old.height // 10
    assert np.mean(scores) >= 0.79
