"""Groups people by skill and place."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from flockwatch.analyses.people.embedding import Embedding
from flockwatch.analyses.people.ensemble import Ensemble
from flockwatch.analyses.people.validation import topic_count
from flockwatch.analyses.people.vocabulary import Vocabulary
from flockwatch.core.arrays import Float64s, Int64s
from flockwatch.core.blas import single_threaded
from flockwatch.core.settings.people import PeopleSettings

# The terms that describe a topic: as many as are read at a glance.
_TOP_TERMS = 10
# People that are placed at a time: a rough limit on memory.
_CHUNK = 5000


@dataclass(frozen=True)
class TopicClustering:
    """Consensus k-means clustering of people by skill and place.

    Each run of spherical k-means maximises the likeness of people to its centres in the
    `Embedding`. There are runs for every k from `topic_min_k` to `topic_max_k`. Cross-validation
    picks the number of topics, and the runs vote on each person's topic, as in Virmani, Pillai and
    Juneja (2017).

    `fit` takes a table with a line for each person. `assign` gives any people, fitted on or not,
    their topics and the share of the runs that agree.
    """

    vocabulary: Vocabulary
    embedding: Embedding
    ensemble: Ensemble | None  # None when the text holds no topics
    k: int  # as given or chosen: fitting again with it as `topics` yields the same model

    @property
    def size(self) -> int:
        """The number of topics. It is below `k` if too few people differ."""
        return self.ensemble.size if self.ensemble else 0

    @classmethod
    def fit(cls, people: pl.DataFrame, settings: PeopleSettings) -> Self:
        """From `skills` and LEVELS of some thousands of people, in a fixed order."""
        vocabulary = Vocabulary.of(people["skills"])
        weights = vocabulary.weigh(people["skills"])
        with single_threaded():
            embedding = Embedding.of(weights, people, settings)
            points, known = embedding.points(weights, people)
            if not known.any():
                return cls(vocabulary, embedding, None, 0)
            weights, people, points = weights[known], people.filter(known), points[known]
            k = settings.topics or topic_count(weights, people, points, settings)
            return cls(vocabulary, embedding, Ensemble.fit(points, k, settings) if k else None, k)

    def assign(self, people: pl.DataFrame) -> tuple[Int64s, Float64s]:
        """Each person's topic, or -1, and the ensemble's agreement with it."""
        topics, agreement = np.full(people.height, -1), np.zeros(people.height)
        if not self.ensemble:
            return topics, agreement
        for start in range(0, people.height, _CHUNK):
            chunk = people.slice(start, _CHUNK)
            points, known = self.embedding.points(self.vocabulary.weigh(chunk["skills"]), chunk)
            lines = start + np.flatnonzero(known)
            topics[lines], agreement[lines] = self.ensemble.assign(points[known])
        return topics, agreement

    def top_terms(self, people: pl.DataFrame, topics: Int64s) -> list[list[str]]:
        """For each topic, the terms that weigh most among its people, and more than elsewhere."""
        weights = self.vocabulary.weigh(people["skills"])
        overall = weights.sum(axis=0) / max(people.height, 1)
        lists = []
        for topic in range(self.size):
            members = np.flatnonzero(topics == topic)
            mean = weights[members].sum(axis=0) / max(len(members), 1)
            best = np.argsort(-mean * mean / (mean + overall), kind="stable")[:_TOP_TERMS]
            lists.append(self.vocabulary.terms.gather(best[mean[best] > 0]).to_list())
        return lists
