"""Consensus clustering: an ensemble of k-means partitions, aligned so that they can vote."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from flockwatch.analyses.people.kmeans import centres_for, nearest
from flockwatch.analyses.people.voting import Alignment, confusion, vote
from flockwatch.core.arrays import Float64s, Int64s
from flockwatch.core.settings.people import PeopleSettings, Voting

# Bootstrap samples of the people, each with a hierarchy of its own. Each adds its time to the fit.
_RESAMPLES = 4


@dataclass(frozen=True)
class Ensemble:
    """The centres of every partition, aligned with those of the first, which is the reference."""

    centres: list[Float64s]
    alignments: list[Alignment]
    rule: Voting
    outvoted: Int64s  # topics that would lose all their members, and so keep them

    @property
    def size(self) -> int:
        """The number of topics."""
        return len(self.centres[0])

    @classmethod
    def fit(cls, points: Float64s, size: int, settings: PeopleSettings) -> Self:
        """The reference has `size` topics, and is fitted on all points.

        Each resample gives a run with `size` topics, and its share of those with the other k.
        """
        others = range(settings.topic_min_k, settings.topic_max_k + 1)
        centres = centres_for(points, [size, others[-1]], seed=0)[:1]  # an equally fine start
        for at in range(_RESAMPLES):
            drawn = np.unique(np.random.default_rng(at).integers(len(points), size=len(points)))
            centres += centres_for(points[drawn], [size, *others[at::_RESAMPLES]], at)
        partitions = [nearest(points, each) for each in centres]
        topics, size = partitions[0], len(centres[0])
        alignments = [
            Alignment.of(confusion(clusters, topics, (len(each), size)))
            for clusters, each in zip(partitions, centres, strict=True)
        ]
        voted = vote(partitions, alignments, topics, settings.topic_voting)[0]
        return cls(centres, alignments, settings.topic_voting, np.setdiff1d(topics, voted))

    def assign(self, points: Float64s) -> tuple[Int64s, Float64s]:
        """The topic of each point, or -1, and the ensemble's agreement with it."""
        partitions = [nearest(points, each) for each in self.centres]
        reference = partitions[0]
        topics, agreement = vote(partitions, self.alignments, reference, self.rule)
        spared = np.isin(reference, self.outvoted)
        return np.where(spared, reference, topics), np.where(spared, 0, agreement)
