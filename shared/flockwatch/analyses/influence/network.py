"""Who retweeted or replied to whom, in the form that the kernels walk."""

from typing import NamedTuple, Self, cast

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from flockwatch.core.arrays import Float64s, Int32s, Keys
from flockwatch.core.resident import release_pages
from flockwatch.core.sparse import Matrix
from flockwatch.model.events.kinds import INFLUENCING
from flockwatch.model.graph.graph import Graph

# In 32 bits if all of a network's fit exactly, which saves a third of the memory of its edges.
type Weights = NDArray[np.int32 | np.int64]


class Neighbours(NamedTuple):
    """Account `a` has the slots `starts[a]:stops[a]`; those that weigh above 0 are its edges."""

    starts: Int32s
    stops: Int32s
    accounts: Int32s
    weights: Weights


class Network(NamedTuple):
    """Both directions of the edges, with each account's number of them and its key."""

    targets: Neighbours  # whom an account retweeted or replied to
    audience: Neighbours  # who retweeted or replied to it
    target_counts: Int32s
    audience_sizes: Int32s
    keys: Keys

    @classmethod
    def of(cls, links: Matrix, keys: Keys) -> Self:
        """From [source, target] -> positive weight, without self-links."""
        links = csr_array((_sortable(links.data), links.indices, links.indptr), links.shape)
        out, into = _rows(links), _rows(links.T.tocsr())
        counts, sizes = (side.stops - side.starts for side in (out, into))
        return cls(out, into, counts, sizes, np.require(keys, np.uint64, ["C", "W"]))

    @classmethod
    def of_graph(cls, graph: Graph) -> Self:
        """The graph's retweets and replies."""
        network = cls.of(graph.combined(INFLUENCING), graph.accounts["key"].to_numpy())
        release_pages()
        return network


def _sortable(weights: Float64s) -> Weights:
    """Weights are only compared, and positive floats sort as their bits do."""
    with np.errstate(over="ignore"):
        narrow = weights.astype(np.float32)
    if np.array_equal(narrow, weights):
        return narrow.view(np.int32)
    return np.require(weights, np.float64, ["C", "W"]).view(np.int64)


def _rows(matrix: Matrix) -> Neighbours:
    bounds, accounts = (
        np.require(rows, np.int32, ["C", "W"]) for rows in (matrix.indptr, matrix.indices)
    )
    return Neighbours(bounds[:-1], bounds[1:], accounts, cast(Weights, matrix.data))
