"""The whole search: decide on the core, and spread the result over the graph."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import polars as pl

from flockwatch.analyses.communities.adjacency import Adjacency
from flockwatch.analyses.communities.certainty import SAMPLE_SHARE, agreement_with, stability_of
from flockwatch.analyses.communities.churn import sketches_of, stale_groups
from flockwatch.analyses.communities.consensus import consensus, is_found, mended
from flockwatch.analyses.communities.core import MAX_ENTRIES, Core, two_core
from flockwatch.analyses.communities.fixed_count import shortfall, with_count
from flockwatch.analyses.communities.levels import likely_resolutions
from flockwatch.analyses.communities.local_moving import clustered, settled_in_clumps
from flockwatch.analyses.communities.partition import Partition
from flockwatch.analyses.communities.significance import has_structure
from flockwatch.analyses.communities.spreading import connected, spread, without_fragments
from flockwatch.analyses.communities.subgroups import modularity_subgroups, nested
from flockwatch.analyses.communities.ties import ties, worth_of_kinds
from flockwatch.core.arrays import Bools, Float32s, Int32s, Keys
from flockwatch.core.continuity import Matching
from flockwatch.core.keys import mixed_key
from flockwatch.core.labels import members_of, mostly, overlaid, renumbered, totals
from flockwatch.core.sparse import Matrix
from flockwatch.core.threads import in_threads

_DRAWN_ENTRIES = 4 * MAX_ENTRIES  # in all the draws of a consensus; a rough limit on the time

_log = logging.getLogger(__name__)


def find_communities(
    kinds: Iterable[Matrix], keys: pl.Series, last: Partition | None, count: int | None = None
) -> tuple[Adjacency, Partition]:
    """Partitions a graph into connected communities, and each of those into subcommunities.

    It clusters many samples of the edges, at the resolution whose groups recur and best predict the
    edges that were left out, and keeps what most samples agree on. A graph that is no better
    divided than its shuffles has no communities. The result does not depend on the number of
    threads.

    Args:
        kinds: For each kind of link, [source, target] -> weight.
        keys: A lasting 64-bit key for each account, which fixes the samples that its edges are in.
        last: An earlier result, in the rows of this graph, or None. The search departs from it only
            where the edges have changed, and nearly all samples agree.
        count: The number of communities, or None to infer it. If it cannot be met, or leaves
            accounts out, a warning is logged.

    Returns:
        The graph's ties, and its partition.

    Example:
        >>> from scipy.sparse import csr_array
        >>> two_cliques = csr_array(np.kron(np.eye(2), 1 - np.eye(5)))
        >>> _, found = find_communities([two_cliques], pl.Series(range(10)), None)
        >>> np.bincount(found.communities).tolist()
        [5, 5]

    References:
        Lancichinetti and Fortunato (2012), "Consensus clustering in complex networks".
    """
    kinds, mixed = list(kinds), mixed_key(keys)
    kinds = [links for links in kinds if links.nnz] or kinds[:1]
    adjacency = ties(kinds, worth_of_kinds(kinds, mixed))
    search = _Search(kinds, adjacency, mixed, count)
    if last is None or not adjacency.degrees[last.communities >= 0].any():
        found = search.from_nothing()
    else:
        found = search.continuing(last)
    if count and (reason := shortfall(adjacency, found.communities, count)):
        _log.warning("With %d communities asked for, %s", count, reason)
    return adjacency, found


@dataclass(frozen=True)
class _Search:
    kinds: list[Matrix]
    adjacency: Adjacency
    keys: Keys
    count: int | None

    def from_nothing(self) -> Partition:
        core, found = self._core, Partition.none(self._sketches)
        found = replace(found, significant=has_structure(core, self.kinds))
        if not (found.significant or self.count):
            return found
        labels = found.communities.copy()
        if not len(core.rows):
            return self._carried_over(found, self._spread(labels))
        labels[core.rows] = consensus(self._draws)
        if labels.max() < 1 and not self.count:
            return Partition.none(self._sketches)
        labels[core.rows] = settled_in_clumps(core.adjacency, labels[core.rows])
        examined = np.ones(len(labels), np.bool_)
        return self._measured(found, self._recurring(self._spread(labels), examined), examined)

    def continuing(self, last: Partition) -> Partition:
        # A given number may cut through real groups, and moving accounts would undo the cut.
        labels = self._spread(last.communities, moving=not self.count)
        stale = stale_groups(self.adjacency, labels, self._sketches - last.sketches)
        if not len(stale):
            return self.from_nothing()
        if np.isnan(last.agreement).all():  # no draw has been made of it
            stale[:] = True
        if not stale.any():
            return self._carried_over(last, labels)
        core = self._core
        last = replace(last, significant=has_structure(core, self.kinds, last.significant))
        if not (last.significant or self.count):
            return Partition.none(self._sketches)
        if not len(core.rows):
            return self._carried_over(last, labels)
        examined = members_of(labels, stale)
        inner = mended(self._draws, labels[core.rows], stale, last.communities[core.rows] < 0)
        labels = _following(labels, core.rows, inner)
        labels = self._spread(labels, moving=not self.count)
        labels = self._recurring(labels, examined)
        if labels.max() < 1:
            return self.from_nothing()
        sketches = np.where(examined, self._sketches, last.sketches)
        last = replace(last, sketches=sketches)
        return self._measured(last, labels, examined)

    @cached_property
    def _eligible(self) -> Bools:
        return two_core(self.adjacency)

    @cached_property
    def _core(self) -> Core:
        return Core.of(self.adjacency, self.keys, self._eligible, MAX_ENTRIES)

    @cached_property
    def _sketches(self) -> Float32s:
        return sketches_of(self.adjacency, self.keys)

    @property
    def _sampled_core(self) -> Core:
        return replace(self._core, greatest_share=SAMPLE_SHARE)

    @cached_property
    def _draws(self) -> list[Int32s]:
        """The core's groups in each of many draws."""
        core = self._sampled_core
        resolutions = likely_resolutions(self._core, core.affordable(_DRAWN_ENTRIES))

        def groups(number: int) -> Int32s:
            labels = clustered(sample := core.draw(number), resolutions[number])
            return with_count(sample, labels, self.count) if self.count else labels

        return in_threads(groups, range(len(resolutions)))

    def _spread(self, labels: Int32s, moving: bool = True) -> Int32s:
        """Connected groups for the whole graph, from those of some accounts."""
        adjacency, labels = self.adjacency, renumbered(labels)
        if moving:
            labels = spread(adjacency, labels, self._eligible)
        labels = connected(adjacency, labels)
        if self.count:
            return with_count(adjacency, labels, self.count)
        return without_fragments(adjacency, labels)

    def _recurring(self, labels: Int32s, examined: Bools) -> Int32s:
        """Without the `examined` groups that hardly any draw finds.

        Spreading can grow such a group from a few accounts, or cut it off from another.
        """
        if self.count:
            return labels
        inner = labels[self._core.rows]
        strays = np.flatnonzero(~is_found(self._draws, inner) & (totals(inner) > 0))
        is_loose = np.isin(labels, strays) & mostly(labels, examined)
        if not is_loose.any():
            return labels
        return self._spread(np.where(is_loose, -1, labels), moving=False)

    def _measured(self, last: Partition, labels: Int32s, examined: Bools) -> Partition:
        """The partition with what the draws say of it, and new subgroups where it was examined."""
        core, draws, due = self._sampled_core, self._draws, mostly(labels, examined)
        inner = labels[core.rows]
        agreement, subgroups = np.full(len(labels), np.nan, np.float32), np.full_like(labels, -1)
        agreement[core.rows] = agreement_with(inner, draws, core.share)
        stability = np.full(labels.max(initial=-1) + 1, np.nan)
        stability[: inner.max() + 1] = stability_of(inner, draws)
        subgroups[core.rows] = modularity_subgroups(core.adjacency, inner, due[core.rows])
        subgroups = overlaid(np.where(due, -1, last.subcommunities), subgroups)
        return replace(
            last,
            communities=labels,
            subcommunities=nested(self.adjacency, labels, subgroups),
            agreement=agreement,
            stability=stability,
        )

    def _carried_over(self, last: Partition, labels: Int32s) -> Partition:
        """The last partition's measures and subgroups, for groups that have hardly changed."""
        earlier = Matching(last.communities, labels).predecessors()
        stayed = last.communities == np.append(earlier, -1)[labels]
        return replace(
            last,
            communities=labels,
            subcommunities=nested(self.adjacency, labels, last.subcommunities),
            agreement=np.where(stayed, last.agreement, np.float32(np.nan)),
            stability=np.append(last.stability, np.nan)[earlier],
        )


def _following(labels: Int32s, rows: Int32s, new: Int32s) -> Int32s:
    """`new` for some rows. The other accounts keep to their group, unless that has been divided."""
    match = Matching(labels[rows], new + 1)
    heirs = np.full(labels.max() + 2, -1, np.int32)
    heirs[match.old] = match.new - 1
    followed = heirs[labels]
    followed[rows] = new
    is_divided = np.bincount(match.old, minlength=len(heirs) - 1) > 1
    is_divided[match.old[match.new == 0]] = True
    is_loose = members_of(labels, is_divided)
    is_loose[rows] = new < 0
    return np.where(is_loose, -1, overlaid(labels, followed))
