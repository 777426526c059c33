"""Top-k selection among the slots of an accumulator."""

import numpy as np

from flockwatch.analyses.recommend.adjacency import Indices
from flockwatch.core.arrays import Float32s, kernel

# The low bits of a float32 that the histogram drops. The rest give its size to within an eighth.
_COARSE = 20
# A sort key has the negated score in its high half, and the slot in this one.
_SLOT_BITS = (1 << 32) - 1


@kernel
def top_slots(scores: Float32s, count: int) -> Indices:
    """Up to `count` slots with the highest scores above 0: the best first, then the first met."""
    bits = scores.view(np.uint32)  # floats that are not negative sort as their bits do
    least = _cutoff(bits, count) if len(bits) > count else 1
    keys, found = np.empty(len(bits), np.int64), 0
    for slot in range(len(bits)):
        keys[found] = slot - (np.int64(bits[slot]) << 32)
        found += bits[slot] >= least
    return (np.sort(keys[:found])[:count] & _SLOT_BITS).astype(np.uint32)


@kernel
def _cutoff(bits: Indices, count: int) -> int:
    """A value above 0 that the `count` greatest reach, and few others: only those need sorting.

    Gathering evidence takes 1.3 times as long with `np.partition` in place of this histogram, and
    1.8 times with no cutoff.
    """
    sizes = np.zeros(1 << (31 - _COARSE), np.int32)
    for value in bits:
        sizes[value >> _COARSE] += 1
    size = np.int64(bits.max() >> _COARSE)
    reached = sizes[size]
    while size and reached < count:
        size -= 1
        reached += sizes[size]
    return max(int(size << _COARSE), 1)
