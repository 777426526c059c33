"""The steps that improve a partition: accounts move, and groups split and merge."""

import numpy as np

from flockwatch.analyses.communities.adjacency import Adjacency
from flockwatch.analyses.communities.agglomeration import (
    GroupGraph,
    agglomerate,
    separation_evidence,
)
from flockwatch.analyses.communities.cliques import split_cliques
from flockwatch.analyses.communities.description_length import BlockRates, GroupPairs
from flockwatch.analyses.communities.local_moving import move_by_likelihood
from flockwatch.analyses.communities.subgroups import likelihood_subgroups, modularity_subgroups
from flockwatch.core.arrays import Bools, Float64s, Int32s
from flockwatch.core.labels import (
    members_of,
    mostly,
    overlaid,
    overlaps,
    parents_of,
    renumbered,
    strongest,
    totals,
)

_ROUNDS = 4  # a rough limit; the search ends sooner once no group changes
# A group is not searched again if its Jaccard index with one of the round before is at least this.
# It is a rough figure.
_UNCHANGED_JACCARD = 0.9
# The slower search by likelihood runs only on this many matrix entries, a rough limit on its time.
_LIKELIHOOD_SEARCH_ENTRIES = 2_000_000
# Hysteresis, which keeps a published partition steady under noise. An account moves only to gain
# this many nats, and a split or merge must clear its threshold by this share. Set by trial.
_WARM_MIN_GAIN = 2.0
_WARM_MARGIN = 0.3


def refined(adjacency: Adjacency, labels: Int32s, warm: bool = False) -> Int32s:
    """Each account in the group where it is likeliest; those in none join their neighbours."""
    groups = adjacency.aggregated(labels)
    between_rate, min_gain = BlockRates.of(groups).between, _WARM_MIN_GAIN * warm
    moved = move_by_likelihood(
        adjacency, labels, adjacency.null_weights, groups.internal, between_rate, min_gain
    )
    return renumbered(moved)


def changed(before: Int32s, after: Int32s) -> Bools:
    """Whether each account is in a group that has no near twin in `before`."""
    shared, sizes = overlaps(before, after), totals(after)
    either = totals(before)[shared.first] + sizes[shared.second] - shared.counts
    new = np.ones(len(sizes), np.bool_)
    new[shared.second[shared.counts >= _UNCHANGED_JACCARD * either]] = False
    return members_of(after, new)


def split_and_merge(
    adjacency: Adjacency,
    labels: Int32s,
    due: Bools,
    penalty: float,
    published: Int32s | None = None,
) -> tuple[Int32s, Int32s]:
    """Splits and merges the groups whose accounts are `due`, then those that this changes.

    Returns the groups, each connected, and the subgroups of the accounts that were looked at.
    `penalty` multiplies the cost of the labels. It takes more evidence to depart from the
    `published` groups than to keep them.
    """
    subgroups = np.full(len(adjacency), -1, np.int32)
    for rounds_left in reversed(range(_ROUNDS + 1)):
        due = due & (adjacency.degrees > 0)
        if not due.any():
            break
        found, before = modularity_subgroups(adjacency, labels, due), labels
        subgroups = overlaid(subgroups, found)
        if not rounds_left:
            break
        labels = _agglomerated(adjacency, labels, found, penalty, published)
        # With nothing to keep steady, all groups are searched again: each has gained or lost.
        due = adjacency.degrees > 0 if published is None else mostly(labels, due)
        if adjacency.degrees[due].sum() <= _LIKELIHOOD_SEARCH_ENTRIES:
            between_rate = BlockRates.of(adjacency.aggregated(labels)).between
            found = likelihood_subgroups(adjacency, labels, due, between_rate)
            labels = _agglomerated(adjacency, labels, found, penalty, published)
        labels = adjacency.components(
            refined(adjacency.sqrt_weighted, labels, warm=published is not None)
        )
        due = changed(before, labels)
    return split_cliques(adjacency, labels, subgroups >= 0), subgroups


def _agglomerated(
    adjacency: Adjacency, labels: Int32s, found: Int32s, penalty: float, published: Int32s | None
) -> Int32s:
    """Merges the subgroups in each group unless they are distinct, then the groups likewise."""
    subgroups = adjacency.components(overlaid(labels, found))
    groups, parents = GroupGraph.of(adjacency).aggregated(subgroups), parents_of(subgroups, labels)
    rates = BlockRates.of(groups.unweighted.aggregated(parents))
    margin = 0 if published is None else _WARM_MARGIN

    def within_a_group(groups: GroupGraph, pairs: GroupPairs, representatives: Int32s) -> Float64s:
        siblings = pairs.are_siblings(parents[representatives])
        return np.where(
            siblings, separation_evidence(groups, pairs, rates, penalty, 1 + margin), np.inf
        )

    parts = agglomerate(groups, within_a_group)
    labels = parts[subgroups]
    examined = totals(labels, found >= 0) > 0
    thresholds = np.full(len(examined), 1.0 + margin)
    if published is not None:
        shared = overlaps(published, labels)
        thresholds[shared.second[strongest(shared.first, shared.counts)]] = 1 - margin

    def across_groups(groups: GroupGraph, pairs: GroupPairs, representatives: Int32s) -> Float64s:
        smaller, larger = representatives[pairs.smaller], representatives[pairs.larger]
        evidence = separation_evidence(groups, pairs, rates, penalty, thresholds[smaller])
        return np.where(examined[smaller] | examined[larger], evidence, np.inf)

    return agglomerate(groups.aggregated(parts), across_groups)[labels]
