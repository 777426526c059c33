"""Arrays that move to temporary files while memory is tight, as the tables of `paging` do."""

import mmap
import os
import weakref
from contextlib import suppress
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from flockwatch.core.arrays import extended
from flockwatch.core.paging import discard, is_worth_paging, temporary_file
from flockwatch.core.resident import map_file
from flockwatch.core.sparse import Matrix


class AppendOnly[Item: np.generic]:
    """An array that only grows. If the disk is full, it stays in memory."""

    def __init__(self, first: NDArray[Item]) -> None:
        self._array, self._size = first, len(first)
        self._file: IO[bytes] | None = None
        self._mapping: mmap.mmap | None = None
        self.extend(first[:0])

    @property
    def values(self) -> NDArray[Item]:
        """All items. Do not change them."""
        return self._array[: self._size]

    def take(self, places: slice | NDArray[np.integer[Any]]) -> NDArray[Item]:
        """A copy of some items, which leaves none of the file resident."""
        taken = np.array(self.values[places])
        if self._mapping is not None and len(taken):
            self._mapping.madvise(mmap.MADV_DONTNEED)
        return taken

    def extend(self, more: NDArray[Item]) -> None:
        """Append items."""
        start, self._size = self._size, self._size + len(more)
        if self._file or is_worth_paging(self._size * more.itemsize):
            with suppress(OSError):
                self._write(start, more)
                return
            if self._mapping is not None:
                self._array = self._array[:start].copy()
            self._file = self._mapping = None
        self._array = extended(self._array, start, more) if len(more) else self._array

    def _write(self, start: int, more: NDArray[Item]) -> None:
        """Through the file, because a write through the mapping would crash on a full disk."""
        if self._file is None:
            self._file = temporary_file()
            weakref.finalize(self, discard, self._file)
            self._file.write(np.ascontiguousarray(self._array[:start]).data)
        self._file.write(np.ascontiguousarray(more, self._array.dtype).data)
        self._file.flush()
        if self._mapping is None or self._size > len(self._array):
            os.ftruncate(self._file.fileno(), 3 * self._size // 2 * more.itemsize)  # holes are free
            self._mapping = map_file(self._file.fileno())
            self._array = np.frombuffer(self._mapping, self._array.dtype)


def paged_array[Item: np.generic](array: NDArray[Item]) -> NDArray[Item]:
    """The same array, which must no longer be changed."""
    return AppendOnly(array).values


def paged_matrix(matrix: Matrix) -> Matrix:
    """The same matrix, which must no longer be changed."""
    if not is_worth_paging(matrix.indptr.nbytes + matrix.data.nbytes):
        return matrix
    indices, starts = paged_array(matrix.indices), paged_array(matrix.indptr)
    return csr_array((paged_array(matrix.data), indices, starts), shape=matrix.shape)
