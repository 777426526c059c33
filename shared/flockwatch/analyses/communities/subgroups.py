"""Divides each group into subgroups, its subcommunities."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from flockwatch.analyses.communities.adjacency import Adjacency
from flockwatch.analyses.communities.block_model import bisection_gain, label_cost
from flockwatch.analyses.communities.local_moving import louvain, move_by_modularity
from flockwatch.core.arrays import Bools, Int32s
from flockwatch.core.labels import (
    grouped,
    members_of,
    overlaid,
    overlaps,
    parents_of,
    relabelled,
    renumbered,
    strongest,
    totals,
)
from flockwatch.core.sparse import rows_within
from flockwatch.core.threads import in_threads

SMALLEST_GROUP = 3  # accounts in a community or subcommunity; two are only an edge
_BATCH_ENTRIES = 200_000  # of the matrix, that are divided together so that they stay in the cache
# Subgroups that fail their test are pooled only if they hold this share of the group's accounts,
# because a few leftovers would have nothing in common. Set by trial.
_SMALLEST_POOL = 0.05
# A subgroup is significant if cutting it from its group gains this share of the labels' cost in
# log-likelihood. What Louvain finds in a random graph gains about half.
_SUBGROUP_PENALTY = 2 / 3


def louvain_within(adjacency: Adjacency, labels: Int32s, due: Bools, resolution: float) -> Int32s:
    """Louvain's groups inside each group whose accounts are `due`; -1 for other accounts."""
    return _in_batches(
        adjacency, labels, due, lambda inside, parents: _louvain(inside, parents, resolution)
    )


def modularity_subgroups(adjacency: Adjacency, labels: Int32s, due: Bools) -> Int32s:
    """The significant subgroups of `louvain_within`, and one more a group for the rest."""

    def subgroups_of(inside: Adjacency, parents: Int32s) -> Int32s:
        return _pooled(inside, _louvain(inside, parents, 1.0), parents)

    return _in_batches(adjacency, labels, due, subgroups_of)


def nested(adjacency: Adjacency, labels: Int32s, subgroups: Int32s) -> Int32s:
    """`subgroups` fitted inside the groups. An account that loses its own joins a neighbour's."""
    shared = overlaps(subgroups, labels)
    main = strongest(shared.first, shared.counts)
    main = main[shared.counts[main] >= SMALLEST_GROUP]
    parents = np.full(subgroups.max(initial=-1) + 1, -1, np.int32)
    parents[shared.first[main]] = shared.second[main]
    subgroups = np.where((labels >= 0) & (relabelled(subgroups, parents) == labels), subgroups, -1)
    choices = np.bincount(shared.second[main], minlength=labels.max(initial=-1) + 1)
    has_a_choice = members_of(labels, choices > 1)
    edges = _edges_from(adjacency, labels, (subgroups < 0) & has_a_choice)
    subgroups = move_by_modularity(edges, subgroups, np.zeros(len(adjacency)))
    groups = parents_of(subgroups, labels)
    largest = strongest(groups, totals(subgroups))
    defaults = np.full(labels.max(initial=-1) + 1, -1, np.int32)
    defaults[groups[largest]] = largest
    return overlaid(labels, np.where(subgroups >= 0, subgroups, relabelled(labels, defaults)))


def _edges_from(adjacency: Adjacency, labels: Int32s, chosen: Bools) -> Adjacency:
    """Only the edges that lead from a `chosen` account to its own group."""
    rows = rows_within(adjacency.matrix[np.flatnonzero(chosen)], labels[chosen], labels)
    starts = rows.indptr[np.append(0, np.cumsum(chosen))]
    return Adjacency.between_accounts(
        csr_array((rows.data, rows.indices, starts), adjacency.matrix.shape)
    )


def _in_batches(
    adjacency: Adjacency,
    labels: Int32s,
    due: Bools,
    subgroups_of: Callable[[Adjacency, Int32s], Int32s],
) -> Int32s:
    """Calls `subgroups_of` with the subgraph of some whole groups, and their labels."""
    starts, members = grouped(np.where(due, labels, -1))
    entries_before = np.append(0, np.cumsum(adjacency.degrees[members], dtype=np.int64))
    batch_of_group = entries_before[starts[:-1]] // _BATCH_ENTRIES
    firsts = starts[np.unique(batch_of_group, return_index=True)[1]]
    batches = [batch for batch in np.split(members, firsts[1:]) if len(batch)]
    batches.sort(key=len, reverse=True)

    def divide(batch: Int32s) -> Int32s:
        return subgroups_of(adjacency.within_groups(labels, batch), renumbered(labels[batch]))

    subgroups, count = np.full(len(adjacency), -1, np.int32), 0
    for batch, found in zip(batches, in_threads(divide, batches), strict=True):
        subgroups[batch] = found + count
        count += int(found.max()) + 1
    return subgroups


def _louvain(inside: Adjacency, parents: Int32s, resolution: float) -> Int32s:
    """Each group is judged as a graph of its own."""
    volumes = np.maximum(totals(parents, inside.volumes), 1e-30)
    return louvain(inside, inside.volumes * np.sqrt(resolution / volumes)[parents])


def _pooled(inside: Adjacency, subgroups: Int32s, labels: Int32s) -> Int32s:
    """Tests each subgroup against the rest of its group, and pools those that fail."""
    groups, parents = inside.aggregated(subgroups), parents_of(subgroups, labels)
    cut = groups.volumes - 2 * groups.internal
    rest = totals(parents, groups.volumes)[parents] / 2 - groups.internal - cut
    saved = bisection_gain(groups.internal, np.maximum(rest, 0), np.maximum(cut, 0))
    cost = label_cost(groups.sizes, totals(parents, groups.sizes)[parents] - groups.sizes)
    significant = (groups.sizes >= SMALLEST_GROUP) & (saved > _SUBGROUP_PENALTY * cost)
    pool_sizes = totals(parents, groups.sizes * ~significant)
    significant |= (pool_sizes < _SMALLEST_POOL * totals(parents, groups.sizes))[parents]
    return overlaid(labels, np.where(significant[subgroups], subgroups, -1))
