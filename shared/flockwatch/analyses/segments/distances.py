"""SciPy's distances between the columns of the audience-by-segment matrix.

The columns hold 0 or 1, so each metric follows from how many members two columns share. That
takes one sparse product, where `pdist` would need the whole audience as a dense array.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import rel_entr

from flockwatch.core.arrays import Float64s
from flockwatch.core.settings.segments import Metric
from flockwatch.core.sparse import Binary
from flockwatch.core.spectrum import gram


class Contingency(NamedTuple):
    """The 2 by 2 contingency table of each pair of columns, in `pdist` order."""

    both: Float64s
    first: Float64s  # in the first column only
    second: Float64s  # in the second only
    neither: Float64s

    @property
    def one(self) -> Float64s:
        """In exactly one."""
        return self.first + self.second

    @property
    def total(self) -> Float64s:
        """The whole audience."""
        return self.both + self.one + self.neither


def contingency(incidence: Binary, standardised: bool = False) -> Contingency:
    """If `standardised`, a member weighs 1 / its variance over the columns, or 0 without any."""
    height, width = incidence.shape
    if standardised:
        lengths = np.diff(incidence.indptr)
        weights = _ratio(np.full(height, width * (width - 1.0)), lengths * (width - lengths * 1.0))
        weighted = csr_array(
            (np.repeat(weights, lengths), incidence.indices, incidence.indptr), incidence.shape
        )
        shared = csr_array(incidence.T @ weighted).toarray()
    else:
        shared = gram(incidence).astype(np.float64)
    left, right = np.triu_indices(width, 1)
    both, sizes = shared[left, right], shared.diagonal()
    first, second = (sizes[left] - both).clip(0), (sizes[right] - both).clip(0)
    return Contingency(both, first, second, height - both - first - second)


def _ratio(top: Float64s, bottom: Float64s) -> Float64s:
    return np.divide(top, bottom, out=np.zeros_like(top), where=bottom > 0)


def _cosine(pair: Contingency) -> Float64s:
    return 1 - _ratio(pair.both, np.sqrt((pair.both + pair.first) * (pair.both + pair.second)))


def _correlation(pair: Contingency) -> Float64s:
    both, first, second, neither = pair
    spread = (both + first) * (both + second) * (neither + first) * (neither + second)
    return 1 - _ratio(both * neither - first * second, np.sqrt(spread))


def _dice(pair: Contingency) -> Float64s:
    return _ratio(pair.one, 2 * pair.both + pair.one)


def _jensen_shannon(pair: Contingency) -> Float64s:
    left, right = (_ratio(np.ones_like(only), pair.both + only) for only in pair[1:3])
    middle = (left + right) / 2
    shared = pair.both * (rel_entr(left, middle) + rel_entr(right, middle))
    apart = (pair.first * left + pair.second * right) * np.log(2)
    return np.asarray(np.sqrt((shared + apart).clip(0) / 2))


def _yule(pair: Contingency) -> Float64s:
    crossed = pair.first * pair.second
    return _ratio(2 * crossed, pair.both * pair.neither + crossed)


# Where SciPy divides by zero, a column that never varies is taken as unrelated to the others.
FORMULAS: dict[Metric, Callable[[Contingency], Float64s]] = {
    "braycurtis": _dice,
    "canberra": lambda pair: pair.one,
    "chebyshev": lambda pair: np.sign(pair.one),
    "cityblock": lambda pair: pair.one,
    "correlation": _correlation,
    "cosine": _cosine,
    "dice": _dice,
    "euclidean": lambda pair: np.sqrt(pair.one),
    "hamming": lambda pair: pair.one / pair.total,
    "jaccard": lambda pair: _ratio(pair.one, pair.both + pair.one),
    "jensenshannon": _jensen_shannon,
    "minkowski": lambda pair: np.sqrt(pair.one),
    "rogerstanimoto": lambda pair: 2 * pair.one / (pair.total + pair.one),
    "russellrao": lambda pair: 1 - pair.both / pair.total,
    "seuclidean": lambda pair: np.sqrt(pair.one),
    "sokalsneath": lambda pair: _ratio(2 * pair.one, pair.both + 2 * pair.one),
    "sqeuclidean": lambda pair: pair.one,
    "yule": _yule,
}


def column_distances(incidence: Binary, metrics: list[Metric]) -> dict[Metric, Float64s]:
    """`pdist(incidence.T, metric)` for each metric."""
    kinds = {metric == "seuclidean" for metric in metrics}
    counted = {standardised: contingency(incidence, standardised) for standardised in kinds}
    return {name: FORMULAS[name](counted[name == "seuclidean"]).clip(0) for name in metrics}
