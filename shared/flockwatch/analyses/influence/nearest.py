"""The `nearest` rule: a multi-source breadth-first search that also repairs its own result.

It is a label-correcting search. Every account holds two labels: its best place in any cluster, and
its best place in any other. A root's first label is its own cluster, so its second is its parent.
An account offers its labels to its audience, who may take them one level further out. An account
whose label has lost its support relaxes all its edges again. Labels rest only on labels of a lower
level, so there is one state in which nothing is left to offer, whatever the order of the work.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from flockwatch.analyses.influence.network import Network
from flockwatch.core.arrays import Int32s, Int64s, Keys, grown, kernel
from flockwatch.core.prefetch import AHEAD, prefetch

PLACEMENT = ("root", "level", "via", "parent", "parent_level", "rank")

# A cluster is named by its root's rank. `weight` is that of the edge to `via`, and `detour` is 1 if
# the label extends the second label of `via`, who belongs to another cluster.
_LABELS = {  # by the bytes of the network's weights
    size: np.dtype(
        [("rank", "i4"), ("via", "i4"), ("level", "u2"), ("detour", "i2"), ("weight", f"i{size}")]
    )
    for size in (4, 8)
}
_OFFERS = np.dtype([("rank", "i4"), ("rank2", "i4"), ("level", "u2"), ("level2", "u2")])
# An empty label or offer has all its bits set, which makes its level worse than any other.
_NONE, _NO_LEVEL = -1, 2**16 - 1
_QUEUED, _UNSUPPORTED, _TOUCHED = 1, 2, 4

type _Records = NDArray[np.void]
type _Record = Any
type _Offer = tuple[int, int, np.int16, int, int]  # the fields of a label


class NearestRootSearch:
    """The clusters of some roots, given in rank order, out to `level`."""

    def __init__(self, network: Network, roots: Int32s, level: int) -> None:
        self.roots = roots
        self._level = level
        self._labels: _Records = np.empty(0, _LABELS[4])  # of account a: at 2a and 2a + 1
        self._offers: _Records = np.empty(0, _OFFERS)  # what each account last offered its audience
        self._flags: NDArray[np.uint8] = np.empty(0, np.uint8)
        self._make_room(network)
        own = 2 * roots.astype(np.int64)
        self._labels["rank"][own] = np.arange(len(roots))
        self._labels["level"][own] = 0
        self._search(network, roots, roots[:0], roots[:0], np.empty(0, np.int64))

    def repair(self, network: Network, sources: Int32s, targets: Int32s, weights: Int64s) -> Int32s:
        """Catch up with edges that took these weights in turn. Returns the accounts touched."""
        self._make_room(network)
        return self._search(network, self.roots[:0], sources, targets, weights)

    def placements(self, accounts: Int32s) -> Int32s:
        """A row for each of PLACEMENT and a column for each account; -1 for none."""
        self._grow(int(accounts.max(initial=-1)) + 1)
        first = self._labels.take(2 * accounts)
        table = np.full((len(PLACEMENT), len(accounts)), -1, np.int32)
        root, level, via, parent, parent_level, rank = table
        placed = np.flatnonzero(first["level"] != _NO_LEVEL)
        root[placed], level[placed] = self.roots[first["rank"][placed]], first["level"][placed]
        np.copyto(via, first["via"], where=level > 0)
        rooted = np.flatnonzero(level == 0)
        rank[rooted] = first["rank"][rooted]
        second = self._labels.take(2 * accounts[rooted] + 1)
        found = second["level"] != _NO_LEVEL
        parent[rooted[found]] = self.roots[second["rank"][found]]
        parent_level[rooted[found]] = second["level"][found]
        return table

    def _make_room(self, network: Network) -> None:
        self._labels = self._labels.astype(_LABELS[network.targets.weights.itemsize], copy=False)
        self._grow(len(network.keys))

    def _grow(self, size: int) -> None:
        self._flags = grown(self._flags, size)
        self._labels = _with_empty(self._labels, 2 * size)
        self._offers = _with_empty(self._offers, size)

    def _search(
        self, network: Network, seeds: Int32s, sources: Int32s, targets: Int32s, weights: Int64s
    ) -> Int32s:
        queue, touched = np.empty((2, len(network.keys) + 1), np.int32)
        if len(self.roots) == 0:
            return touched[:0]
        queue[: len(seeds)] = seeds
        self._flags[seeds] = _QUEUED
        state = self._labels, self._offers, self._flags, self._level
        count = _search(network, *state, sources, targets, weights, queue, len(seeds), touched)
        self._flags[touched[:count]] = 0
        return touched[:count]


def _with_empty(records: _Records, size: int) -> _Records:
    """`grown` with empty records. As plain words, that takes a tenth of the time."""
    if size <= len(records):
        return records
    words = records.itemsize // 4
    larger = grown(records.view(np.int32), size * words, _NONE)
    return larger[: len(larger) // words * words].view(records.dtype)


@kernel
def _search(
    network: Network,
    labels: _Records,
    offers: _Records,
    flags: NDArray[np.uint8],
    limit: int,
    sources: Int32s,
    targets: Int32s,
    weights: Int64s,
    queue: Int32s,
    tail: int,
    touched: Int32s,
) -> int:
    """Relax the changed edges, then empty the circular queue. Returns the length of `touched`."""
    out_edges, audience, keys = network.targets, network.audience, network.keys
    for row in range(len(sources)):
        source, target = sources[row], targets[row]
        first, second = labels[2 * source], labels[2 * source + 1]
        work = _relax(first, second, offers[target], target, weights[row], keys)
        if work and not flags[source] & _QUEUED:
            queue[tail] = source
            tail += 1
        flags[source] |= work
    head = count = 0
    while head != tail:
        account = queue[head]
        head = head + 1 if head + 1 < len(queue) else 0
        first, second = labels[2 * account], labels[2 * account + 1]
        if flags[account] & _UNSUPPORTED:
            _withdraw(first)
            _withdraw(second)
            for slot in range(out_edges.starts[account], out_edges.stops[account]):
                target, weight = out_edges.accounts[slot], out_edges.weights[slot]
                if weight > 0:
                    _relax(first, second, offers[target], target, weight, keys)
        if not flags[account] & _TOUCHED:
            touched[count] = account
            count += 1
        flags[account] = _TOUCHED
        offered = offers[account]
        if not _update_offers(first, second, offered, limit):
            continue
        for slot in range(audience.starts[account], audience.stops[account]):
            # Without it, an election on 10M edges takes a tenth longer.
            prefetch(labels, 2 * audience.accounts[min(slot + AHEAD, len(audience.accounts) - 1)])
            source, weight = audience.accounts[slot], audience.weights[slot]
            if weight > 0:
                first, second = labels[2 * source], labels[2 * source + 1]
                work = _relax(first, second, offered, account, weight, keys)
                if work and not flags[source] & _QUEUED:
                    queue[tail] = source
                    tail = tail + 1 if tail + 1 < len(queue) else 0
                flags[source] |= work
    return count


@kernel
def _update_offers(first: _Record, second: _Record, offered: _Record, limit: int) -> bool:
    """Put in `offered` the labels that can go a level further. Returns whether that changed it."""
    before = offered.rank, offered.level, offered.rank2, offered.level2
    offered.rank = first.rank if first.level < limit else _NONE
    offered.level = first.level + 1 if first.level < limit else _NO_LEVEL
    offered.rank2 = second.rank if second.level < limit else _NONE
    offered.level2 = second.level + 1 if second.level < limit else _NO_LEVEL
    return before != (offered.rank, offered.level, offered.rank2, offered.level2)


@kernel
def _relax(
    first: _Record, second: _Record, offered: _Record, via: int, weight: int, keys: Keys
) -> int:
    """Take what `via` offers over an edge of this weight. Returns the flags of the work left."""
    if _is_unsupported(first, offered, via, weight) or _is_unsupported(
        second, offered, via, weight
    ):
        return _QUEUED | _UNSUPPORTED
    work = 0
    for detour in range(2):
        rank, level = (offered.rank2, offered.level2) if detour else (offered.rank, offered.level)
        offer = rank, level, np.int16(detour), via, weight
        if weight <= 0 or level == _NO_LEVEL or not _beats(offer, second, keys):
            break
        if _beats(offer, first, keys):
            if rank != first.rank:
                held = first.rank, first.level, first.detour, first.via, first.weight
                _take(held, second)
            _take(offer, first)
            work = _QUEUED
        elif rank != first.rank:
            _take(offer, second)
            work = _QUEUED
    return work


@kernel
def _beats(offer: _Offer, label: _Record, keys: Keys) -> bool:
    """The nearer root wins, then the heavier interaction, no detour, the higher rank, the key."""
    rank, level, detour, via, weight = offer
    if level != label.level:
        return bool(level < label.level)
    if weight != label.weight:
        return bool(weight > label.weight)
    if detour != label.detour:
        return bool(detour < label.detour)
    return bool(rank < label.rank if rank != label.rank else keys[via] < keys[label.via])


@kernel
def _is_unsupported(label: _Record, offered: _Record, via: int, weight: int) -> bool:
    """Whether the label came from `via`, who now offers less."""
    if label.via != via:
        return False
    rank, level = (offered.rank2, offered.level2) if label.detour else (offered.rank, offered.level)
    return bool(rank != label.rank or level > label.level or weight < label.weight)


@kernel
def _take(offer: _Offer, label: _Record) -> None:
    label.rank, label.level, label.detour, label.via, label.weight = offer


@kernel
def _withdraw(label: _Record) -> None:
    if label.level > 0:
        label.rank, label.level, label.via = _NONE, _NO_LEVEL, _NONE
