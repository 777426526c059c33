"""The published rule: recommend those whom the top-ranked accounts follow."""

from typing import NamedTuple

import numpy as np
import polars as pl

from flockwatch.core.arrays import Float64s, Int32s
from flockwatch.core.sparse import Matrix, active_rows

# The top-ranked accounts whose follows count: a round number.
LEADERS = 50


class Endorsed(NamedTuple):
    """The accounts that the leaders follow, best first."""

    rows: Int32s
    scores: Float64s  # the share of the leaders' PageRank that follows each
    counts: Int32s  # of leaders who do
    via: Int32s  # the best-ranked of them


def endorsed_by_leaders(
    follows: Matrix, pagerank: Float64s, among: Int32s | None = None
) -> Endorsed:
    """Rank accounts by the share of the leaders' PageRank that follows them.

    This is the rule of Balachandar, "Twitter and The Social Graph". `follows` is [follower,
    followed]. The leaders are the best-ranked, of `among` or of all, who follow anybody.
    """
    rows = active_rows(follows, among)
    if len(rows) > LEADERS:
        rows = rows[pagerank[rows] >= np.partition(pagerank[rows], -LEADERS)[-LEADERS]]
    leaders = rows[np.argsort(-pagerank[rows], kind="stable")[:LEADERS]]
    theirs = follows[leaders].tocoo()
    followed, first, place, counts = np.unique(
        theirs.col, return_index=True, return_inverse=True, return_counts=True
    )
    shares = pagerank[leaders] / pagerank[leaders].sum()
    scores = np.bincount(place, shares[theirs.row]).astype(np.float64)
    order = np.lexsort((-pagerank[followed], -scores))
    return Endorsed(
        followed[order].astype(np.int32),
        scores[order],
        counts[order].astype(np.int32),
        leaders[theirs.row[first[order]]],
    )


def leaders_table(endorsed: Endorsed, top: int, known: Matrix) -> pl.DataFrame:
    """For each line of `known`, the `top` endorsed accounts that are not in that line.

    Returns line, rank, candidate_row, score, why, via_row and count.
    """
    # No list reaches further down than the longest line could push it.
    reached = endorsed.rows[: top + np.diff(known.indptr).max(initial=0)]
    skipped = known[:, reached].sorted_indices()
    skipping = np.repeat(np.arange(known.shape[0]), np.diff(skipped.indptr))
    # A skipped account pushes its list down by one, from the rank that it would have had.
    ranks = skipped.indices - (np.arange(skipped.nnz) - skipped.indptr[skipping])
    pushes = np.zeros((known.shape[0], top), np.int32)
    np.add.at(pushes, (skipping[ranks < top], ranks[ranks < top]), 1)
    all_places = np.arange(top, dtype=np.int32) + pushes.cumsum(axis=1, dtype=np.int32)
    lines, ranks = np.nonzero(all_places < len(endorsed.rows))
    places = all_places[lines, ranks]
    return pl.DataFrame(
        {
            "line": lines,
            "rank": ranks.astype(np.int32) + 1,
            "candidate_row": endorsed.rows[places],
            "score": endorsed.scores[places],
            "why": pl.repeat("leaders", len(places), eager=True),
            "via_row": endorsed.via[places],
            "count": endorsed.counts[places],
        }
    )
