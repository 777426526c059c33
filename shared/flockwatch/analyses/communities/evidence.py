"""Description lengths, in nats: what a partition saves, and what naming its members costs.

The model is a degree-corrected planted partition. Ties fall inside each group at a rate of its
own, and between groups at one background rate; a rate of 1 is what the degrees alone predict.
Each function takes ties whose nodes are the groups.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import gammaln, xlogy

from flockwatch.analyses.communities.moves import excess
from flockwatch.analyses.communities.ties import Ties
from flockwatch.core.arrays import Bools, Float64s, Int32s


@dataclass(frozen=True)
class Rates:
    """The mean rate of ties inside groups, and the rate between them."""

    within: float
    background: float

    @classmethod
    def of(cls, groups: Ties) -> "Rates":
        """The rates that fit; one imagined tie on each side keeps them positive."""
        total, inner = max(groups.volumes.sum() / 2, 1e-30), groups.inner.sum()
        expected = (groups.volumes**2).sum() / (4 * total)
        return cls((inner + 1) / (expected + 1), (total - inner + 1) / (total - expected + 1))


def saving(groups: Ties, price: float) -> float:
    """What the partition saves over no partition, when naming costs `price` times its length."""
    total, background = groups.volumes.sum() / 2, Rates.of(groups).background
    fit = excess(groups.inner, background * groups.volumes**2 / (4 * total)).sum()
    fit += total * (np.log(background) + 1 - background)
    naming = gammaln(groups.sizes.sum() + 1) - gammaln(groups.sizes + 1).sum()
    naming += np.log1p(groups.sizes).sum() - np.log1p(groups.sizes.sum())
    return float(fit - price * naming)


def payback(groups: Ties) -> float:
    """How many times over a partition of two or more groups pays for naming its members."""
    fit = saving(groups, 0)
    return fit / (fit - saving(groups, 1))


def naming_cost(sizes: Float64s, other_sizes: Float64s) -> Float64s:
    """The length of saying who is in which of two groups, and of the one more rate."""
    both = sizes + other_sizes
    cost: Float64s = gammaln(both + 2) - gammaln(sizes + 1) - gammaln(other_sizes + 1)
    return cost


def bisection(inner: Float64s, other_inner: Float64s, cut: Float64s) -> Float64s:
    """What it saves to cut a graph in two; nothing unless the cut is lighter than by chance."""
    volume, other_volume = 2 * inner + cut, 2 * other_inner + cut
    ends = volume + other_volume + 1e-30
    background = np.minimum((cut + 1e-9) / (volume * other_volume / ends + 1e-9), 1)
    saved: Float64s = ends / 2 * (np.log(background) + 1 - background)
    saved += excess(inner, background * volume**2 / (2 * ends))
    return saved + excess(other_inner, background * other_volume**2 / (2 * ends))


class Pairs:
    """Each pair of groups with a tie, and what several codes save by keeping the two apart."""

    def __init__(self, groups: Ties) -> None:
        entries = groups.matrix.tocoo()
        rank = groups.sizes * len(groups) + np.arange(len(groups))  # by size, then by number
        once = rank[entries.row] < rank[entries.col]
        self.smaller: Int32s = entries.row[once]
        self.larger: Int32s = entries.col[once]
        self._sizes = groups.sizes
        self._between = entries.data[once].astype(np.float64)
        self._inner = self._both(groups.inner)
        self._volumes = self._both(groups.volumes)
        self._ends = groups.volumes.sum()

    @cached_property
    def cost(self) -> Float64s:
        """Of naming the members of the two groups."""
        return naming_cost(*self._both(self._sizes))

    def are_siblings(self, parents: Int32s) -> Bools:
        """Whether the two of each pair have the same parent."""
        same: Bools = parents[self.smaller] == parents[self.larger]
        return same

    def own_rates(self, rates: Rates) -> Float64s:
        """The saving when each group has a rate of its own."""

        def fit(inner: Float64s, volume: Float64s) -> Float64s:
            saved: Float64s = excess(inner, rates.background * volume**2 / (2 * self._ends))
            return saved

        return self._apart(fit)

    def by_themselves(self) -> Float64s:
        """The saving if the rest of the graph were not there."""
        return bisection(*self._inner, self._between)

    def one_rate(self, rates: Rates) -> Float64s:
        """The saving when all groups share a rate, which overlooks small groups (Newman 2016)."""
        expected = self._volumes[0] * self._volumes[1] / self._ends
        contrast = float(np.log(rates.within / rates.background))
        saved: Float64s = expected * (rates.within - rates.background) - self._between * contrast
        return saved

    def walks(self) -> Float64s:
        """The saving under the map equation, for a walk of one step a tie (Rosvall 2008)."""

        def fit(inner: Float64s, volume: Float64s) -> Float64s:
            exits = np.maximum(volume - 2 * inner, 0)
            saved: Float64s = xlogy(exits, exits) - xlogy(exits + volume, exits + volume) / 2
            return saved

        exits = 2 * self._between.sum()
        fewer = np.maximum(exits - 2 * self._between, 0)
        index: Float64s = (xlogy(fewer, fewer) - xlogy(exits, exits)) / 2
        return self._apart(fit) + index

    def _apart(self, fit: Callable[[Float64s, Float64s], Float64s]) -> Float64s:
        (inner, other_inner), (volume, other_volume) = self._inner, self._volumes
        together = fit(inner + other_inner + self._between, volume + other_volume)
        return fit(inner, volume) + fit(other_inner, other_volume) - together

    def _both(self, values: Float64s) -> tuple[Float64s, Float64s]:
        return values.take(self.smaller), values.take(self.larger)
