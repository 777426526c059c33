"""Kernels that shortlist candidates for an account and gather the evidence for each.

They read only the lists near the account, so their cost does not depend on the graph's size.
"""

from typing import NamedTuple

import numpy as np

from flockwatch.analyses.recommend.lists import (
    CONTACTED,
    CONTACTERS,
    FOLLOWED,
    FOLLOWERS,
    Indices,
    Lists,
    Side,
    neighbours,
)
from flockwatch.analyses.recommend.regression import residuals
from flockwatch.analyses.recommend.tally import Tally, best_slots, clear, empty_tally, spread
from flockwatch.core.arrays import Float32s, Int32s, Int64s, kernel

SHORTLIST = 128
PEERS = 128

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


def gather_evidence(lists: Lists, follows: Side, rows: Int32s) -> Evidence:
    """The shortlists of some accounts, without themselves and all that they follow."""
    room = len(rows) * SHORTLIST
    starts = np.zeros(len(rows) + 1, np.int64)
    found = Evidence(starts, np.empty(room, np.int32), np.empty((COLUMNS, room), np.float32))
    tally = empty_tally(lists.size, FITTED_FOLLOW)
    _gather(lists, follows.indptr, follows.indices, rows, tally, found)
    return Evidence(starts, found.candidates[: starts[-1]], found.values[:, : starts[-1]])


@kernel
def _gather(
    lists: Lists, indptr: Int32s, indices: Int32s, rows: Int32s, tally: Tally, found: Evidence
) -> None:
    for number, row in enumerate(rows):
        _walk(lists, row, tally)
        peers = _poll_peers(lists, row, tally)
        residual = residuals(lists, row, peers, tally)
        line = found.starts[number]
        for slot in _shortlist(row, indices[indptr[row] : indptr[row + 1]], tally):
            found.candidates[line] = tally.rows[slot]
            for column in range(FITTED_FOLLOW):
                found.values[column, line] = tally.values[slot, column]
            found.values[FITTED_FOLLOW, line] = -residual[slot, FOLLOWED]
            found.values[FITTED_FOLLOWER, line] = -residual[slot, FOLLOWERS]
            line += 1
        found.starts[number + 1] = line
        clear(tally)


@kernel
def _walk(lists: Lists, row: int, tally: Tally) -> None:
    """A step through a busy account says less, and each kind of walk hands out 1 in all."""
    itself, whole = np.full(1, row, np.uint32), np.ones(1)
    for side, column in _DIRECT:
        spread(tally, lists, side, itself, whole, column)
    for first, second, column in WALKS:
        middles, lengths = neighbours(lists, first, row), lists.lengths[second]
        shares, total = np.empty(len(middles)), 0.0
        for number, middle in enumerate(middles):
            shares[number] = 1 / np.sqrt(lengths[middle] + 1.0)
            total += shares[number] * lengths[middle]
        if total:
            spread(tally, lists, second, middles, shares / total, column)


@kernel
def _poll_peers(lists: Lists, row: int, tally: Tally) -> Indices:
    """Choose the accounts that share the most follows and followers, and let them vote."""
    following, followers = lists.lengths[FOLLOWED], lists.lengths[FOLLOWERS]
    likeness, seen = np.zeros(tally.rows[0] + 1, np.float32), tally.values
    for slot in range(1, len(likeness)):
        other = tally.rows[slot]
        shared = following[row] * seen[slot, OUT_IN] + followers[row] * seen[slot, IN_OUT]
        likeness[slot] = shared / np.sqrt(max(following[other] + followers[other], np.float32(1)))
    likeness[tally.slots[row]] = 0
    slots = best_slots(likeness, PEERS)
    peers, votes = tally.rows[slots], likeness[slots].astype(np.float64) ** 3
    votes /= votes.sum()
    for side, column in _VOTES:
        spread(tally, lists, side, peers, votes, column)
    return peers


@kernel
def _shortlist(row: int, followed: Int32s, tally: Tally) -> Indices:
    """The slots of the likeliest candidates, by a rough sum of their evidence."""
    merits, seen = np.zeros(tally.rows[0] + 1, np.float32), tally.values
    for slot in range(1, len(merits)):
        direct = seen[slot, FOLLOWS_ME] + seen[slot, I_CONTACTED] + seen[slot, CONTACTED_ME]
        indirect = seen[slot, PEERS_FOLLOW]
        for column in range(OUT_OUT, PEERS_FOLLOW):
            indirect += seen[slot, column]
        merits[slot] = indirect * (1 + 4 * direct) + direct / 10
    merits[tally.slots[row]] = 0
    for other in followed:
        merits[tally.slots[other]] = 0
    return best_slots(merits, SHORTLIST)
