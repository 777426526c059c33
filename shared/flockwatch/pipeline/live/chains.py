"""A growing hash table with chaining, from keys to the numbers of the entries that have them."""

import numpy as np
from numpy.typing import NDArray

from flockwatch.core.arrays import Bools, Int32s, Keys, extended, kernel
from flockwatch.core.paged_arrays import AppendOnly

type _Hashes = NDArray[np.uint32]
type _Tags = NDArray[np.int16]
_TAG_SHIFT = np.uint64(49)  # leaves a key's top 15 bits, so that no tag is negative


class Chains:
    """Entries are numbered from 0 as they are added, and many may share a key.

    Keys must be well mixed: the low bits choose the chain, and the top bits are the tag that tells
    its keys apart. So `find` may also return all the entries of some other key.
    """

    def __init__(self) -> None:
        self._hashes = AppendOnly(np.empty(0, np.uint32))  # read only to make new chains
        self._tags: _Tags = np.empty(0, np.int16)
        self._next: Int32s = np.empty(0, np.int32)
        self._heads: Int32s = np.full(16, -1, np.int32)
        self._size = 0

    def add(self, keys: Keys) -> None:
        """Make an entry for each key."""
        self._add(*_split(keys))

    def find(self, keys: Keys) -> Int32s:
        """The entries of all these keys, each once."""
        return _walk(self._heads, self._next, self._tags, *_split(keys))

    def only(self, kept: Bools) -> Chains:
        """A table of the `kept` entries, numbered anew."""
        chains = Chains()
        chains._add(self._hashes.values[kept], self._tags[: self._size][kept])
        return chains

    def _add(self, hashes: _Hashes, tags: _Tags) -> None:
        start, self._size = self._size, self._size + len(hashes)
        self._hashes.extend(hashes)
        self._tags = extended(self._tags, start, tags)
        self._next = extended(self._next, start, hashes.view(np.int32))  # room that `_link` fills
        if self._size > len(self._heads):
            self._heads = np.full(1 << self._size.bit_length(), -1, np.int32)
            start, hashes = 0, self._hashes.values
        _link(self._heads, self._next, hashes, start)


def _split(keys: Keys) -> tuple[_Hashes, _Tags]:
    return keys.astype(np.uint32), (keys >> _TAG_SHIFT).astype(np.int16)


@kernel
def _link(heads: Int32s, following: Int32s, hashes: _Hashes, start: int) -> None:
    for place in range(len(hashes)):
        bucket = hashes[place] & (len(heads) - 1)
        following[start + place] = heads[bucket]
        heads[bucket] = start + place


@kernel
def _walk(heads: Int32s, following: Int32s, tags: _Tags, hashes: _Hashes, wanted: _Tags) -> Int32s:
    """While it runs, an entry that has been found is marked by a negative tag."""
    entries = []
    for place, tag in enumerate(wanted):
        entry = heads[hashes[place] & (len(heads) - 1)]
        while entry >= 0 and tags[entry] != ~tag:
            if tags[entry] == tag:
                tags[entry] = ~tag
                entries.append(entry)
            entry = following[entry]
    for entry in entries:
        tags[entry] = ~tags[entry]
    return np.array(entries, np.int32)
