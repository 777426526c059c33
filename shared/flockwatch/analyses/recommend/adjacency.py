"""ListMatrix lists, sampled down so that no walk over them can take long."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from flockwatch.core.arrays import Float32s, Int32s, Int64s, kernel
from flockwatch.core.sparse import Matrix
from flockwatch.core.threads import in_threads

type Indices = NDArray[np.uint32]  # unsigned, so that kernels need not test for a minus
type ListMatrix = csr_array[np.int8]  # a one for each account in each account's list

# A longer list is sampled down to about this many accounts. It is a rough limit, which holds a
# two-step walk to about its square whatever the size of the graph.
MAX_LIST_LENGTH = 400

# The four edge types: whom an account follows, who follows it, and the same for interactions.
FOLLOWED, FOLLOWERS, CONTACTED, CONTACTERS = range(4)


class AdjacencyLists(NamedTuple):
    """A row's list is `items[starts[i] : starts[i + 1]]`, where `i = edge_type * size + row`."""

    size: int
    starts: Int64s
    items: Indices
    lengths: Float32s  # [edge type, row], before sampling


def adjacency_matrices(follows: Matrix, interactions: Matrix) -> list[ListMatrix]:
    """FOLLOWED, FOLLOWERS, CONTACTED and CONTACTERS, not yet sampled."""

    def both_ways(links: Matrix) -> tuple[ListMatrix, ListMatrix]:
        ones = csr_array((np.ones(links.nnz, np.int8), links.indices, links.indptr), links.shape)
        return ones, ones.T.tocsr()

    return [one for pair in in_threads(both_ways, (follows, interactions)) for one in pair]


def sampled_lists(matrices: list[ListMatrix]) -> AdjacencyLists:
    """Long lists all prefer the same accounts, so that their samples still overlap."""
    size = matrices[0].shape[0]
    priorities = np.random.default_rng(0).random(size, np.float32)
    lists = AdjacencyLists(
        size,
        np.zeros(len(matrices) * size + 1, np.int64),
        np.empty(sum(matrix.nnz for matrix in matrices), np.uint32),
        np.array([np.diff(matrix.indptr) for matrix in matrices], np.float32),
    )
    for edge_type, matrix in enumerate(matrices):
        _append(
            matrix.indptr,
            matrix.indices,
            priorities,
            MAX_LIST_LENGTH,
            lists.starts[edge_type * size :],
            lists.items,
        )
    return lists


@kernel
def neighbours(lists: AdjacencyLists, edge_type: int, row: int) -> Indices:
    """One of an account's lists, in order of rows."""
    index = edge_type * lists.size + row
    return lists.items[lists.starts[index] : lists.starts[index + 1]]


@kernel
def contains(ordered: Indices | Int32s, row: int) -> bool:
    """Whether an account is in a list that is in order of rows."""
    place = np.searchsorted(ordered, row)
    return bool(place < len(ordered) and ordered[place] == row)


@kernel
def _append(
    indptr: Int32s,
    indices: Int32s,
    priorities: Float32s,
    longest: int,
    starts: Int64s,
    items: Indices,
) -> None:
    """Write one edge type's sampled lists to `items`, from `starts[0]` on."""
    end = starts[0]
    for row in range(len(priorities)):
        length = indptr[row + 1] - indptr[row]
        for at in range(indptr[row], indptr[row + 1]):
            if length <= longest or priorities[indices[at]] < longest / length:
                items[end] = indices[at]
                end += 1
        starts[row + 1] = end
