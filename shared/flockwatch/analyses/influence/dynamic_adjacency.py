"""The adjacency lists of a graph whose edges come and go, in one direction.

Each account has a small hash table of its neighbours, with linear probing, and all tables lie in
one pool. So a change costs the same for any degree, and an account's edges are walked in one
stretch of memory.
"""

import numpy as np
from numpy.typing import DTypeLike

from flockwatch.analyses.influence.network import Neighbours, Weights
from flockwatch.core.arrays import Int32s, Int64s, grown, kernel

_EMPTY = -1  # no account has this row
# Linear probing slows sharply as a table fills, so past this load it moves to one twice as large.
_MAX_LOAD = 0.8
_SMALLEST_TABLE = 4
# The slots for each edge after repacking: a load of two thirds, which leaves room to add.
_PACKED_SLOTS = 1.5
# A repacked pool has a third more room for tables that grow, so that repacking stays rare.
_POOL_GROWTH, _SPARE_POOL_SLOTS = 4 / 3, 64
# Fibonacci hashing: a prime near 2**32 over the golden ratio spreads consecutive numbers evenly.
_HASH_MULTIPLIER = 0x9E3779B1


class DynamicAdjacency:
    """The summed weight of each (owner, neighbour) pair."""

    def __init__(self) -> None:
        self.neighbours = _pool(np.zeros(0, np.int32), 0, np.int32)
        self.degrees: Int32s = np.zeros(0, np.int32)  # the sums above 0
        self._taken: Int32s = np.zeros(0, np.int32)  # slots in use, those that sum to 0 included
        self._end = 0  # of the last table in the pool

    def add(self, size: int, owners: Int32s, others: Int32s, changes: Int64s) -> Int64s:
        """Change some pairs among `size` accounts. Returns the pair's sum after each change."""
        starts, stops, accounts, weights = self.neighbours
        self.neighbours = Neighbours(grown(starts, size), grown(stops, size), accounts, weights)
        self.degrees, self._taken = grown(self.degrees, size), grown(self._taken, size)
        sums = np.empty(len(changes), np.int64)
        done = 0
        while done < len(changes):
            rest = owners[done:], others[done:], changes[done:], sums[done:]
            state = self.neighbours, self.degrees, self._taken, self._end
            count, self._end, overflows = _add(*state, *rest)
            done += count
            if overflows:
                wider = self.neighbours.weights.astype(np.int64)
                self.neighbours = self.neighbours._replace(weights=wider)
            elif done < len(changes):
                self._repack(owners[done:])
        return sums

    def _repack(self, waiting: Int32s) -> None:
        """Move to a pool without abandoned tables, with room for the `waiting` owners' changes."""
        old = self.neighbours
        sizes = _packed_sizes(old, waiting)
        self._end = int(sizes.sum())
        slots = int(self._end * _POOL_GROWTH) + _SPARE_POOL_SLOTS
        self.neighbours = _pool(sizes, slots, old.weights.dtype)
        _move_all(old, self.neighbours, self._taken)


def _pool(sizes: Int32s, slots: int, weight: DTypeLike) -> Neighbours:
    stops = np.cumsum(sizes, dtype=np.int32)
    empty = np.full(slots, _EMPTY, np.int32)
    return Neighbours(stops - sizes, stops, empty, np.zeros(slots, weight))


@kernel
def _add(
    pool: Neighbours,
    degrees: Int32s,
    taken: Int32s,
    end: int,
    owners: Int32s,
    others: Int32s,
    changes: Int64s,
    sums: Int64s,
) -> tuple[int, int, bool]:
    """Apply changes until the pool is full or a sum overflows its weights.

    Returns how many, the pool's new end, and whether it was an overflow.
    """
    starts, stops, accounts, weights = pool
    for row in range(len(owners)):
        owner = owners[row]
        start, stop = starts[owner], stops[owner]
        if taken[owner] + 1 > _MAX_LOAD * (stop - start):
            size = 2 * _kept(weights, start, stop) + _SMALLEST_TABLE
            if end + size > len(accounts):
                return row, end, False
            taken[owner] = _move(pool, start, stop, pool, end, end + size)
            start, stop, end = end, end + size, end + size
            starts[owner], stops[owner] = start, stop
        slot = _slot(accounts, start, stop, others[row])
        sums[row] = weights[slot] + changes[row]
        if weights.dtype.type(sums[row]) != sums[row]:
            return row, end, True
        taken[owner] += accounts[slot] == _EMPTY
        accounts[slot] = others[row]
        degrees[owner] += int(sums[row] > 0) - int(weights[slot] > 0)
        weights[slot] = sums[row]
    return len(owners), end, False


@kernel
def _slot(accounts: Int32s, start: int, stop: int, account: int) -> int:
    """Where `account` is in a table, or where it belongs."""
    slot = start + ((((account * _HASH_MULTIPLIER) & 0xFFFFFFFF) * (stop - start)) >> 32)
    while accounts[slot] != account and accounts[slot] != _EMPTY:
        slot = slot + 1 if slot + 1 < stop else start
    return slot


@kernel
def _kept(weights: Weights, start: int, stop: int) -> int:
    count = 0
    for slot in range(start, stop):
        count += weights[slot] != 0
    return count


@kernel
def _packed_sizes(pool: Neighbours, waiting: Int32s) -> Int32s:
    sizes = np.zeros(len(pool.starts), np.int32)
    for owner in waiting:
        sizes[owner] += 1
    for owner in range(len(sizes)):
        needed = sizes[owner] + _kept(pool.weights, pool.starts[owner], pool.stops[owner])
        sizes[owner] = np.ceil(needed * _PACKED_SLOTS) + (needed > 0)
    return sizes


@kernel
def _move(old: Neighbours, start: int, stop: int, new: Neighbours, first: int, last: int) -> int:
    """Copy a table's sums other than 0 to the empty slots `first:last`, and count them."""
    count = 0
    for slot in range(start, stop):
        if old.weights[slot] != 0:
            place = _slot(new.accounts, first, last, old.accounts[slot])
            new.accounts[place], new.weights[place] = old.accounts[slot], old.weights[slot]
            count += 1
    return count


@kernel
def _move_all(old: Neighbours, new: Neighbours, taken: Int32s) -> None:
    for owner in range(len(old.starts)):
        start, stop = old.starts[owner], old.stops[owner]
        taken[owner] = _move(old, start, stop, new, new.starts[owner], new.stops[owner])
