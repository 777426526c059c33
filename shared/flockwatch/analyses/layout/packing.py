"""Greedy circle and sphere packing: no balls overlap, and each is near its preferred place."""

import numpy as np
from scipy.sparse import csr_array

from flockwatch.core.arrays import Bools, Float64s, Int32s, Int64s, kernel
from flockwatch.core.sparse import Matrix

_RAYS = 32  # directions in which a ball looks for room; a rough limit on the time
_FANS = 16  # sets of rays: with one set, balls that prefer one place would queue up in spikes
_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))  # spreads points evenly over a sphere
# A place costs the distance that the ball slides, plus its distance from the origin times one of
# these. A new ball keeps the heap compact, and one that was placed before moves little. For looks.
_NEW_GRAVITY = 0.75
_OLD_GRAVITY = 0.1


def directions(count: int, axes: int) -> Float64s:
    """[count, axes]: unit vectors, evenly spread over a circle or a sphere."""
    steps = np.arange(count)
    if axes == 2:
        angles = 2 * np.pi * steps / count
        return np.column_stack([np.cos(angles), np.sin(angles)])
    z = 1 - (2 * steps + 1) / count
    ring, angles = np.sqrt(1 - z * z), _GOLDEN_ANGLE * steps
    return np.column_stack([ring * np.cos(angles), ring * np.sin(angles), z])


def pack(
    preferred: Float64s,
    placed_before: Bools,
    radii: Float64s,
    gaps: Float64s,
    parents: Int32s,
    affinities: Matrix,
    most: int,
    aspect_ratio: float = 1.0,
) -> Float64s:
    """The centres. Only balls with one parent avoid each other, and only its `most` largest.

    A ball that was placed before stays at its preferred place while a third of the gap around it is
    free. The others come afterwards, each beside those that it has the strongest affinities with.
    Balls beyond `most` get their preferred place. The heap is drawn together `aspect_ratio` times
    as hard along y as along the other axes.
    """
    by_size = np.lexsort((-radii, parents))
    chosen = by_size[np.arange(len(radii)) - _firsts(parents[by_size]) < most]
    order = chosen[np.lexsort((~placed_before[chosen], parents[chosen]))]
    ordered, placed = csr_array(affinities[order][:, order]), preferred[order]
    axes = preferred.shape[1]
    _place(
        placed,
        placed_before[order],
        (radii + gaps / 3)[order],
        (radii + gaps)[order],
        _firsts(parents[order]),
        ordered.indptr.astype(np.int64),
        ordered.indices.astype(np.int64),
        ordered.data,
        directions(_RAYS * _FANS, axes),
        np.array([1, aspect_ratio, 1][:axes], np.float64),
    )
    centres = preferred.copy()
    centres[order] = placed
    return centres


def _firsts(parents: Int32s) -> Int64s:
    """In sorted parents, the place of each one's first child."""
    return np.searchsorted(parents, parents)


@kernel
def _place(
    centres: Float64s,
    placed_before: Bools,
    tight: Float64s,
    roomy: Float64s,
    firsts: Int64s,
    starts: Int64s,
    neighbours: Int64s,
    strengths: Float64s,
    rays: Float64s,
    stretch: Float64s,
) -> None:
    """Each ball in turn slides from its preferred place along the ray where room costs least."""
    count, axes = centres.shape
    squares, enters, leaves = np.empty(count), np.empty(count), np.empty(count)
    for ball in range(count):
        first = firsts[ball]
        if not placed_before[ball]:
            total = 1e-30
            for axis in range(axes):
                centres[ball, axis] = 0.0
            for entry in range(starts[ball], starts[ball + 1]):
                if first <= neighbours[entry] < ball:
                    total += strengths[entry]
                    for axis in range(axes):
                        step = centres[neighbours[entry], axis] - centres[ball, axis]
                        centres[ball, axis] += step * strengths[entry] / total
        room, crowded = tight if placed_before[ball] else roomy, False
        for other in range(first, ball):
            squares[other] = 0.0
            for axis in range(axes):
                squares[other] += (centres[other, axis] - centres[ball, axis]) ** 2
            crowded |= squares[other] < (room[ball] + room[other]) ** 2
        if not crowded:
            continue
        best_cost, best_ray, best_distance = np.inf, 0, 0.0
        for ray in range(0 if placed_before[ball] else ball % _FANS, len(rays), _FANS):
            crossed = 0
            for other in range(first, ball):
                along = 0.0
                for axis in range(axes):
                    along += (centres[other, axis] - centres[ball, axis]) * rays[ray, axis]
                reach = roomy[ball] + room[other]
                depth = reach * reach - squares[other] + along * along
                if depth > 0:
                    enters[crossed] = along - np.sqrt(depth)
                    leaves[crossed] = along + np.sqrt(depth)
                    crossed += 1
            distance, before = 0.0, -1.0
            while distance > before:
                before = distance
                for crossing in range(crossed):
                    if enters[crossing] < distance < leaves[crossing]:
                        distance = leaves[crossing]
            height = 0.0
            for axis in range(axes):
                height += (stretch[axis] * (centres[ball, axis] + distance * rays[ray, axis])) ** 2
            cost = distance + np.sqrt(height) * (
                _OLD_GRAVITY if placed_before[ball] else _NEW_GRAVITY
            )
            if cost < best_cost:
                best_cost, best_ray, best_distance = cost, ray, distance
        for axis in range(axes):
            centres[ball, axis] += best_distance * rays[best_ray, axis]
