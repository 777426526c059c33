"""Communities and subcommunities: who is in them, what they are like, and how they changed."""

import polars as pl

from flockwatch.analyses.communities.detect import find_communities
from flockwatch.model.snapshot.tables import OWNER, RELATED, Columns, Table
from flockwatch.pipeline.part import Job, Output, part
from flockwatch.pipeline.parts.communities.tables import PartitionTables
from flockwatch.pipeline.parts.communities.warm_start import (
    members_to_remember,
    read_warm_start,
    warm_start_tables,
)

_TERMS = pl.List(pl.String)
_MEASURES: Columns = {"size": pl.Int32, "pagerank": pl.Float64, "cohesion": pl.Float64}
_DESCRIPTION: Columns = {**_MEASURES, "terms": _TERMS, "hashtags": _TERMS}
_WHEN: Columns = {"snapshot": pl.Int64, "created": pl.Int64}
_COLUMNS: Columns = {
    "community": pl.Int32,
    "subcommunity": pl.Int32,
    "confidence": pl.Float64,
    "second_community": pl.Int32,
    "community_pagerank": pl.Float64,
}
_TABLES = {
    "communities": Table(
        {
            "community": pl.Int32,
            **_DESCRIPTION,
            "subcommunities": pl.Int32,
            "name_terms": _TERMS,
            "reported_size": pl.Int32,  # that the reported changes account for
            "born": pl.Int64,
            "growth": pl.Int32,
            # The mean Jaccard overlap with its best match when the links are sampled again.
            "stability": pl.Float64,
        },
        export="communities",
        group="community",
    ),
    # `namesake` is a leader's place in the name of a community that has no terms.
    "community_leaders": Table({"community": pl.Int32, "row": OWNER, "namesake": pl.Int32}),
    "community_talked_about": Table({"community": pl.Int32, "row": OWNER}),
    "community_bridges": Table(
        {"community": pl.Int32, "other": pl.Int32, "share": pl.Float64, "bridge_row": RELATED}
    ),
    "community_changes": Table(
        {
            "kind": pl.String,
            **dict.fromkeys(["community", "other", "accounts"], pl.Int32),
            **dict.fromkeys(["name", "other_name"], pl.String),  # made of terms alone
            **_WHEN,
        }
    ),
    "community_history": Table({"community": pl.Int32, **_WHEN, **_MEASURES}),
    "subcommunities": Table(
        {
            "subcommunity": pl.Int32,
            **_DESCRIPTION,
            "community": pl.Int32,
            "leaf": pl.Int32,  # its number in `community_linkage`
            "name_terms": _TERMS,
        },
        export="subcommunities",
        group="subcommunity",
        in_results=False,
    ),
    "subcommunity_leaders": Table({"subcommunity": pl.Int32, "row": OWNER}),
    "community_linkage": Table(
        {"left": pl.Int32, "right": pl.Int32, "height": pl.Float64, "leaves": pl.Int32}
    ),
    "community_sketches": Table(
        {"row": OWNER, "examined": pl.Float32, "agreement": pl.Float32}, private=True
    ),
    # A sample of each community's keys, also of named ones that have ended; see `remembered`.
    "community_members": Table(
        {"community": pl.Int32, "size": pl.Int32, "keys": pl.List(pl.UInt64)}, private=True
    ),
    # One line: how the search was set, what it found, and the first ids that no group has had.
    "community_search": Table(
        {
            "clusters": pl.Int32,
            "significant": pl.Boolean,
            **dict.fromkeys(["next_community", "next_subcommunity"], pl.Int64),
        },
        private=True,
    ),
}
_SUMMARY = "communities", "subcommunities", "communities_significant"


@part(version=3, needs=["pagerank"], columns=_COLUMNS, tables=_TABLES, summary=_SUMMARY)
def compute(job: Job) -> Output:
    """Continues the previous snapshot's communities, if there is one."""
    count, graph = job.settings.clusters, job.graph
    adjacency, partition = find_communities(
        graph.links.values(), graph.accounts["key"], read_warm_start(job, count), count
    )
    described = PartitionTables(job, adjacency, partition)
    tables = described.community_tables() | described.subcommunity_tables()
    tables |= warm_start_tables(partition, count, described.lineages)
    columns = described.account_columns()
    tables["community_members"] = members_to_remember(job, columns["community"])
    summary = {
        "communities": tables["communities"].height,
        "subcommunities": tables["subcommunities"].height,
        "communities_significant": partition.significant,
    }
    return Output(columns, tables, summary)
