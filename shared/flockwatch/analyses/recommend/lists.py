"""Each account's neighbours, thinned so that no walk over them can take long."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from flockwatch.core.arrays import Float32s, Int32s, Int64s, kernel
from flockwatch.core.sparse import Matrix
from flockwatch.core.threads import in_threads

Indices: TypeAlias = NDArray[np.uint32]  # unsigned, so that kernels need not test for a minus
Side: TypeAlias = "csr_array[np.int8]"  # a one for each account in each account's list

LONGEST = 400  # a longer list is sampled down to about this many accounts

# An account's four lists: whom it follows, who follows it, and the same for interactions.
FOLLOWED, FOLLOWERS, CONTACTED, CONTACTERS = range(4)


class Lists(NamedTuple):
    """List `side` of `row` is `items[starts[i] : starts[i + 1]]` for `i = side * size + row`."""

    size: int
    starts: Int64s
    items: Indices
    lengths: Float32s  # [side, row], before thinning


def whole_sides(follows: Matrix, interactions: Matrix) -> list[Side]:
    """FOLLOWED, FOLLOWERS, CONTACTED and CONTACTERS, not yet thinned."""

    def both_ways(links: Matrix) -> tuple[Side, Side]:
        ones = csr_array((np.ones(links.nnz, np.int8), links.indices, links.indptr), links.shape)
        return ones, ones.T.tocsr()

    return [side for pair in in_threads(both_ways, (follows, interactions)) for side in pair]


def neighbour_lists(sides: list[Side]) -> Lists:
    """Long lists all prefer the same accounts, so that their samples still overlap."""
    size = sides[0].shape[0]
    lots = np.random.default_rng(0).random(size, np.float32)
    lists = Lists(
        size,
        np.zeros(len(sides) * size + 1, np.int64),
        np.empty(sum(side.nnz for side in sides), np.uint32),
        np.array([np.diff(side.indptr) for side in sides], np.float32),
    )
    for number, side in enumerate(sides):
        _append(
            side.indptr, side.indices, lots, LONGEST, lists.starts[number * size :], lists.items
        )
    return lists


@kernel
def neighbours(lists: Lists, side: int, row: int) -> Indices:
    """One of an account's lists, in order of rows."""
    index = side * lists.size + row
    return lists.items[lists.starts[index] : lists.starts[index + 1]]


@kernel
def holds(ordered: Indices | Int32s, row: int) -> bool:
    """Whether an account is in a list that is in order of rows."""
    place = np.searchsorted(ordered, row)
    return bool(place < len(ordered) and ordered[place] == row)


@kernel
def _append(
    indptr: Int32s, indices: Int32s, lots: Float32s, longest: int, starts: Int64s, items: Indices
) -> None:
    """Write one side's thinned lists to `items`, from `starts[0]` on."""
    end = starts[0]
    for row in range(len(lots)):
        length = indptr[row + 1] - indptr[row]
        for at in range(indptr[row], indptr[row + 1]):
            if length <= longest or lots[indices[at]] < longest / length:
                items[end] = indices[at]
                end += 1
        starts[row + 1] = end
