"""Runs a kernel over the whole graph, a block of rows at a time.

The blocks depend on the graph alone, and a kernel writes only to its own rows. So the result is the
same whatever runs them, and in whatever order.
"""

from collections.abc import Callable

import numpy as np

from flockwatch.analyses.communities.adjacency import Adjacency
from flockwatch.core.threads import in_threads

_BLOCK_ENTRIES = 1 << 20  # of the matrix: about 10 ms of work, which is worth a task


def by_blocks(adjacency: Adjacency, kernel: Callable[..., None], *arguments: object) -> None:
    """Calls `kernel(starts, neighbours, weights, first_row, end_row, *arguments)` on each block."""
    matrix = adjacency.matrix
    firsts = np.unique(matrix.indptr.searchsorted(np.arange(0, matrix.nnz + 1, _BLOCK_ENTRIES)))
    blocks = list(zip(firsts.tolist(), [*firsts[1:].tolist(), len(adjacency)], strict=True))

    def run(rows: tuple[int, int]) -> None:
        kernel(matrix.indptr, matrix.indices, matrix.data, *rows, *arguments)

    if len(blocks) == 1:
        run(blocks[0])
    else:
        in_threads(run, blocks)
