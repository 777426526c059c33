"""The whole search for communities and subcommunities, from a cold or a warm start."""

import math
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from flockwatch.analyses.communities.adjacency import Adjacency
from flockwatch.analyses.communities.agglomeration import GroupGraph, agglomerate
from flockwatch.analyses.communities.description_length import (
    BlockRates,
    gain_to_cost,
    length_saved,
)
from flockwatch.analyses.communities.fixed_count import refined_keeping_count, with_count
from flockwatch.analyses.communities.local_moving import louvain
from flockwatch.analyses.communities.spectral import spectral_clusters
from flockwatch.analyses.communities.split_merge import changed, refined, split_and_merge
from flockwatch.analyses.communities.subgroups import SMALLEST_GROUP, modularity_subgroups, nested
from flockwatch.core.arrays import Bools, Int32s
from flockwatch.core.labels import members_of, mostly, overlaid, relabelled, renumbered, totals
from flockwatch.core.threads import in_threads, side_by_side

# Strictness is the share of its labels' cost that a community must gain in log-likelihood. Below
# this one, a random graph could show such communities too. Set by trial.
_SIGNIFICANT_STRICTNESS = 0.5
_FALLBACK_STRICTNESS = (0.4, 0.2)  # tried in turn while the graph stays undivided; set by trial
# The block model takes edges as independent, but an account's many edges repeat each other. Above
# this mean degree, the penalty grows with the degree's root. Set by trial.
_INDEPENDENT_NEIGHBOURS = 32
# Rough limits on the time: the matrix entries of all the spectral candidates that are refined, and
# the passes at each level of Louvain.
_CANDIDATE_BUDGET = 4_000_000
_LOUVAIN_PASSES = 5
_LOUVAIN_RESOLUTIONS = (1, 4)  # of a small graph's two further candidates; set by trial
# A graph is undivided if one group with no edge out has this share of its volume. Set by trial.
_UNDIVIDED_SHARE = 0.8
# A group with no edge out is a fragment, and no community, if it has at most this many accounts and
# the largest group has over this many times as many. Both are rough figures.
_LARGEST_FRAGMENT = 9
_FRAGMENT_RATIO = 100
# The share of its saved length by which a cold partition must beat the warm one, so that a near
# draw does not reshuffle the communities. It is a rough figure.
_CLEARLY_BETTER = 0.01


@dataclass(frozen=True)
class Partition:
    """Each account's community and subcommunity, or -1."""

    communities: Int32s
    subcommunities: Int32s
    strictness: float = 1.0  # the share of its labels' cost that a community had to gain

    @property
    def significant(self) -> bool:
        """False if a random graph could show such communities too."""
        return self.strictness >= _SIGNIFICANT_STRICTNESS


def cold_partition(adjacency: Adjacency, count: int | None = None) -> Partition:
    """The communities of a graph; `count` of them, or as many as it has evidence for.

    The best initial partition is split and merged. While that leaves the graph undivided, the
    search is repeated with a lower strictness.
    """
    nobody = np.full(len(adjacency), -1, np.int32)
    if not adjacency.matrix.nnz:
        return Partition(nobody, nobody)
    initial = _initial_partition(adjacency, _penalty(adjacency, 1))
    groups = adjacency.unweighted.aggregated(initial)
    if _shows_structure(groups):
        # In a sparse graph even real communities barely gain what their labels cost, so ask of each
        # only half of what the initial partition achieves.
        attempts = [float(np.clip(gain_to_cost(groups) / 2, _SIGNIFICANT_STRICTNESS, 1))]
    else:
        initial, attempts = louvain(adjacency, adjacency.null_weights, _LOUVAIN_PASSES), []
    for strictness in (*attempts, *_FALLBACK_STRICTNESS):
        penalty = _penalty(adjacency, strictness)
        labels, subgroups = split_and_merge(adjacency, initial, initial >= 0, penalty)
        if _shows_structure(adjacency.aggregated(labels)):
            break
    return _finished(adjacency, Partition(labels, subgroups, strictness), count)


def warm_partition(
    adjacency: Adjacency, earlier: Partition, stale: Bools, count: int | None = None
) -> Partition:
    """`earlier` adapted to the edges. Only communities with `stale` accounts may split or merge."""
    before = renumbered(earlier.communities)
    refine = refined if count is None else refined_keeping_count
    labels = adjacency.components(refine(adjacency.sqrt_weighted, before, warm=True))
    due = mostly(labels, stale) | changed(before, labels)
    if count is None:
        penalty = _penalty(adjacency, earlier.strictness)
        labels, found = split_and_merge(adjacency, labels, due, penalty, before)
    else:
        found = modularity_subgroups(adjacency, labels, due)
    subgroups = overlaid(renumbered(earlier.subcommunities), found)
    return _finished(adjacency, Partition(labels, subgroups, earlier.strictness), count)


def better_of(adjacency: Adjacency, incumbent: Partition, challenger: Partition) -> Partition:
    """The challenger only if it describes the graph clearly better."""
    penalty = _penalty(adjacency, challenger.strictness)
    held, offered = (
        length_saved(
            adjacency.unweighted.aggregated(adjacency.components(partition.communities)), penalty
        )
        for partition in (incumbent, challenger)
    )
    if offered - held > _CLEARLY_BETTER * abs(offered):
        return challenger
    return replace(incumbent, strictness=challenger.strictness)


def _penalty(adjacency: Adjacency, strictness: float) -> float:
    """The factor on the labels' cost in the description length."""
    neighbours = adjacency.matrix.nnz / np.count_nonzero(adjacency.degrees)
    return strictness * max(1.0, math.sqrt(neighbours / _INDEPENDENT_NEIGHBOURS))


def _initial_partition(adjacency: Adjacency, penalty: float) -> Int32s:
    """Refines the most promising cuts, all of them on a small graph, and keeps the best."""
    unweighted, tries = adjacency.unweighted, _CANDIDATE_BUDGET // adjacency.matrix.nnz

    def best_cuts() -> list[Int32s]:
        clusters, cuts = spectral_clusters(adjacency)
        of_clusters = unweighted.aggregated(clusters)
        cuts.sort(
            key=lambda cut: -length_saved(of_clusters.aggregated(cut[: len(of_clusters)]), penalty)
        )
        return [relabelled(clusters, cut) for cut in cuts[: max(tries, 1)]]

    def louvain_partitions() -> list[Int32s]:
        return [
            louvain(adjacency, adjacency.null_weights * math.sqrt(resolution), _LOUVAIN_PASSES)
            for resolution in _LOUVAIN_RESOLUTIONS
            if tries > 1
        ]

    def optimised(labels: Int32s) -> tuple[float, Int32s]:
        for _ in range(2 if tries > 1 else 1):
            labels = unweighted.components(refined(unweighted, labels))
            groups = unweighted.aggregated(labels)
            merged = _merged_unless_distinct(groups, penalty)
            labels = merged[labels]
        return length_saved(groups.aggregated(merged), penalty), labels

    candidates = chain(*side_by_side(best_cuts, louvain_partitions))
    return max(in_threads(optimised, candidates), key=lambda result: result[0])[1]


def _merged_unless_distinct(groups: Adjacency, penalty: float) -> Int32s:
    rates = BlockRates.of(groups)
    return agglomerate(
        GroupGraph(groups, groups),
        lambda _, pairs, __: pairs.gain_with_own_rates(rates) - penalty * pairs.cost,
    )


def _shows_structure(groups: Adjacency) -> bool:
    """False when one group with no edge out holds nearly the whole graph."""
    main = np.argmax(groups.volumes)
    return bool(
        groups.degrees[main] or groups.volumes[main] < _UNDIVIDED_SHARE * groups.volumes.sum()
    )


def _finished(adjacency: Adjacency, rough: Partition, count: int | None) -> Partition:
    """Drops the fragments or meets `count`, and fits the subgroups to the result."""
    subgroups = rough.subcommunities
    if count is None:
        labels = _without_fragments(adjacency, rough.communities)
    else:
        labels = with_count(adjacency, rough.communities, count)
        subgroups = overlaid(
            subgroups, modularity_subgroups(adjacency, labels, changed(rough.communities, labels))
        )
    return Partition(labels, nested(adjacency, labels, subgroups), rough.strictness)


def _without_fragments(adjacency: Adjacency, labels: Int32s) -> Int32s:
    """A fragment has a few accounts, under a hundredth of the largest group, and no edge out."""
    sizes = totals(labels)
    least = np.clip(sizes.max(initial=0) / _FRAGMENT_RATIO, SMALLEST_GROUP, _LARGEST_FRAGMENT + 1)
    small = np.flatnonzero(members_of(labels, sizes < least)).astype(np.int32)
    leaving = adjacency.degrees[small] > adjacency.within_groups(labels, small).degrees
    kept = sizes >= least
    kept[labels[small[leaving]]] = True
    return renumbered(np.where(members_of(labels, kept & (sizes >= SMALLEST_GROUP)), labels, -1))
