from concurrent.futures import Future

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import settings as examples
from hypothesis import strategies as st
from scipy.sparse import csr_array
from scipy.spatial.distance import cdist, pdist, squareform

from benchmarks.graphs import graph_of, matrix_of, planted
from flockwatch.analyses.layout import positions
from flockwatch.analyses.layout.colours import PALETTE
from flockwatch.analyses.layout.packing import pack
from flockwatch.core.settings import Settings
from flockwatch.model.events.kinds import Kind
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.pipeline.checks import checked_output
from flockwatch.pipeline.part import Job, Output
from flockwatch.pipeline.parts.layout import DEEP, FLAT, compute
from flockwatch.pipeline.previous import Previous
from flockwatch.pipeline.registry import declared_tables
from flockwatch.queries.map import community_colours

SPACES = pytest.mark.parametrize("axes", [FLAT, DEEP], ids=["2D", "3D"])


def laid_out(graph, groups, previous=None, parts=3):
    """A snapshot with given communities, where -1 is none."""
    groups, rows = np.asarray(groups, np.int32), np.arange(graph.size, dtype=np.int32)
    inner = np.where(groups < 0, -1, groups * parts + rows % parts)
    labels = pl.DataFrame({"community": groups, "subcommunity": inner})
    labels = labels.select(pl.all().replace(-1, None))
    communities = Future()
    communities.set_result(Output(labels))
    earlier = Previous(previous, graph.accounts["key"].to_numpy(), declared_tables())
    job = Job(1, 0, graph, Settings(), {}, earlier, {"communities": communities})
    output = checked_output(compute, compute.compute(job), graph.size)
    accounts = graph.accounts.hstack(labels).hstack(output.columns)
    return Snapshot(None, {"accounts": accounts, **output.tables})


def places(snapshot, axes):
    return snapshot.accounts.select(axes).to_numpy()


def assert_apart(snapshot, axes):
    balls = snapshot.tables["community_places"]
    centres, radii = balls.select(axes).to_numpy(), balls["radius"].to_numpy()
    assert (pdist(centres) > squareform(radii + radii[:, None], checks=False)).all()
    own = snapshot.accounts["community"].fill_null(-1).to_numpy()[:, None]
    inside = cdist(places(snapshot, axes), centres) <= radii + 1e-5
    assert (inside == (own == balls["community"].to_numpy())).all()


@given(st.lists(st.lists(st.integers(-1, 8), max_size=40), min_size=1, max_size=3), st.randoms())
@examples(max_examples=40)
def test_after_any_history_each_account_is_in_its_own_ball_and_no_other(history, random):
    snapshot = None
    for groups in history:
        ends = np.array([random.randrange(len(groups)) for _ in groups * 4], np.int32)
        links = matrix_of(ends[::2], ends[1::2], len(groups))
        snapshot = laid_out(graph_of({Kind.FOLLOW: links}), groups, snapshot)
        for axes in FLAT, DEEP:
            assert np.isfinite(places(snapshot, axes)).all()
            assert_apart(snapshot, axes)


@SPACES
def test_nothing_moves_when_nothing_changed(axes):
    model = planted(2000, 10_000, 30)
    first = laid_out(model.graph(), model.groups)
    again = laid_out(model.graph(), model.groups, first)
    assert_apart(first, axes)
    np.testing.assert_allclose(places(again, axes), places(first, axes), atol=1e-5)


@SPACES
def test_accounts_stay_put_when_a_few_edges_and_members_change(axes):
    model = planted(3000, 20_000, 20)
    first = laid_out(model.graph(), model.groups)
    groups = model.groups.copy()
    groups[:45] = np.roll(groups[:45], 1)
    groups[45:60] = 3
    second = laid_out(model.redrawn(0.015).graph(), groups, first)
    moved = np.linalg.norm(places(second, axes) - places(first, axes), axis=1)
    assert np.quantile(moved[60:], 0.99) < 0.01 * np.ptp(places(first, axes))
    assert community_colours(second) == community_colours(first)


def test_places_follow_the_members_and_not_the_ids():
    model = planted(600, 4000, 6)
    first = laid_out(model.graph(), model.groups)
    second = laid_out(model.graph(), 50 - model.groups, first)
    assert np.abs(places(second, FLAT) - places(first, FLAT)).max() < 0.02


def test_the_others_stay_put_when_a_whole_community_is_erased():
    model = planted(600, 4000, 6)
    first = laid_out(model.graph(), model.groups)
    left = pl.when(pl.col("community") != 4).then(pl.col("community", "subcommunity"))
    erased = Snapshot(None, {**first.tables, "accounts": first.accounts.with_columns(left)})
    second = laid_out(model.graph(), np.where(model.groups == 4, -1, model.groups), erased)
    moved = np.abs(places(second, FLAT) - places(first, FLAT))[model.groups != 4]
    assert moved.max() < 0.1


def test_the_part_that_splits_off_lies_beside_the_rest():
    model = planted(2000, 10_000, 12)
    first = laid_out(model.graph(), model.groups)
    groups = np.where((model.groups == 0) & (np.arange(2000) % 3 == 0), 99, model.groups)
    balls = laid_out(model.graph(), groups, first).tables["community_places"]
    pair = balls.filter(pl.col("community").is_in([0, 99]))
    assert pdist(pair.select(FLAT).to_numpy())[0] < 1.4 * pair["radius"].sum()


def test_linked_communities_are_neighbours():
    random, groups = np.random.default_rng(0), np.arange(2000) // 100
    sources = random.integers(2000, size=20_000)
    partner = np.where(random.random(20_000) < 0.2, (groups[sources] + 10) % 20, groups[sources])
    links = matrix_of(sources, partner * 100 + random.integers(100, size=20_000), 2000)
    balls = laid_out(graph_of({Kind.FOLLOW: links}), groups).tables["community_places"]
    distances = squareform(pdist(balls.select(FLAT).to_numpy()))
    assert np.median(np.diag(distances, 10)) < 0.6 * np.median(distances)


def test_communities_past_the_limit_lie_around_the_edge(monkeypatch):
    monkeypatch.setattr(positions, "MAX_COMMUNITIES", 10)
    model = planted(3000, 9000, 25)
    balls = laid_out(model.graph(), model.groups).tables["community_places"]
    away = np.linalg.norm(balls.sort("radius", descending=True).select(FLAT).to_numpy(), axis=1)
    assert away[11:].min() > away[:9].max()


def test_a_ball_placed_before_moves_only_as_far_as_it_must():
    preferred, radii = np.array([[0, 0], [1.2, 0], [5, 5.0]]), np.array([1, 0.5, 0.5])
    same, affinities = np.zeros(3, np.int32), csr_array((3, 3))
    centres = pack(preferred, np.ones(3, bool), radii, np.zeros(3), same, affinities, 3)
    np.testing.assert_allclose(centres, [[0, 0], [1.5, 0], [5, 5]], atol=1e-9)


def test_no_colour_is_used_twice_while_others_are_free():
    model = planted(900, 5000, len(PALETTE))
    colours = community_colours(laid_out(model.graph(), model.groups))
    assert sorted(colours.values()) == sorted(PALETTE)
