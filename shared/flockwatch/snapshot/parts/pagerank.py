"""The account column `pagerank`."""

import numpy as np
import polars as pl

from flockwatch.ranking.pagerank import pagerank
from flockwatch.snapshot.part import Job, Part

NEEDS = ()
ASIDE = True


def compute(job: Job) -> Part:
    """PageRank over follows and interactions, started from the previous snapshot's scores."""
    start = None
    if job.previous is not None:
        # Row -1, that of a new account, picks the appended zero.
        start = np.append(job.previous.accounts["pagerank"].to_numpy(), 0.0)[job.previous_rows]
    scores, iterations = pagerank(job.graph.all_links, start)
    return Part([pl.Series("pagerank", scores)], summary={"pagerank_iterations": iterations})
