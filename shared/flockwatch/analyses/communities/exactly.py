"""A given number of communities."""

import numpy as np
from scipy.special import exprel

from flockwatch.analyses.communities.divide import modules
from flockwatch.analyses.communities.evidence import Pairs, Rates
from flockwatch.analyses.communities.joins import Groups, joined
from flockwatch.analyses.communities.moves import by_modularity
from flockwatch.analyses.communities.search import settled
from flockwatch.analyses.communities.ties import Ties
from flockwatch.core.arrays import Float64s, Int32s
from flockwatch.core.labels import members_of, parents_of, relabelled, renumbered, totals

_FRAGMENT = 0.1  # of the mean community; a smaller unconnected part is not worth one of the few
_ATTEMPTS = 4
_PASSES = 20


def exactly(ties: Ties, labels: Int32s, count: int) -> Int32s:
    """`count` connected groups near `labels`, or one an account if there are too few accounts."""
    parts = ties.pieces(np.zeros(len(ties), np.int32))
    sizes = totals(parts, ties.degrees > 0)
    kept = sizes >= min(max(_FRAGMENT * sizes.sum() / count, 1), sizes.max())
    kept[np.argsort(-sizes, kind="stable")[count:]] = False
    inside = members_of(parts, kept)
    count = min(count, int(inside.sum()))
    for attempts_left in reversed(range(_ATTEMPTS)):
        labels = renumbered(np.where(inside, ties.pieces(labels), -1))
        if labels.max() + 1 != count:
            labels = _resized(ties, labels, count)
            labels = settled_in_number(ties.tempered, labels) if attempts_left else labels
    return labels


def shortfall(ties: Ties, labels: Int32s, count: int) -> str:
    """Why `labels` are not `count` groups that hold every linked account; empty if they are."""
    reasons = []
    if (found := labels.max(initial=-1) + 1) < count:
        reasons.append(
            f"there are {found:,} communities, not {count:,}, as only {np.sum(labels >= 0):,} "
            "linked accounts can be divided"
        )
    if left := np.count_nonzero(ties.degrees[labels < 0]):
        reasons.append(
            f"{left:,} linked accounts have no community: unconnected parts never share one, "
            f"and theirs are too small or too many for {count:,}"
        )
    return "; ".join(reasons)


def settled_in_number(ties: Ties, labels: Int32s, warm: bool = False) -> Int32s:
    """`settled`, unless that drains a group, as it does when they are more than the graph bears.

    Then modularity is raised instead, at the resolution that fits them (Newman 2016).
    """
    moved = settled(ties, labels, warm)
    if moved.max() == labels.max() and (2 * totals(moved) >= totals(labels)).all():
        return moved
    rates = Rates.of(ties.contracted(labels))
    resolution = rates.background * exprel(np.log(rates.within / rates.background))
    return renumbered(by_modularity(ties, labels, ties.masses * np.sqrt(resolution), _PASSES))


def _resized(ties: Ties, labels: Int32s, count: int) -> Int32s:
    """Joins the pairs that lose least. Too few groups are divided first, and keep their borders."""
    cells, inside, resolution = labels, labels >= 0, 1.0
    while cells.max() + 1 < count:
        pieces = ties.pieces(modules(ties, cells, inside, resolution))
        cells, resolution = renumbered(np.where(inside, pieces, -1)), 2 * resolution
    rates, parents = Rates.of(ties.contracted(labels)), parents_of(cells, labels)

    def loss(groups: Groups, pairs: Pairs, samples: Int32s) -> Float64s:
        weighted, too_many = Pairs(groups.weighted), cells is labels
        saved = weighted.own_rates(rates) if too_many else weighted.by_themselves()
        allowed = too_many | pairs.are_siblings(parents[samples])
        return np.where(allowed, saved - saved.max(initial=0) - 1, np.inf)

    return relabelled(cells, joined(Groups.of(ties).contracted(cells), loss, count))
