"""Consensus clustering: an ensemble of k-means partitions, aligned so that they can vote."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.metrics import pairwise_distances, silhouette_samples

from flockwatch.analyses.people.voting import Alignment, confusion, vote
from flockwatch.core.arrays import Float64s, Int64s
from flockwatch.core.blas import single_threaded
from flockwatch.core.settings.people import PeopleSettings, Voting

# Runs from k-means++ for each k. Each adds a partition to the vote, and its time to the fit.
_RANDOM_STARTS = 3
# The points whose silhouettes choose the number of topics: a rough limit, as the cost is quadratic.
_SILHOUETTE_SAMPLE = 1000
# Points that agree to this many decimals differ only by rounding, and cannot be two clusters.
_DECIMALS = 5


@dataclass(frozen=True)
class Ensemble:
    """The centres of every partition, aligned with those of one of them."""

    centres: list[Float64s]
    alignments: list[Alignment]
    reference: int  # a position in `centres`
    rule: Voting
    outvoted: Int64s  # topics that would lose all their members, and so keep them

    @property
    def size(self) -> int:
        """The number of topics."""
        return len(self.centres[self.reference])

    @classmethod
    def fit(cls, points: Float64s, settings: PeopleSettings) -> Self:
        """Runs k-means for each k. The reference is the best run with the chosen k."""
        sizes, choices = _sizes(len(np.unique(points.round(_DECIMALS), axis=0)), settings)
        with single_threaded():
            runs = _runs(points, sizes)
        centres = [run.cluster_centers_ for run in runs]
        partitions = _partitions(points, centres)
        tightest = sorted(range(len(runs)), key=lambda run: runs[run].inertia_)
        references = [next(run for run in tightest if len(centres[run]) == k) for k in choices]
        reference = references[_best_by_silhouette(points, [partitions[run] for run in references])]
        topics, size = partitions[reference], len(centres[reference])
        alignments = [
            Alignment.of(confusion(clusters, topics, (len(each), size)))
            for clusters, each in zip(partitions, centres, strict=True)
        ]
        voted = vote(partitions, alignments, topics, settings.topic_voting)[0]
        outvoted = np.setdiff1d(topics, voted)
        return cls(centres, alignments, reference, settings.topic_voting, outvoted)

    def assign(self, points: Float64s) -> tuple[Int64s, Float64s]:
        """The topic of each point, or -1, and the ensemble's agreement with it."""
        partitions = _partitions(points, self.centres)
        reference = partitions[self.reference]
        topics, agreement = vote(partitions, self.alignments, reference, self.rule)
        spared = np.isin(reference, self.outvoted)
        return np.where(spared, reference, topics), np.where(spared, 0, agreement)


def _sizes(distinct: int, settings: PeopleSettings) -> tuple[list[int], list[int]]:
    """The values of k to run, and those that the number of topics is chosen from."""
    wanted = range(settings.topic_min_k, settings.topic_max_k + 1)
    sizes = {min(k, distinct) for k in wanted}
    choices = {min(settings.topics, distinct)} if settings.topics else sizes
    return sorted(sizes | choices), sorted(choices)


def _runs(points: Float64s, sizes: list[int]) -> list[KMeans]:
    """For each k, some random starts, and one from the best run with more clusters.

    Random starts alone often split a large topic and miss a small one.
    """
    runs: list[KMeans] = []
    finer = KMeans(sizes[-1], n_init=_RANDOM_STARTS, random_state=0).fit(points)
    for k in reversed(sizes):
        starts = [_ward_merged(finer, k), *["k-means++"] * _RANDOM_STARTS]
        fits = [
            KMeans(k, init=start, n_init=1, random_state=len(runs) + seed).fit(points)
            for seed, start in enumerate(starts)
        ]
        finer = min(fits, key=lambda fit: fit.inertia_)
        runs += fits
    return runs


def _ward_merged(run: KMeans, k: int) -> Float64s:
    """The centres of a run, merged down to k by Ward's criterion."""
    centres = run.cluster_centers_.copy()
    sizes = np.bincount(run.labels_, minlength=len(centres)).clip(1)
    while len(centres) > k:
        costs = cdist(centres, centres, "sqeuclidean") / np.add.outer(1 / sizes, 1 / sizes)
        np.fill_diagonal(costs, np.inf)
        a, b = divmod(int(costs.argmin()), len(centres))
        centres[a] = np.average(centres[[a, b]], axis=0, weights=sizes[[a, b]])
        sizes[a] += sizes[b]
        centres, sizes = np.delete(centres, b, axis=0), np.delete(sizes, b)
    return np.asarray(centres, np.float64)


def _partitions(points: Float64s, centres: list[Float64s]) -> list[Int64s]:
    """For each set of centres, the nearest to each point. One product serves all sets."""
    every = np.vstack(centres)
    distances = (every**2).sum(axis=1) / 2 - points @ every.T  # but for each point's own length
    ends = np.cumsum([len(each) for each in centres])
    return [part.argmin(axis=1) for part in np.split(distances, ends[:-1], axis=1)]


def _best_by_silhouette(points: Float64s, partitions: list[Int64s]) -> int:
    """The first partition whose silhouette is within two standard errors of the best."""
    step = 1 + (len(points) - 1) // _SILHOUETTE_SAMPLE
    distances = pairwise_distances(points[::step])
    widths = np.zeros((len(partitions), len(distances)))
    for line, clusters in zip(widths, partitions, strict=True):
        if 1 < len(np.unique(clusters[::step])) < len(distances):
            line[:] = silhouette_samples(distances, clusters[::step], metric="precomputed")
    behind = widths[widths.mean(axis=1).argmax()] - widths
    return int((behind.mean(axis=1) <= 2 * behind.std(axis=1) / len(distances) ** 0.5).argmax())
