"""People as points: latent semantic analysis of their terms, beside their places."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from flockwatch.analyses.people.tables import LEVELS, PLACE_SUFFICES
from flockwatch.core.arrays import Bools, Float64s
from flockwatch.core.settings.people import PeopleSettings
from flockwatch.core.sparse import Matrix

# The axes that are kept, unless more topics are allowed. With half as many, small topics are lost.
_DIMENSIONS = 50
# Rounds of subspace iteration, as Halko, Martinsson and Tropp (2011) advise for a flat spectrum.
_ROUNDS = 5
# An axis at the level of the noise keeps this share, so that a flat spectrum still gives points.
_MIN_SIGNAL = 1e-4
# The commonest places each get a dimension: a rough limit on the width of the points.
_MAX_PLACES = 60


@dataclass(frozen=True)
class Embedding:
    """Points at squared distance (1 - w) * that of skills + w * that of places."""

    axes: Float64s  # [term, dimension]
    places: pl.DataFrame  # the commonest, as `place`, with the `share` of placed people in each
    place_weight: float

    @classmethod
    def of(cls, weights: Matrix, people: pl.DataFrame, settings: PeopleSettings) -> Self:
        """From some people's `weights` of terms, and their LEVELS."""
        dimensions = max(_DIMENSIONS, settings.topic_max_k, settings.topics or 0)
        placed = people["country"].count()
        counts = _places(people)["place"].value_counts().sort("count", "place", descending=True)
        places = counts.head(_MAX_PLACES).select("place", share=pl.col("count") / placed)
        return cls(lsa_axes(weights, dimensions), places, settings.place_weight)

    def points(self, weights: Matrix, people: pl.DataFrame) -> tuple[Float64s, Bools]:
        """Each person's point, and whether enough is known of them to give them a topic."""
        placed = people["country"].is_not_null().to_numpy()
        where = np.outer(~placed, self.places["share"].to_numpy())  # unknown: the average place
        found = _places(people).join(self.places.with_row_index("column"), "place")
        where[found["line"].to_numpy(), found["column"].to_numpy()] = 1
        share = self.place_weight
        parts = (
            unit_rows(np.asarray(weights @ self.axes)) * (1 - share) ** 0.5,
            where * (share / len(LEVELS)) ** 0.5,
        )
        wrote = np.diff(weights.indptr) > 0
        return np.hstack(parts), (wrote & (share < 1)) | (placed & (share >= PLACE_SUFFICES))


def unit_rows(rows: Float64s) -> Float64s:
    """Each row at length 1, or 0 if it is zero but for rounding."""
    lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows))[:, None]
    return np.asarray(rows / np.where(lengths > 1e-9, lengths, np.inf))


def lsa_axes(weights: Matrix, dimensions: int) -> Float64s:
    """[term, axis]: the leading singular vectors at right angles to the mean text.

    How much of the mean a text holds tells its length and not its subject. Each axis is shrunk by
    its share of noise, for whose level the first singular value that is left out is taken.
    """
    if not weights.nnz:
        return np.zeros((weights.shape[1], 1))
    mean = unit_rows(weights.sum(axis=0)[None])
    # The start is drawn over terms. Drawn over people, it would make unrelated terms seem to agree.
    spanned = _across(np.random.default_rng(0).normal(size=(mean.size, dimensions + 1)), mean)
    for _ in range(_ROUNDS):
        basis = np.linalg.qr(np.asarray(weights @ spanned))[0]
        spanned = _across(weights.T @ basis, mean)
    variances, turn = np.linalg.eigh(spanned.T @ spanned)
    noise = variances[0] if len(variances) > dimensions else 0
    kept = np.flatnonzero(variances > 1e-9)[-dimensions:]
    if not len(kept):  # all texts are the same
        return mean.T
    signal = (1 - noise / variances[kept]).clip(_MIN_SIGNAL)
    return np.asarray(spanned @ (turn[:, kept] * (signal / variances[kept]) ** 0.5))


def _across(columns: Float64s, direction: Float64s) -> Float64s:
    """The columns without their part along a row of length 1."""
    return columns - direction.T * (direction @ columns)


def _places(people: pl.DataFrame) -> pl.DataFrame:
    """line and place: one for each level that is known."""
    nested = [
        pl.concat_str(LEVELS[at:], separator="|").alias(LEVELS[at]) for at in range(len(LEVELS))
    ]
    lines = people.select(nested).with_row_index("line")
    return lines.unpivot(index="line", value_name="place").drop_nulls()
