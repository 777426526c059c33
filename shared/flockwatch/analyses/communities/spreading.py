"""Spreads groups over the whole graph, a block of rows at a time."""

import math

import numpy as np

from flockwatch.analyses.communities.adjacency import Adjacency
from flockwatch.analyses.communities.block_model import BlockModel
from flockwatch.analyses.communities.blocks import by_blocks
from flockwatch.analyses.communities.local_moving import PRUNING_RATIO, quality
from flockwatch.analyses.communities.subgroups import SMALLEST_GROUP
from flockwatch.core.arrays import Bools, Float32s, Float64s, Int32s, kernel
from flockwatch.core.labels import members_of, overlaid, parents_of, renumbered, strongest, totals

# An account leaves the group that it was given only to gain this many nats, so that one more link
# does not move it to and fro. Set by trial.
_LEAST_GAIN = 2.0
# Rough limits: on the sweeps, which end sooner once under this share of the accounts move, and on
# the steps from the nearest group.
_SWEEPS, _SETTLED_SHARE = 3, 0.005
_FARTHEST = 100
# A group with no edge out is a fragment, and no community, if it has fewer accounts than this and
# the largest group has over this many times as many. Both are rough figures.
_FRAGMENT_SIZE, _FRAGMENT_RATIO = 10, 100


def spread(adjacency: Adjacency, labels: Int32s, eligible: Bools) -> Int32s:
    """Each `eligible` account in the group where the block model finds it likeliest.

    One that has most of its weight in its group is not asked.
    """
    given = np.where(eligible, labels, -1)
    labels = filled(adjacency, given, eligible)
    for _ in range(_SWEEPS):
        model = BlockModel.fit(adjacency, labels, damped=True)
        groups = model.internal, model.null_weights, totals(labels)
        rates = model.between_rate, 1 / math.sqrt(2 * model.total)
        before, labels = labels, labels.copy()
        movable = (before >= 0) & ~model.is_held
        by_blocks(adjacency, _assign, movable, given, before, labels, *groups, *rates)
        if np.count_nonzero(labels != before) <= _SETTLED_SHARE * len(labels):
            break
    return labels


def connected(adjacency: Adjacency, labels: Int32s) -> Int32s:
    """A connected group for every account.

    A piece that is cut off from its group joins its neighbours, unless it has a tenth of the group
    and ten accounts. A part of the graph that no group reaches becomes one.
    """
    labels = filled(adjacency, labels)
    pieces = adjacency.components(labels)
    sizes, groups = totals(pieces), parents_of(pieces, labels)
    whole = totals(groups + 1, sizes)[groups + 1]
    kept = sizes >= np.maximum(whole / _FRAGMENT_SIZE, _FRAGMENT_SIZE)
    kept[strongest(groups, sizes)] = True
    kept &= (groups >= 0) & (sizes >= SMALLEST_GROUP)
    return overlaid(pieces, filled(adjacency, np.where(members_of(pieces, kept), pieces, -1)))


def without_fragments(adjacency: Adjacency, labels: Int32s) -> Int32s:
    """A fragment has a few accounts, under a hundredth of the largest group, and no edge out."""
    sizes = totals(labels)
    least = np.clip(sizes.max(initial=0) / _FRAGMENT_RATIO, SMALLEST_GROUP, _FRAGMENT_SIZE)
    small = np.flatnonzero(members_of(labels, sizes < least)).astype(np.int32)
    leaving = adjacency.degrees[small] > adjacency.within_groups(labels, small).degrees
    kept = sizes >= least
    kept[labels[small[leaving]]] = True
    return renumbered(np.where(members_of(labels, kept & (sizes >= SMALLEST_GROUP)), labels, -1))


def filled(adjacency: Adjacency, labels: Int32s, eligible: Bools | bool = True) -> Int32s:
    """Each account without a group joins the one with most of its edges' weight, step by step."""
    nothing = np.zeros(labels.max(initial=-1) + 1)
    for _ in range(_FARTHEST):
        before, labels = labels, labels.copy()
        waiting = (before < 0) & eligible
        by_blocks(adjacency, _assign, waiting, before, before, labels, *[nothing] * 3, 0.0, 0.0)
        if np.array_equal(labels, before):
            break
    return labels


@kernel
def _assign(
    starts: Int32s,
    neighbours: Int32s,
    weights: Float32s,
    first: int,
    end: int,
    movable: Bools,
    given: Int32s,
    before: Int32s,
    labels: Int32s,
    internal: Float64s,
    null_weights: Float64s,
    sizes: Float64s,
    between_rate: float,
    null_scale: float,
) -> None:
    """Inside its block an account sees the new labels, and elsewhere those from `before`.

    The groups' totals stay those of `before`.
    """
    tally = np.zeros(len(sizes) + 1)  # the last place, -1, takes the unlabelled
    seen = np.empty(len(sizes) + 2, np.int32)
    for node in range(first, end):
        if not movable[node]:
            continue
        count, volume, most = 0, 0.0, 0.0
        for edge in range(np.uint32(starts[node]), np.uint32(starts[node + 1])):
            other, weight = np.uint32(neighbours[edge]), np.sqrt(weights[edge])
            group = labels[other] if first <= other < end else before[other]
            seen[count] = group
            count += tally[group] == 0
            tally[group] += weight
            volume += weight
        null_weight, tally[-1] = (volume - tally[-1]) * null_scale, 0
        for group in seen[:count]:
            most = max(most, tally[group])
        own, best = before[node], -math.inf
        for group in seen[:count]:
            if group >= 0 and tally[group] * PRUNING_RATIO >= most:
                # The account's own group has it already, so that is weighed with and without it.
                sign = -1 if group == own else 1
                gain = _LEAST_GAIN * (group == given[node]) + sign * (
                    quality(
                        max(internal[group] + sign * tally[group], 0),
                        null_weights[group] + sign * null_weight,
                        sizes[group] + sign,
                        between_rate,
                    )
                    - quality(internal[group], null_weights[group], sizes[group], between_rate)
                )
                if gain > best:
                    labels[node], best = group, gain
            tally[group] = 0
