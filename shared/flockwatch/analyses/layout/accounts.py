"""Where accounts stand within their community, which is a ball of radius 1."""

import numpy as np

from flockwatch.analyses.layout.packing import directions
from flockwatch.core.arrays import Float32s, Float64s, Int32s, Keys, kernel
from flockwatch.core.sparse import Matrix

_DIRECTIONS = 4096  # that a hash chooses from; a power of two, so that each is equally likely
_READ_LINKS = 2_000_000  # a rough limit on the time; beyond it, each account's links are sampled
# For looks: the share of the way that an account moves towards the mean of those whom it links to,
# and the members' root mean square distance from their community's centre.
_PULL = 0.35
_SPREAD = 0.68


def hashed_points(hashes: Keys, axes: int, hollow: float = 0.0) -> Float32s:
    """A lasting point in the unit ball for each hash, at least `hollow` from its centre."""
    # The top 24 bits, which single precision holds exactly, as a fraction of 1.
    even = (hashes >> np.uint64(40)).astype(np.float32) / 2**24
    distances = (hollow**axes + (1 - hollow**axes) * even) ** (1 / axes)
    rays = directions(_DIRECTIONS, axes).astype(np.float32)
    points: Float32s = rays.take(hashes.astype(np.uint16) % _DIRECTIONS, axis=0)
    points *= distances[:, None]
    return points


def pulled_to_neighbours(
    points: Float32s, links: Matrix, communities: Int32s, centres: Float64s
) -> Float32s:
    """Each account drawn towards those it links to, and each community spread over its ball."""
    offsets = np.zeros_like(points)
    most_links = max(2, _READ_LINKS // max(len(points), 1))
    starts, targets = (np.asarray(part, np.int32) for part in (links.indptr, links.indices))
    _pull(offsets, points, starts, targets, most_links, communities, centres)
    return offsets


@kernel
def _pull(
    offsets: Float32s,
    points: Float32s,
    starts: Int32s,
    targets: Int32s,
    most_links: int,
    communities: Int32s,
    centres: Float64s,
) -> None:
    """A link to another community draws an account towards the edge that faces it."""
    count, axes = points.shape
    squares, sizes = np.zeros(len(centres)), np.zeros(len(centres))
    for account in range(count):
        own = communities[account]
        if own < 0:
            continue
        step, read = (starts[account + 1] - starts[account] - 1) // most_links + 1, 0
        for link in range(starts[account], starts[account + 1], step if step else 1):
            target = targets[link]
            other = communities[target]
            if other == own:
                read += 1
                for axis in range(axes):
                    offsets[account, axis] += points[target, axis]
            elif other >= 0:
                read += 1
                square = 1e-12
                for axis in range(axes):
                    square += (centres[other, axis] - centres[own, axis]) ** 2
                for axis in range(axes):
                    towards = centres[other, axis] - centres[own, axis]
                    offsets[account, axis] += towards / np.sqrt(square)
        sizes[own] += 1
        for axis in range(axes):
            point = points[account, axis]
            mean = offsets[account, axis] / read if read else point
            offsets[account, axis] = point + _PULL * (mean - point)
            squares[own] += offsets[account, axis] ** 2
    for account in range(count):
        own = communities[account]
        if own >= 0:
            scale, square = _SPREAD / np.sqrt(squares[own] / sizes[own] + 1e-12), 0.0
            for axis in range(axes):
                square += (scale * offsets[account, axis]) ** 2
            scale /= np.sqrt(np.sqrt(np.sqrt(1 + square**4)))  # eases the farthest into the ball
            for axis in range(axes):
                offsets[account, axis] *= scale
