from itertools import pairwise

import pytest
from hypothesis import given, settings

from flockwatch.analyses.influence import members as members_module
from flockwatch.analyses.influence import overlap
from flockwatch.analyses.influence.clusters import Clusters
from flockwatch.analyses.influence.report import most_prominent
from flockwatch.analyses.influence.roots import root_count
from flockwatch.core.errors import LimitError
from flockwatch.core.settings.influence import InfluenceSettings
from tests.influence import reference
from tests.influence.graphs import KEYS, PAPER, any_settings, graphs, network_of, random_graph


def clustered(edges, **options):
    edges = edges if isinstance(edges, dict) else dict.fromkeys(edges, 1)
    return Clusters(network_of(edges), InfluenceSettings(**options))


def listed(clusters):
    found = {root: {} for root in clusters.roots["row"]}
    for root, account, level in clusters.members().rows():
        assert account not in found[root]
        found[root][account] = level
    return found


def test_the_example_of_the_paper():
    found = listed(clustered(PAPER, level=2, top=100, rule="none"))
    assert found[1] == {1: 0, 11: 1, 8: 1, 2: 2, 3: 2, 6: 2, 12: 2}
    assert found[2] == {2: 0, 8: 1, 9: 1, 6: 2, 12: 2, 10: 2}
    assert found[10] == {10: 0, 5: 1, 2: 2}


@given(graphs, any_settings("none"))
def test_none_lists_the_top_clusters_in_rank_order(edges, options):
    found = listed(Clusters(network_of(edges), options))
    assert list(found.items()) == list(reference.top_clusters(edges, options).items())


@given(graphs, any_settings("first"))
def test_first_equals_the_bucket_and_the_pairwise_pass(edges, options):
    whole = reference.top_clusters(edges, options)
    found = listed(Clusters(network_of(edges), options))
    assert found == reference.first_bucket(whole) == reference.pairwise(whole)


@settings(max_examples=300)
@given(graphs, any_settings("nearest"))
def test_nearest_equals_the_bucket(edges, options):
    whole = reference.top_clusters(edges, options)
    places = Clusters(network_of(edges), options).places.rows()
    assert places == reference.nearest_places(edges, whole, KEYS)
    for account, (root, level, via, parent, parent_level) in enumerate(places):
        levels = sorted(cluster[account] for cluster in whole.values() if account in cluster)
        assert level == min(levels, default=None)
        if level:
            assert (account, via) in edges
            assert places[via][:2] == (root, level - 1)
        if level == 0:
            assert parent_level == min(levels[1:], default=None)
            assert parent is None or whole[parent][account] == parent_level


@pytest.mark.parametrize("rule", ["none", "first", "nearest"])
def test_the_report_counts_the_listed_clusters(rule):
    @settings(max_examples=40)
    @given(graphs, any_settings(rule))
    def check(edges, options):
        whole = list(reference.top_clusters(edges, options).values())
        clusters = Clusters(network_of(edges), options)
        report, sizes = clusters.report, [len(kept) for kept in listed(clusters).values()]
        distinct = len(set().union(*whole))
        assert (report.clusters, report.accounts) == (len(whole), distinct)
        assert report.least_reach == min(map(len, whole), default=0)
        assert report.duplicates_before == sum(map(len, whole)) - distinct
        held_twice = sum(
            sum(root in other for other in whole) > 1 for root in clusters.roots["row"]
        )
        retained = held_twice if rule == "nearest" else 0
        assert report.duplicates_after == sum(sizes) + retained - distinct
        for size_class in report.sizes:
            most = 99 if size_class.most is None else size_class.most
            assert size_class.clusters == sum(size_class.least <= size <= most for size in sizes)
        assert most_prominent(clusters.roots)["size"].to_list() == sorted(sizes)[::-1][:10]

    check()


def test_a_tie_goes_to_the_heavier_interaction_then_the_higher_rank():
    edges = {(3, 1): 1, (3, 2): 1, (4, 2): 1}
    assert clustered(edges).places["root_row"][3] == 2
    assert clustered(edges | {(3, 1): 1.5}).places["root_row"][3] == 1


def test_an_account_follows_its_only_target_into_a_lower_ranked_cluster():
    edges = {(2, 0): 1, (2, 1): 2, (3, 2): 1, (4, 0): 1}
    assert clustered(edges, top=60).places["root_row"].to_list()[:5] == [0, 1, 1, 1, 0]


def test_a_parent_may_be_reached_through_the_roots_own_cluster():
    edges = {(0, 2): 1, (2, 0): 2, (2, 1): 1, (3, 0): 1, (4, 1): 1}
    roots = clustered(edges, top=60).roots
    assert roots.select("row", "parent_row", "parent_level").rows() == [(0, 1, 2), (1, None, None)]


def test_three_retweets_make_clusters_by_default():
    assert listed(clustered([(1, 0), (2, 0), (4, 3)])) == {0: {0: 0, 1: 1, 2: 1}, 3: {3: 0, 4: 1}}


@pytest.mark.parametrize(
    ("candidates", "top", "count"),
    [(7123, 0.25, 18), (100, 7, 7), (1000, 1.1, 11), (3, 1e-9, 1), (3, None, 3), (5000, None, 100)],
)
def test_the_number_of_roots(candidates, top, count):
    assert root_count(candidates, top) == count


@given(graphs, any_settings("none"))
def test_chains_and_memberships_on_demand(edges, options):
    network, whole = network_of(edges), reference.every_cluster(edges, options.level)
    holders = {root: cluster[0] for root, cluster in whole.items() if 0 in cluster}
    assert dict(overlap.reachable(network, 0, options.level).rows()) == holders | {0: 0}
    for root, level in holders.items():
        chain = overlap.shortest_chain(network, 0, root, level)
        assert (chain[0], chain[-1], len(chain)) == (0, root, level + 1)
        assert all(step in edges for step in pairwise(chain))


def test_a_long_listing_is_made_in_chunks(monkeypatch):
    monkeypatch.setattr(overlap, "_CHUNK", 5)
    edges, keys = random_graph(100, 250, seed=1)
    options = InfluenceSettings(top=100, rule="none")
    found = listed(Clusters(network_of(edges, keys), options))
    assert found == reference.top_clusters(edges, options)


def test_too_many_memberships_are_counted_but_not_listed(monkeypatch):
    monkeypatch.setattr(members_module, "MAX_MEMBERSHIPS", 10)
    clusters = clustered(PAPER, rule="none")
    assert clusters.report.duplicates_after > 10
    with pytest.raises(LimitError, match="at most 10 "):
        clusters.members()
