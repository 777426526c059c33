"""The election of roots."""

import math
from collections.abc import Callable
from fractions import Fraction

import numpy as np

from flockwatch.core.arrays import Int32s
from flockwatch.core.settings.influence import DEFAULT_TOP, MIN_DEFAULT_ROOTS

# The argsort of some accounts by their ids.
type IdOrder = Callable[[Int32s], Int32s]


def root_count(candidates: int, top: float | None) -> int:
    """`top` percent of the candidates, rounded up."""
    if top is None:
        return max(root_count(candidates, DEFAULT_TOP), min(candidates, MIN_DEFAULT_ROOTS))
    return math.ceil(Fraction(str(top)) * candidates / 100)


def elect_roots(scores: Int32s, top: float | None, id_order: IdOrder) -> Int32s:
    """The top accounts of those that score above 0, best first; ties go to the lower id."""
    candidates = np.flatnonzero(scores).astype(np.int32)
    count = root_count(len(candidates), top)
    if count == 0:
        return candidates[:0]
    scores = scores[candidates]
    contenders = np.flatnonzero(scores >= np.partition(scores, -count)[-count])
    by_id = contenders[id_order(candidates[contenders])]
    return candidates[by_id[np.argsort(-scores[by_id], kind="stable")[:count]]]
