"""Which new groups continue which old ones, and what became of the others."""

from dataclasses import dataclass

import numpy as np

from flockwatch.core.arrays import Int32s
from flockwatch.core.labels import overlaps, strongest, totals

_KEPT = 0.25  # of an old group or of a new one, that the two must share to be the same


@dataclass(frozen=True)
class Lineage:
    """Old groups are known by id, new ones by label. Each `(from, to, accounts)` is a flow."""

    ids: Int32s  # of each new group
    next_id: int  # ids are never used twice
    merges: list[tuple[int, int, int]]  # most of a group that has ended went to another
    splits: list[tuple[int, int, int]]  # most of a new group came from an old one


def traced(before: Int32s, old_sizes: dict[int, int], labels: Int32s, next_id: int) -> Lineage:
    """Ids for `labels`, given each account's id `before`; the largest new group gets the lowest.

    An id lasts when an old and a new group each share more with the other than with any third.
    """
    shared, sizes = overlaps(before, labels), totals(labels)
    old, new, counts = shared
    earlier = np.array([old_sizes[group] for group in old.tolist()])
    heirs, origins = strongest(old, counts), strongest(new, counts)
    same = np.intersect1d(heirs, origins)
    same = same[counts[same] >= _KEPT * np.minimum(earlier, sizes[new])[same]]
    ids = np.full(len(sizes), -1, np.int32)
    ids[new[same]] = old[same]
    by_size = np.argsort(-sizes, kind="stable")
    fresh = by_size[ids[by_size] < 0]
    ids[fresh] = next_id + np.arange(len(fresh))
    flows = np.column_stack([old, ids[new], counts])
    merges = heirs[(2 * counts >= earlier)[heirs]]
    splits = origins[(2 * counts >= sizes[new])[origins]]
    return Lineage(
        ids,
        next_id + len(fresh),
        merges=[tuple(flow) for flow in flows[np.setdiff1d(merges, same)].tolist()],
        splits=[tuple(flow) for flow in flows[np.setdiff1d(splits, same)].tolist()],
    )
