"""Weighted PageRank, by Gauss-Seidel sweeps that push each account's residual along its links."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from flockwatch.core.arrays import Float64s, Int32s, Int64s, kernel
from flockwatch.core.sparse import Matrix, rows_within

DAMPING = 0.85  # the chance of following a link; the customary value, and NetworkX's default
# A rough limit on the mean L1 error of a community's scores, which is in fact far less.
_COMMUNITY_TOLERANCE = 5e-3
_LEAST_SUM = 1e-200  # of a row's weights; its inverse times any score is then far from overflow


class PageRank(NamedTuple):
    """Scores by row, and the sweeps over the links that they took."""

    scores: Float64s
    iterations: int


def pagerank(
    links: Matrix,
    start: Float64s | None = None,
    tolerance: float = 1e-8,
    labels: Int32s | None = None,
) -> PageRank:
    """The stationary distribution of a random walk that follows links in proportion to weight.

    At each step the walk jumps to any account with probability 1 - `DAMPING`, and always from an
    account without links. The linear system is solved by Gauss-Seidel sweeps, until the residual
    proves the `tolerance`.

    Args:
        links: `links[source, target]` is a weight.
        start: Scores to start from, such as those before the graph changed. It only saves sweeps.
        tolerance: The greatest L1 distance from the exact scores.
        labels: A group for each row, such that no link joins two groups. Each group is then ranked
            on its own.

    Returns:
        Scores that sum to 1, in each group if there are `labels`, and the number of sweeps.

    Example:
        >>> from scipy.sparse import csr_array
        >>> pagerank(csr_array([[0.0, 1.0], [0.0, 0.0]])).scores.round(3).tolist()
        [0.351, 0.649]

    References:
        Page, Brin, Motwani and Winograd (1999), "The PageRank citation ranking: Bringing order to
            the web".
    """
    size = links.shape[0]
    labels = np.zeros(size, np.int32) if labels is None else labels
    sizes = np.bincount(labels)
    if not links.nnz:
        return PageRank(1 / sizes[labels], 0)
    links, shares = _with_shares(links)
    scores = np.full(size, 1 / size) if start is None else np.where(start > 0, start, 1 / size)
    scores *= sizes[labels] / np.bincount(labels, scores)[labels]
    residual = (scores * shares) @ links - scores
    iterations, error = 1, _centre(residual, labels, sizes, np.inf)
    while 2 * error > tolerance * (1 - DAMPING) * scores.sum():
        _sweep(links.indptr, links.indices, links.data, shares, scores, residual)
        iterations, error = iterations + 1, _centre(residual, labels, sizes, DAMPING * error)
    return PageRank(scores / np.bincount(labels, scores)[labels], iterations)


def community_pagerank(links: Matrix, labels: Int32s, start: Float64s) -> Float64s:
    """Each account's PageRank on the links inside its community, whose scores sum to 1.

    `labels` holds each account's community or -1, and `start` a guess at the scores.
    """
    return pagerank(
        rows_within(links.copy(), labels, labels), start, _COMMUNITY_TOLERANCE, labels + 1
    ).scores


def _with_shares(links: Matrix) -> tuple[Matrix, Float64s]:
    """The links, and for each row the share of its score that a unit of weight passes on."""
    degrees = np.diff(links.indptr)
    linked = np.flatnonzero(degrees)
    sums = np.add.reduceat(links.data, links.indptr[linked])
    if sums.min() < _LEAST_SUM:  # only then, since it copies every weight
        chances = links.data / sums.repeat(degrees[linked])
        links, sums = csr_array((chances, links.indices, links.indptr), links.shape), np.ones(1)
    shares = np.zeros(len(degrees))
    shares[linked] = DAMPING / sums
    return links, shares


@kernel
def _sweep(
    starts: Int32s,
    targets: Int32s,
    weights: Float64s,
    shares: Float64s,
    scores: Float64s,
    residual: Float64s,
) -> None:
    """Adds each row's residual to its score, and pushes it along the row's links.

    On 10M links, PageRank takes 1.5 times as long without the casts to unsigned indices, which
    spare Numba's test for negative ones. A SciPy power iteration takes 1.4 times as long.
    """
    for row in range(np.uint32(len(scores))):
        amount = residual[row]
        residual[row] = 0.0
        scores[row] += amount
        amount *= shares[row]
        for link in range(np.uint32(starts[row]), np.uint32(starts[row + 1])):
            residual[np.uint32(targets[link])] += amount * weights[link]


@kernel
def _centre(residual: Float64s, labels: Int32s, sizes: Int64s, most: float) -> float:
    """Drop each group's mean residual, which only rescales it, if at most `most` (L1) is left.

    Returns what is left. A sweep alone always gets below `most`, so the descent cannot stall.
    """
    means = np.zeros(len(sizes))
    # A run of one label is summed in a register; without that, PageRank takes 1.1 to 1.3 times as
    # long.
    label, run = 0, 0.0
    for row in range(len(residual)):
        if labels[row] != label:
            means[label] += run
            label, run = labels[row], 0.0
        run += residual[row]
    means[label] += run
    for label in range(len(sizes)):
        means[label] /= max(sizes[label], 1)
    plain = centred = 0.0
    for row in range(len(residual)):
        plain += abs(residual[row])
        centred += abs(residual[row] - means[np.uint32(labels[row])])
    if centred > most:
        return plain
    for row in range(len(residual)):
        residual[row] -= means[np.uint32(labels[row])]
    return centred
