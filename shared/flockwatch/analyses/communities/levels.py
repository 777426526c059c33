"""Chooses the level of detail: the resolutions whose groups are both reproducible and telling.

Reproducibility alone would favour a coarse or lopsided division, and information alone a fine one
that differs from sample to sample. See Ben-Hur, Elisseeff and Guyon (2002), "A stability based
method for discovering structure in clustered data".
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np
from scipy.special import softmax

from flockwatch.analyses.communities.adjacency import Adjacency
from flockwatch.analyses.communities.block_model import BlockModel
from flockwatch.analyses.communities.core import MAX_ENTRIES, Core
from flockwatch.analyses.communities.local_moving import clustered
from flockwatch.core.arrays import Int32s
from flockwatch.core.labels import adjusted_rand_index
from flockwatch.core.threads import in_threads

# How much more reproducibility counts than information. Set by trial; from 1 to 8 the choices
# hardly differ.
REPRODUCIBILITY_POWER = 3
# A few outsiders beside all the rest can be very reproducible. So a level needs this share of the
# most information; those that match known groups have had four fifths or more.
_LEAST_TELLING = 2 / 3
# The first parts only groups with next to no edge between them. The steps widen at the end, where
# many small groups hold over a wide range.
_RESOLUTIONS = 2 ** np.array([-2, -1.5, -1, -0.5, 0, 0.5, 1, 1.5, 2, 3, 4, 6, 8])
_PAST_THE_PEAK = 0.95  # a share of the most information, below which it is no longer noise
_SCORE_NOISE = 0.2  # as a share of the score from a single draw; set by trial


@dataclass(frozen=True)
class Level:
    """A resolution, and how its groups fare on draws of the core."""

    resolution: float
    # Both are medians, since a consensus also outvotes the few draws that go astray.
    reproducibility: float  # the adjusted Rand index between two draws' groups
    information: float  # in nats, for each edge that a draw did not see

    @property
    def score(self) -> float:
        """Reproducibility times the number of further groups that the information tells apart.

        As a product, it lets no level win by one of the two alone, however weak the structure.
        """
        reproducibility, information = np.maximum([self.reproducibility, self.information], 1e-6)
        return float(reproducibility**REPRODUCIBILITY_POWER * np.expm1(information))


def likely_resolutions(core: Core, count: int) -> list[float]:
    """A resolution for each of `count` draws, in proportion to the odds that it is the best.

    So a clear winner gets them all. A near draw shows as doubt about the groups, and is no reason
    to change published ones.
    """
    levels = list(ladder(core))
    most = max(level.information for level in levels)
    levels = [level for level in levels if level.information >= min(most, _LEAST_TELLING * most)]
    scores = np.log([level.score for level in levels])
    odds = softmax(scores * math.sqrt(core.affordable(MAX_ENTRIES)) / _SCORE_NOISE)
    chosen = odds.cumsum().searchsorted((np.arange(count) + 0.5) / count)
    return [levels[place].resolution for place in chosen]


def ladder(core: Core) -> Iterator[Level]:
    """Ever finer levels, until they tell less about unseen edges than a coarser one."""
    numbers = range(core.affordable(MAX_ENTRIES))
    samples = in_threads(lambda number: (core.draw(number), core.held_out(number)), numbers)
    most = 0.0
    for resolution in _RESOLUTIONS[np.square(_RESOLUTIONS) < len(core.rows)].tolist():
        draws, gains = zip(*in_threads(partial(_tried, resolution), samples), strict=True)
        agreement = np.median([adjusted_rand_index(*pair) for pair in pairwise(draws)])
        yield (level := Level(resolution, float(agreement), float(np.median(gains))))
        most = max(most, level.information)
        if resolution >= 1 and level.information < _PAST_THE_PEAK * most:
            return


def _tried(resolution: float, sample: tuple[Adjacency, Adjacency]) -> tuple[Int32s, float]:
    seen, unseen = sample
    labels = clustered(seen, resolution)
    return labels, BlockModel.fit(unseen, labels).information
