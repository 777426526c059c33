"""Accounts numbered in order of arrival, with their names."""

import numpy as np
import polars as pl

from flockwatch.core.arrays import Int32s, Keys, grown
from flockwatch.core.keys import KeyIndex
from flockwatch.model.events.accounts import id_order, preferred_spellings

_MAX_CHUNKS = 64  # a rough limit: look-ups slow down with each chunk, and merging copies them all


class Directory:
    """Names are only ever appended, so that an update never copies them all."""

    def __init__(self) -> None:
        self.index = KeyIndex()
        self.networks: set[str] = set()
        # The first line stands for every account without a name.
        self._names = pl.DataFrame({"network": [None], "account": [None]}).cast(pl.String)
        self._lines: Int32s = np.zeros(0, np.int32)

    def __len__(self) -> int:
        return len(self.index)

    def number(self, keys: Keys) -> Int32s:
        """The number of each key; a new key gets the next."""
        numbers = self.index.add(keys)
        self._lines = grown(self._lines, len(self))
        return numbers

    def names(self, numbers: Int32s) -> pl.DataFrame:
        """network and account for each number."""
        return self._names[self._lines[numbers]]

    def name(self, number: int) -> tuple[str, str]:
        """network and account of one number."""
        network, account = self._names.row(int(self._lines[number]))
        return network, account

    def id_order(self, numbers: Int32s) -> Int32s:
        """The argsort of some accounts by id."""
        return id_order(self.names(numbers)).cast(pl.Int32).to_numpy()

    def rename(self, numbers: Int32s, names: pl.DataFrame) -> None:
        """Set the network and account of some numbers."""
        if len(numbers):
            self._lines[numbers] = np.arange(len(numbers)) + self._names.height
            self.networks.update(names["network"].unique().drop_nulls())
            merged = pl.concat([self._names, names.select("network", "account")])
            self._names = merged.rechunk() if merged.n_chunks() > _MAX_CHUNKS else merged

    def learn(self, names: pl.DataFrame) -> Int32s:
        """Take in a batch's names. Returns the accounts that are new or have a better spelling."""
        numbers = self.number(names["key"].to_numpy())
        known = self.names(numbers)["account"]
        offered = names.select("key", "network", "account").with_columns(
            number=numbers, known=known
        )
        offered = offered.filter(pl.col("account").ne_missing(pl.col("known")))
        if offered.height:
            current = offered.drop_nulls("known").with_columns(account="known")
            offered = preferred_spellings(pl.concat([offered, current]))
            offered = offered.filter(pl.col("account").ne_missing(pl.col("known")))
        renamed: Int32s = offered["number"].to_numpy()
        self.rename(renamed, offered)
        return renamed
