"""Takes apart communities that are only small cliques, loosely strung together.

The other codes let a pair of accounts have any number of ties, so they do not see how unlikely it
is that all pairs of a small group have one. This code says which pairs are tied.
"""

import numpy as np
from scipy.special import gammaln

from flockwatch.analyses.communities.divide import SMALLEST
from flockwatch.analyses.communities.moves import by_modularity
from flockwatch.analyses.communities.ties import Ties
from flockwatch.core.arrays import Bools, Float64s, Int32s
from flockwatch.core.labels import members_of, overlaid, parents_of, renumbered, totals

_MOST_NEIGHBOURS = 10  # bounds the search for triangles; the other codes see larger cliques
_PASSES = 5


def cliques_apart(ties: Ties, labels: Int32s, due: Bools) -> Int32s:
    """Splits each group with a `due` account into its near-cliques, if that is shorter to tell."""
    sparse = totals(labels, ties.degrees > _MOST_NEIGHBOURS) == 0
    chosen = sparse & (totals(labels, due) > 0) & (totals(labels) >= 2 * SMALLEST)
    members = np.flatnonzero(members_of(labels, chosen)).astype(np.int32)
    if not len(members):
        return labels
    inside, groups = ties.inside(labels, members).plain, renumbered(labels[members])
    cells = _around_triangles(inside)
    split = _pays(inside.contracted(cells), parents_of(cells, groups))
    finer = np.full(len(ties), -1, np.int32)
    finer[members] = np.where(split[groups], cells, -1)
    return overlaid(labels, finer)


def _around_triangles(ties: Ties) -> Int32s:
    """The pieces that triangles hold together, each with the other accounts that hang on it."""
    matrix = ties.matrix
    closed = Ties.between_accounts((matrix @ matrix) * matrix)
    cores = renumbered(
        np.where(closed.degrees > 0, closed.pieces(np.zeros(len(ties), np.int32)), -1)
    )
    return ties.pieces(by_modularity(ties, cores, ties.masses, _PASSES))


def _pays(cells: Ties, parents: Int32s) -> Bools:
    """Whether most pairs in each group's cells are tied, and that saves more than naming them."""
    sizes = totals(parents, cells.sizes)
    pairs, near = sizes * (sizes - 1) / 2, totals(parents, cells.sizes * (cells.sizes - 1) / 2)
    tied, inner = totals(parents, cells.volumes) / 2, totals(parents, cells.inner)
    saved = _choice(pairs, tied) - _choice(near, inner) - _choice(pairs - near, tied - inner)
    naming = gammaln(sizes + 1) - totals(parents, gammaln(cells.sizes + 1))
    naming += totals(parents, np.log1p(cells.sizes)) - np.log1p(sizes)
    whole = totals(parents, cells.sizes < SMALLEST) == 0
    pays: Bools = whole & (2 * inner > near) & (saved > naming)
    return pays


def _choice(pairs: Float64s, tied: Float64s) -> Float64s:
    """The nats that it takes to say which of the pairs are tied."""
    length: Float64s = gammaln(pairs + 1) - gammaln(tied + 1) - gammaln(pairs - tied + 1)
    return length
