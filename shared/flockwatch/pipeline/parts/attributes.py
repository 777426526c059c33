"""The user's own columns, kept with their accounts."""

import polars as pl

from flockwatch.model.snapshot.tables import OWNER, Table
from flockwatch.pipeline.part import Job, Output, part

# By row. `attributes` is a JSON object, so that even a column's name goes with its last account.
# What users get under the export's name is in `queries/attributes.py`.
_TABLE = Table({"row": OWNER, "attributes": pl.String}, export="community_attributes")


@part(version=1, tables={"attributes": _TABLE}, summary=["attributes"])
def compute(job: Job) -> Output:
    """The summary counts the accounts that have attributes, and the names that match none."""
    graph = job.graph
    counts = {"accounts": graph.attributes.height, "unmatched": graph.unmatched_attributes}
    return Output(tables={"attributes": graph.attributes}, summary={"attributes": counts})
