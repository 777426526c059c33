"""Weights from the least float to the greatest that is allowed give right, finite results."""

from fractions import Fraction
from itertools import combinations

import numpy as np
import polars as pl
import polars.selectors as cs
import pytest
from hypothesis import given
from polars.testing import assert_frame_equal

import flockwatch
from flockwatch.analyses.ranking.pagerank import DAMPING, pagerank
from flockwatch.model.events.fields import MAX_WEIGHT
from flockwatch.pipeline.recluster import Reclusterer
from tests.communities.graphs import adjacency_of, link_matrices
from tests.support.events import event

EXTREMES = (5e-324, 1e-320, 3e-320, 3e-308, 1e-200, 1e-40, 1e-12, 1.0, MAX_WEIGHT)
PAIRS = [pair for start in (0, 10, 20) for pair in combinations(range(start, start + 10), 2)]
PAIRS += [(9, 10), (19, 20), (29, 0)]
PAIRS = [pair for pair in PAIRS if sum(pair) % 7]  # so that there is something to recommend

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def exact_pagerank(links):
    """Each chance is an exact fraction before it is rounded, and the system is solved directly."""
    size = links.shape[0]
    rows = [list(map(Fraction, row if row.any() else np.ones(size))) for row in links.toarray()]
    walk = np.array([[float(weight / sum(row)) for weight in row] for row in rows])
    return np.linalg.solve(np.eye(size) - DAMPING * walk.T, np.full(size, (1 - DAMPING) / size))


@given(link_matrices(weights=EXTREMES))
def test_pagerank_is_exact(links):
    assert np.abs(pagerank(links).scores - exact_pagerank(links)).sum() < 1e-8


@given(link_matrices())
def test_tiny_ties_keep_their_proportions(links):
    small, tiny = (adjacency_of(links * 2.0**power).matrix.toarray() for power in (-30, -1060))
    np.testing.assert_allclose(tiny, small, rtol=1e-5)


def results(weights, pairs=PAIRS):
    sources, targets = zip(*((f"u{a:02}", f"u{b:02}") for a, b in pairs), strict=True)
    table = pl.DataFrame({"source": sources, "target": targets, "weight": weights})
    found = flockwatch.analyze(table, type="retweet")
    segments = flockwatch.audience_segments(found)
    tables = dict(found.snapshot.tables) | {
        "ego": flockwatch.ego_network(found).accounts,
        "segment members": segments.members,
        "next": flockwatch.recommendations(found),
    }
    for name, table in tables.items():
        assert all(column.is_finite().all() for column in table.select(cs.float())), name
    np.testing.assert_allclose(
        found.accounts["pagerank"], exact_pagerank(found.to_scipy()), atol=1e-8
    )
    return tables


@pytest.mark.parametrize("weight", [5e-324, 1e-320, 1e-40, MAX_WEIGHT])
def test_equal_weights_of_any_size_give_the_same_results(weight):
    usual, extreme = results([1.0] * len(PAIRS)), results([weight] * len(PAIRS))
    assert usual["communities"].height == 3
    for name in "accounts", "ego", "segment members", "next":
        assert usual[name].height
        assert_frame_equal(extreme[name], usual[name], abs_tol=1e-4)


@pytest.mark.parametrize("weights", list(combinations([5e-324, 1e-40, 1.0, MAX_WEIGHT], 2)))
def test_groups_of_very_different_weights_are_all_found(weights):
    accounts = results([weights[a < 10 and b < 10] for a, b in PAIRS])["accounts"]
    groups = accounts["community"].to_numpy().reshape(3, 10)
    assert (groups == groups[:, :1]).all()
    assert len(set(groups[:, 0])) == 3


@pytest.mark.parametrize("seed", range(3))
def test_mixed_weights_give_finite_results(seed):
    weights = np.random.default_rng(seed).choice([0.0, *EXTREMES], len(PAIRS))
    assert results(weights)["links"].height == np.count_nonzero(weights)


def test_weights_of_zero_are_no_links():
    found = flockwatch.analyze(pl.DataFrame({"source": ["a", "b"], "target": "c", "weight": 0.0}))
    assert found.accounts["pagerank", "community"].rows() == [(1 / 3, None)] * 3


async def test_a_newcomer_goes_by_a_tiny_link_and_not_by_deleted_huge_ones(api, monkeypatch):
    await api.load([event("retweet", f"u{a:02}", f"u{b:02}") for a, b in PAIRS])
    monkeypatch.setattr(Reclusterer, "is_behind", lambda self: False)
    huge = [event("retweet", "new", "u25", id=n, weight=w) for n, w in enumerate([1e9, 0.1])]
    tiny = event("retweet", "new", "u05", weight=1e-320)
    for events in [tiny, *huge], [event("delete", "new", id=0)], [event("delete", "new", id=1)]:
        await api.post(events)
        await api.caught_up("events", "roots")
    new, old = await api.get("/v1/accounts/new"), await api.get("/v1/accounts/u05")
    assert (new["provisional"], new["community"]) == (True, old["community"])
    assert new["influence"] is not None
