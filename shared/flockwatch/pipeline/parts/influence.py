"""Influence clusters: each account's root, level and next step, the roots, and the report."""

import msgspec
import polars as pl

from flockwatch.analyses.influence.clusters import Clusters
from flockwatch.analyses.influence.network import Network
from flockwatch.model.snapshot.tables import OWNER, RELATED, Columns, Table
from flockwatch.pipeline.part import Job, Output, part

_COLUMNS: Columns = {
    "influence_root_row": RELATED,
    "influence_level": pl.Int32,
    "influence_via_row": RELATED,
}
_ROOTS: Columns = {
    "row": OWNER,
    **dict.fromkeys(["rank", "audience", "reach", "size"], pl.Int32),
    "parent_row": RELATED,
    "parent_level": pl.Int32,
}
_TABLES = {"influence_roots": Table(_ROOTS, export="influence", in_results=False)}


@part(version=1, columns=_COLUMNS, tables=_TABLES, summary=["influence"], background=True)
def compute(job: Job) -> Output:
    """The clusters of the graph's retweets and replies."""
    clusters = Clusters(Network.of_graph(job.graph), job.settings)
    return Output(
        clusters.places.select(pl.all().name.prefix("influence_")),
        {"influence_roots": clusters.roots},
        {"influence": msgspec.to_builtins(clusters.report)},
    )
