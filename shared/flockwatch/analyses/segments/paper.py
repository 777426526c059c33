"""The published recipe: MiniBatchKMeans on the rows of the covariance matrix."""

import numpy as np

from flockwatch.core.arrays import Float64s
from flockwatch.core.sparse import Binary
from flockwatch.core.spectrum import covariance, explained_shares, principal_components

EXPLAINED_VARIANCE = 0.9
NEAR_TIE = 0.001


def count_by_variance(follows: Binary, share: float, most: int) -> int:
    """How many principal components it takes to explain `share` of the variance, up to `most`."""
    shares = explained_shares(follows, principal_components(follows, most).values)
    goal = min(share, 1 - 1e-5)  # rounding keeps the sum of all shares just short of 1
    return min(int((shares.cumsum() < goal).sum()) + 1, len(shares)) if shares.any() else 1


def covariance_distances(follows: Binary, count: int) -> Float64s:
    """[account, centre]: distances to `count` centres."""
    from sklearn.cluster import MiniBatchKMeans  # a second to import, and not used by default

    rows = covariance(follows)
    model = MiniBatchKMeans(min(count, len(rows)), random_state=0, compute_labels=False).fit(rows)
    blocks = np.array_split(rows, len(rows) // 1000 + 1)
    return np.vstack([model.transform(block) for block in blocks]).astype(np.float64)
