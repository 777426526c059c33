"""The answers that report.html looks up, under the addresses and field names of the API.

A line with a `row` gets the fields of that account from the page, which holds each account once.
"""

from typing import Any, get_args

import msgspec
import polars as pl

from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.queries import communities
from flockwatch.queries.attributes import attribute_notes, attributes_of, communities_by
from flockwatch.queries.flows import flows
from flockwatch.queries.influence.stored import SnapshotClusters
from flockwatch.queries.influence.trees import DEFAULT_BRANCHES, Members, pruned_tree
from flockwatch.queries.map import rounded
from flockwatch.queries.people import People, PlaceLevel
from flockwatch.queries.results import Results
from flockwatch.queries.segments import whole_audience_segments
from flockwatch.queries.tables import Extract, exported_tables, plain_tables

type Answers = dict[str, Any]

# Rough limits that keep the file small enough to mail.
_DETAILED_COMMUNITIES = 500
TREES = 60
MAX_LINES = 20_000  # of a plain table, and of all segments together
_SUBCOMMUNITIES = 100  # of each community
_CHANGES = 500
_BIO_LETTERS = 200
# These are as many as the views ask for.
_CHILDREN, _SKILLS, _COUNTS = 12, 12, 1000


def general_answers(results: Results) -> Answers:
    """The status, the communities and their changes, the segments and the plain tables."""
    snapshot = results.snapshot
    info = msgspec.to_builtins(snapshot.info) | {"created": snapshot.info.created // 1000}
    rejections = [{"reason": line} for report in results.reports for line in report.examples]
    return {
        "status": {"events": info["events"], "accounts": info["accounts"], "snapshot": info},
        "events/rejected": rejections,
        "flows": flows(snapshot, results.notes),
        **_communities(results),
        **_attributes(snapshot),
        **_segments(snapshot),
        **_tables(results),
    }


def influence_answers(snapshot: Snapshot) -> Answers:
    """The largest clusters. A root's tree, children and ancestors are under its row."""
    clusters = SnapshotClusters(snapshot)
    roots = clusters.roots().head(TREES).select("row", "size")
    answers: Answers = {"influence": roots.to_dicts()}
    for root in roots["row"]:
        rows, nodes, levels = pruned_tree(Members.of(clusters.forest, root), DEFAULT_BRANCHES)
        branches = [{"row": row, **node} for row, node in zip(rows, nodes, strict=True)]
        children = clusters.children(root).select("row")
        answers |= {
            f"influence/trees/{root}": {"nodes": branches, "levels": levels},
            f"influence?parent={root}": _first_lines(children, _CHILDREN),
        }
        if (own := int(clusters.forest.root[root])) >= 0:  # under `first`, it may be another's
            answers[f"influence/ancestors/{own}"] = [{"row": a} for a in clusters.ancestors(own)]
    return answers


def people_answers(snapshot: Snapshot, persons: pl.Series) -> Answers:
    """Some people, the topics with the ids of those among them, and the top terms by place."""
    everybody = People(snapshot)
    shown = "person", "topic", "location", "place", "city", "country"
    people = everybody.people.filter(pl.col("person").is_in(persons.implode()))
    people = people.select(*shown, pl.col("bio").str.head(_BIO_LETTERS))
    answers: Answers = {f"people/{p['person']}": p for p in everybody.with_accounts(people)}
    answers["topics"] = everybody.topics.to_dicts()
    for topic in everybody.topics["topic"]:
        answers[f"people?topic={topic}"] = people.filter(topic=topic)["person"].to_list()
    terms = everybody.topics["terms"].list.first().drop_nulls().unique(maintain_order=True)
    for level in get_args(PlaceLevel):
        counts = (
            everybody.counts(terms[:_SKILLS].to_list(), level)[:_COUNTS] if len(terms) else None
        )
        answers[f"topics/counts?by={level}"] = [] if counts is None else counts.to_dicts()
    return answers


def _communities(results: Results) -> Answers:
    snapshot, notes = results.snapshot, results.notes
    readable = communities.readable_communities(snapshot, notes)
    detailed = readable["community"][:_DETAILED_COMMUNITIES]
    changes = communities.readable_changes(snapshot, notes).head(_CHANGES)
    listed = msgspec.Raw(rounded(readable).write_json())  # there may be a great many
    answers: Answers = {"communities": listed, "changes": changes.to_dicts()}
    for community in pl.concat(changes["community", "other"]).drop_nulls().unique().sort():
        own = communities.changes_of(changes, community)
        answers[f"changes?community={community}"] = own.to_dicts()
    details = communities.community_details(snapshot, readable, _DETAILED_COMMUNITIES)
    answers |= {f"communities/{community}": line for community, line in details.items()}
    leaders, talked_about = (
        table.filter(pl.col("community").is_in(detailed.implode())).rows_by_key(
            "community", named=True
        )
        for table in communities.prominent_members(snapshot).values()
    )
    for key in detailed:
        prominent = {"leaders": leaders.get(key, []), "talked_about": talked_about.get(key, [])}
        answers[f"communities/{key}/leaders"] = prominent
    lists = {
        "history": communities.all_histories(snapshot).select("community", "created", "size"),
        "subcommunities": communities.readable_subcommunities(snapshot)
        .select("community", "subcommunity", "name", "size")
        .group_by("community", maintain_order=True)
        .head(_SUBCOMMUNITIES),
    }
    for name, table in lists.items():
        held = table.filter(pl.col("community").is_in(detailed.implode()))
        lines = held.rows_by_key("community", named=True)
        answers |= {f"communities/{key}/{name}": lines.get(key, []) for key in detailed}
    return answers


def _attributes(snapshot: Snapshot) -> Answers:
    """The communities by an attribute are under its place in the list."""
    described = attributes_of(snapshot).described
    listed = {"total": len(described), "items": described, "notes": attribute_notes(snapshot)}
    most = min(_DETAILED_COMMUNITIES, MAX_LINES // max(len(described), 1))
    return {"attributes": listed} | {
        f"attributes/{place}": _first_lines(communities_by(snapshot, attribute.name), most)
        for place, attribute in enumerate(described)
    }


def _segments(snapshot: Snapshot) -> Answers:
    segments = whole_audience_segments(snapshot)
    answers: Answers = {"segments/dendrogram": {"dendrogram": segments.dendrogram()}}
    followers = segments.found.tables["segment_members"]["followers"]
    least = followers.top_k(MAX_LINES).min() or 0
    for segment in segments.segments["segment"]:
        lines = segments.member_rows(segment)["row", "followers"].to_dicts()
        answers[f"segments/{segment}/members"] = [m for m in lines if m["followers"] >= least]
    return answers


def _tables(results: Results) -> Answers:
    """The tables that parts declare for export, and that have no view of their own."""
    names, plain = list(exported_tables(results.snapshot)), plain_tables(results.snapshot)
    answers: Answers = {"tables": {"tables": names, "plain": plain}}
    for name in plain:
        table = Extract(results).table(name)
        answers[f"tables/{name}"] = _first_lines(table, MAX_LINES) | {"columns": table.columns}
    return answers


def _first_lines(table: pl.DataFrame, most: int) -> dict[str, Any]:
    return {"total": table.height, "items": table.head(most).to_dicts()}
