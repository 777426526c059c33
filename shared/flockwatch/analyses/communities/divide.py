"""Looks inside communities for cells: smaller groups that may be subcommunities, or split off."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from flockwatch.analyses.communities.evidence import bisection, naming_cost
from flockwatch.analyses.communities.moves import by_likelihood, by_modularity, louvain
from flockwatch.analyses.communities.ties import Ties
from flockwatch.core.arrays import Bools, Int32s
from flockwatch.core.labels import (
    grouped,
    overlaid,
    overlaps,
    parents_of,
    relabelled,
    renumbered,
    strongest,
    totals,
)
from flockwatch.core.sparse import rows_within
from flockwatch.core.threads import in_threads

SMALLEST = 3  # accounts in a community or subcommunity
_BATCH = 200_000  # tie ends that are divided together, so that they stay in the cache
_PASSES = 3
_FINE = 4.0  # the resolution that tight cells start from
_LEFTOVERS = 0.05  # of a group
_PAYBACK = 2 / 3  # of a cell's naming cost; what Louvain finds in a random graph pays about half


def modules(ties: Ties, labels: Int32s, due: Bools, resolution: float) -> Int32s:
    """Louvain's groups inside each group whose accounts are `due`; -1 for other accounts."""
    return _in_batches(
        ties, labels, due, lambda inside, parents, _: _louvain(inside, parents, resolution)
    )


def broad_cells(ties: Ties, labels: Int32s, due: Bools) -> Int32s:
    """Those `modules` that chance would not explain, and one cell a group for the others."""

    def cells_of(inside: Ties, parents: Int32s, _: Int32s) -> Int32s:
        return _pooled(inside, _louvain(inside, parents, 1.0), parents)

    return _in_batches(ties, labels, due, cells_of)


def tight_cells(ties: Ties, labels: Int32s, due: Bools, background: float) -> Int32s:
    """Like `broad_cells`, but grown from small modules by likelihood, which sees tiny groups."""

    def cells_of(inside: Ties, parents: Int32s, accounts: Int32s) -> Int32s:
        cells = _louvain(inside, parents, _FINE)
        inner = inside.contracted(cells).inner
        cells = by_likelihood(inside, cells, ties.masses[accounts], inner, background, 0.0)
        return _pooled(inside, renumbered(cells), parents)

    return _in_batches(ties, labels, due, cells_of)


def nested(ties: Ties, labels: Int32s, cells: Int32s) -> Int32s:
    """`cells` mended to fit the groups: an account outside its cell's group joins a neighbour's."""
    shared = overlaps(cells, labels)
    main = strongest(shared.first, shared.counts)
    main = main[shared.counts[main] >= SMALLEST]
    homes = np.full(cells.max(initial=-1) + 1, -1, np.int32)
    homes[shared.first[main]] = shared.second[main]
    cells = np.where((labels >= 0) & (relabelled(cells, homes) == labels), cells, -1)
    cells = by_modularity(_ties_from(ties, labels, cells < 0), cells, np.zeros(len(ties)), 10)
    largest = main[strongest(shared.second[main], shared.counts[main])]
    defaults = np.full(labels.max(initial=-1) + 1, -1, np.int32)
    defaults[shared.second[largest]] = shared.first[largest]
    return overlaid(labels, np.where(cells >= 0, cells, relabelled(labels, defaults)))


def _ties_from(ties: Ties, labels: Int32s, chosen: Bools) -> Ties:
    """Only the ties that lead from a `chosen` account to its own group."""
    rows = rows_within(ties.matrix[np.flatnonzero(chosen)], labels[chosen], labels)
    starts = rows.indptr[np.append(0, np.cumsum(chosen))]
    return Ties.between_accounts(csr_array((rows.data, rows.indices, starts), ties.matrix.shape))


def _in_batches(
    ties: Ties, labels: Int32s, due: Bools, cells_of: Callable[[Ties, Int32s, Int32s], Int32s]
) -> Int32s:
    """Calls `cells_of` with the inner ties of some whole groups, their labels and accounts."""
    starts, members = grouped(np.where(due, labels, -1))
    ends_before = np.append(0, np.cumsum(ties.degrees[members], dtype=np.int64))[starts[:-1]]
    firsts = starts[np.unique(ends_before // _BATCH, return_index=True)[1]]
    batches = [batch for batch in np.split(members, firsts[1:]) if len(batch)]
    batches.sort(key=len, reverse=True)

    def divide(batch: Int32s) -> Int32s:
        return cells_of(ties.inside(labels, batch), renumbered(labels[batch]), batch)

    cells, count = np.full(len(ties), -1, np.int32), 0
    for batch, found in zip(batches, in_threads(divide, batches), strict=True):
        cells[batch] = found + count
        count += int(found.max()) + 1
    return cells


def _louvain(inside: Ties, parents: Int32s, resolution: float) -> Int32s:
    """Each group is judged as a graph of its own."""
    ends = np.maximum(totals(parents, inside.volumes), 1e-30)
    return louvain(inside, inside.volumes * np.sqrt(resolution / ends)[parents], _PASSES)


def _pooled(inside: Ties, cells: Int32s, labels: Int32s) -> Int32s:
    """Tests each cell against the rest of its group, and pools those that fail."""
    groups, parents = inside.contracted(cells), parents_of(cells, labels)
    cut = groups.volumes - 2 * groups.inner
    rest = totals(parents, groups.volumes)[parents] / 2 - groups.inner - cut
    saved = bisection(groups.inner, np.maximum(rest, 0), np.maximum(cut, 0))
    cost = naming_cost(groups.sizes, totals(parents, groups.sizes)[parents] - groups.sizes)
    real = (groups.sizes >= SMALLEST) & (saved > _PAYBACK * cost)
    # A few leftovers would make a pool with nothing in common.
    real |= (totals(parents, groups.sizes * ~real) < _LEFTOVERS * totals(parents, groups.sizes))[
        parents
    ]
    return overlaid(labels, np.where(real[cells], cells, -1))
