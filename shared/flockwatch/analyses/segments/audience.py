"""The audience-by-account matrix."""

from typing import NamedTuple

import numpy as np

from flockwatch.core.arrays import Int32s
from flockwatch.core.settings.segments import SegmentSettings
from flockwatch.core.sparse import Binary, Matrix, active_rows, binary, follower_counts


class AudienceMatrix(NamedTuple):
    """`follows[i, j]` is 1 if account `rows[i]` of the audience follows account `kept[j]`."""

    follows: Binary
    rows: Int32s
    kept: Int32s


def most_followed(counts: Int32s, most: int) -> Int32s:
    """At most `most` places with the highest counts above 0. A tie is kept whole or not at all."""
    cutoff = np.partition(counts, -most - 1)[-most - 1] if len(counts) > most else 0
    return np.flatnonzero(counts > cutoff).astype(np.int32)


def audience_rows(links: Matrix, among: Int32s | None, settings: SegmentSettings) -> Int32s:
    """The active rows, or a seeded sample of them."""
    rows = active_rows(links, among)
    if settings.audience_sample is not None and settings.audience_sample < len(rows):
        random = np.random.default_rng(settings.audience_seed)
        rows = np.sort(random.choice(rows, settings.audience_sample, replace=False))
    return rows


def select_audience(
    links: Matrix, among: Int32s | None, settings: SegmentSettings
) -> AudienceMatrix:
    """An audience, and the accounts that it follows most."""
    rows = audience_rows(links, among, settings)
    follows = binary(links)[rows]
    kept = most_followed(follower_counts(follows), settings.max_following)
    return AudienceMatrix(follows[:, kept], rows, kept)
