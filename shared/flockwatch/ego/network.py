"""From a graph to the analysis of one ego network."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl

from flockwatch.arrays import Int32s
from flockwatch.ego.clusters import (
    coordinates,
    distinct_lines,
    elbow_curve,
    kmeans_clusters,
    spectral_clusters,
    unit_lines,
)
from flockwatch.errors import InputError, LimitError
from flockwatch.graph.graph import Graph, Matrix
from flockwatch.ranking.pagerank import pagerank
from flockwatch.segments.audience import (
    binary,
    chosen_relation,
    followed_by,
    follower_counts,
    relation_links,
)
from flockwatch.settings.segments import Recipe, Relation

MOST_ACCOUNTS = 2000
MOST_CLUSTERS = 50
USUAL_CLUSTERS = 10
ELBOW = 20  # the most clusters on the elbow curve


@dataclass(frozen=True)
class EgoNetwork:
    """Accounts are rows of the graph that it was taken from."""

    # row, followers (within the network), pagerank, kmeans, spectral, x, y, z; best-ranked first.
    accounts: pl.DataFrame
    links: pl.DataFrame  # source_row, target_row
    elbow: pl.DataFrame  # clusters, inertia
    summary: dict[str, Any]

    def filtered(self, min_followers: int) -> "EgoNetwork":
        """Only the accounts with that many followers in the network, and their links."""
        if min_followers < 0:
            raise InputError(f"min_followers must be at least 0, not {min_followers}")
        accounts = self.accounts.filter(pl.col("followers") >= min_followers)
        links = self.links.filter(pl.all_horizontal(pl.all().is_in(accounts["row"].implode())))
        return replace(self, accounts=accounts, links=links)


def analyse_network(
    graph: Graph,
    row: int | None,
    clusters: int | None = None,
    relation: Relation = "auto",
    recipe: Recipe = "normalised",
) -> EgoNetwork:
    """The network of those whom `row` follows; without a row, of the whole graph."""
    if clusters is not None and not 1 <= clusters <= MOST_CLUSTERS:
        raise InputError(f"clusters must be from 1 to {MOST_CLUSTERS}, not {clusters}")
    links = relation_links(graph, relation)
    rows, left_out = _members(links, row)
    inner = links[rows][:, rows]
    ranks = pagerank(binary(inner).astype(np.float64))
    columns, elbow, found = _describe(inner, clusters, recipe)
    accounts = pl.DataFrame(
        {"row": rows, "followers": follower_counts(inner), "pagerank": ranks.scores}
    ).hstack(columns)
    sources, targets = inner.nonzero()
    summary = {
        "relation": chosen_relation(graph, relation),
        "recipe": recipe,
        "accounts": len(rows),
        "links": inner.nnz,
        "left_out": left_out,
        "iterations": ranks.iterations,
    }
    return EgoNetwork(
        accounts.sort("pagerank", descending=True, maintain_order=True),
        pl.DataFrame({"source_row": rows[sources], "target_row": rows[targets]}),
        elbow,
        summary | found,
    )


def _members(links: Matrix, row: int | None) -> tuple[Int32s, int]:
    """The rows in the network, and how many of the least followed made way for the limit."""
    if row is None:
        if (size := links.shape[0]) > MOST_ACCOUNTS:
            raise LimitError(
                f"a whole graph is analysed as an ego network up to {MOST_ACCOUNTS:,} accounts, "
                f"and this one has {size:,}: name an account"
            )
        return np.arange(size, dtype=np.int32), 0
    rows = followed_by(links, row)
    if len(rows) <= MOST_ACCOUNTS:
        return rows, 0
    best = np.argsort(-follower_counts(links[rows])[rows], kind="stable")[:MOST_ACCOUNTS]
    return rows[np.sort(best)], len(rows) - MOST_ACCOUNTS


def _describe(
    inner: Matrix, count: int | None, recipe: Recipe
) -> tuple[pl.DataFrame, pl.DataFrame, dict[str, Any]]:
    """Clusters and coordinates for each account, the elbow curve, and their summary."""
    followers = binary(inner.T.tocsr())
    size = followers.shape[0]
    # Lines without followers are equally near to all others, and would tie the clusters together.
    placed = np.arange(size) if recipe == "paper" else np.flatnonzero(np.diff(followers.indptr))
    lines = followers if recipe == "paper" else unit_lines(followers[placed])
    most = distinct_lines(lines)
    count = min(most, count or min(USUAL_CLUSTERS, max(2, round(np.sqrt(len(placed) / 2)))))
    labels = np.full((2, size), -1, np.int32)
    labels[0, placed] = kmeans_clusters(lines, count)
    labels[1, placed] = spectral_clusters(lines, count)
    points, variances, shares = coordinates(followers)
    columns = pl.DataFrame({"kmeans": labels[0], "spectral": labels[1]}).select(
        pl.all().replace(-1, None)
    )
    inertia = elbow_curve(lines, min(most, ELBOW))
    return (
        columns.hstack(pl.DataFrame(dict(zip("xyz", points.T, strict=True)))),
        pl.DataFrame({"clusters": np.arange(1, len(inertia) + 1), "inertia": inertia}),
        {"clusters": count, "variance": variances.tolist(), "explained_variance": shares.tolist()},
    )
