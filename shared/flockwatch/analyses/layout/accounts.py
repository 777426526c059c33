"""Where accounts stand within their community, which is a ball of radius 1."""

import numpy as np

from flockwatch.analyses.layout.packing import directions
from flockwatch.core.arrays import Float32s, Float64s, Int32s, Keys, kernel
from flockwatch.core.sparse import Matrix

_DIRECTIONS = 4096
_LEAN = 0.35  # of the way from its home to those whom it links to
_READ_LINKS = 2_000_000
_SPREAD = 0.68  # the root mean square distance from the centre


def scatter(hashes: Keys, axes: int, hollow: float = 0.0) -> Float32s:
    """A lasting point in the unit ball for each hash, at least `hollow` from its centre."""
    even = (hashes >> np.uint64(40)).astype(np.float32) / 2**24
    distances = (hollow**axes + (1 - hollow**axes) * even) ** (1 / axes)
    rays = directions(_DIRECTIONS, axes).astype(np.float32)
    points: Float32s = rays.take(hashes.astype(np.uint16) % _DIRECTIONS, axis=0)
    points *= distances[:, None]
    return points


def leaning(homes: Float32s, links: Matrix, communities: Int32s, centres: Float64s) -> Float32s:
    """Each account drawn towards those it links to, and each community spread over its ball."""
    offsets = np.zeros_like(homes)
    most = max(2, _READ_LINKS // max(len(homes), 1))
    starts, targets = (np.asarray(part, np.int32) for part in (links.indptr, links.indices))
    _lean(offsets, homes, starts, targets, most, communities, centres)
    return offsets


@kernel
def _lean(
    offsets: Float32s,
    homes: Float32s,
    starts: Int32s,
    targets: Int32s,
    most: int,
    communities: Int32s,
    centres: Float64s,
) -> None:
    """A link to another community draws an account towards the edge that faces it."""
    count, axes = homes.shape
    squares, sizes = np.zeros(len(centres)), np.zeros(len(centres))
    for account in range(count):
        own = communities[account]
        if own < 0:
            continue
        step, read = (starts[account + 1] - starts[account] - 1) // most + 1, 0
        for link in range(starts[account], starts[account + 1], step if step else 1):
            target = targets[link]
            other = communities[target]
            if other == own:
                read += 1
                for axis in range(axes):
                    offsets[account, axis] += homes[target, axis]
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
            home = homes[account, axis]
            pull = offsets[account, axis] / read if read else home
            offsets[account, axis] = home + _LEAN * (pull - home)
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
