"""Sparse matrices from lists of links, and back."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array

from flockwatch.core.arrays import Float64s, Int32s, Int64s, kernel
from flockwatch.core.paged_arrays import paged_matrix
from flockwatch.core.paging import paged_column
from flockwatch.core.sparse import Matrix
from flockwatch.model.events.kinds import LINKS, Kind


def link_matrix(
    sources: Int32s, targets: Int32s, weights: Float64s, size: int, greatest: bool = False
) -> Matrix:
    """[source, target] -> the sum of its weights, or the `greatest`. No self-links, no zeros."""
    pairs, weights = _packed(sources, targets, weights)
    if (weights == 1).all():
        pairs.sort()
    else:  # floating-point sums depend on their order, so fix it
        ordered = pl.DataFrame({"pair": pairs, "weight": weights}).sort("pair", "weight")
        pairs, weights = (column.to_numpy(writable=True) for column in ordered)
    return csr_array(_merged(pairs, weights, size, greatest), shape=(size, size))


@kernel
def _packed(sources: Int32s, targets: Int32s, weights: Float64s) -> tuple[Int64s, Float64s]:
    """With NumPy in the place of this and `_merged`, a graph takes 1.2 times as long to build."""
    pairs, kept, count = np.empty(len(sources), np.int64), np.empty(len(sources)), 0
    for link in range(len(sources)):
        pairs[count], kept[count] = np.int64(sources[link]) << 32 | targets[link], weights[link]
        count += sources[link] != targets[link] and weights[link] > 0
    return pairs[:count], kept[:count]


@kernel
def _merged(
    pairs: Int64s, weights: Float64s, size: int, greatest: bool
) -> tuple[Float64s, Int32s, Int32s]:
    """The arrays of a matrix, from sorted pairs. It overwrites `weights`."""
    starts, targets, last = np.zeros(size + 1, np.int32), np.empty(len(pairs), np.int32), -1
    for link in range(len(pairs)):
        weight = weights[link]
        if link and pairs[link] == pairs[link - 1]:
            weights[last] = max(weights[last], weight) if greatest else weights[last] + weight
        else:
            last += 1
            targets[last], weights[last] = pairs[link] & 0xFFFFFFFF, weight
            starts[(pairs[link] >> 32) + 1] += 1
    return weights[: last + 1], targets[: last + 1], starts.cumsum().astype(np.int32)


def links_table(links: Mapping[Kind, Matrix]) -> pl.DataFrame:
    """source_row, target_row, kind and weight, sorted by kind and rows."""
    kinds, matrices = zip(*sorted(links.items()), strict=True)
    columns: dict[str, Iterable[NDArray[Any]]] = {
        "source_row": (
            np.arange(m.shape[0], dtype=np.int32).repeat(np.diff(m.indptr)) for m in matrices
        ),
        "target_row": (m.indices for m in matrices),
        "kind": (np.full(links[kind].nnz, kind, np.uint8) for kind in kinds),
        "weight": (m.data for m in matrices),
    }
    return pl.DataFrame(
        [paged_column(pl.Series(name, np.concatenate([*parts]))) for name, parts in columns.items()]
    )


def links_of_table(table: pl.DataFrame, size: int) -> dict[Kind, Matrix]:
    """The inverse of `links_table`."""
    links = {}
    for kind in LINKS:
        start, end = table["kind"].search_sorted(pl.Series([kind, kind + 1], dtype=pl.UInt8))
        lines = table[start:end]
        targets, weights = (
            lines[name].to_numpy(writable=True) for name in ("target_row", "weight")
        )
        links[kind] = paged_matrix(
            _from_sorted(lines["source_row"].to_numpy(), targets, weights, size)
        )
    return links


def _from_sorted(sources: Int32s, targets: Int32s, weights: Float64s, size: int) -> Matrix:
    starts = np.searchsorted(sources, np.arange(size + 1, dtype=np.int32)).astype(np.int32)
    return csr_array((weights, targets, starts), shape=(size, size))
