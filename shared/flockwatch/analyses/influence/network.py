"""Who retweeted or replied to whom, in the form that the kernels walk."""

from typing import NamedTuple, Self

import numpy as np

from flockwatch.core.arrays import Int32s, Int64s, Keys
from flockwatch.core.sparse import Matrix
from flockwatch.model.events.kinds import INFLUENCING
from flockwatch.model.graph.graph import Graph


class Neighbours(NamedTuple):
    """Account `a` has the slots `starts[a]:stops[a]`; those that weigh above 0 are its edges."""

    starts: Int32s
    stops: Int32s
    accounts: Int32s
    weights: Int64s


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
        out, into = _rows(links), _rows(links.T.tocsr())
        counts, sizes = (side.stops - side.starts for side in (out, into))
        return cls(out, into, counts, sizes, np.require(keys, np.uint64, ["C", "W"]))

    @classmethod
    def of_graph(cls, graph: Graph) -> Self:
        """The graph's retweets and replies."""
        return cls.of(graph.combined(INFLUENCING), graph.accounts["key"].to_numpy())


def _rows(matrix: Matrix) -> Neighbours:
    bounds = np.require(matrix.indptr, np.int32, ["C", "W"])
    # Weights are only compared, and positive floats sort as their bits do.
    weights = np.require(matrix.data, np.float64, ["C", "W"]).view(np.int64)
    return Neighbours(
        bounds[:-1], bounds[1:], np.require(matrix.indices, np.int32, ["C", "W"]), weights
    )
