"""Why a candidate is recommended: the plainest true link to the account, in words."""

import numpy as np
import polars as pl

from flockwatch.analyses.recommend.adjacency import FOLLOWERS, AdjacencyLists, contains, neighbours
from flockwatch.analyses.recommend.best_candidates import Chosen
from flockwatch.analyses.recommend.evidence import WALKS, Evidence
from flockwatch.analyses.recommend.leaders import Endorsed
from flockwatch.core.arrays import Int32s, Int64s, kernel

# By `why`, in the order of the columns of evidence: the words for a graph of follows, then for
# one of interactions. {} takes the accounts in between.
WORDS = {
    "follows_you": ("Follows you", "Has interacted with you"),
    "you_contacted": ("You have interacted with them",) * 2,
    "contacted_you": ("Has interacted with you",) * 2,
    "your_follows": ("Followed by {}, whom you follow", "Gets attention from {}, who got yours"),
    "same_follows": ("Follows {}, as you do", "Interacts with {}, as you do"),
    "same_followers": ("Followed by {}, as you are", "Gets attention from {}, as you do"),
    "your_followers": ("Follows {}, among your followers", "Interacts with {}, in your audience"),
    "your_contacts": ("Followed by {}, with whom you have interacted",) * 2,
    "peers": ("Followed by accounts like yours", "Gets attention from accounts like yours"),
    "leaders": ("Followed by top-ranked {}", "Gets attention from top-ranked {}"),
}
_WHYS = pl.Series(list(WORDS))


def personal_reasons(
    lists: AdjacencyLists, chosen: Chosen, found: Evidence, endorsed: Endorsed
) -> pl.DataFrame:
    """why, via_row and count for each recommendation.

    Counts come from the sampled lists, so for a very busy account they are lower bounds.
    """
    filled, places = chosen.filled, chosen.sources[chosen.filled]
    why = np.full(len(filled), len(_WHYS) - 1)
    why[~filled] = (found.values[:, chosen.sources[~filled]] > 0).argmax(axis=0)
    via, count = _middles(lists, chosen.rows, chosen.candidates, why)
    via[filled], count[filled] = endorsed.via[places], endorsed.counts[places]
    via_rows = pl.Series(via).replace(-1, None)
    return pl.DataFrame({"why": _WHYS[why], "via_row": via_rows, "count": count})


def in_words(reasons: pl.DataFrame, via_names: pl.Series, real_follows: bool) -> pl.Series:
    """A sentence for each line of `why` and `count`."""
    others = pl.col("count") - 1
    plural = pl.when(others > 1).then(pl.lit("s")).otherwise(pl.lit(""))
    more = pl.when(others > 0).then(pl.format(" and {} other{}", others, plural))
    parts = {why: words[not real_follows].partition("{}") for why, words in WORDS.items()}
    before, after = (
        pl.col("why").replace_strict({why: part[end] for why, part in parts.items()})
        for end in (0, 2)
    )
    sentence = pl.concat_str(before, via_names, more, after, ignore_nulls=True)
    return reasons.select(reason=sentence).to_series()


@kernel
def _middles(
    lists: AdjacencyLists, rows: Int32s, candidates: Int32s, why: Int64s
) -> tuple[Int32s, Int32s]:
    """For each pair whose reason is a walk: its most followed middle account, and their number."""
    via, count = np.full(len(rows), -1, np.int32), np.zeros(len(rows), np.int32)
    followers = lists.lengths[FOLLOWERS]
    for pair, candidate in enumerate(candidates):
        for first, second, column in WALKS:
            if column != why[pair]:
                continue
            for middle in neighbours(lists, first, rows[pair]):
                if contains(neighbours(lists, second, middle), candidate):
                    if not count[pair] or followers[middle] > followers[via[pair]]:
                        via[pair] = middle
                    count[pair] += 1
    return via, count
