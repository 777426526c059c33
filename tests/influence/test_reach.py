import numpy as np
import pytest

from flockwatch.analyses.influence.dynamic_adjacency import DynamicAdjacency
from flockwatch.analyses.influence.network import Network
from flockwatch.analyses.influence.reach import reach
from flockwatch.core.settings.influence import InfluenceSettings
from tests.influence import reference
from tests.influence.graphs import network_of, random_graph


@pytest.mark.parametrize(("size", "level"), [(512, 3), (1300, 1), (1300, 2), (1300, 6)])
def test_exact_reach_across_blocks_of_bits(size, level):
    edges, keys = random_graph(size, 2 * size, seed=size)
    clusters = reference.every_cluster(edges, level)
    sizes, error = reach(network_of(edges, keys), InfluenceSettings(level=level))
    assert sizes.tolist() == [len(clusters.get(account, ())) for account in range(size)]
    assert error == 0


@pytest.mark.parametrize(("rank", "most"), [("audience", 0.11), ("reach", 0.05)])
def test_the_estimate_keeps_its_stated_error(rank, most):
    options = InfluenceSettings(level=5, rank=rank)
    edges, keys = random_graph(6000, 18_000, seed=2)
    exact = reach(network_of(edges, keys), options).sizes
    random, errors = np.random.default_rng(3), []
    for _ in range(20):
        network = network_of(edges, random.integers(0, 2**64, len(keys), np.uint64))
        estimate = reach(network, options, exact_limit=0)
        assert 0 < estimate.error < most
        assert np.array_equal(estimate.sizes == 0, exact == 0)
        errors.append(estimate.sizes[exact > 1000] / exact[exact > 1000] - 1)
    assert 0 < np.sqrt(np.mean(np.square(errors))) < 1.1 * estimate.error
    assert abs(np.mean(errors)) < estimate.error / 2


def test_the_estimate_ignores_the_numbering_and_accounts_without_edges():
    edges, keys = random_graph(2000, 5000, seed=4)
    last = len(keys) + 999
    mirrored = {(last - source, last - target): 1 for source, target in edges}
    more_keys = np.concatenate([keys, np.arange(1000, dtype=np.uint64)])[::-1]
    sizes = reach(network_of(edges, keys), InfluenceSettings(), exact_limit=0).sizes
    mirrored_sizes = reach(
        network_of(mirrored, more_keys), InfluenceSettings(), exact_limit=0
    ).sizes
    assert np.array_equal(mirrored_sizes[::-1][: len(keys)], sizes)


@pytest.mark.parametrize("exact_limit", [0, 10**9])
def test_deleted_edges_carry_no_reach(exact_limit):
    edges, keys = random_graph(1500, 5000, seed=5)
    sources, targets = np.ascontiguousarray(np.array(list(edges), np.int32).T)
    out, into, size = DynamicAdjacency(), DynamicAdjacency(), len(keys)
    for count, change in (len(edges), 1), (1000, -1):
        out.add(size, sources[:count], targets[:count], np.full(count, change))
        into.add(size, targets[:count], sources[:count], np.full(count, change))
    live = Network(out.neighbours, into.neighbours, out.degrees, into.degrees, keys)
    fresh = network_of(dict(list(edges.items())[1000:]), keys)
    found, expected = (reach(each, InfluenceSettings(), exact_limit) for each in (live, fresh))
    assert np.array_equal(found.sizes, expected.sizes)
