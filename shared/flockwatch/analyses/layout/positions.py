"""The map: communities as balls that never overlap, with subcommunities and accounts inside."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from flockwatch.analyses.layout.accounts import hashed_points, pulled_to_neighbours
from flockwatch.analyses.layout.levels import Level
from flockwatch.analyses.layout.packing import pack
from flockwatch.core.arrays import Float32s, Float64s, Int32s, Keys
from flockwatch.core.keys import mixed_key
from flockwatch.core.labels import parents_of
from flockwatch.core.sparse import Matrix

# Rough limits on the packing, whose time grows with the square of the balls that it keeps apart.
MAX_COMMUNITIES = 1000  # smaller ones lie around the rim
_MAX_SUBCOMMUNITIES = 60  # in one community

# The rest are for looks. The unit of length makes the communities' squared radii sum to 1.
_RADIUS_EXPONENT = 0.42  # of the size: a little under equal density, so that small ones show
_ASPECT_RATIO = 2.2  # the map is wider than high, as screens are
_GAP_PER_RADIUS = 0.14  # the free space around a community, as a share of its radius,
_SHARED_GAP = 0.04  # plus this over the root of the number of communities
_DEPTH = 1.2  # the farthest that a small community lies in front of or behind the plane
_FARTHEST = 3.0  # a community that was pushed farther out than this comes back
_RIM = 1.9  # the distance from which the communities beyond `MAX_COMMUNITIES` lie
_RIM_HOLLOW = 0.88  # a rim's inner radius over its outer one
# A subcommunity is packed as a smaller ball than its members fill, so that neighbours blend.
_SUBCOMMUNITY_CORE = 0.7
_SUBCOMMUNITY_GAP = 0.2
# Well-linked accounts keep to the middle of their subcommunity. The reach of an account falls from
# twice this share of the radius towards once, and is halfway at this many times the mean in-degree.
_HUB_REACH = 0.6
_HUB_IN_DEGREE = 8
_CLUMP_RADIUS = 0.04  # accounts in no community lie this close to their anchor
_DRIFT = 0.15  # of the way to its ideal place that an account moves in one snapshot


@dataclass(frozen=True)
class Positions:
    """A layout in two or three dimensions."""

    accounts: Float32s
    centres: Float64s  # of the communities
    radii: Float64s
    subcentres: Float64s  # of the subcommunities, relative to their community


@dataclass(frozen=True)
class Predecessors:
    """Places in the earlier layout's arrays, or -1."""

    accounts: Int32s  # only for those who are still in the same community
    communities: Int32s
    subcommunities: Int32s


class MapLayout:
    """Lays out the accounts in two or three dimensions, by nested circle or sphere packing.

    It is a greedy construction that optimises no global objective and follows no paper. Each
    community is a ball, placed at the free spot nearest to those it has the strongest affinities
    with. Subcommunities are packed inside it, and each account is drawn from a point that its hash
    fixes towards those whom it links to. So the gaps between communities are made, not found.

    `in_2d` and `in_3d` return the `Positions`. Given earlier positions, and each account's and
    group's `Predecessors` in them, they keep as much as they can in place.

    Args:
        links: The directed links between the accounts.
        hashes: A lasting, evenly spread hash of each account.
        inlinks: Each account's in-degree.
        communities: The upper level of the partition.
        subcommunities: The lower level, nested in it.
    """

    def __init__(
        self,
        links: Matrix,
        hashes: Keys,
        inlinks: Int32s,
        communities: Level,
        subcommunities: Level,
    ) -> None:
        self.links, self.hashes = links, hashes
        self.communities, self.subcommunities = communities, subcommunities
        self.affinities = communities.affinities(links)
        self.subaffinities = subcommunities.affinities(links)
        self.parents = parents_of(subcommunities.of_account, communities.of_account)
        sizes = communities.sizes
        self.radii = sizes**_RADIUS_EXPONENT / np.sqrt((sizes ** (2 * _RADIUS_EXPONENT)).sum())
        self.subradii = np.sqrt(subcommunities.sizes / sizes[self.parents])
        per_mean = np.float32(len(inlinks) / max(links.nnz, 1))
        relative_in_degree = inlinks.astype(np.float32) * per_mean
        spread = np.append(self.subradii, 1).astype(np.float32)[subcommunities.of_account]
        self.spread = spread * (_HUB_REACH + _HUB_REACH / (1 + relative_in_degree / _HUB_IN_DEGREE))

    def in_2d(self, earlier: Positions | None, predecessors: Predecessors) -> Positions:
        """Two dimensions."""
        preferred = _rim(_hashed(self.communities.ids), 2, _RIM)
        known = predecessors.communities >= 0
        if earlier:
            preferred[known] = _not_too_far(earlier.centres[predecessors.communities[known]])
        gaps = _GAP_PER_RADIUS * self.radii + _SHARED_GAP / np.sqrt(max(len(preferred), 1))
        one_parent = np.zeros(len(preferred), np.int32)
        centres = pack(
            preferred,
            known,
            self.radii,
            gaps,
            one_parent,
            self.affinities,
            MAX_COMMUNITIES,
            _ASPECT_RATIO,
        )
        return self._with_members(centres, earlier, predecessors)

    def in_3d(
        self, flat: Positions, earlier: Positions | None, predecessors: Predecessors
    ) -> Positions:
        """Three dimensions. Each community gets a depth, so from the front none hides another."""
        depths = hashed_points(_hashed(self.communities.ids), 3)[:, 2] * _DEPTH * (1 - self.radii)
        if earlier:
            known = predecessors.communities >= 0
            depths[known] = earlier.centres[predecessors.communities[known], 2]
        return self._with_members(np.column_stack([flat.centres, depths]), earlier, predecessors)

    def _with_members(
        self, centres: Float64s, earlier: Positions | None, predecessors: Predecessors
    ) -> Positions:
        axes = centres.shape[1]
        if not len(centres):  # one even cloud, since any clump in it would read as a group
            cloud = hashed_points(self.hashes, axes) * self.spread[:, None]
            return Positions(cloud, centres, self.radii, centres)
        preferred = hashed_points(_hashed(self.subcommunities.ids), axes).astype(np.float64)
        known = predecessors.subcommunities >= 0
        if earlier:
            earlier_centres = earlier.subcentres[predecessors.subcommunities[known]]
            preferred[known] = _not_too_far(earlier_centres)
        subcentres = pack(
            preferred,
            known,
            _SUBCOMMUNITY_CORE * self.subradii,
            _SUBCOMMUNITY_GAP * self.subradii,
            self.parents,
            self.subaffinities,
            _MAX_SUBCOMMUNITIES,
        )
        offsets = pulled_to_neighbours(
            self._starting_points(subcentres), self.links, self.communities.of_account, centres
        )
        if earlier:
            self._damp_moves(offsets, earlier, predecessors)
        return Positions(self._placed(offsets, centres), centres, self.radii, subcentres)

    def _starting_points(self, subcentres: Float64s) -> Float32s:
        middles = np.zeros((len(self.radii), subcentres.shape[1]))
        np.add.at(middles, self.parents, subcentres * self.subradii[:, None] ** 2)
        points = hashed_points(self.hashes, subcentres.shape[1])
        points *= self.spread[:, None]
        points += _by_account(subcentres - middles[self.parents], self.subcommunities.of_account)
        return points

    def _damp_moves(
        self, offsets: Float32s, earlier: Positions, predecessors: Predecessors
    ) -> None:
        """Keep those who stayed in their community near their old place within it."""
        if not len(earlier.accounts):
            return
        was = np.append(predecessors.communities, -1)[self.communities.of_account]
        old = earlier.accounts.take(predecessors.accounts, axis=0)
        old = old - _by_account(earlier.centres, was)
        old *= _by_account(1 / earlier.radii[:, None], was)
        old -= offsets
        old *= ((predecessors.accounts >= 0) * np.float32(1 - _DRIFT))[:, None]
        offsets += old

    def _placed(self, offsets: Float32s, centres: Float64s) -> Float32s:
        offsets *= _by_account(self.radii[:, None], self.communities.of_account)
        offsets += _by_account(centres, self.communities.of_account)
        unassigned, anchors = self._unassigned
        axes = centres.shape[1]
        offsets[unassigned] = _CLUMP_RADIUS * hashed_points(self.hashes[unassigned], axes)
        reach = (np.linalg.norm(centres, axis=1) + self.radii).max()
        # Rounded up to a quarter, with a little room, so that the rim seldom moves.
        rim = np.ceil(4 * reach + 0.2) / 4
        offsets[unassigned] += _rim(self.hashes[anchors], axes, rim)
        return offsets

    @cached_property
    def _unassigned(self) -> tuple[Int32s, Int32s]:
        """Those in no community, and each one's anchor: the first that it links to, or itself."""
        unassigned = np.flatnonzero(self.communities.of_account < 0).astype(np.int32)
        anchors, starts = unassigned.copy(), self.links.indptr
        linking = starts[unassigned + 1] > starts[unassigned]
        anchors[linking] = self.links.indices[starts[unassigned[linking]]]
        return unassigned, anchors


def _hashed(ids: Int32s) -> Keys:
    return mixed_key(pl.Series(ids))


def _rim(hashes: Keys, axes: int, reach: float) -> Float64s:
    """Points in a shell that begins at `reach`."""
    points = hashed_points(hashes, axes, hollow=_RIM_HOLLOW).astype(np.float64)
    return points * (reach / _RIM_HOLLOW)


def _not_too_far(points: Float64s) -> Float64s:
    lengths: Float64s = np.linalg.norm(points, axis=1, keepdims=True)
    return points / np.maximum(lengths / _FARTHEST, 1)


def _by_account(values: Float64s, groups: Int32s) -> Float32s:
    """Each account's line of `values`, or zeros for group -1."""
    padded = np.vstack([values, np.zeros(values.shape[1])]).astype(np.float32)
    return padded.take(groups, axis=0)
