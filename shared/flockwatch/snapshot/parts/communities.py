"""Communities and subcommunities: who is in them, and what they are like."""

import polars as pl

from flockwatch.communities.detect import detect
from flockwatch.snapshot.part import Job, Part

NEEDS = ("pagerank",)


def compute(job: Job) -> Part:
    """The account columns `community` and `subcommunity`, and a table for each level."""
    found = detect(job.graph.all_links, job.settings.clusters)
    columns = [
        pl.Series(name, labels).replace(-1, None)
        for name, labels in zip(("community", "subcommunity"), found, strict=True)
    ]
    members = (
        job.tables["accounts"]
        .select("pagerank", *columns, row=pl.int_range(pl.len(), dtype=pl.Int32))
        .drop_nulls("community")
    )
    totals = (pl.len().cast(pl.Int32).alias("size"), pl.col("pagerank").sum())
    leaders = members.sort("pagerank", descending=True).group_by("community").head(10)
    tables = {
        "communities": members.group_by("community").agg(totals).sort("community"),
        "subcommunities": members.group_by("subcommunity", "community").agg(totals),
        "community_leaders": leaders.select("community", "row"),
    }
    return Part(columns, tables, {"communities": tables["communities"].height})
