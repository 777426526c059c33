"""From each account's distance to each centre, to its segment and its second segment."""

from typing import NamedTuple

import numpy as np

from flockwatch.core.arrays import Float64s, Int32s
from flockwatch.core.labels import largest_first, numbered_by_size


class Assignment(NamedTuple):
    """For each account. Segments are numbered from 0, largest first, and none is empty."""

    segment: Int32s
    second: Int32s  # or -1
    distance: Float64s  # to the centre of its segment


def assign(distances: Float64s, near_tie: float) -> Assignment:
    """Each account joins the nearest centre, and the next if that is within `near_tie` of it."""
    nearest = distances.argmin(axis=1).astype(np.int32)
    order = largest_first(nearest)
    segment = numbered_by_size(nearest)
    distances = distances[:, order]
    accounts = np.arange(len(segment))
    distance = distances[accounts, segment]
    distances[accounts, segment] = np.inf
    tied = distances.min(axis=1) - distance < near_tie
    second = np.where(tied, distances.argmin(axis=1), -1).astype(np.int32)
    return Assignment(segment, second, distance.astype(np.float64))
