"""Greedy agglomeration: merges the pairs of groups that the evidence does not keep apart."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from flockwatch.analyses.communities.adjacency import Adjacency
from flockwatch.analyses.communities.description_length import BlockRates, GroupPairs
from flockwatch.analyses.communities.subgroups import SMALLEST_GROUP
from flockwatch.core.arrays import Float64s, Int32s
from flockwatch.core.labels import renumbered
from flockwatch.core.threads import side_by_side

# Two groups stay apart if that gains more than their labels cost. These multiply that cost for the
# block model with a rate for each group, and for the map equation. Both models see small, tight
# groups, which a sparse graph has many of by chance, so they must gain more. Set by trial.
_OWN_RATES_PENALTY = 1.5
_MAP_EQUATION_PENALTY = 2
_THREADED_ENTRIES = 1_000_000  # of the matrix; a rough size below which threads are not started


@dataclass(frozen=True)
class GroupGraph:
    """Groups of accounts as nodes, with the edges between them both weighed and counted."""

    weighted: Adjacency
    unweighted: Adjacency

    @classmethod
    def of(cls, adjacency: Adjacency) -> GroupGraph:
        """Each account as a group."""
        return cls(adjacency, adjacency.unweighted)

    def __len__(self) -> int:
        return len(self.unweighted)

    def aggregated(self, labels: Int32s) -> GroupGraph:
        """One group for each label."""
        if self.weighted.matrix.nnz < _THREADED_ENTRIES:
            return GroupGraph(self.weighted.aggregated(labels), self.unweighted.aggregated(labels))
        both = self.weighted, self.unweighted
        return GroupGraph(*side_by_side(*(partial(each.aggregated, labels) for each in both)))


# Takes groups, the pairs of their unweighted graph, and one original group in each. Gives what
# merging each pair would cost, in nats: the pair is merged if that is negative.
type MergeCost = Callable[[GroupGraph, GroupPairs, Int32s], Float64s]


def separation_evidence(
    groups: GroupGraph,
    pairs: GroupPairs,
    rates: BlockRates,
    penalty: float,
    threshold: float | Float64s,
) -> Float64s:
    """By how many nats each pair exceeds `threshold` times the gain that two communities need.

    One of three models is enough. The block model with a shared rate sees groups of the usual size,
    however faint. The one with a rate for each group and the map equation see small, tight groups.
    """
    cost = threshold * pairs.cost
    shared_rate = (
        np.minimum(pairs.gain_with_shared_rate(rates), pairs.gain_in_isolation()) - penalty * cost
    )
    own_rates = pairs.gain_with_own_rates(rates) - max(_OWN_RATES_PENALTY * penalty, 1) * cost
    map_equation = (
        GroupPairs(groups.weighted).gain_in_map_equation()
        - max(_MAP_EQUATION_PENALTY * min(penalty, 1), 1) * cost
    )
    evidence: Float64s = np.maximum.reduce([shared_rate, own_rates, map_equation])
    # A group that is too small always merges, with the neighbour that it differs from least.
    too_small = groups.unweighted.sizes[pairs.smaller] < SMALLEST_GROUP
    evidence[too_small] = own_rates[too_small] - own_rates.max(initial=0) - 1
    return evidence


def agglomerate(groups: GroupGraph, merge_cost: MergeCost, fewest: int = 0) -> Int32s:
    """Labels for the groups after merging pairs, cheapest first, down to `fewest` at most."""
    labels = representatives = np.arange(len(groups), dtype=np.int32)
    while len(groups) > fewest:
        pairs = GroupPairs(groups.unweighted)
        costs = merge_cost(groups, pairs, representatives)
        order = np.flatnonzero(costs < 0)
        if not len(order):
            break
        order = order[np.argsort(costs[order], kind="stable")]
        # Each group picks its best larger partner, and waits if that one is moving too.
        picks = order[np.sort(np.unique(pairs.smaller[order], return_index=True)[1])]
        if fewest:  # make a quarter of the remaining merges, then weigh the pairs again
            picks = picks[: (len(groups) - fewest + 3) // 4]
        picks = picks[~np.isin(pairs.larger[picks], pairs.smaller[picks], kind="table")]
        targets = np.arange(len(groups), dtype=np.int32)
        targets[pairs.smaller[picks]] = pairs.larger[picks]
        step = renumbered(targets)
        representatives = np.delete(representatives, pairs.smaller[picks])
        labels, groups = step[labels], groups.aggregated(step)
    return labels
