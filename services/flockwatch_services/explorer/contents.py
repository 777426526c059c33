"""The data in report.html: a bounded part of a snapshot, under the API's field names."""

from typing import Any, get_args

import msgspec
import numpy as np
import polars as pl

from flockwatch.analyses.influence.forest import Forest
from flockwatch.core.arrays import Int32s
from flockwatch.model.notes import Notes
from flockwatch.model.snapshot.lookup import by_pagerank, rank_of
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.queries import communities as readable
from flockwatch.queries.flows import flows
from flockwatch.queries.influence.stored import stored_forest
from flockwatch.queries.influence.trees import USUAL_BRANCHES, Members, pruned_tree
from flockwatch.queries.map import columns_of, legend, scene
from flockwatch.queries.people import Level, People
from flockwatch.queries.recommendations import from_leaders
from flockwatch.queries.results import Results
from flockwatch.queries.segmentation import Question, stored_segments
from flockwatch.queries.segments import Segments

TOP_ACCOUNTS = 20_000
MOST_LINKS = 150_000
_DETAILED_COMMUNITIES = 500  # whose leaders are held whatever their rank
_ADVISED_COMMUNITIES = 12  # that get suggestions of their own
_SUGGESTIONS = 30
_TREES = 60
_SUBCOMMUNITIES = 100  # of each community
_CHANGES = 500
_SKILLS = 12  # as in static/views/topics.js
_BIO_LETTERS = 200
_DETAILS = ["confidence", "second_community", "community_pagerank", "segment", "person"]


def report_contents(results: Results) -> dict[str, Any]:
    """What static/offline/ answers from. It refers to a held account by its `row`."""
    snapshot, notes, imports = results.snapshot, results.notes, results.reports
    forest = stored_forest(snapshot)
    tables, segments = _segments(snapshot)
    tables |= _communities(snapshot, notes) | _suggestions(snapshot)
    influence, trees = _influence(forest)
    tables |= influence
    rows = _held_rows(snapshot, forest, tables, [row for tree in trees for row in tree["rows"]])
    held = scene(snapshot, rows, MOST_LINKS) | legend(snapshot, notes)
    details = snapshot.accounts[_DETAILS][rows].with_columns(
        row=rows, rank=rank_of(snapshot)[rows], root=forest.root[rows], via=forest.via[rows]
    )
    held["accounts"] |= columns_of(details)
    people, counts = _people(snapshot, details["person"])
    return {
        "snapshot": msgspec.to_builtins(snapshot.info) | {"created": snapshot.info.created // 1000},
        "rejections": [line for report in imports for line in report.examples],
        "map": held,
        "flows": flows(snapshot, notes),
        "dendrogram": segments.dendrogram(),
        "trees": trees,
        "counts": counts,
        "tables": {name: columns_of(table) for name, table in (tables | people).items()},
    }


def _held_rows(
    snapshot: Snapshot, forest: Forest, tables: dict[str, pl.DataFrame], branches: list[int]
) -> Int32s:
    """The best-ranked, those whom a table names, and the chains from them to their roots."""
    largest = tables["communities"]["community"].head(_DETAILED_COMMUNITIES).implode()
    leaders = snapshot.tables["community_leaders"].filter(pl.col("community").is_in(largest))
    named = [table["row"] for table in [leaders, *tables.values()] if "row" in table.columns]
    held = np.zeros(snapshot.info.accounts, bool)
    new = np.concatenate(
        [by_pagerank(snapshot)[:TOP_ACCOUNTS], np.array(branches, np.int32)]
        + [rows.drop_nulls().to_numpy() for rows in named]
    )
    while len(new):
        held[new] = True
        above = np.concatenate([forest.via[new], forest.root[new]])
        new = above[(above >= 0) & ~held[above]]
    return by_pagerank(snapshot)[held[by_pagerank(snapshot)]]


def _communities(snapshot: Snapshot, notes: Notes) -> dict[str, pl.DataFrame]:
    communities = readable.readable_communities(snapshot, notes)
    detailed = pl.col("community").is_in(communities["community"][:_DETAILED_COMMUNITIES].implode())
    inner = (
        readable.readable_subcommunities(snapshot)
        .filter(detailed)
        .select("subcommunity", "community", "name", "size")
    )
    history = snapshot.tables["community_history"].filter(detailed)
    return {
        "communities": communities,
        "subcommunities": inner.group_by("community", maintain_order=True).head(_SUBCOMMUNITIES),
        "neighbours": snapshot.tables["community_bridges"]
        .filter(detailed)
        .select("community", "other", "share", row="bridge_row"),
        "history": history.select("community", "size", created=pl.col("created") // 1000),
        "changes": readable.readable_changes(snapshot, notes).head(_CHANGES),
    }


def _suggestions(snapshot: Snapshot) -> dict[str, pl.DataFrame]:
    """The personal model takes too long to fit, so a report goes by the leaders."""
    largest = snapshot.tables["communities"].top_k(_ADVISED_COMMUNITIES, by="size")["community"]
    lists = (
        from_leaders(snapshot, _SUGGESTIONS, community)
        .select("reason", row="candidate_row")
        .with_columns(community=pl.lit(community, pl.Int32))
        for community in [None, *largest]
    )
    return {"suggestions": pl.concat(lists)}


def _influence(forest: Forest) -> tuple[dict[str, pl.DataFrame], list[dict[str, Any]]]:
    roots = forest.roots.head(_TREES).select("row", "size")
    trees = []
    for root in roots["row"]:
        rows, nodes, levels = pruned_tree(Members.of(forest, root), USUAL_BRANCHES)
        trees.append({"rows": rows, "nodes": nodes, "levels": levels})
    related = forest.roots.head(TOP_ACCOUNTS).select("row", "parent_row")
    return {"clusters": roots, "roots": related}, trees


def _segments(snapshot: Snapshot) -> tuple[dict[str, pl.DataFrame], Segments]:
    stored = stored_segments(snapshot)
    members = stored.tables["segment_members"].select(
        "row", "segment", "second_segment", "followers"
    )
    best = members.sort("followers", descending=True, maintain_order=True).head(TOP_ACCOUNTS)
    return {"segment_members": best}, Segments(snapshot, Question(stored.settings), stored)


def _people(snapshot: Snapshot, persons: pl.Series) -> tuple[dict[str, pl.DataFrame], Any]:
    """The held accounts' people, the topics, and the counts of their top terms by place."""
    everybody, held = People(snapshot), persons.drop_nulls().unique().to_list()
    people = everybody.people.filter(pl.col("person").is_in(held)).select(
        "person",
        "topic",
        "location",
        "place",
        "city",
        "country",
        pl.col("bio").str.head(_BIO_LETTERS),
    )
    skills = everybody.topics["terms"].list.first().drop_nulls().unique(maintain_order=True)
    counts = {
        level: everybody.counts(skills[:_SKILLS].to_list(), level).head(1000).to_dicts()
        for level in (get_args(Level) if len(skills) else ())
    }
    profiles = everybody.accounts_of(held)
    return {"people": people, "profiles": profiles, "topics": everybody.topics}, counts
