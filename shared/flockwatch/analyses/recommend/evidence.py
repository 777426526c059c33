"""Kernels that shortlist candidates for an account and gather the evidence for each.

They read only the lists near the account, so their cost does not depend on the graph's size.
"""

from typing import NamedTuple

import numpy as np

from flockwatch.analyses.recommend.accumulator import Accumulator, clear, empty_accumulator, scatter
from flockwatch.analyses.recommend.adjacency import (
    CONTACTED,
    CONTACTERS,
    FOLLOWED,
    FOLLOWERS,
    AdjacencyLists,
    Indices,
    ListMatrix,
    neighbours,
)
from flockwatch.analyses.recommend.ridge import residuals
from flockwatch.analyses.recommend.top_slots import top_slots
from flockwatch.core.arrays import Float32s, Int32s, Int64s, kernel

# The candidates that the model ranks, and the peers that vote. Both are rough limits on the work
# for one account.
SHORTLIST = 128
PEERS = 128
# A peer's vote is its similarity to this power, so that the nearest peers decide.
_VOTE_POWER = 3
# In the rough score that picks the shortlist, a direct link multiplies the other evidence by five,
# and by itself is worth a tenth. These are rough values; the learnt model does the ranking.
_DIRECT_BOOST, _DIRECT_DIVISOR = 4, 10

# The columns of evidence. The first three are 0 or 1.
FOLLOWS_ME, I_CONTACTED, CONTACTED_ME = range(3)
# Two-step walks: OUT steps to whom an account follows, IN to its followers.
OUT_OUT, OUT_IN, IN_OUT, IN_IN, CONTACT_OUT = range(3, 8)
# Peers are the accounts most like me. The share of them that follow the candidate, and that it
# follows; then the same from a ridge regression of my links on theirs.
PEERS_FOLLOW, FOLLOWS_PEERS, FITTED_FOLLOW, FITTED_FOLLOWER = range(8, 12)
COLUMNS = 12

_DIRECT = ((FOLLOWERS, FOLLOWS_ME), (CONTACTED, I_CONTACTED), (CONTACTERS, CONTACTED_ME))
_VOTES = ((FOLLOWED, PEERS_FOLLOW), (FOLLOWERS, FOLLOWS_PEERS))
WALKS = (
    (FOLLOWED, FOLLOWED, OUT_OUT),
    (FOLLOWED, FOLLOWERS, OUT_IN),
    (FOLLOWERS, FOLLOWED, IN_OUT),
    (FOLLOWERS, FOLLOWERS, IN_IN),
    (CONTACTED, FOLLOWED, CONTACT_OUT),
)


class Evidence(NamedTuple):
    """A shortlist for each account asked about, one after the other."""

    starts: Int64s  # the first line of each shortlist, and the end of the last
    candidates: Int32s  # by line
    values: Float32s  # [column, line]


def gather_evidence(lists: AdjacencyLists, follows: ListMatrix, rows: Int32s) -> Evidence:
    """The shortlists of some accounts, without themselves and all that they follow."""
    room = len(rows) * SHORTLIST
    starts = np.zeros(len(rows) + 1, np.int64)
    found = Evidence(starts, np.empty(room, np.int32), np.empty((COLUMNS, room), np.float32))
    accumulator = empty_accumulator(lists.size, FITTED_FOLLOW)
    _gather(lists, follows.indptr, follows.indices, rows, accumulator, found)
    return Evidence(starts, found.candidates[: starts[-1]], found.values[:, : starts[-1]])


@kernel
def _gather(
    lists: AdjacencyLists,
    indptr: Int32s,
    indices: Int32s,
    rows: Int32s,
    accumulator: Accumulator,
    found: Evidence,
) -> None:
    for number, row in enumerate(rows):
        _walk(lists, row, accumulator)
        peers = _vote_by_peers(lists, row, accumulator)
        residual = residuals(lists, row, peers, accumulator)
        line = found.starts[number]
        for slot in _shortlist(row, indices[indptr[row] : indptr[row + 1]], accumulator):
            found.candidates[line] = accumulator.rows[slot]
            for column in range(FITTED_FOLLOW):
                found.values[column, line] = accumulator.values[slot, column]
            found.values[FITTED_FOLLOW, line] = -residual[slot, FOLLOWED]
            found.values[FITTED_FOLLOWER, line] = -residual[slot, FOLLOWERS]
            line += 1
        found.starts[number + 1] = line
        clear(accumulator)


@kernel
def _walk(lists: AdjacencyLists, row: int, accumulator: Accumulator) -> None:
    """A step through a busy account says less, and each kind of walk hands out 1 in all."""
    itself, whole = np.full(1, row, np.uint32), np.ones(1)
    for edge_type, column in _DIRECT:
        scatter(accumulator, lists, edge_type, itself, whole, column)
    for first, second, column in WALKS:
        middles, lengths = neighbours(lists, first, row), lists.lengths[second]
        shares, total = np.empty(len(middles)), 0.0
        for number, middle in enumerate(middles):
            shares[number] = 1 / np.sqrt(lengths[middle] + 1.0)
            total += shares[number] * lengths[middle]
        if total:
            scatter(accumulator, lists, second, middles, shares / total, column)


@kernel
def _vote_by_peers(lists: AdjacencyLists, row: int, accumulator: Accumulator) -> Indices:
    """Choose the accounts that share the most follows and followers, and let them vote."""
    following, followers = lists.lengths[FOLLOWED], lists.lengths[FOLLOWERS]
    similarity, seen = np.zeros(accumulator.rows[0] + 1, np.float32), accumulator.values
    for slot in range(1, len(similarity)):
        other = accumulator.rows[slot]
        shared = following[row] * seen[slot, OUT_IN] + followers[row] * seen[slot, IN_OUT]
        similarity[slot] = shared / np.sqrt(max(following[other] + followers[other], np.float32(1)))
    similarity[accumulator.slots[row]] = 0
    slots = top_slots(similarity, PEERS)
    peers, votes = accumulator.rows[slots], similarity[slots].astype(np.float64) ** _VOTE_POWER
    votes /= votes.sum()
    for edge_type, column in _VOTES:
        scatter(accumulator, lists, edge_type, peers, votes, column)
    return peers


@kernel
def _shortlist(row: int, followed: Int32s, accumulator: Accumulator) -> Indices:
    """The slots of the likeliest candidates, by a rough sum of their evidence."""
    scores, seen = np.zeros(accumulator.rows[0] + 1, np.float32), accumulator.values
    for slot in range(1, len(scores)):
        direct = seen[slot, FOLLOWS_ME] + seen[slot, I_CONTACTED] + seen[slot, CONTACTED_ME]
        indirect = seen[slot, PEERS_FOLLOW]
        for column in range(OUT_OUT, PEERS_FOLLOW):
            indirect += seen[slot, column]
        scores[slot] = indirect * (1 + _DIRECT_BOOST * direct) + direct / _DIRECT_DIVISOR
    scores[accumulator.slots[row]] = 0
    for other in followed:
        scores[accumulator.slots[other]] = 0
    return top_slots(scores, SHORTLIST)
