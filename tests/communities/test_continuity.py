from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from benchmarks.communities import clustered, found_in, kept
from benchmarks.graphs import merging_and_splitting, planted, rewired
from benchmarks.labelled import agreement
from flockwatch.analyses.communities import history
from flockwatch.analyses.communities.lineage import trace_lineage
from flockwatch.analyses.communities.names import NAMES
from flockwatch.core.labels import totals
from flockwatch.queries.communities import (
    community_history,
    readable_changes,
    readable_communities,
)
from tests.support.events import event, graph_of_events


def flock(prefix, size, text=None):
    pairs = [(a, b) for a in range(size) for b in range(a)]
    return [event("retweet", f"{prefix}{a}", f"{prefix}{b}", text=text) for a, b in pairs]


def names(snapshot, notes=None):
    return readable_communities(snapshot, notes)["name"].to_list()


def test_a_merge_and_a_split_are_reported_and_nothing_else():
    snapshot, groups = None, []
    for window in merging_and_splitting(2000, 20_000, 6, steps=6):
        snapshot = clustered(window.graph(), snapshot)
        groups.append(found_in(snapshot))
    split, merge = readable_changes(snapshot).to_dicts()
    assert (merge["kind"], merge["community"], merge["other"]) == ("merge", 2, 1)
    assert (split["kind"], split["community"], split["other"]) == ("split", 6, 0)
    cold = agreement(window.groups, found_in(clustered(window.graph())))
    assert agreement(window.groups, groups[-1]) > cold - 0.005
    assert community_history(snapshot, 2)["snapshot"].max() == merge["snapshot"] - 1


def test_the_same_graph_again_changes_nothing():
    graph = planted(2000, 6000, 10).graph()
    first = clustered(graph)
    again = clustered(graph, first)
    assert again.accounts["community", "subcommunity"].equals(
        first.accounts["community", "subcommunity"]
    )
    assert names(again) == names(first)


def test_small_changes_to_a_sparse_graph_leave_its_large_communities_whole():
    graph = planted(10_000, 14_000, 30, 0.15).graph()
    before = clustered(graph)
    after = clustered(rewired(graph, 0.015), before)
    assert kept(before, after) > 0.98
    assert (after.tables["community_changes"]["accounts"] < 30).all()


def test_a_partition_that_has_gone_stale_is_left():
    old, new = planted(2000, 20_000, 3, seed=1), planted(2000, 20_000, 12, seed=2)
    assert agreement(new.groups, found_in(clustered(new.graph(), clustered(old.graph())))) > 0.97


@pytest.mark.parametrize(
    ("before", "labels", "ids", "merges", "splits"),
    [
        ([5, 5, 9, 9, 9], [1, 1, 0, 0, 0], [9, 5], [], []),
        ([5, 5, 9, 9, 9], [0, 0, 0, 0, 0], [9], [(5, 9, 2)], []),
        ([5, 5, 5, 5, 5], [0, 0, 1, 1, 1], [10, 5], [], [(5, 10, 2)]),
        ([5, 5, -1, -1, -1], [-1, -1, 0, 0, 0], [10], [], []),
        ([5, -1, -1, -1, -1], [0, 0, 0, 0, 0], [5], [], []),
    ],
)
def test_an_id_stays_with_most_of_its_members(before, labels, ids, merges, splits):
    sizes = {group: before.count(group) for group in before}
    lineage = trace_lineage(np.array(before, np.int32), sizes, np.array(labels, np.int32), 10)
    assert (lineage.ids.tolist(), lineage.merges, lineage.splits) == (ids, merges, splits)


@pytest.mark.parametrize(
    ("flows", "expected"),
    [
        # (old id or -1, new label, accounts). A tiny merge or split hides no large change.
        ([(0, 0, 100), (1, 0, 5), (-1, 0, 900)], [("merge", 1, 0, 5), ("growth", 0, None, 900)]),
        ([(0, 0, 50), (0, 1, 5), (0, -1, 45)], [("split", 2, 0, 5), ("decline", 0, None, 45)]),
        (
            [(1, 0, 3), (0, 0, 4), (0, -1, 96), (-1, 0, 700)],
            [("merge", 1, 2, 3), ("death", 0, None, 100), ("birth", 2, None, 707)],
        ),
        ([(0, 0, 100), (1, 0, 90)], [("merge", 1, 0, 90)]),
        ([(0, 0, 80), (0, 1, 20), (1, 1, 90)], [("move", 0, 1, 20)]),
    ],
)
def test_every_large_change_is_reported_once(flows, expected):
    old, new, counts = np.array(flows, np.int32).T
    before, labels = old.repeat(counts), new.repeat(counts)
    sizes = dict(enumerate(totals(before).astype(int).tolist()))
    lineage = trace_lineage(before, sizes, labels, 2)
    earlier = pl.DataFrame({"community": sizes.keys(), "size": sizes.values()})
    later = pl.DataFrame({"community": lineage.ids, "size": totals(labels).astype(int)})
    changes, _ = history.changes_between(earlier.with_columns(reported_size="size"), later, lineage)
    assert changes.rows() == expected


def test_births_and_deaths_are_reported_and_no_id_comes_back():
    snapshot = None
    for events in flock("a", 6) + flock("b", 5), flock("a", 6), flock("a", 6) + flock("0", 9):
        snapshot = clustered(graph_of_events(events), snapshot)
    changes = readable_changes(snapshot, {NAMES: {"1": "The Bs"}})
    assert changes["kind", "community", "name"].rows() == [
        ("birth", 2, "00, 01, 02"),
        ("death", 1, "The Bs"),
    ]
    assert names(snapshot)[1] == "a0, a1, a2"


def test_history_stays_small_and_keeps_its_ends():
    lines = pl.DataFrame(schema={"community": pl.Int64, "snapshot": pl.Int32})
    changes = pl.DataFrame(schema={"community": pl.Int64, "other": pl.Int64})
    for snapshot in range(1, 600):
        new = pl.DataFrame({"community": [0, 1 + snapshot // 100], "snapshot": snapshot})
        lines = history.extended_history(lines, new, changes, snapshot)
    assert lines["community"].unique().sort().to_list() == [0, 6]
    left = lines.filter(community=0)["snapshot"].to_list()
    assert len(left) < 64
    assert left[0] == 1
    assert left[-16:] == list(range(584, 600))


def test_names_differ_when_the_terms_or_a_users_name_are_the_same():
    events = flock("a", 13, "chess") + flock("b", 12, "chess") + flock("c", 60, "jazz")
    snapshot = clustered(graph_of_events(events))
    assert names(snapshot) == ["jazz", "chess", "chess (2)"]
    assert names(snapshot, {NAMES: {"2": "Jazz"}}) == ["jazz (0)", "chess", "Jazz"]


def test_a_name_outlasts_terms_that_overtake_it():
    others, words = (
        flock("b", 9, "jazz"),
        "alder aspen beech birch cedar elder hazel larch maple oak",
    )
    first = clustered(graph_of_events(flock("a", 12, "willow yew") + others))
    later = graph_of_events(flock("a", 12, f"{words} willow yew") + others)
    assert names(clustered(later, first))[0] == "willow, yew"
    assert names(clustered(later))[0] == "alder, aspen, beech"


def test_one_loud_account_names_nothing():
    spam = [event("post", "a3", text=f"casino {number}") for number in range(50)]
    snapshot = clustered(graph_of_events(flock("a", 8) + flock("b", 7, "jazz") + spam))
    assert names(snapshot) == ["a0, a1, a2", "jazz"]


def test_a_community_whose_leaders_are_erased_is_still_named():
    snapshot = clustered(graph_of_events(flock("a", 6) + flock("b", 5)))
    leaderless = {"community_leaders": snapshot.tables["community_leaders"].clear()}
    assert names(replace(snapshot, tables=snapshot.tables | leaderless))[0] == "community 0"
