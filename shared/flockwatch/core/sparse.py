"""Sparse matrices of links, in which [i, j] means that row i follows or acts on row j."""

import numpy as np
from scipy.sparse import csr_array

from flockwatch.core.arrays import Int32s

type Matrix = csr_array[np.float64]
type Binary = csr_array[np.float32]  # of ones


def binary(links: Matrix | Binary) -> Binary:
    """A one for each link, whatever its weight."""
    ones = np.ones(links.nnz, np.float32)
    return csr_array((ones, links.indices, links.indptr), shape=links.shape)


def follower_counts(links: Matrix | Binary) -> Int32s:
    """The number of links in each column."""
    return np.bincount(links.indices, minlength=links.shape[1]).astype(np.int32)


def followers_of(links: Matrix, row: int) -> Int32s:
    """The rows that link to `row`."""
    places = np.flatnonzero(links.indices == row)
    return (np.searchsorted(links.indptr, places, side="right") - 1).astype(np.int32)


def followed_by(links: Matrix, row: int) -> Int32s:
    """The rows that `row` links to."""
    return links.indices[links.indptr[row] : links.indptr[row + 1]].astype(np.int32)


def active_rows(links: Matrix, among: Int32s | None = None) -> Int32s:
    """Those of `among`, or of everyone, who follow anybody."""
    active = np.diff(links.indptr) > 0
    return (np.flatnonzero(active) if among is None else among[active[among]]).astype(np.int32)


def rows_within[Weight: (np.float32, np.float64)](
    rows: csr_array[Weight], row_labels: Int32s, labels: Int32s
) -> csr_array[Weight]:
    """Remove, in place, the entries whose column does not have the label of their row."""
    rows.data *= np.repeat(row_labels, np.diff(rows.indptr)) == labels.take(rows.indices)
    rows.eliminate_zeros()
    return rows
