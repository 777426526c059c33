"""The `nearest` rule, computed and repaired by the same search from all roots at once.

Every account holds two claims: its best place in any cluster, and its best place in any other.
A root's first claim is its own cluster, so its second is its parent. An account announces its
claims to its audience, who may take them one level further out. An account whose claim has lost
its support asks all its targets again. Claims rest only on claims of a lower level, so there is
one state in which nothing is left to announce, whatever the order of the work.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from flockwatch.analyses.influence.network import Network
from flockwatch.core.arrays import Int32s, Int64s, grown, kernel
from flockwatch.core.prefetch import AHEAD, prefetch

PLACEMENT = ("root", "level", "via", "parent", "parent_level", "rank")

# A cluster is named by its root's rank. `weight` and `key` are those of the edge to `via`, and
# `detour` is 1 if the claim extends the second claim of `via`, who belongs to another cluster.
_CLAIM = np.dtype(
    {
        "names": ["rank", "level", "detour", "via", "key", "weight"],
        "formats": ["i4", "i4", "i4", "i4", "u8", "i8"],
    }
)
_NEWS = np.dtype([("rank", "i4"), ("level", "i4"), ("rank2", "i4"), ("level2", "i4")])
_NONE = 2**30  # as a rank and a level: worse than any other
_QUEUED, _UNSUPPORTED, _TOUCHED = 1, 2, 4

_Records: TypeAlias = NDArray[np.void]
_Record: TypeAlias = Any
_Offer: TypeAlias = tuple[int, int, np.int32, int, np.uint64, int]  # the fields of a claim


class Nearest:
    """The clusters of some roots, given in rank order, out to `level`."""

    def __init__(self, network: Network, roots: Int32s, level: int) -> None:
        self.roots = roots
        self._level = level
        self._claims: _Records = np.empty(0, _CLAIM)  # of account a: at 2a and 2a + 1
        self._news: _Records = np.empty(0, _NEWS)  # what each account last offered its audience
        self._flags: NDArray[np.uint8] = np.empty(0, np.uint8)
        self._make_room(len(network.keys))
        own = 2 * roots.astype(np.int64)
        self._claims["rank"][own] = np.arange(len(roots))
        self._claims["level"][own] = 0
        self._settle(network, roots, roots[:0], roots[:0], np.empty(0, np.int64))

    def repair(self, network: Network, sources: Int32s, targets: Int32s, weights: Int64s) -> Int32s:
        """Catch up with edges that took these weights in turn. Returns the accounts touched."""
        self._make_room(len(network.keys))
        return self._settle(network, self.roots[:0], sources, targets, weights)

    def placements(self, accounts: Int32s) -> Int32s:
        """A row for each of PLACEMENT and a column for each account; -1 for none."""
        first = self._claims.take(2 * accounts)
        table = np.full((len(PLACEMENT), len(accounts)), -1, np.int32)
        root, level, via, parent, parent_level, rank = table
        placed = np.flatnonzero(first["level"] != _NONE)
        root[placed], level[placed] = self.roots[first["rank"][placed]], first["level"][placed]
        np.copyto(via, first["via"], where=level > 0)
        heads = np.flatnonzero(level == 0)
        rank[heads] = first["rank"][heads]
        second = self._claims.take(2 * accounts[heads] + 1)
        found = second["level"] != _NONE
        parent[heads[found]] = self.roots[second["rank"][found]]
        parent_level[heads[found]] = second["level"][found]
        return table

    def _make_room(self, size: int) -> None:
        if size > len(self._flags):
            self._flags = grown(self._flags, size)
            self._claims = grown(self._claims, 2 * len(self._flags), _NONE)
            self._news = grown(self._news, len(self._flags), _NONE)

    def _settle(
        self, network: Network, seeds: Int32s, sources: Int32s, targets: Int32s, weights: Int64s
    ) -> Int32s:
        queue, touched = np.empty((2, len(self._flags) + 1), np.int32)
        if len(self.roots) == 0:
            return touched[:0]
        queue[: len(seeds)] = seeds
        self._flags[seeds] = _QUEUED
        state = self._claims, self._news, self._flags, self._level
        count = _settle(network, *state, sources, targets, weights, queue, len(seeds), touched)
        self._flags[touched[:count]] = 0
        return touched[:count]


@kernel
def _settle(
    network: Network,
    claims: _Records,
    news: _Records,
    flags: NDArray[np.uint8],
    limit: int,
    sources: Int32s,
    targets: Int32s,
    weights: Int64s,
    queue: Int32s,
    tail: int,
    touched: Int32s,
) -> int:
    """Hear the changed edges, then empty the circular queue. Returns the length of `touched`."""
    asked, audience, keys = network.targets, network.audience, network.keys
    for row in range(len(sources)):
        source, target = sources[row], targets[row]
        first, second = claims[2 * source], claims[2 * source + 1]
        work = _hear(first, second, news[target], target, keys[target], weights[row])
        if work and not flags[source] & _QUEUED:
            queue[tail] = source
            tail += 1
        flags[source] |= work
    head = count = 0
    while head != tail:
        account = queue[head]
        head = head + 1 if head + 1 < len(queue) else 0
        first, second = claims[2 * account], claims[2 * account + 1]
        if flags[account] & _UNSUPPORTED:
            _withdraw(first)
            _withdraw(second)
            for slot in range(asked.starts[account], asked.stops[account]):
                target, weight = asked.accounts[slot], asked.weights[slot]
                if weight > 0:
                    _hear(first, second, news[target], target, keys[target], weight)
        if not flags[account] & _TOUCHED:
            touched[count] = account
            count += 1
        flags[account] = _TOUCHED
        said, key = news[account], keys[account]
        if not _announce(first, second, said, limit):
            continue
        for slot in range(audience.starts[account], audience.stops[account]):
            prefetch(claims, 2 * audience.accounts[min(slot + AHEAD, len(audience.accounts) - 1)])
            source, weight = audience.accounts[slot], audience.weights[slot]
            if weight > 0:
                first, second = claims[2 * source], claims[2 * source + 1]
                work = _hear(first, second, said, account, key, weight)
                if work and not flags[source] & _QUEUED:
                    queue[tail] = source
                    tail = tail + 1 if tail + 1 < len(queue) else 0
                flags[source] |= work
    return count


@kernel
def _announce(first: _Record, second: _Record, said: _Record, limit: int) -> bool:
    """Put in `said` the claims that can go a level further. Returns whether that changed it."""
    before = said.rank, said.level, said.rank2, said.level2
    said.rank = first.rank if first.level < limit else _NONE
    said.level = first.level + 1 if first.level < limit else _NONE
    said.rank2 = second.rank if second.level < limit else _NONE
    said.level2 = second.level + 1 if second.level < limit else _NONE
    return before != (said.rank, said.level, said.rank2, said.level2)


@kernel
def _hear(
    first: _Record, second: _Record, said: _Record, via: int, key: np.uint64, weight: int
) -> int:
    """Take what `via` said over an edge of this weight. Returns the flags of the work left."""
    if _is_unsupported(first, said, via, weight) or _is_unsupported(second, said, via, weight):
        return _QUEUED | _UNSUPPORTED
    work = 0
    for detour in range(2):
        rank, level = (said.rank2, said.level2) if detour else (said.rank, said.level)
        offer = rank, level, np.int32(detour), via, key, weight
        if weight <= 0 or level == _NONE or not _beats(offer, second):
            break
        if _beats(offer, first):
            if rank != first.rank:
                held = first.rank, first.level, first.detour, first.via, first.key, first.weight
                _take(held, second)
            _take(offer, first)
            work = _QUEUED
        elif rank != first.rank:
            _take(offer, second)
            work = _QUEUED
    return work


@kernel
def _beats(offer: _Offer, claim: _Record) -> bool:
    """The nearer root wins, then the heavier interaction, no detour, the higher rank, the key."""
    rank, level, detour, _, key, weight = offer
    if level != claim.level:
        return bool(level < claim.level)
    if weight != claim.weight:
        return bool(weight > claim.weight)
    if detour != claim.detour:
        return bool(detour < claim.detour)
    return bool(rank < claim.rank if rank != claim.rank else key < claim.key)


@kernel
def _is_unsupported(claim: _Record, said: _Record, via: int, weight: int) -> bool:
    """Whether the claim came from `via`, who now offers less."""
    if claim.via != via:
        return False
    rank, level = (said.rank2, said.level2) if claim.detour else (said.rank, said.level)
    return bool(rank != claim.rank or level > claim.level or weight < claim.weight)


@kernel
def _take(offer: _Offer, claim: _Record) -> None:
    claim.rank, claim.level, claim.detour, claim.via, claim.key, claim.weight = offer


@kernel
def _withdraw(claim: _Record) -> None:
    if claim.level > 0:
        claim.rank = claim.level = claim.via = _NONE
