"""64-bit keys: how they are made, and a growing index of them.

Keys are stored, so both hashes are fixed algorithms: XXH3 for text, SplitMix64 for numbers.
"""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
import polars as pl
import polars_hash
from numpy.typing import NDArray

from flockwatch.core.arrays import Int32s, Keys, grown, kernel
from flockwatch.core.prefetch import AHEAD, prefetch

_GOLDEN_GAMMA = np.uint64(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio


def text_key(text: pl.Expr) -> pl.Expr:
    """XXH3-64 of each text."""
    return polars_hash.NonCryptographicHashingNameSpace(text).xxh3_64()


def mixed_key(*columns: pl.Series) -> Keys:
    """One key for each row of some numeric columns without nulls."""
    state = np.zeros(len(columns[0]), np.uint64)
    for column in columns:
        values = column.to_numpy()
        bits = values.view(np.uint64) if values.itemsize == 8 else values.astype(np.uint64)
        _mix(state, _read_only(bits))
    return state


class KeyIndex:
    """Numbers distinct keys from 0 in the order of their arrival.

    It is a hash table with linear probing, which is at most two thirds full to keep the probes
    short.
    """

    def __init__(self) -> None:
        self._keys: Keys = np.empty(0, np.uint64)
        self._slots: Int32s = np.full(16, -1, np.int32)
        self._size = 0

    @classmethod
    def of(cls, keys: Keys) -> Self:
        """An index of `keys`."""
        index = cls()
        index.add(keys)
        return index

    def __len__(self) -> int:
        return self._size

    @property
    def keys(self) -> Keys:
        """The keys by number."""
        return self._keys[: self._size]

    def add(self, keys: Keys) -> Int32s:
        """The number of each key; new keys get the next numbers."""
        most = self._size + len(keys)
        self._keys = grown(self._keys, most)
        if 3 * most > 2 * len(self._slots):
            self._slots = np.full(1 << (3 * most // 2).bit_length(), -1, np.int32)
            _probe(self._slots, self._keys, 0, _read_only(self.keys), True)
        numbers, self._size = _probe(self._slots, self._keys, self._size, _read_only(keys), True)
        return numbers

    def moved(self, move: Callable[[NDArray[Any]], NDArray[Any]]) -> Self:
        """This index, with its arrays where `move` puts them."""
        self._keys, self._slots = move(self.keys), move(self._slots)
        return self

    def find(self, keys: Keys) -> Int32s:
        """The number of each key, or -1."""
        return _probe(self._slots, self._keys, self._size, _read_only(keys), False)[0]


def _read_only(keys: Keys) -> Keys:
    """Numba compiles once for each mix of writable and read-only arguments, so pass one kind."""
    view = np.ascontiguousarray(keys).view()
    view.flags.writeable = False
    return view


@kernel
def _mix(state: Keys, values: Keys) -> None:
    """One step of SplitMix64, whose definition fixes the shifts and multipliers."""
    for row in range(len(state)):
        bits = (state[row] ^ values[row]) + _GOLDEN_GAMMA
        bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
        bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
        state[row] = bits ^ (bits >> np.uint64(31))


@kernel
def _first_slot(key: np.uint64, mask: int) -> int:
    """Fibonacci hashing, which also spreads keys that are consecutive numbers."""
    return int(np.int64((key * _GOLDEN_GAMMA) >> np.uint64(31)) & mask)


@kernel
def _probe(slots: Int32s, known: Keys, size: int, keys: Keys, add: bool) -> tuple[Int32s, int]:
    numbers = np.empty(len(keys), np.int32)
    mask = len(slots) - 1
    for row in range(len(keys)):
        # Among 10M keys, adding and missing take 1.3 times as long without these prefetches.
        # Among 1M they buy nothing.
        if row + 2 * AHEAD < len(keys):
            prefetch(slots, _first_slot(keys[row + 2 * AHEAD], mask))
            prefetch(known, slots[_first_slot(keys[row + AHEAD], mask)])
        key = keys[row]
        slot = _first_slot(key, mask)
        while slots[slot] >= 0 and known[slots[slot]] != key:
            slot = (slot + 1) & mask
        if add and slots[slot] < 0:
            slots[slot] = size
            known[size] = key
            size += 1
        numbers[row] = slots[slot]
    return numbers, size
