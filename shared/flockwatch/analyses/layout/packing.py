"""Places balls, or discs, so that none overlap and each is as near as can be to where it wishes."""

import numpy as np
from scipy.sparse import csr_array

from flockwatch.core.arrays import Bools, Float64s, Int32s, Int64s, kernel
from flockwatch.core.sparse import Matrix

_RAYS = 32
_FANS = 16  # sets of rays: with one set, balls that share a wish would queue up in spikes
_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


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
    wishes: Float64s,
    settled: Bools,
    radii: Float64s,
    gaps: Float64s,
    families: Int32s,
    ties: Matrix,
    most: int,
    wide: float = 1.0,
) -> Float64s:
    """The centres. Only balls of one family avoid each other, and only its `most` largest.

    A settled ball stays at its wish while a third of the gap around it is free. The others come
    afterwards, each beside those that it has the strongest ties to. The rest get their wish.
    The heap is drawn together `wide` times as hard along y as along the other axes.
    """
    by_size = np.lexsort((-radii, families))
    chosen = by_size[np.arange(len(radii)) - _firsts(families[by_size]) < most]
    order = chosen[np.lexsort((~settled[chosen], families[chosen]))]
    ordered, placed = csr_array(ties[order][:, order]), wishes[order]
    axes = wishes.shape[1]
    _place(
        placed,
        settled[order],
        (radii + gaps / 3)[order],
        (radii + gaps)[order],
        _firsts(families[order]),
        ordered.indptr.astype(np.int64),
        ordered.indices.astype(np.int64),
        ordered.data,
        directions(_RAYS * _FANS, axes),
        0.5 * np.array([1, wide, 1][:axes], np.float64),
    )
    centres = wishes.copy()
    centres[order] = placed
    return centres


def _firsts(families: Int32s) -> Int64s:
    """In sorted families, the place of each one's first member."""
    return np.searchsorted(families, families)


@kernel
def _place(
    centres: Float64s,
    settled: Bools,
    tight: Float64s,
    roomy: Float64s,
    firsts: Int64s,
    starts: Int64s,
    tied: Int64s,
    strengths: Float64s,
    rays: Float64s,
    gravity: Float64s,
) -> None:
    """Each ball in turn slides from its wish along the ray that finds room at the least cost."""
    count, axes = centres.shape
    squares, enters, leaves = np.empty(count), np.empty(count), np.empty(count)
    for ball in range(count):
        first = firsts[ball]
        if not settled[ball]:
            total = 1e-30
            for axis in range(axes):
                centres[ball, axis] = 0.0
            for tie in range(starts[ball], starts[ball + 1]):
                if first <= tied[tie] < ball:
                    total += strengths[tie]
                    for axis in range(axes):
                        step = centres[tied[tie], axis] - centres[ball, axis]
                        centres[ball, axis] += step * strengths[tie] / total
        room, crowded = tight if settled[ball] else roomy, False
        for other in range(first, ball):
            squares[other] = 0.0
            for axis in range(axes):
                squares[other] += (centres[other, axis] - centres[ball, axis]) ** 2
            crowded |= squares[other] < (room[ball] + room[other]) ** 2
        if not crowded:
            continue
        best_cost, best_ray, best_way = np.inf, 0, 0.0
        for ray in range(0 if settled[ball] else ball % _FANS, len(rays), _FANS):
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
            way, before = 0.0, -1.0
            while way > before:
                before = way
                for crossing in range(crossed):
                    if enters[crossing] < way < leaves[crossing]:
                        way = leaves[crossing]
            height = 0.0
            for axis in range(axes):
                height += (gravity[axis] * (centres[ball, axis] + way * rays[ray, axis])) ** 2
            cost = way + np.sqrt(height) * (0.2 if settled[ball] else 1.5)
            if cost < best_cost:
                best_cost, best_ray, best_way = cost, ray, way
        for axis in range(axes):
            centres[ball, axis] += best_way * rays[best_ray, axis]
