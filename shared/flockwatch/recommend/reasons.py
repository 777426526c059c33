"""Why a candidate is recommended: the plainest true link to the account, in words."""

import numpy as np
import polars as pl

from flockwatch.arrays import Float32s, Int32s, Int64s, kernel
from flockwatch.recommend.evidence import WALKS
from flockwatch.recommend.leaders import Endorsed
from flockwatch.recommend.lists import Lists, neighbours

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
    lists: Lists,
    pairs: tuple[Int32s, Int32s],
    evidence: Float32s,
    endorsed: Endorsed,
    sources: Int64s,
) -> pl.DataFrame:
    """why, via_row and count for each (account, candidate), given its line of evidence.

    The pairs without any are, in order, those at the places `sources` of `endorsed`.
    Counts come from the thinned lists, so for a very busy account they are lower bounds.
    """
    why = (evidence > 0).argmax(axis=1)
    filled = ~evidence.any(axis=1)
    why[filled] = len(_WHYS) - 1
    via, count = _middles(lists, *pairs, why)
    via[filled], count[filled] = endorsed.via[sources], endorsed.counts[sources]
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
def _middles(lists: Lists, rows: Int32s, candidates: Int32s, why: Int64s) -> tuple[Int32s, Int32s]:
    """For each pair whose reason is a walk: its most followed middle account, and their number."""
    via, count = np.full(len(rows), -1, np.int32), np.zeros(len(rows), np.int32)
    followers = lists.lengths[lists.size :]
    for pair, candidate in enumerate(candidates):
        for first, second, column in WALKS:
            if column != why[pair]:
                continue
            for middle in neighbours(lists, first, rows[pair]):
                ends = neighbours(lists, second, middle)
                place = np.searchsorted(ends, candidate)
                if place < len(ends) and ends[place] == candidate:
                    if not count[pair] or followers[middle] > followers[via[pair]]:
                        via[pair] = middle
                    count[pair] += 1
    return via, count
