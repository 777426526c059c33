"""Each account's neighbours, thinned so that no walk over them can take long."""

from typing import NamedTuple

import numpy as np

from flockwatch.arrays import Float32s, Int32s, Int64s, kernel
from flockwatch.graph.graph import Matrix
from flockwatch.parallel import in_threads
from flockwatch.segments.audience import binary

LONGEST = 400  # a longer list is sampled down to about this many accounts

# An account's four lists: whom it follows, who follows it, and the same for interactions.
FOLLOWED, FOLLOWERS, CONTACTED, CONTACTERS = range(4)


class Lists(NamedTuple):
    """List `side` of `row` is `items[starts[i] : starts[i + 1]]` for `i = side * size + row`."""

    size: int
    starts: Int64s
    items: Int32s
    lengths: Float32s  # before thinning


def neighbour_lists(follows: Matrix, interactions: Matrix) -> Lists:
    """Long lists all prefer the same accounts, so that their samples still overlap."""
    size = follows.shape[0]
    lots = np.random.default_rng(0).random(size, np.float32)

    def thinned(side: int) -> tuple[Int32s, Int32s, Int32s]:
        links = binary((follows, interactions)[side // 2])
        links = links.T.tocsr() if side % 2 else links.copy()
        lengths = np.diff(links.indptr)
        for row in np.flatnonzero(lengths > LONGEST):
            line = slice(links.indptr[row], links.indptr[row + 1])
            links.data[line] = lots[links.indices[line]] < LONGEST / lengths[row]
        links.eliminate_zeros()
        return np.diff(links.indptr), links.indices, lengths

    kept, items, lengths = zip(*in_threads(thinned, range(4)), strict=True)
    return Lists(
        size,
        np.concatenate([[0], *kept]).cumsum(),
        np.concatenate(items, dtype=np.int32),
        np.concatenate(lengths, dtype=np.float32),
    )


@kernel
def neighbours(lists: Lists, side: int, row: int) -> Int32s:
    """One of an account's lists, in order of rows."""
    index = side * lists.size + row
    return lists.items[lists.starts[index] : lists.starts[index + 1]]
