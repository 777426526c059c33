"""The default recipe: k-means on the directions of a normalised shared-audience matrix.

Raw covariance mostly measures how many followers an account has, so all the smaller accounts
fall together. Scaling by followers and follows leaves who the followers are.
"""

import numpy as np
from scipy.cluster.hierarchy import fcluster, ward
from scipy.sparse import csr_array

from flockwatch.core.arrays import Bools, Float32s, Float64s, Int32s
from flockwatch.core.sparse import Binary, follower_counts
from flockwatch.core.spectrum import EXACT, Spectrum, exact_spectrum, gram, iterated_spectrum

# An account has a second segment if that centre is less than this much further. The points are unit
# vectors, so it is a twentieth of their length: a rough value.
NEAR_TIE = 0.05
# A rough limit on the time of the Gram matrix. An audience with more pairs of follows is sampled.
MAX_PAIRS = 50_000_000
# The accounts from which Ward's method finds the first centres; its cost is quadratic in them.
_WARD_SAMPLE = 2000
# A rough limit on Lloyd's iterations, which stop as soon as no account moves.
_MAX_ITERATIONS = 30
# The spectrum is computed in float32. So a point shorter than this share of the longest is zero but
# for rounding, and unit vectors that Ward's method joins below this height are equal.
_MIN_LENGTH, _MIN_HEIGHT = 1e-5, 1e-4


def similarity_spectrum(follows: Binary, count: int, seed: int) -> tuple[Spectrum, float]:
    """The top of the similarity matrix's spectrum, and the eigenvalue that chance stays under.

    Two accounts are as similar as the sum over their shared followers of 1 / follows, divided by
    the root of both their follower counts. Each count has its mean added, which keeps tiny
    cliques from standing out, as in regularised spectral clustering.
    """
    width = follows.shape[1]
    follows = _informative(follows, seed)
    if not follows.nnz:
        return Spectrum(np.zeros(1), np.zeros((width, 1))), 0.0
    lengths, counts = np.diff(follows.indptr), follower_counts(follows)
    by_row, by_column = 1 / (lengths + lengths.mean()), 1 / (counts + counts.mean())
    scaled = follows.copy()
    scaled.data = np.repeat(by_row.astype(np.float32), lengths)
    scaled.data *= by_column.astype(np.float32)[scaled.indices]
    own: Float32s = scaled.sum(axis=0)[:, None]  # an account's similarity to itself says nothing
    np.sqrt(scaled.data, out=scaled.data)
    chance = _noise_edge(by_row * lengths, by_column * counts, follows.nnz)
    if width > EXACT:
        return iterated_spectrum(scaled, lambda some: own * some, count), chance
    square = gram(scaled)
    np.fill_diagonal(square, 0)
    return exact_spectrum(square, count), chance


def _informative(follows: Binary, seed: int) -> Binary:
    """The audience members who follow two accounts or more, sampled if they make too many pairs."""
    lengths = np.diff(follows.indptr).astype(np.float64)
    useful, pairs = lengths > 1, lengths @ lengths
    if follows.shape[1] <= EXACT and pairs > MAX_PAIRS:
        useful &= np.random.default_rng(seed).random(len(lengths)) < MAX_PAIRS / pairs
    return follows[np.flatnonzero(useful)]


def _noise_edge(rows: Float64s, columns: Float64s, links: int) -> float:
    """Where the spectrum would end, bar its first value, if follows were dealt at random.

    A cell then has variance `rows[i] * columns[j] / links`. This is the Marchenko-Pastur edge
    less the diagonal, with moments of the two factors standing in for the matrix's shape.
    """
    row_power, column_power = rows @ rows, columns @ columns
    return (
        float(2 * np.sqrt(row_power * column_power) + column_power * (rows**3).sum() / row_power)
        / links
    )


def count_by_signal(values: Float64s, chance: float) -> int:
    """The components above chance; more if a wider gap follows, as with a few small cliques."""
    gaps = -np.diff(values[1:])
    return max(int((values > chance).sum()), int(gaps.argmax()) + 2 if len(gaps) else len(values))


def directions(spectrum: Spectrum, count: int) -> tuple[Float64s, Bools]:
    """Unit vectors for the accounts that the first components say anything of; and which do."""
    points = spectrum.vectors[:, :count] * spectrum.values[:count]
    lengths = np.linalg.norm(points, axis=1)
    placed = lengths > _MIN_LENGTH * lengths.max()
    return points[placed] / lengths[placed, None], placed


def centre_distances(points: Float64s, count: int) -> Float64s:
    """[account, centre]: Lloyd's k-means from Ward's clusters, so no result rests on a seed."""
    sample = points[:: -(-len(points) // _WARD_SAMPLE)]
    if len(sample) < 2:
        return np.zeros((len(points), 1))
    tree = ward(sample)
    tree[tree[:, 2] < _MIN_HEIGHT, 2] = 0
    centres, labels = _means(sample, fcluster(tree, count, "maxclust")), np.empty(0, np.int32)
    for _ in range(_MAX_ITERATIONS):
        squares = 1 - 2 * points @ centres.T + (centres**2).sum(axis=1)
        before, labels = labels, squares.argmin(axis=1).astype(np.int32)
        if np.array_equal(before, labels):
            break
        centres = _means(points, labels)
    return np.asarray(np.sqrt(squares.clip(0)))


def _means(points: Float64s, labels: Int32s) -> Float64s:
    _, numbers, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    return np.asarray(csr_array((1 / sizes[numbers], (numbers, np.arange(len(points))))) @ points)
