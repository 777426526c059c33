"""Kernels that shortlist candidates for an account and gather the evidence for each.

They read only the lists near the account, so their cost does not depend on the graph's size.
"""

import heapq
from typing import NamedTuple

import numpy as np

from flockwatch.arrays import Float32s, Float64s, Int32s, kernel
from flockwatch.graph.graph import Matrix
from flockwatch.recommend.lists import CONTACTED, CONTACTERS, FOLLOWED, FOLLOWERS, Lists, neighbours
from flockwatch.segments.audience import followed_by

SHORTLIST = 128
PEERS = 128
SWEEPS = 6

# The columns of evidence. The first three are 0 or 1.
FOLLOWS_ME, I_CONTACTED, CONTACTED_ME = range(3)
# Two-step walks: OUT steps to whom an account follows, IN to its followers.
OUT_OUT, OUT_IN, IN_OUT, IN_IN, CONTACT_OUT = range(3, 8)
# Peers are the accounts most like me. The share of them that follow the candidate, and that it
# follows; then the same from a ridge regression of my links on theirs.
PEERS_FOLLOW, FOLLOWS_PEERS, FITTED_FOLLOW, FITTED_FOLLOWER = range(8, 12)
COLUMNS = 12

_DIRECT = ((FOLLOWERS, FOLLOWS_ME), (CONTACTED, I_CONTACTED), (CONTACTERS, CONTACTED_ME))
WALKS = (
    (FOLLOWED, FOLLOWED, OUT_OUT),
    (FOLLOWED, FOLLOWERS, OUT_IN),
    (FOLLOWERS, FOLLOWED, IN_OUT),
    (FOLLOWERS, FOLLOWERS, IN_IN),
    (CONTACTED, FOLLOWED, CONTACT_OUT),
)
_ROOM = 1 << 18  # the most accounts that one account's walks keep track of


class Evidence(NamedTuple):
    """A shortlist for each account asked about."""

    candidates: Int32s  # [account, place]; -1 pads a short one
    values: Float32s  # [account, place, column]


class _Tally(NamedTuple):
    """The accounts met so far. Slot 0 takes what there is no room for."""

    slots: Int32s  # by row
    rows: Int32s  # by slot; rows[0] counts the slots in use
    values: Float32s  # [slot, column]


def gather_evidence(lists: Lists, follows: Matrix, rows: Int32s) -> Evidence:
    """The shortlists of some accounts, without themselves and those that they follow."""
    room = min(lists.size + 1, _ROOM)
    tally = _Tally(
        np.zeros(lists.size, np.int32),
        np.zeros(room, np.int32),
        np.zeros((room, FITTED_FOLLOW), np.float32),
    )
    found = Evidence(
        np.full((len(rows), SHORTLIST), -1, np.int32),
        np.zeros((len(rows), SHORTLIST, COLUMNS), np.float32),
    )
    residual = np.zeros((lists.size, 2), np.float32)
    for place, row in enumerate(rows.tolist()):
        candidates, values = found.candidates[place], found.values[place]
        _gather(lists, row, followed_by(follows, row), tally, residual, candidates, values)
    return found


@kernel
def _gather(
    lists: Lists,
    row: int,
    followed: Int32s,
    tally: _Tally,
    residual: Float32s,
    candidates: Int32s,
    values: Float32s,
) -> None:
    _walk(lists, row, tally)
    peers = _poll_peers(lists, row, tally)
    candidates = _shortlist(row, followed, tally, candidates)
    _regress(lists, row, peers, residual)
    for place, candidate in enumerate(candidates):
        for column in range(FITTED_FOLLOW):
            values[place, column] = tally.values[tally.slots[candidate], column]
        values[place, FITTED_FOLLOW] = -residual[candidate, FOLLOWED]
        values[place, FITTED_FOLLOWER] = -residual[candidate, FOLLOWERS]
    # Leave the work space clean for the next account.
    _shift(lists, row, residual, 0.0, 0.0)
    for peer in peers:
        _shift(lists, peer, residual, 0.0, 0.0)
    for slot in range(1, tally.rows[0] + 1):
        tally.slots[tally.rows[slot]] = 0
        tally.values[slot] = 0
    tally.rows[0] = 0


@kernel
def _add(tally: _Tally, rows: Int32s, column: int, amount: float) -> None:
    slots, met, values = tally
    for row in rows:
        if not slots[row] and met[0] + 1 < len(met):
            met[0] += 1
            slots[row], met[met[0]] = met[0], row
        values[slots[row], column] += amount


@kernel
def _walk(lists: Lists, row: int, tally: _Tally) -> None:
    """A step through a busy account says less, and each kind of walk hands out 1 in all."""
    for side, column in _DIRECT:
        _add(tally, neighbours(lists, side, row), column, 1.0)
    for first, second, column in WALKS:
        total = 0.0
        for middle in neighbours(lists, first, row):
            length = lists.lengths[second * lists.size + middle]
            total += length / np.sqrt(length + 1)
        for middle in neighbours(lists, first, row) if total else lists.items[:0]:
            length = lists.lengths[second * lists.size + middle]
            _add(tally, neighbours(lists, second, middle), column, 1 / np.sqrt(length + 1) / total)


@kernel
def _best(merits: Float64s, tally: _Tally, chosen: Int32s) -> Int32s:
    """Fill `chosen` with the accounts whose slots have the most merit above 0, best first."""
    heap = [(0.0, 0)] * len(chosen)
    for slot in range(1, len(merits)):
        if merits[slot] > heap[0][0]:
            heapq.heapreplace(heap, (merits[slot], -slot))
    count = 0
    while heap:
        slot = -heapq.heappop(heap)[1]
        if slot:
            chosen[len(heap)] = tally.rows[slot]
            count += 1
    return chosen[:count]


@kernel
def _poll_peers(lists: Lists, row: int, tally: _Tally) -> Int32s:
    """Choose the accounts that share the most follows and followers, and let them vote."""
    following, followers = lists.lengths[row], lists.lengths[lists.size + row]
    likeness = np.zeros(tally.rows[0] + 1)
    for slot in range(1, len(likeness)):
        other = tally.rows[slot]
        shared = following * tally.values[slot, OUT_IN] + followers * tally.values[slot, IN_OUT]
        if shared and other != row:
            links = lists.lengths[other] + lists.lengths[lists.size + other]
            likeness[slot] = (shared / np.sqrt(links)) ** 3
    peers = _best(likeness, tally, np.empty(PEERS, np.int32))
    total = 0.0
    for peer in peers:
        total += likeness[tally.slots[peer]]
    for peer in peers:
        for side, column in ((FOLLOWED, PEERS_FOLLOW), (FOLLOWERS, FOLLOWS_PEERS)):
            _add(tally, neighbours(lists, side, peer), column, likeness[tally.slots[peer]] / total)
    return peers


@kernel
def _shortlist(row: int, followed: Int32s, tally: _Tally, candidates: Int32s) -> Int32s:
    merits = np.zeros(tally.rows[0] + 1)
    for slot in range(1, len(merits)):
        seen = tally.values[slot]
        walked = seen[OUT_OUT] + seen[OUT_IN] + seen[IN_OUT] + seen[IN_IN] + seen[CONTACT_OUT]
        direct = seen[FOLLOWS_ME] + seen[I_CONTACTED] + seen[CONTACTED_ME]
        merits[slot] = (seen[PEERS_FOLLOW] + walked) * (1 + 4 * direct) + direct / 10
    merits[tally.slots[row]] = 0
    for other in followed:
        merits[tally.slots[other]] = 0
    return _best(merits, tally, candidates)


@kernel
def _shift(lists: Lists, row: int, residual: Float32s, keep: float, amount: float) -> None:
    """Scale by `keep`, then add to, the places of `residual` where an account has links."""
    for side in range(2):
        for other in neighbours(lists, side, row):
            residual[other, side] = keep * residual[other, side] + amount


@kernel
def _regress(lists: Lists, row: int, peers: Int32s, residual: Float32s) -> None:
    """Ridge regression, by coordinate descent, of an account's 0/1 line of links on its peers'.

    Where the account has no link, `residual` ends as minus the fitted value.
    """
    lengths, weights, penalty = np.zeros(len(peers)), np.zeros(len(peers)), 1.0
    for place, peer in enumerate(peers):
        for side in range(2):
            lengths[place] += len(neighbours(lists, side, peer))
        penalty += lengths[place] / len(peers)
    _shift(lists, row, residual, 0.0, 1.0)
    for _ in range(SWEEPS):
        for place, peer in enumerate(peers):
            slope = -penalty * weights[place]
            for side in range(2):
                for other in neighbours(lists, side, peer):
                    slope += residual[other, side]
            step = slope / (lengths[place] + penalty)
            weights[place] += step
            _shift(lists, peer, residual, 1.0, -step)
