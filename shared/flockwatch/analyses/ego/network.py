"""Who is in an ego network, and how its accounts are clustered and placed."""

from typing import Any

import numpy as np
import polars as pl

from flockwatch.analyses.ego.clusters import (
    coordinates,
    distinct_vectors,
    elbow_curve,
    kmeans_clusters,
    spectral_clusters,
    unit_vectors,
)
from flockwatch.core.arrays import Int32s
from flockwatch.core.errors import LimitError
from flockwatch.core.settings.segments import Recipe
from flockwatch.core.sparse import Matrix, binary, followed_by, follower_counts

# Rough limits on the time of one request, which clusters the network many times over.
MAX_ACCOUNTS = 2000
MAX_CLUSTERS = 50
# By default there are sqrt(accounts / 2) clusters, a rule of thumb, but no more than this.
DEFAULT_CLUSTERS = 10
# The most clusters on the elbow curve: twice the default's most, so that the bend shows.
MAX_ELBOW_CLUSTERS = 20


def ego_members(links: Matrix, row: int | None) -> tuple[Int32s, int]:
    """The rows in the network, and how many of the least followed made way for the limit."""
    if row is None:
        if (size := links.shape[0]) > MAX_ACCOUNTS:
            raise LimitError(
                f"a whole graph is analysed as an ego network up to {MAX_ACCOUNTS:,} accounts, "
                f"and this one has {size:,}: name an account"
            )
        return np.arange(size, dtype=np.int32), 0
    rows = followed_by(links, row)
    if len(rows) <= MAX_ACCOUNTS:
        return rows, 0
    best = np.argsort(-follower_counts(links[rows])[rows], kind="stable")[:MAX_ACCOUNTS]
    return rows[np.sort(best)], len(rows) - MAX_ACCOUNTS


def describe_network(
    inner: Matrix, count: int | None, recipe: Recipe
) -> tuple[pl.DataFrame, pl.DataFrame, dict[str, Any]]:
    """Cluster and place the accounts of an ego network by who follows them.

    As in Balachandar, "Twitter and The Social Graph", each account is the vector of its followers.
    K-means minimises the sum of squared distances to `count` centres, spectral clustering cuts the
    graph of nearest neighbours, and PCA gives the three axes with most variance. Unless the recipe
    is `paper`, the vectors are scaled to length 1 for clustering.

    `inner` is [follower, followed] within the network. Returns a table of kmeans, spectral, x, y
    and z for each account, the elbow curve, and a summary.
    """
    followers = binary(inner.T.tocsr())
    size = followers.shape[0]
    # An account without followers is equally near to all others, and would tie clusters together.
    placed = np.arange(size) if recipe == "paper" else np.flatnonzero(np.diff(followers.indptr))
    vectors = followers if recipe == "paper" else unit_vectors(followers[placed])
    most = distinct_vectors(vectors)
    count = min(most, count or min(DEFAULT_CLUSTERS, max(2, round(np.sqrt(len(placed) / 2)))))
    labels = np.full((2, size), -1, np.int32)
    labels[0, placed] = kmeans_clusters(vectors, count)
    labels[1, placed] = spectral_clusters(vectors, count)
    points, variances, shares = coordinates(followers)
    columns = pl.DataFrame({"kmeans": labels[0], "spectral": labels[1]}).select(
        pl.all().replace(-1, None)
    )
    inertia = elbow_curve(vectors, min(most, MAX_ELBOW_CLUSTERS))
    return (
        columns.hstack(pl.DataFrame(dict(zip("xyz", points.T, strict=True)))),
        pl.DataFrame({"clusters": np.arange(1, len(inertia) + 1), "inertia": inertia}),
        {"clusters": count, "variance": variances.tolist(), "explained_variance": shares.tolist()},
    )
