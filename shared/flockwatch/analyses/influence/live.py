"""Influence clusters that follow a stream of changes, under the `nearest` rule."""

import numpy as np
import polars as pl

from flockwatch.analyses.influence.dynamic_adjacency import DynamicAdjacency
from flockwatch.analyses.influence.nearest import PLACEMENT, NearestRootSearch
from flockwatch.analyses.influence.network import Network
from flockwatch.analyses.influence.reach import reach
from flockwatch.analyses.influence.roots import IdOrder, elect_roots
from flockwatch.core.arrays import Int32s, Int64s, Keys, grown
from flockwatch.core.capacity import is_tight
from flockwatch.core.keys import mixed_key
from flockwatch.core.settings.influence import InfluenceSettings
from flockwatch.core.threads import in_threads

# From this many changes, a round number, the two directions are updated in threads of their own.
_WORTH_A_THREAD = 50_000
_PLACED_AT_ONCE = 1 << 16  # accounts; a round number that keeps an election's copies small


class LiveInfluence:
    """The clusters of `Clusters` under the `nearest` rule, repaired after each batch of changes.

    They always equal a fresh computation with the roots of the last election. Accounts are numbered
    densely in order of arrival. No result depends on those numbers.
    """

    def __init__(self, settings: InfluenceSettings) -> None:
        self._settings = settings
        self._keys: Keys = np.empty(0, np.uint64)
        self._targets, self._audience = DynamicAdjacency(), DynamicAdjacency()
        self._nearest = NearestRootSearch(self._network, np.empty(0, np.int32), settings.level)
        self._placed: Keys = np.empty(0, np.uint64)  # the key of each placement, to tell a change
        self._election_due = False

    @property
    def roots(self) -> Int32s:
        """The roots of the last election, in rank order."""
        return self._nearest.roots

    def apply(self, keys: Keys, sources: Int32s, targets: Int32s, changes: Int64s) -> Int32s:
        """Add signed changes to edge weights. Returns the accounts whose placement changed.

        `keys` holds the key of every account so far. An edge exists while its sum is above 0.
        """
        self._keys = np.require(keys, np.uint64, ["C", "W"])
        sources, targets = (np.require(ends, np.int32, ["C", "W"]) for ends in (sources, targets))
        changes = np.require(changes, np.int64, ["C", "W"])
        self._placed = grown(self._placed, len(keys))
        directions = (self._targets, sources, targets), (self._audience, targets, sources)
        each = in_threads if len(changes) > _WORTH_A_THREAD and not is_tight() else map
        sums, _ = each(lambda way: way[0].add(len(keys), way[1], way[2], changes), directions)
        self._election_due |= bool(np.any((sums > 0) != (sums > changes)))
        return self._record(self._nearest.repair(self._network, sources, targets, sums))

    def elect(self, id_order: IdOrder) -> Int32s:
        """Elect the roots anew. Returns the accounts whose placement changed."""
        if not self._election_due:
            return self.roots[:0]
        network, settings = self._network, self._settings
        by_reach = settings.rank == "reach"
        scores = reach(network, settings).sizes if by_reach else network.audience_sizes
        roots = elect_roots(scores, settings.top, id_order)
        self._election_due = False
        if np.array_equal(roots, self.roots):
            return roots[:0]
        del self._nearest  # so that two are never held
        self._nearest = NearestRootSearch(network, roots, settings.level)
        return self._record(np.arange(len(self._keys), dtype=np.int32))

    def placements(self, accounts: Int32s) -> pl.DataFrame:
        """The Int32 columns of PLACEMENT, a row for each account; -1 for none. Ranks start at 0."""
        return pl.DataFrame(dict(zip(PLACEMENT, self._nearest.placements(accounts), strict=True)))

    @property
    def _network(self) -> Network:
        out, into, size = self._targets, self._audience, len(self._keys)
        degrees = out.degrees[:size], into.degrees[:size]
        return Network(out.neighbours, into.neighbours, *degrees, self._keys)

    def _record(self, touched: Int32s) -> Int32s:
        changed = []
        for some in np.array_split(touched, len(touched) // _PLACED_AT_ONCE + 1):
            keys = _keys_of(self._nearest.placements(some))
            changed.append(some[keys != self._placed[some]])
            self._placed[some] = keys
        return np.concatenate(changed)


def _keys_of(placements: Int32s) -> Keys:
    """A 64-bit key for each column; 0 for an account in no cluster."""
    pairs = placements.T.copy().view(np.uint64).T
    keys: Keys = mixed_key(*map(pl.Series, pairs)) * (placements[0] >= 0)
    return keys
