"""Reaches a given number of communities, for `--clusters`."""

import numpy as np
from scipy.special import exprel

from flockwatch.analyses.communities.adjacency import Adjacency
from flockwatch.analyses.communities.agglomeration import GroupGraph, agglomerate
from flockwatch.analyses.communities.description_length import BlockRates, GroupPairs
from flockwatch.analyses.communities.local_moving import move_by_modularity
from flockwatch.analyses.communities.split_merge import refined
from flockwatch.analyses.communities.subgroups import louvain_within
from flockwatch.core.arrays import Float64s, Int32s
from flockwatch.core.labels import members_of, parents_of, relabelled, renumbered, totals

# A connected component under this share of the mean community's size is not worth one of the few
# communities. It is a rough figure.
_SMALLEST_COMPONENT = 0.1
# Rough limits: on resizing again after local moving changed the number, and on its passes.
_ATTEMPTS = 4
_PASSES = 20


def with_count(adjacency: Adjacency, labels: Int32s, count: int) -> Int32s:
    """`count` connected groups near `labels`, or one an account if there are too few accounts."""
    components = adjacency.components(np.zeros(len(adjacency), np.int32))
    sizes = totals(components, adjacency.degrees > 0)
    kept = sizes >= min(max(_SMALLEST_COMPONENT * sizes.sum() / count, 1), sizes.max())
    kept[np.argsort(-sizes, kind="stable")[count:]] = False
    inside = members_of(components, kept)
    count = min(count, int(inside.sum()))
    for attempts_left in reversed(range(_ATTEMPTS)):
        labels = renumbered(np.where(inside, adjacency.components(labels), -1))
        if labels.max() + 1 != count:
            labels = _resized(adjacency, labels, count)
            labels = (
                refined_keeping_count(adjacency.sqrt_weighted, labels) if attempts_left else labels
            )
    return labels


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


def refined_keeping_count(adjacency: Adjacency, labels: Int32s, warm: bool = False) -> Int32s:
    """`refined`, unless that drains a group, as it does when they are more than the graph bears.

    Then modularity is raised instead, at the resolution that fits them (Newman 2016).
    """
    moved = refined(adjacency, labels, warm)
    if moved.max() == labels.max() and (2 * totals(moved) >= totals(labels)).all():
        return moved
    rates = BlockRates.of(adjacency.aggregated(labels))
    resolution = rates.between * exprel(np.log(rates.within / rates.between))
    return renumbered(
        move_by_modularity(adjacency, labels, adjacency.null_weights * np.sqrt(resolution), _PASSES)
    )


def _resized(adjacency: Adjacency, labels: Int32s, count: int) -> Int32s:
    """Merges the pairs that lose least. Too few groups are first divided, within their borders."""
    subgroups, inside, resolution = labels, labels >= 0, 1.0
    while subgroups.max() + 1 < count:
        components = adjacency.components(louvain_within(adjacency, subgroups, inside, resolution))
        subgroups, resolution = renumbered(np.where(inside, components, -1)), 2 * resolution
    rates, parents = BlockRates.of(adjacency.aggregated(labels)), parents_of(subgroups, labels)

    def loss(groups: GroupGraph, pairs: GroupPairs, representatives: Int32s) -> Float64s:
        weighted, too_many = GroupPairs(groups.weighted), subgroups is labels
        saved = weighted.gain_with_own_rates(rates) if too_many else weighted.gain_in_isolation()
        allowed = too_many | pairs.are_siblings(parents[representatives])
        return np.where(allowed, saved - saved.max(initial=0) - 1, np.inf)

    return relabelled(
        subgroups, agglomerate(GroupGraph.of(adjacency).aggregated(subgroups), loss, count)
    )
