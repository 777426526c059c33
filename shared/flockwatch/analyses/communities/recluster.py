"""Decides how much of the last result to look at again.

Each account keeps a sketch of its ties: the sum of their weights, each with a random sign for the
neighbour (Alon, Matias and Szegedy 1996). The square of a sketch's change estimates how many of
the ties have changed, so no earlier graph is needed.
"""

import logging
from dataclasses import dataclass

import numpy as np
import polars as pl

from flockwatch.analyses.communities.detect import Partition, better_of, detect, updated
from flockwatch.analyses.communities.exactly import shortfall
from flockwatch.analyses.communities.ties import Ties
from flockwatch.core.arrays import Float32s
from flockwatch.core.keys import mixed_key
from flockwatch.core.labels import members_of, totals

# The share of changed ties at which a community may split or merge, and at which the whole
# partition must stand against one made from nothing.
_EXAMINE = 0.1
_CHALLENGE = 0.25

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Memory:
    """What one recluster leaves to the next, by account."""

    partition: Partition
    examined: Float32s  # the sketches when each account's community was last looked into
    challenged: Float32s  # and when the graph was last partitioned from nothing


def recluster(
    ties: Ties, keys: pl.Series, memory: Memory | None, count: int | None = None
) -> Memory:
    """The partition of accounts with these `keys`, continued from `memory` if there is one."""
    result = _continued(ties, keys, memory, count)
    if count is not None and (reason := shortfall(ties, result.partition.communities, count)):
        _log.warning("With --clusters %d, %s", count, reason)
    return result


def _continued(ties: Ties, keys: pl.Series, memory: Memory | None, count: int | None) -> Memory:
    signs = (mixed_key(keys) & np.uint64(1)).astype(np.float32) * 2 - 1
    sketches: Float32s = ties.matrix @ signs
    if memory is None or not ties.degrees[memory.partition.communities >= 0].any():
        return Memory(detect(ties, count), sketches, sketches)
    labels = memory.partition.communities
    churn = totals(labels, np.square(sketches - memory.examined, dtype=np.float64))
    stale = ~members_of(labels, churn <= _EXAMINE * totals(labels, ties.volumes))
    partition = updated(ties, memory.partition, stale, count)
    examined = np.where(stale, sketches, memory.examined)
    if np.square(sketches - memory.challenged).sum() <= _CHALLENGE * ties.matrix.nnz:
        return Memory(partition, examined, memory.challenged)
    return Memory(better_of(ties, partition, detect(ties, count)), examined, sketches)
