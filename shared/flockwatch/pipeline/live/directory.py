"""Accounts numbered in order of arrival, with their names."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from flockwatch.core.arrays import Int32s, Keys, grown
from flockwatch.core.keys import KeyIndex, text_key
from flockwatch.core.paging import compacted, set_aside
from flockwatch.model.events.accounts import id_order, preferred_spellings

_MAX_CHUNKS = 64  # a rough limit: look-ups slow down with each chunk, and merging copies them all
_SEALED_NAMES = 1 << 18  # a round number of recent names that are set aside at once


class Directory:
    """Names are only ever appended, so that an update never copies them all."""

    def __init__(self) -> None:
        self.index = KeyIndex()
        self.networks: set[str] = set()
        # The first line stands for every account without a name.
        self._names = pl.DataFrame({"network": [None], "account": [None]}).cast(pl.String)
        self._sealed = 0  # the names before this line are in their lasting chunks
        self._lines: Int32s = np.zeros(0, np.int32)
        # A hash of the spelling that `learn` chose, so that it seldom reads a name.
        self._spellings: NDArray[np.uint32] = np.zeros(0, np.uint32)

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
            self._append(compacted(names.select("network", "account")))

    def learn(self, names: pl.DataFrame) -> Int32s:
        """Take in a batch's names. Returns the accounts that are new or have a better spelling."""
        numbers = self.number(names["key"].to_numpy())
        self._spellings = grown(self._spellings, len(self))
        differs = self._spellings[numbers] != _hashes(names)
        offered = names.select("key", "network", "account").with_columns(number=numbers)
        offered = offered.filter(differs).with_columns(
            known=self.names(numbers[differs])["account"]
        )
        if offered.height:
            current = offered.drop_nulls("known").with_columns(account="known")
            offered = preferred_spellings(pl.concat([offered, current]))
            offered = offered.filter(pl.col("account").ne_missing(pl.col("known")))
        renamed: Int32s = offered["number"].to_numpy()
        self._spellings[renamed] = _hashes(offered)
        self.rename(renamed, offered)
        return renamed

    def _append(self, names: pl.DataFrame) -> None:
        sealed = self._names.head(self._sealed)
        recent = pl.concat([self._names.slice(self._sealed), names])
        if recent.height >= _SEALED_NAMES:
            (recent,) = set_aside([recent.rechunk()])
            self._sealed += recent.height
        elif recent.n_chunks() > _MAX_CHUNKS:
            recent = recent.rechunk()
        self._names = pl.concat([sealed, recent])


def _hashes(names: pl.DataFrame) -> NDArray[np.uint32]:
    """Odd, so that none equals the 0 of an account without a name."""
    keys = names.select(text_key(pl.col("account"))).to_series().to_numpy()
    return keys.astype(np.uint32) | np.uint32(1)
