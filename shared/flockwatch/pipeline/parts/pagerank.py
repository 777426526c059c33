"""The account column `pagerank`."""

import polars as pl

from flockwatch.analyses.ranking.pagerank import pagerank
from flockwatch.pipeline.part import Job, Output, part


@part(version=1, columns={"pagerank": pl.Float64}, summary=["pagerank_iterations"], background=True)
def compute(job: Job) -> Output:
    """PageRank over follows and interactions, started from the previous snapshot's scores."""
    start = job.previous.column("pagerank", 0.0) if job.previous.has("pagerank") else None
    scores, iterations = pagerank(job.graph.all_links, start)
    return Output(pl.DataFrame({"pagerank": scores}), summary={"pagerank_iterations": iterations})
