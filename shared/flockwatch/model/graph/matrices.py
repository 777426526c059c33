"""Sparse matrices from lists of links, and back."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array

from flockwatch.core.arrays import Float64s, Int32s
from flockwatch.core.paged_arrays import paged_matrix
from flockwatch.core.paging import paged_column
from flockwatch.core.sparse import Matrix
from flockwatch.model.events.kinds import LINKS, Kind


def link_matrix(
    sources: Int32s, targets: Int32s, weights: Float64s, size: int, merge: np.ufunc = np.add
) -> Matrix:
    """[source, target] -> the merged weights, whatever their order. No self-links, no zeros."""
    kept = (sources != targets) & (weights > 0)
    pairs, weights = (sources.astype(np.int64) << 32 | targets)[kept], weights[kept]
    if (weights == 1).all():
        pairs.sort()
    else:  # floating-point sums depend on their order, so fix it
        ordered = pl.DataFrame({"pair": pairs, "weight": weights}).sort("pair", "weight")
        pairs, weights = ordered["pair"].to_numpy(), ordered["weight"].to_numpy()
    firsts = np.flatnonzero(np.diff(pairs, prepend=-1))
    pairs = pairs[firsts]
    merged = merge.reduceat(weights, firsts)
    return _from_sorted((pairs >> 32).astype(np.int32), pairs.astype(np.int32), merged, size)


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
