"""Groups people by skill and place."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from sklearn.utils.extmath import randomized_svd

from flockwatch.analyses.people.ensemble import Ensemble
from flockwatch.analyses.people.tables import LEVELS, PLACE_SUFFICES
from flockwatch.analyses.people.vocabulary import Vocabulary
from flockwatch.core.arrays import Bools, Float64s, Int64s
from flockwatch.core.settings.people import PeopleSettings
from flockwatch.core.sparse import Matrix

# Latent semantic analysis keeps two axes for each topic of the largest k, and at least as many as
# for the default largest k of 12.
_MIN_DIMENSIONS = 24
# The commonest places each get a dimension: a rough limit on the width of the points.
_MAX_PLACES = 60
# The terms that describe a topic: as many as are read at a glance.
_TOP_TERMS = 10
# People that are placed at a time: a rough limit on memory.
_CHUNK = 5000
# A length below the first, or a singular value below the second, is zero but for rounding.
_TINY, _MIN_SINGULAR_VALUE = 1e-9, 1e-6
# An axis at the level of the noise keeps this share, so that a flat spectrum still gives points.
_MIN_SIGNAL = 1e-4


@dataclass(frozen=True)
class Embedding:
    """Points at squared distance (1 - w) * that of skills + w * that of places."""

    vocabulary: Vocabulary
    axes: Float64s  # [term, dimension]
    places: pl.DataFrame  # the commonest, as `place`, with the `share` of placed people in each
    place_weight: float

    @classmethod
    def of(cls, people: pl.DataFrame, settings: PeopleSettings) -> Self:
        """From `skills`, which is cleaned text, and LEVELS."""
        vocabulary = Vocabulary.of(people["skills"])
        dimensions = max(_MIN_DIMENSIONS, 2 * max(settings.topic_max_k, settings.topics or 0))
        placed = people["country"].count()
        counts = _places(people)["place"].value_counts().sort("count", "place", descending=True)
        places = counts.head(_MAX_PLACES).select("place", share=pl.col("count") / placed)
        axes = _lsa_axes(vocabulary.weigh(people["skills"]), dimensions)
        return cls(vocabulary, axes, places, settings.place_weight)

    def points(self, people: pl.DataFrame) -> tuple[Float64s, Bools]:
        """The points of the people of whom enough is known, and who those are."""
        skills = np.asarray(self.vocabulary.weigh(people["skills"]) @ self.axes)
        lengths = np.linalg.norm(skills, axis=1, keepdims=True)
        placed = people["country"].is_not_null().to_numpy()
        where = np.outer(~placed, self.places["share"].to_numpy())  # unknown: the average place
        found = _places(people).join(self.places.with_row_index("column"), "place")
        where[found["line"].to_numpy(), found["column"].to_numpy()] = 1
        weight = self.place_weight
        parts = (
            skills / lengths.clip(_TINY) * (1 - weight) ** 0.5,
            where * (weight / len(LEVELS)) ** 0.5,
        )
        known = ((lengths[:, 0] > _TINY) & (weight < 1)) | (placed & (weight >= PLACE_SUFFICES))
        return np.hstack(parts)[known], known


@dataclass(frozen=True)
class TopicClustering:
    """Consensus k-means clustering of people by skill and place.

    Each run of k-means minimises the sum of squared distances to its centres in the `Embedding`.
    There are runs for every k from `topic_min_k` to `topic_max_k`. The silhouette picks the number
    of topics, and the runs vote on each person's topic, as in Virmani, Pillai and Juneja (2017).

    `fit` takes a table with a line for each person. `assign` gives any people, fitted on or not,
    their topics and the share of the runs that agree.
    """

    embedding: Embedding
    ensemble: Ensemble | None  # None when nobody has anything in common

    @property
    def size(self) -> int:
        """The number of topics."""
        return self.ensemble.size if self.ensemble else 0

    @classmethod
    def fit(cls, people: pl.DataFrame, settings: PeopleSettings) -> Self:
        """From `skills` and LEVELS of some thousands of people, in a fixed order."""
        embedding = Embedding.of(people, settings)
        points, _ = embedding.points(people)
        return cls(embedding, Ensemble.fit(points, settings) if len(points) else None)

    def assign(self, people: pl.DataFrame) -> tuple[Int64s, Float64s]:
        """Each person's topic, or -1, and the ensemble's agreement with it."""
        topics, agreement = np.full(people.height, -1), np.zeros(people.height)
        for start in range(0, people.height, _CHUNK):
            points, known = self.embedding.points(people.slice(start, _CHUNK))
            if self.ensemble:
                lines = start + np.flatnonzero(known)
                topics[lines], agreement[lines] = self.ensemble.assign(points)
        return topics, agreement

    def top_terms(self, people: pl.DataFrame, topics: Int64s) -> list[list[str]]:
        """For each topic, the terms that weigh most among its people, and more than elsewhere."""
        vocabulary = self.embedding.vocabulary
        weights = vocabulary.weigh(people["skills"])
        overall = weights.sum(axis=0) / max(people.height, 1)
        lists = []
        for topic in range(self.size):
            members = np.flatnonzero(topics == topic)
            mean = weights[members].sum(axis=0) / max(len(members), 1)
            best = np.argsort(-mean * mean / (mean + overall), kind="stable")[:_TOP_TERMS]
            lists.append(vocabulary.terms.gather(best[mean[best] > 0]).to_list())
        return lists


def _places(people: pl.DataFrame) -> pl.DataFrame:
    """line and place: one for each level that is known."""
    nested = [
        pl.concat_str(LEVELS[at:], separator="|").alias(LEVELS[at]) for at in range(len(LEVELS))
    ]
    lines = people.select(nested).with_row_index("line")
    return lines.unpivot(index="line", value_name="place").drop_nulls()


def _lsa_axes(weights: Matrix, dimensions: int) -> Float64s:
    """Latent semantic analysis, with each axis shrunk by its share of noise.

    The first singular value that is left out is taken for the level of the noise.
    """
    if not weights.nnz:
        return np.zeros((weights.shape[1], 1))
    _, values, axes = randomized_svd(weights, min(dimensions + 1, *weights.shape), random_state=0)
    noise = values[dimensions] if len(values) > dimensions else 0
    signal = (1 - (noise / values.clip(_TINY)) ** 2).clip(_MIN_SIGNAL) * (
        values > _MIN_SINGULAR_VALUE
    )
    return np.asarray(axes.T * signal**0.5)[:, :dimensions]
