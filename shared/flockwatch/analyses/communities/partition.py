"""A search's result, which is also all that the next search needs to continue from it."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from flockwatch.core.arrays import Float32s, Float64s, Int32s


@dataclass(frozen=True)
class Partition:
    """Groups are numbered from 0, with -1 for none. NaN stands for what no draw has measured."""

    communities: Int32s  # of each account
    subcommunities: Int32s
    agreement: Float32s  # the share of draws that keep each account with its community
    sketches: Float32s  # of each account's edges, when its community was last examined
    stability: Float64s  # of each community
    significant: bool = False  # whether the graph is better divided than its shuffles

    @classmethod
    def none(cls, sketches: Float32s) -> Self:
        """No community."""
        nobody, unknown = np.full(len(sketches), -1, np.int32), np.full_like(sketches, np.nan)
        return cls(nobody, nobody, unknown, sketches, np.empty(0))
