"""Splits communities that are only small cliques, loosely strung together.

The Poisson block model lets a pair of accounts have any number of edges, so it does not see how
unlikely it is that all pairs of a small group have one. The Bernoulli block model here describes
which pairs are adjacent.
"""

import numpy as np
from scipy.special import gammaln

from flockwatch.analyses.communities.adjacency import Adjacency
from flockwatch.analyses.communities.local_moving import move_by_modularity
from flockwatch.analyses.communities.subgroups import SMALLEST_GROUP
from flockwatch.core.arrays import Bools, Float64s, Int32s
from flockwatch.core.labels import members_of, overlaid, parents_of, renumbered, totals

_MAX_NEIGHBOURS = 10  # bounds the search for triangles; the other models see larger cliques
_PASSES = 5  # a rough limit on the local moving that attaches accounts in no triangle


def split_cliques(adjacency: Adjacency, labels: Int32s, due: Bools) -> Int32s:
    """Splits each group with a `due` account into near-cliques, if that describes it better."""
    sparse = totals(labels, adjacency.degrees > _MAX_NEIGHBOURS) == 0
    chosen = sparse & (totals(labels, due) > 0) & (totals(labels) >= 2 * SMALLEST_GROUP)
    members = np.flatnonzero(members_of(labels, chosen)).astype(np.int32)
    if not len(members):
        return labels
    inside = adjacency.within_groups(labels, members).unweighted
    groups = renumbered(labels[members])
    cliques = _around_triangles(inside)
    split = _shortens_description(inside.aggregated(cliques), parents_of(cliques, groups))
    finer = np.full(len(adjacency), -1, np.int32)
    finer[members] = np.where(split[groups], cliques, -1)
    return overlaid(labels, finer)


def _around_triangles(adjacency: Adjacency) -> Int32s:
    """The components that triangles hold together, each with the other accounts that hang on it."""
    matrix = adjacency.matrix
    closed = Adjacency.between_accounts((matrix @ matrix) * matrix)
    cores = renumbered(
        np.where(closed.degrees > 0, closed.components(np.zeros(len(adjacency), np.int32)), -1)
    )
    return adjacency.components(
        move_by_modularity(adjacency, cores, adjacency.null_weights, _PASSES)
    )


def _shortens_description(cliques: Adjacency, parents: Int32s) -> Bools:
    """Whether most pairs in a group's cliques are adjacent, and that saves the labels' cost."""
    sizes = totals(parents, cliques.sizes)
    pairs = sizes * (sizes - 1) / 2
    internal_pairs = totals(parents, cliques.sizes * (cliques.sizes - 1) / 2)
    edges, internal = totals(parents, cliques.volumes) / 2, totals(parents, cliques.internal)
    saved = (
        _log_binomial(pairs, edges)
        - _log_binomial(internal_pairs, internal)
        - _log_binomial(pairs - internal_pairs, edges - internal)
    )
    cost = gammaln(sizes + 1) - totals(parents, gammaln(cliques.sizes + 1))
    cost += totals(parents, np.log1p(cliques.sizes)) - np.log1p(sizes)
    whole = totals(parents, cliques.sizes < SMALLEST_GROUP) == 0
    shorter: Bools = whole & (2 * internal > internal_pairs) & (saved > cost)
    return shorter


def _log_binomial(pairs: Float64s, edges: Float64s) -> Float64s:
    """The nats that it takes to say which of the pairs are adjacent."""
    length: Float64s = gammaln(pairs + 1) - gammaln(edges + 1) - gammaln(pairs - edges + 1)
    return length
