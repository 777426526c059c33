"""The distinct events in memory. A batch costs in proportion to what it touches.

It has no rules of its own: it finds the stored events that a batch can affect, settles them
together with the batch, and reports the difference.
"""

from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from flockwatch.arrays import Bools, Int32s, Keys, grown
from flockwatch.events.batch import EVENT_SCHEMA
from flockwatch.events.handles import Handles
from flockwatch.events.identity import identities
from flockwatch.events.kinds import FOLLOWING, Kind
from flockwatch.events.rules import (
    erasures,
    pair_keys,
    record_keys,
    settle,
    standing,
    without_erased,
)
from flockwatch.events.times import NO_TIME
from flockwatch.keys import KeyIndex
from flockwatch.live.chains import Chains

_NO_EVENTS = pl.DataFrame(schema=EVENT_SCHEMA)
_NO_TEXT = pl.lit(None, pl.String).alias("text")
_TOLERATED_DEAD = 1 << 16


class Ledger:
    """Each method that changes it returns the changes: source, target, kind, weight and `sign`,
    which is 1 for an event that now stands and -1 for one that no longer does.
    """

    def __init__(self) -> None:
        self.erased = KeyIndex()
        self.oldest = NO_TIME  # of the window; `expire` removes what is stored from before it
        self._columns = {c.name: c.to_numpy() for c in _NO_EVENTS.drop("text")}
        self._alive: Bools = np.empty(0, np.bool_)
        self._size = self._count = 0
        self._by_record, self._by_pair = Chains(), Chains()

    def __len__(self) -> int:
        return self._count

    def add(self, events: pl.DataFrame) -> pl.DataFrame:
        """Take in stored events, whether new or repeated."""
        erasing = self.erase(erasures(events))
        arriving = without_erased(events.with_columns(_NO_TEXT), self.erased)
        slots = self._living(self._by_record.find(_chain_keys(arriving)))
        return pl.concat([erasing, self._resettle(slots, arriving)])

    def erase(self, accounts: Keys) -> pl.DataFrame:
        """Remove all that involves some accounts, now and later."""
        new = accounts[self.erased.find(accounts) < 0]
        self.erased.add(new)
        return self._resettle(self._involving(new), _NO_EVENTS)

    def expire(self) -> pl.DataFrame:
        """Remove the events that have left the window."""
        gone = (self._column("time") < self.oldest) & ~self._column("lasting")
        return self._resettle(self._where(gone), _NO_EVENTS)

    def profiles(self) -> pl.DataFrame:
        """The stored profile events, without their text."""
        return self._rows(self._where(self._column("kind") == Kind.PROFILE))

    def join(self, handles: Handles, newly_joined: Keys) -> pl.DataFrame:
        """Move the events of some handles to their ids."""
        slots = self._involving(newly_joined)
        moved = handles.join(self._rows(slots).drop("slot"))
        return pl.concat([self._resettle(slots, _NO_EVENTS, removed=slots), self.add(moved)])

    def _resettle(
        self, slots: Int32s, arriving: pl.DataFrame, removed: Int32s | None = None
    ) -> pl.DataFrame:
        if not len(slots) and arriving.is_empty():
            return _NO_CHANGES
        before = self._rows(slots)
        arriving = arriving.with_columns(slot=pl.lit(-1, pl.Int32))
        follows = pl.concat([before, arriving]).filter(pl.col("kind").is_in(FOLLOWING))
        if follows.height:
            rivals = self._living(self._by_pair.find(pair_keys(follows)))
            before = pl.concat([before, self._rows(rivals[~np.isin(rivals, slots)])])
        staying = before if removed is None else _except(before, pl.Series(removed))
        after = settle(pl.concat([staying, arriving], rechunk=True), self.oldest, self.erased)
        stood, stands = standing(before), standing(after)
        self._write(before, after)
        return pl.concat(
            [
                _signed(_except(stood, stands["slot"]), -1),
                _signed(_except(stands, stood["slot"]), 1),
            ]
        )

    def _write(self, before: pl.DataFrame, after: pl.DataFrame) -> None:
        """Rows never change in place: one that settling has altered moves to a new slot."""
        slots = after["slot"].to_numpy()
        same = slots >= 0
        old = np.flatnonzero(same)
        for name in ("cancelled", "record"):
            same[old] &= self._columns[name][slots[old]] == after[name].to_numpy()[old]
        self._alive[before["slot"].to_numpy()] = False
        self._alive[slots[same]] = True
        self._append(after.filter(~same))
        self._count += after.height - before.height
        if self._size > 2 * self._count + _TOLERATED_DEAD:
            self._drop_dead()

    def _append(self, events: pl.DataFrame) -> None:
        start, self._size = self._size, self._size + events.height
        for name, column in self._columns.items():
            self._columns[name] = grown(column, self._size)
            self._columns[name][start : self._size] = events[name].to_numpy()
        self._alive = grown(self._alive, self._size)
        self._alive[start : self._size] = True
        slots = np.arange(start, self._size, dtype=np.int32)
        self._by_record.add(_chain_keys(events), slots)
        following = events["kind"].is_in(FOLLOWING).to_numpy()
        self._by_pair.add(pair_keys(events.filter(following)), slots[following])

    def _drop_dead(self) -> None:
        alive = self._alive[: self._size]
        new_slots = np.where(alive, alive.cumsum() - 1, -1).astype(np.int32)
        self._columns = {name: self._column(name)[alive] for name in self._columns}
        self._by_record = self._by_record.renumbered(new_slots)
        self._by_pair = self._by_pair.renumbered(new_slots)
        self._alive, self._size = np.ones(self._count, np.bool_), self._count

    def _column(self, name: str) -> NDArray[Any]:
        return self._columns[name][: self._size]

    def _rows(self, slots: Int32s) -> pl.DataFrame:
        columns = {name: column[slots] for name, column in self._columns.items()}
        return pl.DataFrame(columns).with_columns(_NO_TEXT, slot=slots)

    def _living(self, slots: Int32s) -> Int32s:
        return slots[self._alive[slots]]

    def _where(self, condition: Bools) -> Int32s:
        return np.flatnonzero(condition & self._alive[: self._size]).astype(np.int32)

    def _involving(self, accounts: Keys) -> Int32s:
        if not len(accounts):
            return np.empty(0, np.int32)
        index = KeyIndex.of(accounts)
        as_source, as_target = (index.find(self._column(end)) >= 0 for end in ("source", "target"))
        return self._where(as_source | as_target)


def _chain_keys(events: pl.DataFrame) -> Keys:
    """Events can cancel or repeat each other only if they share this key."""
    return np.where(events["named"].to_numpy(), record_keys(events), identities(events))


def _except(events: pl.DataFrame, slots: pl.Series) -> pl.DataFrame:
    return events.filter(~events["slot"].is_in(slots.implode()))


def _signed(events: pl.DataFrame, sign: int) -> pl.DataFrame:
    return events.select("source", "target", "kind", "weight").with_columns(
        sign=pl.lit(sign, pl.Int32)
    )


_NO_CHANGES = _signed(_NO_EVENTS, 1)
