"""The links of accounts that arrived after the last snapshot, for their provisional community."""

import numpy as np
import polars as pl

from flockwatch.core.arrays import Bools, Float64s, Int32s, grown
from flockwatch.pipeline.live.update import ARRIVAL_SCHEMA

MAX_LINKS = 250_000  # a rough limit, of 4 MB, on what a whole update and each API worker hold


class Arrivals:
    """Past MAX_LINKS, as in a bulk import, newcomers wait for the next snapshot."""

    def __init__(self) -> None:
        self._covered: Bools = np.zeros(0, np.bool_)
        self._links = pl.DataFrame(schema=ARRIVAL_SCHEMA)
        self._taken = 0

    def cover(self, numbers: Int32s, accounts: int) -> None:
        """A snapshot has these accounts."""
        self._covered = np.zeros(accounts, np.bool_)
        self._covered[numbers] = True
        waiting = ~self._covered[self._links["number"].to_numpy()]
        self._taken = int(waiting[: self._taken].sum())
        self._links = self._links.filter(waiting).rechunk()

    def add(self, sources: Int32s, targets: Int32s, changes: Float64s, accounts: int) -> None:
        """Note signed changes in the weight of links."""
        self._covered = grown(self._covered, accounts)
        for ends, others in (sources, targets), (targets, sources):
            new = np.flatnonzero(~self._covered[ends])[: MAX_LINKS - self._links.height]
            if len(new):
                links = pl.DataFrame(
                    [ends[new], others[new], changes[new]], ARRIVAL_SCHEMA, orient="col"
                )
                self._links = self._links.vstack(links)

    def take(self, whole: bool) -> pl.DataFrame:
        """All links, or those since the last call."""
        links = self._links.slice(0 if whole else self._taken)
        self._taken = self._links.height
        return links
