"""Decides which groups belong together."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from flockwatch.analyses.communities.divide import SMALLEST
from flockwatch.analyses.communities.evidence import Pairs, Rates
from flockwatch.analyses.communities.ties import Ties
from flockwatch.core.arrays import Float64s, Int32s
from flockwatch.core.labels import renumbered
from flockwatch.core.threads import in_threads

# Times its naming cost, that a group must save if only its own rate, or only the walk, shows it.
_DENSE_PAYBACK = 1.5
_WALK_PAYBACK = 2
_WORTH_THREADS = 1_000_000  # tie ends


@dataclass(frozen=True)
class Groups:
    """Groups of accounts as nodes, with their ties weighted and counted."""

    weighted: Ties
    plain: Ties

    @classmethod
    def of(cls, ties: Ties) -> "Groups":
        """Each account as a group."""
        return cls(ties, ties.plain)

    def __len__(self) -> int:
        return len(self.plain)

    def contracted(self, labels: Int32s) -> "Groups":
        """One group for each label."""
        if self.weighted.matrix.nnz < _WORTH_THREADS:
            return Groups(self.weighted.contracted(labels), self.plain.contracted(labels))
        return Groups(*in_threads(lambda t: t.contracted(labels), (self.weighted, self.plain)))


# Takes groups, the pairs of their plain ties, and one original group in each. Gives each pair's
# reason to stay apart, in nats: the pair is joined if that is negative.
Reason: TypeAlias = Callable[[Groups, Pairs, Int32s], Float64s]


def distinctness(
    groups: Groups, pairs: Pairs, rates: Rates, price: float, bar: float | Float64s
) -> Float64s:
    """By how much each pair clears `bar` times the evidence that two communities need.

    One of three is enough. The first sees groups of the usual size, however faint; the others
    see small, tight groups, and ask for more since a sparse graph is full of chance ones.
    """
    cost = bar * pairs.cost
    usual = np.minimum(pairs.one_rate(rates), pairs.by_themselves()) - price * cost
    dense = pairs.own_rates(rates) - max(_DENSE_PAYBACK * price, 1) * cost
    closed = Pairs(groups.weighted).walks() - max(_WALK_PAYBACK * min(price, 1), 1) * cost
    reason: Float64s = np.maximum.reduce([usual, dense, closed])
    too_small = groups.plain.sizes[pairs.smaller] < SMALLEST
    reason[too_small] = dense[too_small] - dense.max(initial=0) - 1
    return reason


def joined(groups: Groups, reason: Reason, fewest: int = 0) -> Int32s:
    """Labels for the groups, after joining pairs, surest first, until none or `fewest` are left."""
    labels = samples = np.arange(len(groups), dtype=np.int32)
    while len(groups) > fewest:
        pairs = Pairs(groups.plain)
        apart = reason(groups, pairs, samples)
        order = np.flatnonzero(apart < 0)
        if not len(order):
            break
        order = order[np.argsort(apart[order], kind="stable")]
        # Each group picks its best larger partner, and waits if that one is moving too.
        picks = order[np.sort(np.unique(pairs.smaller[order], return_index=True)[1])]
        if fewest:
            picks = picks[: (len(groups) - fewest + 3) // 4]
        picks = picks[~np.isin(pairs.larger[picks], pairs.smaller[picks], kind="table")]
        targets = np.arange(len(groups), dtype=np.int32)
        targets[pairs.smaller[picks]] = pairs.larger[picks]
        step = renumbered(targets)
        samples = np.delete(samples, pairs.smaller[picks])
        labels, groups = step[labels], groups.contracted(step)
    return labels
