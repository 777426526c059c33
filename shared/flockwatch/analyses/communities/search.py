"""The steps that improve a partition: accounts move, and groups split and merge."""

import numpy as np

from flockwatch.analyses.communities.cliques import cliques_apart
from flockwatch.analyses.communities.divide import broad_cells, tight_cells
from flockwatch.analyses.communities.evidence import Pairs, Rates
from flockwatch.analyses.communities.joins import Groups, distinctness, joined
from flockwatch.analyses.communities.moves import by_likelihood
from flockwatch.analyses.communities.ties import Ties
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

_ROUNDS = 4
_ALIKE = 0.9  # the Jaccard index from which a group counts as unchanged
_THOROUGH = 2_000_000  # tie ends up to which tight cells are sought too
# What a partition that users have seen is held by: nats an account, and a share of the evidence.
_LOYALTY = 2.0
_MARGIN = 0.3


def settled(ties: Ties, labels: Int32s, warm: bool = False) -> Int32s:
    """Each account in the group where it is likeliest; those in none join their neighbours."""
    groups = ties.contracted(labels)
    background = Rates.of(groups).background
    return renumbered(
        by_likelihood(ties, labels, ties.masses, groups.inner, background, _LOYALTY * warm)
    )


def changed(before: Int32s, after: Int32s) -> Bools:
    """Whether each account is in a group that has no near twin in `before`."""
    shared, sizes = overlaps(before, after), totals(after)
    either = totals(before)[shared.first] + sizes[shared.second] - shared.counts
    new = np.ones(len(sizes), np.bool_)
    new[shared.second[shared.counts >= _ALIKE * either]] = False
    return members_of(after, new)


def restructured(
    ties: Ties, labels: Int32s, due: Bools, price: float, published: Int32s | None = None
) -> tuple[Int32s, Int32s]:
    """Splits and merges the groups whose accounts are `due`, then those that this changes.

    Returns the groups, each connected, and the cells of the accounts that were looked at. It takes
    more evidence to depart from the `published` groups than to keep them.
    """
    cells = np.full(len(ties), -1, np.int32)
    for rounds_left in reversed(range(_ROUNDS + 1)):
        due = due & (ties.degrees > 0)
        if not due.any():
            break
        found, before = broad_cells(ties, labels, due), labels
        cells = overlaid(cells, found)
        if not rounds_left:
            break
        labels = _regrouped(ties, labels, found, price, published)
        # With nothing to keep steady, all groups are searched again: each has gained or lost.
        due = ties.degrees > 0 if published is None else mostly(labels, due)
        if ties.degrees[due].sum() <= _THOROUGH:
            background = Rates.of(ties.contracted(labels)).background
            found = tight_cells(ties, labels, due, background)
            labels = _regrouped(ties, labels, found, price, published)
        labels = ties.pieces(settled(ties.tempered, labels, warm=published is not None))
        due = changed(before, labels)
    return cliques_apart(ties, labels, cells >= 0), cells


def _regrouped(
    ties: Ties, labels: Int32s, found: Int32s, price: float, published: Int32s | None
) -> Int32s:
    """Joins the cells in each group unless they are distinct, then the groups likewise."""
    cells = ties.pieces(overlaid(labels, found))
    groups, parents = Groups.of(ties).contracted(cells), parents_of(cells, labels)
    rates, margin = Rates.of(groups.plain.contracted(parents)), 0 if published is None else _MARGIN

    def within_a_group(groups: Groups, pairs: Pairs, samples: Int32s) -> Float64s:
        siblings = pairs.are_siblings(parents[samples])
        return np.where(siblings, distinctness(groups, pairs, rates, price, 1 + margin), np.inf)

    parts = joined(groups, within_a_group)
    labels = parts[cells]
    examined = totals(labels, found >= 0) > 0
    bars = np.full(len(examined), 1.0 + margin)
    if published is not None:
        shared = overlaps(published, labels)
        bars[shared.second[strongest(shared.first, shared.counts)]] = 1 - margin

    def across_groups(groups: Groups, pairs: Pairs, samples: Int32s) -> Float64s:
        smaller, larger = samples[pairs.smaller], samples[pairs.larger]
        reason = distinctness(groups, pairs, rates, price, bars[smaller])
        return np.where(examined[smaller] | examined[larger], reason, np.inf)

    return joined(groups.contracted(parts), across_groups)[labels]
