"""The segments of the whole audience. Other audiences are segmented on request."""

from flockwatch.segments.find import find_segments
from flockwatch.snapshot.part import Job, Part

NEEDS: tuple[str, ...] = ()


def compute(job: Job) -> Part:
    """The tables of `Segmentation`."""
    found = find_segments(job.graph, job.settings)
    return Part(tables=found.tables, summary={"segments": found.summary})
