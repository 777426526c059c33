"""Leading eigenvectors: subspace iteration, and the spectra of Gram and covariance matrices."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from flockwatch.core.arrays import Float32s, Float64s
from flockwatch.core.sparse import Binary, follower_counts
from flockwatch.core.threads import in_threads, thread_count

# Up to this many columns, the square matrix is formed and solved exactly. It is a rough limit on
# the solver's time, which grows with the cube of the columns.
EXACT = 2000
# Subspace iterations, and the extra vectors that speed up the convergence of the last wanted ones.
# Both are rough figures that trade accuracy for time.
_ITERATIONS = 4
_OVERSAMPLING = 16
_VECTORS_PER_TASK = 64  # a rough limit on the width, and so the memory, of one thread's product
_BLOCK = 4_000_000  # entries that are made dense at a time, which is 16 MB

type Operator = Callable[[Float32s], Float32s]  # maps a block of column vectors to another


class Spectrum(NamedTuple):
    """Eigenvalues, largest first, and an eigenvector in each column."""

    values: Float64s
    vectors: Float64s


class RitzPairs(NamedTuple):
    """Approximate eigenvalues, smallest first. The eigenvectors are `basis @ coordinates`."""

    values: Float32s
    basis: Float32s
    coordinates: Float32s


def random_vectors(length: int, count: int) -> Float32s:
    """Gaussian columns to start an iteration from; the same ones on every call."""
    return np.random.default_rng(0).standard_normal((length, count), np.float32)


def subspace_iteration(
    operator: Operator,
    basis: Float32s,
    iterations: int,
    orthonormalise: Operator,
    polynomial: Operator | None = None,
) -> RitzPairs:
    """The dominant eigenpairs of a symmetric `operator`, one for each column of `basis`.

    Each iteration applies the operator, or a `polynomial` in it that favours the wanted
    eigenvalues, and orthonormalises the result. A Rayleigh-Ritz step ends it. See Halko,
    Martinsson and Tropp (2011), "Finding structure with randomness".
    """
    for _ in range(iterations):
        basis = orthonormalise((polynomial or operator)(basis))
    values, coordinates = np.linalg.eigh(basis.T @ operator(basis))
    return RitzPairs(values, basis, coordinates)


def orthonormal_by_qr(columns: Float32s) -> Float32s:
    """An orthonormal basis of the columns' space."""
    return np.linalg.qr(columns)[0]


def orthonormal_by_gram(columns: Float32s) -> Float32s:
    """Faster than QR for tall columns, but a dimension that they lack stays near 0."""
    precise = columns.astype(np.float64)
    squares, directions = np.linalg.eigh(precise.T @ precise)
    # The floor keeps rounding noise in a missing dimension from being scaled up to length 1.
    lengths = np.sqrt(np.maximum(squares, 1e-10 * squares[-1] + 1e-30))
    basis: Float32s = columns @ (directions / lengths).astype(np.float32)
    return basis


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


def iterated_spectrum(matrix: Binary, correction: Operator, count: int) -> Spectrum:
    """The top of the spectrum of `v -> matrix.T @ matrix @ v - correction(v)`, never formed."""

    def apply(some: Float32s) -> Float32s:
        return matrix.T @ (matrix @ some) - correction(some)

    def apply_in_threads(basis: Float32s) -> Float32s:
        tasks = max(thread_count(), count // _VECTORS_PER_TASK)
        return np.hstack(in_threads(apply, np.array_split(basis, tasks, axis=1)))

    start = orthonormal_by_qr(random_vectors(matrix.shape[1], count + _OVERSAMPLING))
    pairs = subspace_iteration(apply_in_threads, start, _ITERATIONS, orthonormal_by_qr)
    return _top(pairs.values, pairs.basis @ pairs.coordinates, count)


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
