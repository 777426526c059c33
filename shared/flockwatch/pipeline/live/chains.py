"""A growing hash table from keys to the slots that have them."""

import numpy as np

from flockwatch.core.arrays import Int32s, Keys, extended, kernel


class Chains:
    """Many slots may share a key. Keys must be well mixed."""

    def __init__(self) -> None:
        self._keys: Keys = np.empty(0, np.uint64)
        self._slots: Int32s = np.empty(0, np.int32)
        self._next: Int32s = np.empty(0, np.int32)
        self._heads: Int32s = np.full(16, -1, np.int32)
        self._size = 0

    def add(self, keys: Keys, slots: Int32s) -> None:
        """File each slot under its key."""
        start, self._size = self._size, self._size + len(keys)
        self._keys = extended(self._keys, start, keys)
        self._slots = extended(self._slots, start, slots)
        self._next = extended(self._next, start, slots)  # room that `_link` fills
        if self._size > len(self._heads):
            self._heads = np.full(2 << self._size.bit_length(), -1, np.int32)
            start = 0
        _link(self._heads, self._next, self._keys, start, self._size)

    def find(self, keys: Keys) -> Int32s:
        """The slots of all these keys, each once."""
        return _walk(self._heads, self._next, self._keys, self._slots, keys)

    def renumbered(self, new_slots: Int32s) -> "Chains":
        """A table with `new_slots[slot]` for each slot, without those for which it is -1."""
        slots = new_slots[self._slots[: self._size]]
        chains = Chains()
        chains.add(self._keys[: self._size][slots >= 0], slots[slots >= 0])
        return chains


@kernel
def _link(heads: Int32s, following: Int32s, keys: Keys, start: int, end: int) -> None:
    for entry in range(start, end):
        bucket = keys[entry] & np.uint64(len(heads) - 1)
        following[entry] = heads[bucket]
        heads[bucket] = entry


@kernel
def _walk(heads: Int32s, following: Int32s, keys: Keys, slots: Int32s, wanted: Keys) -> Int32s:
    """While it runs, an entry that has been found is marked by a negative slot."""
    entries = []
    for key in wanted:
        entry = heads[key & np.uint64(len(heads) - 1)]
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
