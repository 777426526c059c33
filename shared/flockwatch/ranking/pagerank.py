"""Weighted PageRank, by Gauss-Seidel sweeps that push each account's residual along its links."""

from typing import NamedTuple

import numpy as np

from flockwatch.arrays import Float64s, Int32s, kernel
from flockwatch.graph.graph import Matrix

DAMPING = 0.85


class PageRank(NamedTuple):
    """Scores by row, and the sweeps over the links that they took."""

    scores: Float64s
    iterations: int


def pagerank(links: Matrix, start: Float64s | None = None, tolerance: float = 1e-8) -> PageRank:
    """Scores that sum to 1, within `tolerance` (L1) of the exact ones.

    `links[source, target]` is a weight. Rank that leaks from accounts without links is put back
    evenly. `start`, such as the scores before the graph changed, only saves sweeps.
    """
    size = links.shape[0]
    if not links.nnz:
        return PageRank(np.full(size, 1 / max(size, 1)), 0)
    totals = links @ np.ones(size)
    shares = np.divide(DAMPING, totals, out=np.zeros(size), where=totals > 0)
    scores = np.full(size, 1 / size) if start is None or not start.any() else start / start.sum()
    residual = (scores * shares) @ links - scores
    residual -= residual.mean()
    iterations, error = 1, float(np.abs(residual).sum())
    while 2 * error > tolerance * (1 - DAMPING) * scores.sum():
        _push(links.indptr, links.indices, links.data, shares, scores, residual)
        # An even residual only rescales the scores, so drop it, unless that stalls the descent.
        centred = residual - residual.mean()
        if np.abs(centred).sum() <= DAMPING * error:
            residual = centred
        iterations, error = iterations + 1, float(np.abs(residual).sum())
    return PageRank(scores / scores.sum(), iterations)


@kernel
def _push(
    starts: Int32s,
    targets: Int32s,
    weights: Float64s,
    shares: Float64s,
    scores: Float64s,
    residual: Float64s,
) -> None:
    for row in range(len(scores)):
        amount = residual[row]
        residual[row] = 0.0
        scores[row] += amount
        amount *= shares[row]
        for link in range(starts[row], starts[row + 1]):
            residual[targets[link]] += amount * weights[link]
