"""The segments of the whole audience. Other audiences are segmented on request."""

import polars as pl

from flockwatch.segments.find import find_segments
from flockwatch.snapshot.part import Job, Part

NEEDS: tuple[str, ...] = ()
ASIDE = True


def compute(job: Job) -> Part:
    """Each account's `segment`, and the tables of `Segmentation`."""
    found = find_segments(job.graph, job.settings)
    members = found.tables["segment_members"]
    segment = pl.repeat(None, job.graph.size, dtype=pl.Int32, eager=True).alias("segment")
    segment.scatter(members["row"], members["segment"])
    return Part([segment], found.tables, {"segments": found.summary})
