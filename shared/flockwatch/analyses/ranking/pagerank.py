"""Weighted PageRank, by Gauss-Seidel sweeps that push each account's residual along its links."""

from typing import NamedTuple

import numpy as np

from flockwatch.core.arrays import Float64s, Int32s, Int64s, kernel
from flockwatch.core.prefetch import AHEAD, prefetch
from flockwatch.core.sparse import Matrix, rows_within
from flockwatch.core.threads import in_threads

DAMPING = 0.85
# A bound on the mean L1 error of a community's scores, which is in fact far less.
_COMMUNITY_TOLERANCE = 5e-3
_WORTH_LANES = 2_000_000  # links
_STAGES = 3  # of a sweep in lanes; with more, amounts travel sooner


class PageRank(NamedTuple):
    """Scores by row, and the sweeps over the links that they took."""

    scores: Float64s
    iterations: int


def pagerank(
    links: Matrix,
    start: Float64s | None = None,
    tolerance: float = 1e-8,
    parts: Int32s | None = None,
) -> PageRank:
    """Scores that sum to 1, within `tolerance` (L1) of the exact ones.

    `links[source, target]` is a weight. Rank that leaks from accounts without links is put back
    evenly. `start`, such as the scores before the graph changed, only saves sweeps. With `parts`,
    a label for each row such that no link joins two labels, each part is ranked on its own.
    """
    size = links.shape[0]
    parts = np.zeros(size, np.int32) if parts is None else parts
    sizes = np.bincount(parts)
    if not links.nnz:
        return PageRank(1 / sizes[parts], 0)
    linked = np.flatnonzero(np.diff(links.indptr))
    shares = np.zeros(size)
    shares[linked] = DAMPING / np.add.reduceat(links.data, links.indptr[linked])
    scores = np.full(size, 1 / size) if start is None else np.where(start > 0, start, 1 / size)
    scores *= sizes[parts] / np.bincount(parts, scores)[parts]
    residual = (scores * shares) @ links - scores
    spare = np.zeros(size)
    iterations, error = 1, _centre(residual, parts, sizes, np.inf)
    while 2 * error > tolerance * (1 - DAMPING) * scores.sum():
        _sweep(links, shares, scores, residual, spare)
        iterations, error = iterations + 1, _centre(residual, parts, sizes, DAMPING * error)
    return PageRank(scores / np.bincount(parts, scores)[parts], iterations)


def community_pagerank(links: Matrix, labels: Int32s, start: Float64s) -> Float64s:
    """PageRank on the links inside each community; its members' scores sum to 1."""
    return pagerank(
        rows_within(links.copy(), labels, labels), start, _COMMUNITY_TOLERANCE, labels + 1
    ).scores


def _sweep(
    links: Matrix, shares: Float64s, scores: Float64s, residual: Float64s, spare: Float64s
) -> None:
    """Pushes every row once. A large graph is swept in two lanes, whatever the number of cores.

    Each lane adds to a residual of its own, and first collects its rows' amounts from the other's.
    """

    def push(lane: tuple[int, int, Float64s]) -> None:
        _push(links.indptr, links.indices, links.data, shares, scores, *lane)

    if links.nnz < _WORTH_LANES:
        push((0, len(scores), residual))
        return
    rows = np.searchsorted(links.indptr, np.linspace(0, links.nnz, 2 * _STAGES + 1, dtype=np.int32))
    rows[-1] = len(scores)
    for first, middle, last in zip(rows[:-1:2], rows[1::2], rows[2::2], strict=True):
        _move(spare[first:middle], residual[first:middle])
        _move(residual[middle:last], spare[middle:last])
        in_threads(push, [(first, middle, residual), (middle, last, spare)])
    _move(spare, residual)


def _move(source: Float64s, target: Float64s) -> None:
    target += source
    source.fill(0)


@kernel
def _push(
    starts: Int32s,
    targets: Int32s,
    weights: Float64s,
    shares: Float64s,
    scores: Float64s,
    first: int,
    last: int,
    residual: Float64s,
) -> None:
    for row in range(np.uint32(first), np.uint32(last)):
        amount = residual[row]
        residual[row] = 0.0
        scores[row] += amount
        amount *= shares[row]
        for link in range(np.uint32(starts[row]), np.uint32(starts[row + 1])):
            prefetch(residual, targets[min(link + 2 * AHEAD, len(targets) - 1)])
            residual[np.uint32(targets[link])] += amount * weights[link]


@kernel
def _centre(residual: Float64s, parts: Int32s, sizes: Int64s, most: float) -> float:
    """Drop each part's mean residual, which only rescales it, if at most `most` (L1) is left.

    Returns what is left. A sweep alone always gets below `most`, so the descent cannot stall.
    """
    means = np.zeros(len(sizes))
    part, run = 0, 0.0  # summing a run of one part in a register makes a single part fast
    for row in range(len(residual)):
        if parts[row] != part:
            means[part] += run
            part, run = parts[row], 0.0
        run += residual[row]
    means[part] += run
    for part in range(len(sizes)):
        means[part] /= max(sizes[part], 1)
    plain = centred = 0.0
    for row in range(len(residual)):
        plain += abs(residual[row])
        centred += abs(residual[row] - means[np.uint32(parts[row])])
    if centred > most:
        return plain
    for row in range(len(residual)):
        residual[row] -= means[np.uint32(parts[row])]
    return centred
