"""How segments relate: linkage on their audiences, its fidelity, and cuts into groups."""

from typing import get_args

import numpy as np
import polars as pl
from scipy.cluster import hierarchy
from scipy.sparse import csr_array

from flockwatch.analyses.segments.distances import FORMULAS, column_distances
from flockwatch.core.arrays import Float64s, Int32s
from flockwatch.core.labels import numbered_by_size
from flockwatch.core.settings.segments import EUCLIDEAN_METHODS, Method, Metric
from flockwatch.core.sparse import Binary, binary

# Distances that differ by less than this are equal but for rounding.
_NO_SPREAD = 1e-12

_COMPARISON = {
    "method": pl.String,
    "metric": pl.String,
    "cophenetic": pl.Float64,
    "inversions": pl.Int64,
    "largest_group": pl.Float64,
}


def audience_by_segment(follows: Binary, segment: Int32s, second: Int32s, count: int) -> Binary:
    """1 where a member of the audience follows any account of a segment; -1 is no segment."""
    accounts, segments = np.tile(np.arange(len(segment)), 2), np.concatenate([segment, second])
    real = segments >= 0
    places = accounts[real].astype(np.int32), segments[real]
    shape = len(segment), count
    return binary(follows @ csr_array((np.ones(real.sum(), np.float32), places), shape=shape))


def link(distances: Float64s, method: Method) -> Float64s:
    """SciPy's linkage matrix; empty for fewer than two segments."""
    return hierarchy.linkage(distances, method) if len(distances) else np.empty((0, 4))


def cophenetic(tree: Float64s, distances: Float64s) -> float | None:
    """How well the tree's heights correlate with the distances; None if either never varies."""
    if len(distances) < 2:
        return None
    heights = hierarchy.cophenet(tree)
    if min(np.ptp(heights), np.ptp(distances)) < _NO_SPREAD:
        return None
    return float(np.corrcoef(heights, distances)[0, 1])


def cut(tree: Float64s, groups: int | None = None, height: float | None = None) -> Int32s:
    """The group of each segment. By default there are about the root of the segments' number."""
    if not len(tree):
        return np.zeros(1, np.int32)
    if height is not None:
        return numbered_by_size(hierarchy.fcluster(tree, height, "distance"))
    most = min(groups or max(2, round(np.sqrt(len(tree) + 1))), len(tree) + 1)
    return numbered_by_size(hierarchy.fcluster(tree, most, "maxclust"))


def compare_linkages(incidence: Binary) -> pl.DataFrame:
    """A line for each valid method and metric, the most faithful first.

    `inversions` counts merges lower than the one before. `largest_group` is the share of
    segments in the largest group of the default cut: near 1, the tree is a chain.
    """
    metrics: list[Metric] = list(FORMULAS) if incidence.shape[1] > 1 else []
    lines = []
    for metric, distances in column_distances(incidence, metrics).items():
        for method in get_args(Method):
            if metric == "euclidean" or method not in EUCLIDEAN_METHODS:
                tree = link(distances, method)
                inversions, largest = (np.diff(tree[:, 2]) < 0).sum(), (cut(tree) == 0).mean()
                lines.append((method, metric, cophenetic(tree, distances), inversions, largest))
    return pl.DataFrame(lines, _COMPARISON, orient="row").sort(
        "cophenetic", descending=True, nulls_last=True, maintain_order=True
    )
