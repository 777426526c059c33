"""Tables about the groups of a partition, which they name by `label`."""

import numpy as np
import polars as pl
import polars.selectors as cs
from scipy.cluster.hierarchy import linkage

from flockwatch.analyses.communities.adjacency import Adjacency
from flockwatch.core.arrays import Float64s, Int32s, Int64s
from flockwatch.core.labels import strongest, totals

MAX_LEAVES = 1000  # a rough limit, as the linkage needs the square of this in memory


def measures(
    groups: Adjacency, labels: Int32s, ranks: Float64s, vocabulary: pl.DataFrame
) -> pl.DataFrame:
    """Size, PageRank, cohesion (the share of its edges' weight that stays inside) and terms."""
    table = pl.DataFrame(
        {
            "label": np.arange(len(groups), dtype=np.int32),
            "size": groups.sizes.astype(np.int32),
            "pagerank": totals(labels, ranks),
            "cohesion": 2 * groups.internal / np.maximum(groups.volumes, 1e-30),
        }
    )
    table = table.join(vocabulary, on="label", how="left", maintain_order="left")
    return table.with_columns(cs.list().fill_null([]))


def dendrogram(subcommunities: Adjacency, parents: Int32s) -> tuple[Int32s, pl.DataFrame]:
    """Each subcommunity's leaf (-1 for the smallest of very many), and the linkage of the leaves.

    Two groups whose edges are r times what chance gives are 1 / (1 + r) apart. Communities are 1
    further apart, so that a cut at height 1 gives them.
    """
    largest = np.zeros(len(subcommunities), np.bool_)
    largest[strongest(parents, subcommunities.sizes)] = True
    chosen = np.sort(np.lexsort((-subcommunities.sizes, ~largest))[:MAX_LEAVES])
    leaves = np.full(len(subcommunities), -1, np.int32)
    leaves[chosen] = np.arange(len(chosen))
    tree = np.empty((0, 4))
    if len(chosen) > 1:
        chosen_parents = parents[chosen]
        apart = 1 + _distances(subcommunities.aggregated(parents), chosen_parents)
        distances = np.where(
            chosen_parents[:, None] == chosen_parents, _distances(subcommunities, chosen), apart
        )
        tree = linkage(distances[np.triu_indices(len(chosen), 1)], "average")
    table = pl.DataFrame(tree, ["left", "right", "height", "leaves"], orient="row")
    return leaves, table.with_columns(pl.exclude("height").cast(pl.Int32))


def _distances(groups: Adjacency, chosen: Int32s | Int64s) -> Float64s:
    null_weights = groups.null_weights[chosen] + 1e-30
    rates = groups.matrix[chosen][:, chosen].toarray() / np.outer(null_weights, null_weights)
    distances: Float64s = 1 / (1 + rates)
    return distances
