"""The work space in which evidence adds up for the accounts that are met near one account."""

from typing import NamedTuple

import numpy as np

from flockwatch.analyses.recommend.lists import Indices, Lists
from flockwatch.core.arrays import Float32s, Float64s, kernel

_COARSE = 20  # low bits of a float32; the rest tell its size to within an eighth
_SLOT_BITS = (1 << 32) - 1


class Tally(NamedTuple):
    """Each account gets the next slot, from 1, when it is first met."""

    slots: Indices  # by row; 0 if not met
    rows: Indices  # by slot; rows[0] counts the slots in use
    values: Float32s  # [slot, column]


def empty_tally(size: int, columns: int) -> Tally:
    """Room for all of `size` accounts, of which only the part in use is ever touched."""
    rows = np.empty(size + 1, np.uint32)
    rows[0] = 0
    return Tally(np.zeros(size, np.uint32), rows, np.empty((size + 1, columns), np.float32))


@kernel
def spread(
    tally: Tally, lists: Lists, side: int, owners: Indices, amounts: Float64s, column: int
) -> None:
    """Add each owner's amount to one column, for everybody in the owner's list of one side."""
    slots, met, values = tally
    starts, items, used = lists.starts[side * lists.size :], lists.items, met[0]
    most = 0
    for owner in owners:
        most += starts[owner + 1] - starts[owner]
    cells, width = values.reshape(-1), values.shape[1]
    cells[(used + 1) * width : (used + 1 + most) * width] = 0
    for number, owner in enumerate(owners):
        amount = np.float32(amounts[number])
        for at in range(np.uint64(starts[owner]), np.uint64(starts[owner + 1])):
            row = items[at]
            is_new = slots[row] == 0  # no branch, since new and known accounts come in no order
            used = np.uint32(used + is_new)
            slot = np.uint32(slots[row] + used * is_new)
            slots[row], met[slot] = slot, row
            values[slot, column] += amount
    met[0] = used


@kernel
def clear(tally: Tally) -> None:
    """Forget everybody who was met."""
    for row in tally.rows[1 : tally.rows[0] + 1]:
        tally.slots[row] = 0
    tally.rows[0] = 0


@kernel
def best_slots(merits: Float32s, count: int) -> Indices:
    """Up to `count` slots with the most merit above 0: the best first, then the first met."""
    bits = merits.view(np.uint32)  # floats that are not negative sort as their bits do
    least = _bar(bits, count) if len(bits) > count else 1
    keys, found = np.empty(len(bits), np.int64), 0
    for slot in range(len(bits)):
        keys[found] = slot - (np.int64(bits[slot]) << 32)
        found += bits[slot] >= least
    return (np.sort(keys[:found])[:count] & _SLOT_BITS).astype(np.uint32)


@kernel
def _bar(bits: Indices, count: int) -> int:
    """A value above 0 that the `count` greatest reach, and few others: only those need sorting."""
    sizes = np.zeros(1 << (31 - _COARSE), np.int32)
    for value in bits:
        sizes[value >> _COARSE] += 1
    size = np.int64(bits.max() >> _COARSE)
    reached = sizes[size]
    while size and reached < count:
        size -= 1
        reached += sizes[size]
    return max(int(size << _COARSE), 1)
