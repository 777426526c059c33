"""Who retweeted or replied to whom, in the form that the kernels walk."""

from typing import NamedTuple, Self

import numpy as np

from flockwatch.arrays import Int32s, Int64s, Keys
from flockwatch.graph.graph import Matrix


class Neighbours(NamedTuple):
    """Account `a` has the slots `starts[a]:stops[a]`; those that weigh above 0 are its edges."""

    starts: Int64s
    stops: Int64s
    accounts: Int32s
    weights: Int64s


class Network(NamedTuple):
    """Both directions of the edges, with each account's key and number of direct retweeters."""

    targets: Neighbours  # whom an account retweeted or replied to
    audience: Neighbours  # who retweeted or replied to it
    audience_sizes: Int32s
    keys: Keys

    @classmethod
    def of(cls, links: Matrix, keys: Keys) -> Self:
        """From [source, target] -> positive weight, without self-links."""
        audience = _rows(links.T.tocsr())
        sizes = (audience.stops - audience.starts).astype(np.int32)
        return cls(_rows(links), audience, sizes, np.require(keys, np.uint64, "CW"))


def _rows(matrix: Matrix) -> Neighbours:
    bounds = matrix.indptr.astype(np.int64)
    # Weights are only compared, and positive floats sort as their bits do.
    weights = np.require(matrix.data, np.float64, "CW").view(np.int64)
    return Neighbours(bounds[:-1], bounds[1:], np.require(matrix.indices, np.int32, "CW"), weights)
