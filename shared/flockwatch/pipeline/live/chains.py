"""A growing hash table from keys to the slots that have them."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from flockwatch.core.arrays import Int32s, Keys, extended, kernel

_ShortKeys: TypeAlias = NDArray[np.uint32]


class Chains:
    """Many slots may share a key. Keys must be well mixed, since only their low 32 bits are kept.

    So `find` may also return all the slots of some other key.
    """

    def __init__(self) -> None:
        self._keys: _ShortKeys = np.empty(0, np.uint32)
        self._slots: Int32s = np.empty(0, np.int32)
        self._next: Int32s = np.empty(0, np.int32)
        self._heads: Int32s = np.full(16, -1, np.int32)
        self._size = 0

    def add(self, keys: Keys | _ShortKeys, slots: Int32s) -> None:
        """File each slot under its key."""
        start, self._size = self._size, self._size + len(keys)
        self._keys = extended(self._keys, start, keys.astype(np.uint32))
        self._slots = extended(self._slots, start, slots)
        self._next = extended(self._next, start, slots)  # room that `_link` fills
        if self._size > len(self._heads):
            self._heads = np.full(1 << self._size.bit_length(), -1, np.int32)
            start = 0
        _link(self._heads, self._next, self._keys, start, self._size)

    def find(self, keys: Keys) -> Int32s:
        """The slots of all these keys, each once."""
        return _walk(self._heads, self._next, self._keys, self._slots, keys.astype(np.uint32))

    def renumbered(self, new_slots: Int32s) -> "Chains":
        """A table with `new_slots[slot]` for each slot, without those for which it is -1."""
        slots = new_slots[self._slots[: self._size]]
        chains = Chains()
        chains.add(self._keys[: self._size][slots >= 0], slots[slots >= 0])
        return chains


@kernel
def _link(heads: Int32s, following: Int32s, keys: _ShortKeys, start: int, end: int) -> None:
    for entry in range(start, end):
        bucket = keys[entry] & (len(heads) - 1)
        following[entry] = heads[bucket]
        heads[bucket] = entry


@kernel
def _walk(
    heads: Int32s, following: Int32s, keys: _ShortKeys, slots: Int32s, wanted: _ShortKeys
) -> Int32s:
    """While it runs, an entry that has been found is marked by a negative slot."""
    entries = []
    for key in wanted:
        entry = heads[key & (len(heads) - 1)]
        while entry >= 0:
            if keys[entry] == key:
                if slots[entry] < 0:
                    break
                slots[entry] = ~slots[entry]
                entries.append(entry)
            entry = following[entry]
    found = np.empty(len(entries), np.int32)
    for place, entry in enumerate(entries):
        found[place] = slots[entry] = ~slots[entry]
    return found
