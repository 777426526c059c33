"""The accounts that no answer may show, for those who read snapshots and not events.

It follows from the events. Compaction and the recluster each write it when they have read them all.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import polars as pl

from flockwatch.core.arrays import Keys
from flockwatch.core.keys import KeyIndex
from flockwatch.model.events.times import now
from flockwatch.model.format.blocks import pack
from flockwatch.store.lists import unpack_all
from flockwatch.store.store import Cursor, Store

LIST = "erased"
# `since` is when a key was first found erased. It is null for an account that is only inactive.
_SCHEMA = pl.Schema({"key": pl.UInt64, "since": pl.Int64})


@dataclass(frozen=True, eq=False)
class Withheld:
    """The list as of one cursor. It last changed when the store was at `position`."""

    accounts: pl.DataFrame = field(default_factory=_SCHEMA.to_frame)
    position: Mapping[int, int] = field(default_factory=dict)
    cursor: Cursor | None = None

    @cached_property
    def hidden(self) -> KeyIndex:
        """The accounts that are erased or inactive."""
        return KeyIndex.of(self.accounts["key"].to_numpy())

    @cached_property
    def erased(self) -> KeyIndex:
        """Those of them whose names must not be stored either."""
        return KeyIndex.of(self.accounts.drop_nulls()["key"].to_numpy())

    def erased_before(self, time: int) -> Keys:
        """Those that have been erased for some time."""
        keys: Keys = self.accounts.filter(pl.col("since") < time)["key"].to_numpy()
        return keys


class ErasedSet:
    """A local copy that follows the store."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._known = Withheld()

    def current(self) -> Withheld:
        """What the store holds now; the very same object while that does not change."""
        tail = self._store.read(LIST, self._known.cursor)
        if tail.blocks and not tail.whole:  # only format 1 appends
            tail = self._store.read(LIST)
        if tail.whole:
            blocks = unpack_all(LIST, tail.blocks)
            accounts = pl.concat([_SCHEMA.to_frame(), *(b.tables["accounts"] for b in blocks)])
            position = dict(blocks[0].meta.get("position", ())) if blocks else {}
            self._known = Withheld(accounts.unique("key").sort("key"), position, tail.cursor)
        return self._known

    def update(
        self, before: Withheld, erased: KeyIndex, inactive: KeyIndex, position: Mapping[int, int]
    ) -> bool:
        """Store what the events say that were read after `before`.

        False if another has written meanwhile, whose events may have been newer.
        """
        old = before.accounts.drop_nulls()
        dated = pl.DataFrame({"key": erased.keys}).join(old, "key", "left").fill_null(now())
        hidden = pl.DataFrame({"key": np.setdiff1d(inactive.keys, erased.keys)})
        accounts = pl.concat([dated, hidden], how="diagonal").sort("key")
        if accounts.equals(before.accounts):
            return True
        block = pack({"accounts": accounts}, {"position": list(position.items())})
        return self._store.replace(LIST, [block], before.cursor)
