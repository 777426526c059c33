"""The published recipe: MiniBatchKMeans on the rows of the covariance matrix."""

import numpy as np
lazy from sklearn.cluster import MiniBatchKMeans  # a second to import, and not used by default

from flockwatch.core.arrays import Float64s
from flockwatch.core.sparse import Binary
from flockwatch.core.spectrum import covariance, explained_shares, principal_components

# The article leaves this share open, so it is our choice. docs/segments.md measures others.
EXPLAINED_VARIANCE = 0.9
# The article's own margin for joining a second cluster.
NEAR_TIE = 0.001
# Rounding in float32 keeps the sum of all shares just short of 1.
_ALL_VARIANCE = 1 - 1e-5
# Rows whose distances are computed at a time: a rough limit on memory.
_ROWS_AT_ONCE = 1000


def count_by_variance(follows: Binary, share: float, most: int) -> int:
    """How many principal components it takes to explain `share` of the variance, up to `most`."""
    shares = explained_shares(follows, principal_components(follows, most).values)
    goal = min(share, _ALL_VARIANCE)
    return min(int((shares.cumsum() < goal).sum()) + 1, len(shares)) if shares.any() else 1


def covariance_distances(follows: Binary, count: int) -> Float64s:
    """[account, centre]: distances to `count` centres."""
    rows = covariance(follows)
    model = MiniBatchKMeans(min(count, len(rows)), random_state=0, compute_labels=False).fit(rows)
    blocks = np.array_split(rows, len(rows) // _ROWS_AT_ONCE + 1)
    return np.vstack([model.transform(block) for block in blocks]).astype(np.float64)
