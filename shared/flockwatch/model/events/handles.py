"""Joins handles to the platform ids whose profiles claim them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import polars as pl

from flockwatch.core.arrays import Keys
from flockwatch.core.keys import KeyIndex
from flockwatch.model.events.accounts import NO_ACCOUNT
from flockwatch.model.events.kinds import Kind


@dataclass(frozen=True)
class Handles:
    """`handles[i]` is another name of the account `ids[i]`."""

    handles: Keys
    ids: Keys

    @classmethod
    def claimed_in(cls, settled: pl.DataFrame) -> Self:
        """The handles that exactly one id claims, and that are not themselves such an id."""
        claims, source, target = _claims(settled), pl.col("source"), pl.col("target")
        clear = claims.filter(target.is_unique() & ~target.is_in(source.implode()))
        return cls(clear["target"].to_numpy(), clear["source"].to_numpy())

    @cached_property
    def _index(self) -> KeyIndex:
        return KeyIndex.of(self.handles)

    def resolve(self, keys: Keys) -> Keys:
        """Each key, or its id's if it is a joined handle."""
        if not len(self.handles):
            return keys
        found = self._index.find(keys)
        return np.where(found >= 0, self.ids[found], keys)

    def join(self, events: pl.DataFrame) -> pl.DataFrame:
        """The events with ids in place of handles. Settle them again: some may now be repeats."""
        if not len(self.handles):
            return events
        joined = pl.Series(self.resolve(events["target"].to_numpy()))
        return events.with_columns(
            source=self.resolve(events["source"].to_numpy()),
            target=pl.when(pl.col("kind") == Kind.PROFILE).then("target").otherwise(joined),
        )

    def contradicted_by(self, events: pl.DataFrame) -> bool:
        """Whether these events show a joined handle to be an id in its own right."""
        if not len(self.handles):
            return False
        return bool((self._index.find(_claims(events)["source"].to_numpy()) >= 0).any())

    def other_names(self, accounts: KeyIndex) -> Keys:
        """The ids and handles that are joined to `accounts`, and not yet among them."""
        ids = KeyIndex.of(self.resolve(accounts.keys))
        names = np.concatenate([ids.keys, self.handles[ids.find(self.ids) >= 0]])
        return names[accounts.find(names) < 0]


def _claims(events: pl.DataFrame) -> pl.DataFrame:
    """The distinct pairs of an id (source) and a different handle (target)."""
    source, target = pl.col("source"), pl.col("target")
    claims = events.filter(
        pl.col("kind") == Kind.PROFILE,
        (target != NO_ACCOUNT) & (target != source),
        ~pl.col("cancelled") | (pl.col("record") == 0),  # what an erasure leaves
    )
    return claims.select(source, target).unique()
