"""Communities or subcommunities as the layout sees them: numbered from 0, with their sizes."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from flockwatch.core.arrays import Int32s, Int64s
from flockwatch.core.sparse import Matrix

_SAMPLED_LINKS = 300_000  # a rough limit on the time that the affinities take
_AFFINITY_POWER = 3  # above 1, so that a group's strongest affinity decides its place; for looks


def places_among(ids: Int32s, labels: Int32s) -> Int32s:
    """The place of each label in `ids`; -1 stays -1."""
    places = np.full(ids.max(initial=0) + 2, -1, np.int32)
    places[ids] = np.arange(len(ids))
    return places[labels]


@dataclass(frozen=True)
class Level:
    """One level of a partition."""

    ids: Int32s
    sizes: Int64s
    of_account: Int32s  # a place in `ids`, or -1

    @classmethod
    def of(cls, labels: Int32s) -> Level:
        """From each account's id, or -1."""
        counts = pl.Series("id", labels).value_counts().filter(pl.col("id") >= 0).sort("id")
        ids = counts["id"].to_numpy()
        return cls(ids, counts["count"].to_numpy().astype(np.int64), places_among(ids, labels))

    def affinities(self, links: Matrix) -> Matrix:
        """How strongly each pair is linked for its sizes, from an even sample of the links."""
        step = links.nnz // _SAMPLED_LINKS + 1
        sources = self.of_account.repeat(np.diff(-(-links.indptr // step)))
        targets = self.of_account[links.indices[::step]]
        between = (sources != targets) & (sources >= 0) & (targets >= 0)
        sources, targets = sources[between], targets[between]
        shares = 1 / np.sqrt(self.sizes[sources] * self.sizes[targets])
        counted = csr_array((shares, (sources, targets)), shape=(len(self.ids),) * 2)
        return csr_array(counted + counted.T).power(_AFFINITY_POWER)
