"""Whole segmentations."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array
from sklearn.metrics import adjusted_mutual_info_score

from benchmarks.graphs import graph_of, planted
from benchmarks.labelled import labelled
from benchmarks.segments import FOLLOW_GRAPHS, scored
from flockwatch.analyses.segments import normalised
from flockwatch.analyses.segments.find import find_segments
from flockwatch.core.settings.segments import SegmentSettings
from flockwatch.model.events.kinds import Kind
from flockwatch.model.graph.relations import chosen_relation, relation_links


@pytest.mark.parametrize("limits", [{}, {"EXACT": 50, "_WARD_SAMPLE": 100}, {"MAX_PAIRS": 400_000}])
def test_planted_groups_are_found_and_counted(monkeypatch, limits):
    for name, value in limits.items():
        monkeypatch.setattr(normalised, name, value)
    model = planted(3000, 60_000, 6)
    found = find_segments(model.graph(), SegmentSettings(max_following=300))
    members = found.tables["segment_members"]
    assert found.summary["segments"] == 6
    assert adjusted_mutual_info_score(model.groups[members["row"]], members["segment"]) > 0.95


def test_small_separate_audiences_are_separate_segments():
    dense = np.zeros((22, 22))
    for clique in range(3):
        dense[10 + 4 * clique : 14 + 4 * clique, 3 * clique : 3 * clique + 3] = 1
    dense[0, 9] = 1  # its one follower follows nobody else
    found = find_segments(graph_of({Kind.FOLLOW: csr_array(dense)}), SegmentSettings())
    assert found.tables["segment_members"]["row", "segment"].rows() == [
        (n, n // 3) for n in range(9)
    ]
    assert found.summary["unplaced"] == 1


@settings(max_examples=150)
@given(
    st.integers(0, 7),
    st.integers(0, 1000),
    st.sampled_from([0, 0.2, 0.6, 1]),
    st.sampled_from(["normalised", "paper"]),
    st.none() | st.integers(1, 9),
)
def test_any_tiny_graph_gives_consistent_tables(size, seed, density, recipe, count):
    dense = (np.random.default_rng(seed).random((size, size)) < density) * (1 - np.eye(size))
    graph = graph_of({Kind.FOLLOW: csr_array(dense)})
    found = find_segments(graph, SegmentSettings(recipe=recipe, segments=count))
    members, segments = found.tables["segment_members"], found.summary["segments"]
    assert set(members["segment"]) == set(range(segments))
    assert segments <= (count or size)
    assert members.height + found.summary["unplaced"] == dense.any(axis=0).sum()
    assert found.tables["segment_linkage"].height == max(0, segments - 1)
    assert members["distance"].is_finite().all()


def test_the_relation_is_whichever_the_data_has():
    many, few = planted(100, 2000, 2).matrix(), planted(100, 20, 2).matrix()
    assert chosen_relation(graph_of({Kind.FOLLOW: many, Kind.RETWEET: many})) == "follows"
    graph = graph_of({Kind.FOLLOW: few, Kind.REPLY: many, Kind.MENTION: few})
    assert chosen_relation(graph) == "interactions"
    assert (relation_links(graph, "replies") != many + few).nnz == 0
    assert relation_links(graph, "retweets").nnz == 0


@pytest.mark.parametrize("name", FOLLOW_GRAPHS)
def test_the_default_agrees_with_real_labels_better_than_the_paper(datasets, name):
    graph, labels = labelled(datasets / "graphs" / name)
    ours, papers = SegmentSettings(), SegmentSettings(recipe="paper")
    assert scored(graph, labels, ours)[0] > scored(graph, labels, papers)[0] + 0.05
