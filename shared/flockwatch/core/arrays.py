"""Array types, arrays that grow, and the decorator that compiles kernels."""

from collections.abc import Callable
from typing import TypeAlias, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

Bools: TypeAlias = NDArray[np.bool_]
Int32s: TypeAlias = NDArray[np.int32]
Int64s: TypeAlias = NDArray[np.int64]
Float32s: TypeAlias = NDArray[np.float32]
Float64s: TypeAlias = NDArray[np.float64]
Keys: TypeAlias = NDArray[np.uint64]

_Function = TypeVar("_Function", bound=Callable[..., object])
_Item = TypeVar("_Item", bound=np.generic)


def kernel(function: _Function) -> _Function:
    """Compile on first use, cache on disk, and release the GIL while running."""
    return cast(_Function, numba.njit(cache=True, nogil=True)(function))


def grown(array: NDArray[_Item], size: int, fill: int = 0) -> NDArray[_Item]:
    """`array` if it holds `size` items, else a copy with room to spare, padded with `fill`."""
    if size <= len(array):
        return array
    if fill:  # filled room takes memory at once, so add less of it
        larger = np.full(max(size, len(array) * 9 // 8), fill, array.dtype)
    else:  # zeros cost nothing until they are used
        larger = np.zeros(max(size, len(array) * 2), array.dtype)
    larger[: len(array)] = array
    return larger


def extended(array: NDArray[_Item], size: int, more: NDArray[_Item]) -> NDArray[_Item]:
    """`array`, `grown` if need be, with `more` written after its first `size` items."""
    end = size + len(more)
    if end > len(array):  # leave room even after a first, large load, or the next call copies it
        array = grown(array, 2 * end)
    array[size:end] = more
    return array
