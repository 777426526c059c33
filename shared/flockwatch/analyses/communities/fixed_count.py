"""Reaches a given number of communities, for `--clusters`."""

import numpy as np

from flockwatch.analyses.communities.adjacency import Adjacency
from flockwatch.analyses.communities.block_model import bisection_gain
from flockwatch.analyses.communities.subgroups import louvain_within
from flockwatch.core.arrays import Int32s
from flockwatch.core.labels import members_of, parents_of, relabelled, renumbered, totals

# A connected component under this share of the mean community's size is not worth one of the few
# communities. It is a rough figure.
_SMALLEST_COMPONENT = 0.1


def with_count(adjacency: Adjacency, labels: Int32s, count: int) -> Int32s:
    """`count` connected groups near `labels`, or one an account if there are too few accounts.

    Too few groups are divided within their borders. Then the pairs that lose least are merged.
    """
    components = adjacency.components(np.zeros(len(adjacency), np.int32))
    sizes = totals(components, adjacency.degrees > 0)
    kept = sizes >= max(min(_SMALLEST_COMPONENT * sizes.sum() / count, sizes.max(initial=0)), 1)
    kept[np.argsort(-sizes, kind="stable")[count:]] = False
    inside = members_of(components, kept)
    count = min(count, int(inside.sum()))
    parts = labels = renumbered(np.where(inside, adjacency.components(labels), -1))
    resolution = 1.0
    while parts.max(initial=-1) + 1 < count:
        components = adjacency.components(louvain_within(adjacency, parts, inside, resolution))
        parts, resolution = renumbered(np.where(inside, components, -1)), 2 * resolution
    borders = parents_of(parts, labels) * (parts is not labels)
    return relabelled(parts, _merged(adjacency.aggregated(parts), borders, count))


def shortfall(adjacency: Adjacency, labels: Int32s, count: int) -> str:
    """Why `labels` are not `count` groups that hold every linked account; empty if they are."""
    reasons = []
    if (found := labels.max(initial=-1) + 1) < count:
        reasons.append(
            f"there are {found:,} communities, not {count:,}, as only {np.sum(labels >= 0):,} "
            "linked accounts can be divided"
        )
    if left := np.count_nonzero(adjacency.degrees[labels < 0]):
        reasons.append(
            f"{left:,} linked accounts have no community: unconnected parts never share one, "
            f"and theirs are too small or too many for {count:,}"
        )
    return "; ".join(reasons)


def _merged(groups: Adjacency, borders: Int32s, count: int) -> Int32s:
    """Labels for the groups after merging adjacent ones that lie within the same border."""
    labels = np.arange(len(groups), dtype=np.int32)
    while len(groups) > count:
        entries = groups.matrix.tocoo()
        rank = groups.sizes * len(groups) + np.arange(len(groups))  # by size, then by number
        once = (rank[entries.row] < rank[entries.col]) & (
            borders[entries.row] == borders[entries.col]
        )
        smaller, larger = entries.row[once], entries.col[once]
        cut = entries.data[once].astype(np.float64)
        losses = bisection_gain(groups.internal[smaller], groups.internal[larger], cut)
        order = np.argsort(losses, kind="stable")
        # Each group picks its best larger partner, and waits if that one is moving too. After a
        # quarter of the remaining merges, the pairs are weighed again.
        picks = order[np.sort(np.unique(smaller[order], return_index=True)[1])]
        picks = picks[: (len(groups) - count + 3) // 4]
        picks = picks[~np.isin(larger[picks], smaller[picks])]
        targets = np.arange(len(groups), dtype=np.int32)
        targets[smaller[picks]] = larger[picks]
        step = renumbered(targets)
        labels, groups, borders = step[labels], groups.aggregated(step), parents_of(step, borders)
    return labels
