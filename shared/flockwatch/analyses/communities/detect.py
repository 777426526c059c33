"""Finds communities and subcommunities, from nothing or from earlier ones."""

import math
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from flockwatch.analyses.communities.divide import SMALLEST, broad_cells, nested
from flockwatch.analyses.communities.evidence import Rates, payback, saving
from flockwatch.analyses.communities.exactly import exactly, settled_in_number
from flockwatch.analyses.communities.joins import Groups, joined
from flockwatch.analyses.communities.moves import louvain
from flockwatch.analyses.communities.search import changed, restructured, settled
from flockwatch.analyses.communities.seeds import seed_clusters
from flockwatch.analyses.communities.ties import Ties
from flockwatch.core.arrays import Bools, Int32s
from flockwatch.core.labels import members_of, mostly, overlaid, relabelled, renumbered, totals
from flockwatch.core.threads import in_threads, side_by_side

_LEAST_STRICT = 0.5
_LENIENT = (0.4, 0.2)  # tried in turn on a graph whose structure could be chance
_WITNESSES = 32  # neighbours an account, beyond which ties repeat each other's evidence
_EFFORT = 4_000_000  # tie ends that may be spent on trying several seeds
_PASSES = 5
_LARGEST_FRAGMENT = 9
_CLEARLY_BETTER = 0.01  # of the saving


@dataclass(frozen=True)
class Partition:
    """Each account's community and subcommunity, or -1."""

    communities: Int32s
    subcommunities: Int32s
    strictness: float = 1.0  # the share of its naming cost that a community had to save

    @property
    def significant(self) -> bool:
        """False if a random graph could show such communities too."""
        return self.strictness >= _LEAST_STRICT


def detect(ties: Ties, count: int | None = None) -> Partition:
    """The communities of a graph; `count` of them, or as many as it has evidence for."""
    nobody = np.full(len(ties), -1, np.int32)
    if not ties.matrix.nnz:
        return Partition(nobody, nobody)
    seed = _best_seed(ties, _price(ties, 1))
    groups = ties.plain.contracted(seed)
    if _shows_structure(groups):
        # In a sparse graph even real communities barely pay for their names, so ask of each only
        # half of what the seed achieves.
        attempts = [float(np.clip(payback(groups) / 2, _LEAST_STRICT, 1))]
    else:
        seed, attempts = louvain(ties, ties.masses, _PASSES), []
    for strictness in (*attempts, *_LENIENT):
        price = _price(ties, strictness)
        labels, cells = restructured(ties, seed, seed >= 0, price)
        if _shows_structure(ties.contracted(labels)):
            break
    return _finished(ties, Partition(labels, cells, strictness), count)


def updated(ties: Ties, earlier: Partition, stale: Bools, count: int | None = None) -> Partition:
    """`earlier` adapted to the ties. Only communities with `stale` accounts may split or merge."""
    before = renumbered(earlier.communities)
    settle = settled if count is None else settled_in_number
    labels = ties.pieces(settle(ties.tempered, before, warm=True))
    due = mostly(labels, stale) | changed(before, labels)
    if count is None:
        price = _price(ties, earlier.strictness)
        labels, found = restructured(ties, labels, due, price, before)
    else:
        found = broad_cells(ties, labels, due)
    cells = overlaid(renumbered(earlier.subcommunities), found)
    return _finished(ties, Partition(labels, cells, earlier.strictness), count)


def better_of(ties: Ties, holder: Partition, challenger: Partition) -> Partition:
    """The challenger only if it describes the graph clearly better."""
    price = _price(ties, challenger.strictness)
    held, offered = (
        saving(ties.plain.contracted(ties.pieces(partition.communities)), price)
        for partition in (holder, challenger)
    )
    if offered - held > _CLEARLY_BETTER * abs(offered):
        return challenger
    return replace(holder, strictness=challenger.strictness)


def _price(ties: Ties, strictness: float) -> float:
    """How many times over a community must pay for naming its members."""
    neighbours = ties.matrix.nnz / np.count_nonzero(ties.degrees)
    return strictness * max(1.0, math.sqrt(neighbours / _WITNESSES))


def _best_seed(ties: Ties, price: float) -> Int32s:
    """Refines the most promising cuts, all of them on a small graph, and keeps the best."""
    plain, tries = ties.plain, _EFFORT // ties.matrix.nnz

    def best_cuts() -> list[Int32s]:
        clusters, cuts = seed_clusters(ties)
        between = plain.contracted(clusters)
        cuts.sort(key=lambda cut: -saving(between.contracted(cut[: len(between)]), price))
        return [relabelled(clusters, cut) for cut in cuts[: max(tries, 1)]]

    def modules() -> list[Int32s]:
        return [louvain(ties, ties.masses * scale, _PASSES) for scale in (1, 2) if tries > 1]

    def refined(labels: Int32s) -> tuple[float, Int32s]:
        for _ in range(2 if tries > 1 else 1):
            labels = plain.pieces(settled(plain, labels))
            groups = plain.contracted(labels)
            wholes = _significant(groups, price)
            labels = wholes[labels]
        return saving(groups.contracted(wholes), price), labels

    seeds = chain(*side_by_side(best_cuts, modules))
    return max(in_threads(refined, seeds), key=lambda result: result[0])[1]


def _significant(groups: Ties, price: float) -> Int32s:
    rates = Rates.of(groups)
    return joined(
        Groups(groups, groups), lambda _, pairs, __: pairs.own_rates(rates) - price * pairs.cost
    )


def _shows_structure(groups: Ties) -> bool:
    """False when the graph is in the main one connected part, and that is not divided."""
    main = np.argmax(groups.volumes)
    return bool(groups.degrees[main] or groups.volumes[main] < 0.8 * groups.volumes.sum())


def _finished(ties: Ties, rough: Partition, count: int | None) -> Partition:
    """Drops the fragments or meets `count`, and fits the cells to the result."""
    cells = rough.subcommunities
    if count is None:
        labels = _without_fragments(ties, rough.communities)
    else:
        labels = exactly(ties, rough.communities, count)
        cells = overlaid(cells, broad_cells(ties, labels, changed(rough.communities, labels)))
    return Partition(labels, nested(ties, labels, cells), rough.strictness)


def _without_fragments(ties: Ties, labels: Int32s) -> Int32s:
    """A fragment has a few accounts, under a hundredth of the largest group, and no tie out."""
    sizes = totals(labels)
    least = np.clip(sizes.max(initial=0) / 100, SMALLEST, _LARGEST_FRAGMENT + 1)
    small = np.flatnonzero(members_of(labels, sizes < least)).astype(np.int32)
    leaving = ties.degrees[small] > ties.inside(labels, small).degrees
    kept = sizes >= least
    kept[labels[small[leaving]]] = True
    return renumbered(np.where(members_of(labels, kept & (sizes >= SMALLEST)), labels, -1))
