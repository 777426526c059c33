"""Array types, arrays that grow, and the decorator that compiles kernels."""

from collections.abc import Callable
from typing import cast

import numba
import numpy as np
from numpy.typing import NDArray

type Bools = NDArray[np.bool_]
type Int32s = NDArray[np.int32]
type Int64s = NDArray[np.int64]
type Float32s = NDArray[np.float32]
type Float64s = NDArray[np.float64]
type Keys = NDArray[np.uint64]


def kernel[Function: Callable[..., object]](function: Function) -> Function:
    """Compile on first use, cache on disk, and release the GIL while running."""
    return cast(Function, numba.njit(cache=True, nogil=True)(function))


def grown[Item: np.generic](array: NDArray[Item], size: int, fill: int = 0) -> NDArray[Item]:
    """`array` if it holds `size` items, else a copy with room to spare, padded with `fill`."""
    if size <= len(array):
        return array
    if fill:  # filled room takes memory at once, so add less of it
        larger = np.full(max(size, len(array) * 9 // 8), fill, array.dtype)
    else:  # zeros cost nothing until they are used
        larger = np.zeros(max(size, len(array) * 2), array.dtype)
    larger[: len(array)] = array
    return larger


def extended[Item: np.generic](
    array: NDArray[Item], size: int, more: NDArray[Item]
) -> NDArray[Item]:
    """`array`, `grown` if need be, with `more` written after its first `size` items."""
    end = size + len(more)
    if end > len(array):  # leave room even after a first, large load, or the next call copies it
        array = grown(array, 2 * end)
    array[size:end] = more
    return array
