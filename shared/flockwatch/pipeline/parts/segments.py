"""The segments of the whole audience. Other audiences are segmented on request."""

import polars as pl

from flockwatch.analyses.segments.find import find_segments
from flockwatch.model.snapshot.tables import OWNER, Table
from flockwatch.pipeline.part import Job, Output, part
from flockwatch.pipeline.previous import by_account

TABLES = {
    "segments": Table(
        {"segment": pl.Int32, "audience": pl.Int32},
        export="segments",
        group="segment",
        in_results=False,
    ),
    "segment_members": Table(
        {
            "row": OWNER,
            **dict.fromkeys(["segment", "second_segment", "followers"], pl.Int32),
            "distance": pl.Float64,
        }
    ),
    "segment_linkage": Table(
        {"left": pl.Int32, "right": pl.Int32, "height": pl.Float64, "size": pl.Int32}
    ),
}


@part(
    version=1, columns={"segment": pl.Int32}, tables=TABLES, summary=["segments"], background=True
)
def compute(job: Job) -> Output:
    """Each account's `segment`, and the tables of `Segmentation`."""
    found = find_segments(job.graph, job.settings)
    segment = by_account(found.tables["segment_members"], job.graph.size, "segment")
    return Output(segment, found.tables, {"segments": found.summary})
