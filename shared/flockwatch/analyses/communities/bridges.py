"""The groups that each group is most tied to, and the member that is most tied to each of them."""

import numpy as np
import polars as pl

from flockwatch.analyses.communities.adjacency import Adjacency
from flockwatch.core.arrays import Float32s, Float64s, Int32s, kernel

_NEIGHBOURS = 10  # listed for each group; a rough figure that keeps the table short


def bridges(
    accounts: Adjacency, groups: Adjacency, labels: Int32s, ranks: Float64s
) -> pl.DataFrame:
    """label, its closest `other` groups, their `share` of its volume, and `bridge_row`.

    That is the member with the most weight of edges to the other group; of equals, the one with the
    highest of `ranks`. One member may be the bridge to several groups.
    """
    entries = groups.matrix.tocoo()
    shares = entries.data / groups.volumes[entries.row]
    closest = (
        pl.DataFrame({"label": entries.row, "other": entries.col, "share": shares})
        .sort("label", "share", "other", descending=[False, True, False])
        .filter(pl.int_range(pl.len()).over("label") < _NEIGHBOURS)
    )
    lines = np.searchsorted(closest["label"], np.arange(len(groups) + 1)).astype(np.int32)
    others, matrix = np.array(closest["other"], np.int32), accounts.matrix
    rows = _most_tied(matrix.indptr, matrix.indices, matrix.data, labels, ranks, lines, others)
    return closest.with_columns(bridge_row=pl.Series(rows).replace(-1, None))


@kernel
def _most_tied(
    starts: Int32s,
    neighbours: Int32s,
    weights: Float32s,
    labels: Int32s,
    ranks: Float64s,
    lines: Int32s,
    others: Int32s,
) -> Int32s:
    """A row for each of `others`, in which those of a label begin at `lines[label]`."""
    rows, most = np.full(len(others), -1, np.int32), np.zeros(len(others))
    tally = np.zeros(len(lines))  # the last place takes label -1
    for node in range(len(labels)):
        label = labels[node]
        if label < 0 or lines[label] == lines[label + 1]:
            continue
        for line in range(lines[label], lines[label + 1]):
            tally[others[line]] = 0  # no other place is read
        for edge in range(np.uint32(starts[node]), np.uint32(starts[node + 1])):
            tally[labels[np.uint32(neighbours[edge])]] += weights[edge]
        for line in range(lines[label], lines[label + 1]):
            weight = tally[others[line]]
            if weight > most[line] or (
                weight == most[line] and weight > 0 and ranks[node] > ranks[rows[line]]
            ):
                rows[line], most[line] = node, weight
    return rows
