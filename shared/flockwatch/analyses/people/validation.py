"""How many topics the text holds, if any: the silhouette under split-half cross-validation.

The terms are dealt into two halves, and each half gets its own embedding. One half gives each
person a cluster, and the other is asked whether they lie nearer to it than to the next. Clusters
that are cut out of noise pass the ordinary silhouette, but not this one.

The length of a text shows in both halves too. So a control is subtracted: the silhouette that each
person gets with the other half of the next person by length.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import polars as pl
from numpy.typing import NDArray

from flockwatch.analyses.people.embedding import Embedding
from flockwatch.analyses.people.kmeans import centres_for, sums_by
from flockwatch.analyses.people.tables import PLACE_SUFFICES
from flockwatch.core.arrays import Float64s, Int64s
from flockwatch.core.settings.people import PeopleSettings
from flockwatch.core.sparse import Matrix

# Deals of the terms. A topic's few telling terms can all fall into one half of a single deal.
_DEALS = 3
# The people who are clustered in each deal: a rough limit on time.
_MAX_TESTED = 1500
# With fewer different texts than this in both halves, real topics fail the test too.
_MIN_TESTED = 30
# Half of the texts of two terms fall into both halves. Below this share most have a single term.
_MIN_SHARE = 0.25
# Standard errors by which a silhouette must beat chance. People are scored against each other, so
# the true error is up to half as much again as the computed one.
_SIGNIFICANCE = 4
# What the control can leave on random words, since no two texts are quite of one length.
_MIN_GAIN = 0.005
# Lengths within this factor do not show in the points, and may differ by topic, as templates do.
_SIMILAR_LENGTH = 2
# Points that agree to this many decimals differ only by rounding.
_DECIMALS = 5


def topic_count(
    weights: Matrix, people: pl.DataFrame, points: Float64s, settings: PeopleSettings
) -> int:
    """The least k whose silhouette is about the best, or 0 if it is no better than chance.

    `weights`, `people` and `points` have a line for each person. If the texts are too few or too
    short to be halved, the ordinary silhouette chooses.
    """
    sizes = range(settings.topic_min_k, settings.topic_max_k + 1)
    # Copies of a text are clustered, but scored as one: they would confirm each other.
    first = np.zeros(people.height, np.bool_)
    first[np.unique(points.round(_DECIMALS), axis=0, return_index=True)[1]] = True
    sums, tests = np.zeros((len(sizes), people.height)), np.zeros(people.height)
    for deal, (lines, one, other) in enumerate(_deals(weights, people, settings)):
        if first[lines].sum() < _MIN_TESTED:
            continue
        for fitted, held_out in (one, other), (other, one):
            widths, controls = _widths(fitted, [held_out, np.roll(held_out, 1, 0)], sizes, deal)
            sums[:, lines] += widths - controls
            tests[lines] += first[lines]
    if not tests.any():
        return _untested_count(points[first], sizes)
    gains = sums[:, tests > 0] / tests[tests > 0]
    best = gains[gains.mean(axis=1).argmax()]
    real = best.mean() > _MIN_GAIN + _SIGNIFICANCE * _error(best)
    return sizes[_first_of_the_best(gains)] if real else 0


def silhouettes(points: Float64s, own: Int64s, rival: Int64s) -> Float64s:
    """Each point's silhouette between two clusters, by squared distance; 0 if it is alone."""
    sizes = np.bincount(own)
    squares = np.einsum("ij,ij->i", points, points)
    totals = (
        np.outer(squares, sizes) + np.bincount(own, squares) - 2 * points @ sums_by(own, points).T
    )
    lines = np.arange(len(points))
    within = totals[lines, own] / (sizes[own] - 1).clip(1)
    between = totals[lines, rival] / sizes[rival]
    widths = (between - within) / np.maximum(within, between).clip(1e-9)
    return np.where((sizes[own] > 1) & (own != rival), widths, 0)


def _deals(
    weights: Matrix, people: pl.DataFrame, settings: PeopleSettings
) -> Iterator[tuple[Int64s, Float64s, Float64s]]:
    """The lines of those known in both halves, by length of text, and their points in each."""
    if settings.place_weight < PLACE_SUFFICES:  # or the place, being in both, would confirm itself
        settings = replace(settings, place_weight=0)
    for deal in range(_DEALS):
        left = np.random.default_rng(deal).random(weights.shape[1]) < 0.5
        (one, in_one), (other, in_other) = (
            Embedding.of(half, people, settings).points(half, people)
            for half in (weights[:, left], weights[:, ~left])
        )
        both = in_one & in_other
        lines = np.flatnonzero(both)[:_MAX_TESTED]
        if both.mean() >= _MIN_SHARE:
            lines = lines[_by_length(np.diff(weights.indptr)[lines])]
            yield lines, one[lines], other[lines]


def _by_length(lengths: NDArray[np.integer]) -> Int64s:
    """The order of some texts by length, or as they stand if most are of similar length."""
    short, long = np.quantile(lengths, [0.1, 0.9])
    return np.argsort(lengths * (long > _SIMILAR_LENGTH * short), kind="stable")


def _untested_count(distinct: Float64s, sizes: range) -> int:
    """The k with the best ordinary silhouette, or a topic for each point if no two are alike."""
    widths = _widths(distinct, [distinct], sizes, 0)[0]
    alike = widths.mean(axis=1).round(_DECIMALS).max() > 0
    return sizes[_first_of_the_best(widths)] if alike else min(len(distinct), sizes[-1])


def _widths(fitted: Float64s, judges: list[Float64s], sizes: range, seed: int) -> Float64s:
    """[judge, k, person] -> the silhouette between their nearest two clusters in `fitted`."""
    widths = []
    for centres in centres_for(fitted, sizes, seed):
        likeness = fitted @ centres.T
        own = likeness.argmax(axis=1)
        likeness[np.arange(len(own)), own] = -np.inf
        rival = likeness.argmax(axis=1)
        widths.append([silhouettes(points, own, rival) for points in judges])
    return np.array(widths).swapaxes(0, 1)


def _first_of_the_best(widths: Float64s) -> int:
    """The first line whose mean is within two standard errors of the best."""
    means = widths.mean(axis=1)
    return int((means >= means.max() - 2 * _error(widths[means.argmax()])).argmax())


def _error(values: Float64s) -> float:
    """The standard error of the mean."""
    return float(values.std() / len(values) ** 0.5)
