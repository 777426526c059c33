"""Decides how much of the last result to look at again.

Each account keeps a sketch of its edges: the sum of their weights, each with a random sign for the
neighbour (Alon, Matias and Szegedy 1996). The square of a sketch's change estimates how many of
the edges have changed, so no earlier graph is needed.
"""

import logging
from dataclasses import dataclass

import numpy as np
import polars as pl

from flockwatch.analyses.communities.adjacency import Adjacency
from flockwatch.analyses.communities.detect import (
    Partition,
    better_of,
    cold_partition,
    warm_partition,
)
from flockwatch.analyses.communities.fixed_count import shortfall
from flockwatch.core.arrays import Float32s
from flockwatch.core.keys import mixed_key
from flockwatch.core.labels import members_of, totals

# The share of changed edges at which a community may split or merge, and at which the whole
# partition is compared with a cold one. Lower shares notice a change sooner, but cost time and
# steadiness. Both are rough figures.
_EXAMINE_CHURN = 0.1
_CHALLENGE_CHURN = 0.25

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class WarmStart:
    """A partition, and what else the next search needs to continue from it, by account."""

    partition: Partition
    examined: Float32s  # the sketches when each account's community was last looked into
    challenged: Float32s  # and when the graph was last partitioned from nothing


def find_communities(
    adjacency: Adjacency, keys: pl.Series, warm_start: WarmStart | None, count: int | None = None
) -> WarmStart:
    """Partitions a graph into connected communities, and each of those into subcommunities.

    It greedily minimises the description length of a degree-corrected planted partition model,
    which also decides the number of communities. Two groups also stay apart if the map equation
    clearly favours that, so the result is not the optimum of any one objective. It does not depend
    on the number of threads.

    Args:
        adjacency: The graph, from `Adjacency.of(links)`.
        keys: A lasting 64-bit key for each account, which fixes its sign in the sketches.
        warm_start: An earlier result, in the rows of this graph, or None. The search departs from
            it only on clear evidence.
        count: The number of communities, or None to infer it. If it cannot be met, or leaves
            accounts out, a warning is logged.

    Returns:
        The next warm start. Its `partition` has each account's community and subcommunity, numbered
            from 0, or -1 for none.

    Example:
        >>> from scipy.sparse import csr_array
        >>> two_cliques = csr_array(np.kron(np.eye(2), 1 - np.eye(4)))
        >>> found = find_communities(Adjacency.of(two_cliques), pl.Series(range(8)), None)
        >>> np.bincount(found.partition.communities).tolist()
        [4, 4]

    References:
        Balachandar, "Twitter and The Social Graph", for k-means on a spectral embedding.
        Zhang and Peixoto (2020), "Statistical inference of assortative community structures".
        Rosvall and Bergstrom, "Maps of random walks on complex networks reveal community
            structure".
    """
    result = _continued(adjacency, keys, warm_start, count)
    if count is not None and (reason := shortfall(adjacency, result.partition.communities, count)):
        _log.warning("With --clusters %d, %s", count, reason)
    return result


def _continued(
    adjacency: Adjacency, keys: pl.Series, warm_start: WarmStart | None, count: int | None
) -> WarmStart:
    signs = (mixed_key(keys) & np.uint64(1)).astype(np.float32) * 2 - 1
    sketches: Float32s = adjacency.matrix @ signs
    if warm_start is None or not adjacency.degrees[warm_start.partition.communities >= 0].any():
        return WarmStart(cold_partition(adjacency, count), sketches, sketches)
    labels = warm_start.partition.communities
    churn = totals(labels, np.square(sketches - warm_start.examined, dtype=np.float64))
    stale = ~members_of(labels, churn <= _EXAMINE_CHURN * totals(labels, adjacency.volumes))
    partition = warm_partition(adjacency, warm_start.partition, stale, count)
    examined = np.where(stale, sketches, warm_start.examined)
    if np.square(sketches - warm_start.challenged).sum() <= _CHALLENGE_CHURN * adjacency.matrix.nnz:
        return WarmStart(partition, examined, warm_start.challenged)
    return WarmStart(
        better_of(adjacency, partition, cold_partition(adjacency, count)), examined, sketches
    )
