"""Leading eigenvectors of matrices that compare the columns of a sparse matrix."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from flockwatch.core.arrays import Float32s, Float64s
from flockwatch.core.sparse import Binary, follower_counts
from flockwatch.core.threads import in_threads, thread_count

EXACT = 2000  # up to this many columns, the square matrix is formed and solved exactly
_PASSES = 5
_SPARE = 16  # extra vectors, which speed up the convergence of the last wanted ones
_BLOCK = 4_000_000  # cells that are made dense at a time


class Spectrum(NamedTuple):
    """Eigenvalues, largest first, and an eigenvector in each column."""

    values: Float64s
    vectors: Float64s


def gram(matrix: Binary) -> Float32s:
    """`matrix.T @ matrix` as a dense array."""
    height, width = matrix.shape
    if height * width <= _BLOCK:
        dense = matrix.toarray()
        return dense.T @ dense
    columns, product = matrix.T.tocsr(), np.zeros((width, width), np.float32)
    step = max(1, min(_BLOCK // width, width // 8))

    def fill(start: int) -> None:
        (columns[start : start + step] @ matrix).toarray(out=product[start : start + step])

    in_threads(fill, range(0, width, step))
    return product


def exact_spectrum(square: Float32s, count: int) -> Spectrum:
    """The top of a dense symmetric matrix's spectrum."""
    values, vectors = np.linalg.eigh(square)  # SciPy's is faster, but holds the GIL
    return _top(values, vectors, count)


def iterated_spectrum(
    matrix: Binary, correction: Callable[[Float32s], Float32s], count: int
) -> Spectrum:
    """The top of the spectrum of `v -> matrix.T @ matrix @ v - correction(v)`, never formed.

    Randomised subspace iteration.
    """
    width = matrix.shape[1]

    def apply(some: Float32s) -> Float32s:
        return matrix.T @ (matrix @ some) - correction(some)

    image = np.random.default_rng(0).standard_normal((width, count + _SPARE), np.float32)
    for _ in range(_PASSES):
        basis = np.linalg.qr(image)[0]
        shares = np.array_split(basis, max(thread_count(), count // 64), axis=1)
        image = np.hstack(in_threads(apply, shares))
    values, vectors = np.linalg.eigh(basis.T @ image)
    return _top(values, basis @ vectors, count)


def covariance(follows: Binary) -> Float32s:
    """`numpy.cov` of the columns."""
    height, counts = follows.shape[0], follower_counts(follows).astype(np.float64)
    square = gram(follows)
    for line, count in zip(square, counts, strict=True):
        line[:] = (line - counts * (count / height)) / max(height - 1, 1)
    return square


def principal_components(follows: Binary, count: int) -> Spectrum:
    """The top of the spectrum of the columns' covariance."""
    height, width = follows.shape
    if width <= EXACT:
        return exact_spectrum(covariance(follows), count)
    sums = (follower_counts(follows) / np.sqrt(height)).astype(np.float32)
    values, vectors = iterated_spectrum(follows, lambda some: np.outer(sums, sums @ some), count)
    return Spectrum(values / max(height - 1, 1), vectors)


def explained_shares(follows: Binary, variances: Float64s) -> Float64s:
    """The share of the columns' total variance that each of some components explains."""
    height, counts = follows.shape[0], follower_counts(follows)
    total = (counts * (1 - counts / height)).sum() / max(height - 1, 1)
    return variances / total if total else np.zeros_like(variances)


def _top(values: NDArray[np.floating], vectors: NDArray[np.floating], count: int) -> Spectrum:
    return Spectrum(
        values[::-1][:count].clip(0).astype(np.float64),
        vectors[:, ::-1][:, :count].astype(np.float64),
    )
