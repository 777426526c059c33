from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flockwatch.analyses.influence.clusters import Clusters
from flockwatch.analyses.influence.dynamic_adjacency import DynamicAdjacency
from flockwatch.analyses.influence.live import LiveInfluence
from flockwatch.analyses.influence.nearest import NearestRootSearch
from flockwatch.core.settings.influence import InfluenceSettings
from tests.influence import reference
from tests.influence.graphs import KEYS, accounts, any_settings, graphs, network_of, pairs

steps = st.one_of(
    st.tuples(st.just("add"), st.lists(st.tuples(pairs, st.integers(-2, 2)), max_size=8)),
    st.tuples(st.just("delete"), st.lists(st.integers(0, 99), min_size=1, max_size=6)),
    st.tuples(st.just("erase"), accounts),
    st.tuples(st.just("elect"), st.none()),
)


def changes_for(action, detail, edges):
    present = sorted(edges)
    if action == "delete":
        return [(present[place % len(present)], -1) for place in detail if present]
    if action == "erase":
        return [(pair, -edges[pair]) for pair in present if detail in pair]
    return detail


def apply(live, keys, changes):
    table = np.array([(*pair, change) for pair, change in changes], np.int64).reshape(-1, 3)
    return live.apply(keys, *table.T)


def rows_of(live, size):
    rows = live.placements(np.arange(size, dtype=np.int32)).rows()
    return [tuple(None if value < 0 else value for value in row) for row in rows]


@settings(max_examples=200)
@given(graphs, any_settings("nearest"), st.lists(steps, min_size=5, max_size=15))
def test_any_history_equals_the_reference_with_the_same_roots(start, options, history):
    live, sums, roots = LiveInfluence(options), Counter(), []
    apply(live, KEYS, [])
    for action, detail in [("add", list(start.items())), ("elect", None), *history]:
        before = rows_of(live, len(KEYS))
        if action == "elect":
            changed, roots = live.elect(np.argsort), list(reference.top_clusters(+sums, options))
        else:
            changes = changes_for(action, detail, +sums)
            changed = apply(live, KEYS, changes)
            for pair, change in changes:
                sums[pair] += change
        after = rows_of(live, len(KEYS))
        whole = reference.clusters_of(+sums, roots, options.level)
        assert [row[:5] for row in after] == reference.nearest_places(+sums, whole, KEYS)
        assert [after[root][5] for root in roots] == list(range(len(roots)))
        assert sorted(changed) == [row for row in range(len(KEYS)) if before[row] != after[row]]


@pytest.mark.parametrize("level", [2, 6, 40])
def test_a_long_stream_of_new_accounts_through_a_window(level):
    random = np.random.default_rng(level)
    keys = random.integers(0, 2**64, 2000, np.uint64)
    live, sums, window = LiveInfluence(InfluenceSettings(level=level)), Counter(), []
    for batch, size in enumerate(range(20, len(keys), 20)):
        ends = (size * random.random((200, 2)) ** [1, 3]).astype(int).tolist()
        window.append([(source, target) for source, target in ends if source != target])
        leaving = window.pop(0) if len(window) > 12 else []
        sums.update(window[-1])
        sums.subtract(leaving)
        changes = [(pair, 1) for pair in window[-1]] + [(pair, -1) for pair in leaving]
        apply(live, keys[:size], changes)
        everyone = np.arange(size, dtype=np.int32)
        fresh = NearestRootSearch(network_of(+sums, keys[:size]), live.roots, level).placements(
            everyone
        )
        assert np.array_equal(live.placements(everyone).to_numpy().T, fresh)
        if batch % 15 == 0:
            live.elect(np.argsort)


@given(graphs, any_settings("nearest"), st.permutations(range(len(KEYS))))
def test_the_order_of_arrival_changes_nothing(edges, options, ids):
    ids, numbers = np.array(ids), np.argsort(ids)
    live = LiveInfluence(options)
    apply(live, KEYS[ids], [(numbers[list(pair)], weight << 16) for pair, weight in edges.items()])
    live.elect(lambda tied: np.argsort(ids[tied]))
    found = live.placements(numbers).select("root", "via", "parent").to_numpy()
    fresh = Clusters(network_of(edges), options).places.select("root_row", "via_row", "parent_row")
    assert np.array_equal(np.where(found < 0, -1, ids[found]), fresh.fill_null(-1).to_numpy())


@given(graphs, graphs, any_settings("nearest"))
def test_weights_that_outgrow_32_bits_stay_exact(light, heavy, options):
    """The heavy ones differ only in bits that neither an int32 nor a float32 has."""
    heavy = {pair: 2**32 + weight for pair, weight in heavy.items()}
    live, sums = LiveInfluence(options), Counter(light) + Counter(heavy)
    apply(live, KEYS, list(light.items()))
    live.elect(np.argsort)
    apply(live, KEYS, list(heavy.items()))
    whole = reference.clusters_of(sums, live.roots.tolist(), options.level)
    assert [row[:5] for row in rows_of(live, len(KEYS))] == reference.nearest_places(
        sums, whole, KEYS
    )
    everyone = np.arange(len(KEYS), dtype=np.int32)
    fresh = NearestRootSearch(network_of(sums), live.roots, options.level).placements(everyone)
    assert np.array_equal(live.placements(everyone).to_numpy().T, fresh)


def test_a_change_touches_only_what_depends_on_it():
    edges = {(fan, 0): 1 for fan in range(1, 10)} | {(10, 1): 1, (11, 10): 1}
    nearest = NearestRootSearch(network_of(edges), np.zeros(1, np.int32), 6)
    del edges[10, 1]
    change = np.int32([10]), np.int32([1]), np.int64([0])
    assert sorted(nearest.repair(network_of(edges), *change)) == [10, 11]


def test_edges_that_came_and_went_hold_no_memory():
    tables, ones = DynamicAdjacency(), np.ones(100, np.int64)
    for start in range(1, 20_000, 100):
        owners, others = np.zeros(100, np.int32), np.arange(start, start + 100, dtype=np.int32)
        tables.add(start + 100, owners, others, ones)
        assert tables.degrees[0] == 100
        tables.add(start + 100, owners, others, -ones)
    assert len(tables.neighbours.accounts) < 1000
