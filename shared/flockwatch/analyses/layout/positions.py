"""The map: communities as balls that never overlap, with subcommunities and accounts inside."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from flockwatch.analyses.layout.accounts import leaning, scatter
from flockwatch.analyses.layout.groups import Groups
from flockwatch.analyses.layout.packing import pack
from flockwatch.core.arrays import Float32s, Float64s, Int32s, Keys
from flockwatch.core.keys import mixed_key
from flockwatch.core.labels import parents_of
from flockwatch.core.sparse import Matrix

MOST_COMMUNITIES = 1000  # that are kept apart; smaller ones lie around the edge
_MOST_SUBCOMMUNITIES = 60  # that are kept apart in one community
_GROWTH = 0.42  # radius ~ size ** this: a little under equal density, so that small ones show
_WIDE = 2.2  # as screens are
_FARTHEST = 3.0  # a community that was pushed farther out than this comes back
_DRIFT = 0.15  # of the way to its ideal place that an account moves in one snapshot


@dataclass(frozen=True)
class Space:
    """A layout in two or three dimensions."""

    accounts: Float32s
    centres: Float64s  # of the communities
    radii: Float64s
    inner_centres: Float64s  # of the subcommunities, relative to their community


@dataclass(frozen=True)
class Lineage:
    """Places in the earlier layout's arrays, or -1."""

    accounts: Int32s  # only for those who are still in the same community
    communities: Int32s
    subcommunities: Int32s


class Plan:
    """What the layouts in two and in three dimensions share."""

    def __init__(
        self, links: Matrix, hashes: Keys, inlinks: Int32s, outer: Groups, inner: Groups
    ) -> None:
        self.links, self.hashes, self.outer, self.inner = links, hashes, outer, inner
        self.outer_ties, self.inner_ties = outer.ties(links), inner.ties(links)
        self.parents = parents_of(inner.of_account, outer.of_account)
        self.radii = outer.sizes**_GROWTH / np.sqrt((outer.sizes ** (2 * _GROWTH)).sum())
        self.inner_radii = np.sqrt(inner.sizes / outer.sizes[self.parents])
        fame = inlinks.astype(np.float32) * np.float32(len(inlinks) / max(links.nnz, 1))
        # Well-linked accounts keep to the middle of their subcommunity.
        spread = np.append(self.inner_radii, 1).astype(np.float32)[inner.of_account]
        self.spread = spread * (0.6 + 0.6 / (1 + fame / 8))

    def flat(self, earlier: Space | None, lineage: Lineage) -> Space:
        """Two dimensions."""
        wishes, known = _edge(_hashed(self.outer.ids), 2, 1.9), lineage.communities >= 0
        if earlier:
            wishes[known] = _not_too_far(earlier.centres[lineage.communities[known]])
        gaps = 0.14 * self.radii + 0.04 / np.sqrt(max(len(wishes), 1))
        one = np.zeros(len(wishes), np.int32)
        centres = pack(
            wishes, known, self.radii, gaps, one, self.outer_ties, MOST_COMMUNITIES, _WIDE
        )
        return self._filled(centres, earlier, lineage)

    def deep(self, flat: Space, earlier: Space | None, lineage: Lineage) -> Space:
        """Three dimensions. Each community gets a depth, so from the front none hides another."""
        depths = scatter(_hashed(self.outer.ids), 3)[:, 2] * 1.2 * (1 - self.radii)
        if earlier:
            known = lineage.communities >= 0
            depths[known] = earlier.centres[lineage.communities[known], 2]
        return self._filled(np.column_stack([flat.centres, depths]), earlier, lineage)

    def _filled(self, centres: Float64s, earlier: Space | None, lineage: Lineage) -> Space:
        inner_wishes = scatter(_hashed(self.inner.ids), centres.shape[1]).astype(np.float64)
        inner_known = lineage.subcommunities >= 0
        if earlier:
            inner = earlier.inner_centres[lineage.subcommunities[inner_known]]
            inner_wishes[inner_known] = _not_too_far(inner)
        inner_centres = pack(
            inner_wishes,
            inner_known,
            0.7 * self.inner_radii,
            0.2 * self.inner_radii,
            self.parents,
            self.inner_ties,
            _MOST_SUBCOMMUNITIES,
        )
        offsets = leaning(self._homes(inner_centres), self.links, self.outer.of_account, centres)
        if earlier:
            self._hold_back(offsets, earlier, lineage)
        return Space(self._placed(offsets, centres), centres, self.radii, inner_centres)

    def _homes(self, inner_centres: Float64s) -> Float32s:
        middles = np.zeros((len(self.radii), inner_centres.shape[1]))
        np.add.at(middles, self.parents, inner_centres * self.inner_radii[:, None] ** 2)
        homes = scatter(self.hashes, inner_centres.shape[1])
        homes *= self.spread[:, None]
        homes += _spread_over(inner_centres - middles[self.parents], self.inner.of_account)
        return homes

    def _hold_back(self, offsets: Float32s, earlier: Space, lineage: Lineage) -> None:
        """Keep those who stayed in their community near their old place within it."""
        if not len(earlier.accounts):
            return
        was = np.append(lineage.communities, -1)[self.outer.of_account]
        old = earlier.accounts.take(lineage.accounts, axis=0) - _spread_over(earlier.centres, was)
        old *= _spread_over(1 / earlier.radii[:, None], was)
        old -= offsets
        old *= ((lineage.accounts >= 0) * np.float32(1 - _DRIFT))[:, None]
        offsets += old

    def _placed(self, offsets: Float32s, centres: Float64s) -> Float32s:
        offsets *= _spread_over(self.radii[:, None], self.outer.of_account)
        offsets += _spread_over(centres, self.outer.of_account)
        loose, leaders = self._loose
        axes = centres.shape[1]
        offsets[loose] = 0.04 * scatter(self.hashes[loose], axes)
        if len(centres):
            reach = (np.linalg.norm(centres, axis=1) + self.radii).max()
            offsets[loose] += _edge(self.hashes[leaders], axes, np.ceil(4 * reach + 0.2) / 4)
        else:
            offsets[loose] = 6 * offsets[loose] + scatter(self.hashes[leaders], axes)
        return offsets

    @cached_property
    def _loose(self) -> tuple[Int32s, Int32s]:
        """Those in no community, and whom each stands by: the first it links to, or itself."""
        loose = np.flatnonzero(self.outer.of_account < 0).astype(np.int32)
        leaders, starts = loose.copy(), self.links.indptr
        linking = starts[loose + 1] > starts[loose]
        leaders[linking] = self.links.indices[starts[loose[linking]]]
        return loose, leaders


def _hashed(ids: Int32s) -> Keys:
    return mixed_key(pl.Series(ids))


def _edge(hashes: Keys, axes: int, reach: float) -> Float64s:
    """Points in a shell that begins at `reach`."""
    return scatter(hashes, axes, hollow=0.88).astype(np.float64) * (reach / 0.88)


def _not_too_far(points: Float64s) -> Float64s:
    lengths: Float64s = np.linalg.norm(points, axis=1, keepdims=True)
    return points / np.maximum(lengths / _FARTHEST, 1)


def _spread_over(values: Float64s, groups: Int32s) -> Float32s:
    """Each account's line of `values`, or zeros for group -1."""
    padded = np.vstack([values, np.zeros(values.shape[1])]).astype(np.float32)
    return padded.take(groups, axis=0)
