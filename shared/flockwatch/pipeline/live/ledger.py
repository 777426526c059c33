"""The distinct events in memory. A batch costs in proportion to what it touches.

It has no rules of its own: it finds the stored events that a batch can affect, settles them
together with the batch, and reports the difference. All else is done in numpy, because a Polars
query costs as much as a few dozen events.
"""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from flockwatch.core.arrays import Bools, Int32s, Keys, extended
from flockwatch.core.keys import KeyIndex
from flockwatch.core.paged_arrays import AppendOnly
from flockwatch.model.events.batch import EVENT_SCHEMA
from flockwatch.model.events.fields import STORED
from flockwatch.model.events.kinds import FOLLOWING, Kind
from flockwatch.model.events.register import Register
from flockwatch.model.events.rules import family_keys, pair_keys, settle, standing
from flockwatch.model.events.times import NEVER, NO_TIME
from flockwatch.pipeline.live.chains import Chains

type _Columns = dict[str, NDArray[Any]]

# The ledger keeps what identifies and orders events, but not their text or extras.
_NO_EVENTS = EVENT_SCHEMA.to_frame().drop([field.name for field in STORED], strict=False)
_KEPT = _NO_EVENTS.columns
# All that can change about a stored event, and the bit of each.
_FLAGS = {"alive": np.uint8(1), "cancelled": np.uint8(2), "stands": np.uint8(4)}
_FIXED = [name for name in _KEPT if name not in _FLAGS]
_IS_FOLLOWING = np.isin(list(Kind), FOLLOWING)
_CHANGED = ("source", "target", "kind", "weight")
_NO_CHANGES = _NO_EVENTS.select(_CHANGED).with_columns(sign=pl.lit(1, pl.Int32))
# Rough figures. A small ledger is not worth repacking, however many of its slots are dead.
_TOLERATED_DEAD = 1 << 16
# A scan of all events notes those that expire next: one in so many, but no fewer than this.
_EVENTS_A_DUE, _MIN_DUE = 256, 1 << 14
_SCANNED = 1 << 20  # events at a time: a round number, so that a scan holds little


class Ledger:
    """Each method that changes it returns the changes: source, target, kind, weight and `sign`,
    which is 1 for an event that now stands and -1 for one that no longer does.
    """

    def __init__(self) -> None:
        self.register = Register()  # `revise` applies a new one to what is stored
        self.oldest = NO_TIME  # of the window; `expire` removes what is stored from before it
        self._fixed = {name: AppendOnly(_NO_EVENTS[name].to_numpy()) for name in _FIXED}
        self._flags: NDArray[np.uint8] = np.empty(0, np.uint8)
        self._size = self._count = 0
        self._by_record = Chains()  # an entry for each slot
        self._by_pair = Chains()  # an entry for each follow and unfollow
        self._pair_slots = AppendOnly(np.empty(0, np.int32))  # the slots of those entries
        self._due: Int32s = np.empty(0, np.int32)  # all that can expire from before `_due_until`
        self._due_until = NO_TIME

    def __len__(self) -> int:
        return self._count

    def add(self, events: pl.DataFrame) -> pl.DataFrame:
        """Take in stored events, whether new or repeated."""
        arriving = self.register.applied(events.select(_KEPT))
        slots = self._living(self._by_record.find(family_keys(arriving)))
        return self._resettle(slots, arriving)

    def revise(self, accounts: Keys) -> pl.DataFrame:
        """Judge all that involves some accounts again. What was joined or removed stays so."""
        slots = self._involving(accounts)
        events = pl.DataFrame(self._rows(slots))
        return pl.concat([self._resettle(slots, _NO_EVENTS, remove=True), self.add(events)])

    def expire(self) -> pl.DataFrame:
        """Remove the events that have left the window."""
        wanted = max(self._count // _EVENTS_A_DUE, _MIN_DUE)
        if self.oldest > self._due_until or len(self._due) > 2 * wanted:
            self._find_due(wanted)
        gone = self._fixed["time"].take(self._due) < self.oldest
        slots, self._due = self._due[gone], self._due[~gone]
        return self._resettle(self._living(slots), _NO_EVENTS)

    def _resettle(
        self, slots: Int32s, arriving: pl.DataFrame, remove: bool = False
    ) -> pl.DataFrame:
        if not len(slots) and arriving.is_empty():
            return _NO_CHANGES
        removed = len(slots) if remove else 0
        new = {name: arriving[name].to_numpy() for name in _KEPT}
        slots = np.concatenate([slots, self._rivals(slots, new)])
        rows = {name: np.concatenate([old, new[name]]) for name, old in self._rows(slots).items()}
        places = np.arange(len(rows["kind"]), dtype=np.int32)
        after = settle(pl.DataFrame(rows | {"place": places})[removed:], self.oldest)
        stood, stands, alive = np.zeros((3, len(places)), np.bool_)
        stood[: len(slots)] = self._column("stands", slots)
        stands[standing(after)["place"].to_numpy()] = True
        if len(self.register.inactive):
            stands &= ~self.register.hides(rows["source"], rows["target"], rows["kind"])
        kept = after["place"].to_numpy()
        alive[kept] = True
        rows["cancelled"][kept] = after["cancelled"].to_numpy()
        self._write(slots, rows | {"alive": alive, "stands": stands})
        changed = np.flatnonzero(stood != stands)
        signs = np.where(stands[changed], np.int32(1), np.int32(-1))
        return pl.DataFrame({name: rows[name][changed] for name in _CHANGED} | {"sign": signs})

    def _rivals(self, slots: Int32s, new: _Columns) -> Int32s:
        """The other follows and unfollows of the pairs that these events name."""
        stored = self._rows(slots, ["source", "target", "kind"])
        pairs = np.concatenate([_following(stored)[1], _following(new)[1]])
        rivals = self._living(self._pair_slots.take(self._by_pair.find(pairs)))
        return rivals[~np.isin(rivals, slots)] if len(rivals) else rivals

    def _write(self, slots: Int32s, rows: _Columns) -> None:
        """`rows` starts with those of `slots`."""
        old = slice(len(slots))
        self._flags[slots] = _flags_of(rows)[old]
        added = rows["alive"].copy()
        added[old] = False
        self._count += int(np.count_nonzero(rows["alive"])) - len(slots)
        self._append(rows if added.all() else {name: rows[name][added] for name in rows})
        if self._size > 2 * self._count + _TOLERATED_DEAD:
            self._drop_dead()

    def _append(self, rows: _Columns) -> None:
        start, self._size = self._size, self._size + len(rows["kind"])
        for name, column in self._fixed.items():
            column.extend(rows[name])
        self._flags = extended(self._flags, start, _flags_of(rows))
        slots = np.arange(start, self._size, dtype=np.int32)
        self._by_record.add(family_keys(pl.DataFrame(rows)))
        following, pairs = _following(rows)
        self._by_pair.add(pairs)
        self._pair_slots.extend(slots[following])
        due = ~rows["lasting"] & (rows["time"] < self._due_until)
        if due.any():
            self._due = np.concatenate([self._due, slots[due]])

    def _find_due(self, wanted: int) -> None:
        """One pass finds the events that leave next, so that most expiries look only at those."""
        step = self._size // _SCANNED + 1  # a sample is enough to choose the time
        sample = self._rows(slice(0, self._size, step), ["time", "lasting", "alive"])
        times, place = sample["time"][sample["alive"] & ~sample["lasting"]], wanted // step
        until = int(np.partition(times, place)[place]) if len(times) > place else NEVER
        self._due_until = until = max(until, self.oldest)
        self._due = self._where(lambda time, lasting: ~lasting & (time < until), "time", "lasting")

    def _drop_dead(self) -> None:
        alive = self._column("alive", slice(self._size))
        new_slots = np.where(alive, alive.cumsum(dtype=np.int32) - 1, -1)
        self._due = new_slots[self._living(self._due)]
        for name in _FIXED:
            self._fixed[name] = AppendOnly(self._fixed[name].values[alive])
        self._flags = self._flags[: self._size][alive]
        pair_slots = new_slots[self._pair_slots.values]
        self._by_record = self._by_record.only(alive)
        self._by_pair = self._by_pair.only(pair_slots >= 0)
        self._pair_slots = AppendOnly(pair_slots[pair_slots >= 0])
        self._size = self._count

    def _rows(self, slots: Int32s | slice, names: Sequence[str] = _KEPT) -> _Columns:
        return {name: self._column(name, slots) for name in names}

    def _column(self, name: str, slots: Int32s | slice) -> NDArray[Any]:
        if name in _FLAGS:
            return (self._flags[slots] & _FLAGS[name]).astype(np.bool_)
        return self._fixed[name].take(slots)

    def _living(self, slots: Int32s) -> Int32s:
        return slots.compress(self._column("alive", slots))

    def _where(self, condition: Callable[..., Bools], *names: str) -> Int32s:
        """The living slots whose values in the named columns meet a condition."""
        found = [np.empty(0, np.int32)]
        for start in range(0, self._size, _SCANNED):
            rows = self._rows(slice(start, min(start + _SCANNED, self._size)), names)
            found.append((start + np.flatnonzero(condition(*rows.values()))).astype(np.int32))
        return self._living(np.concatenate(found))

    def _involving(self, accounts: Keys) -> Int32s:
        if not len(accounts):
            return np.empty(0, np.int32)
        find = KeyIndex.of(accounts).find
        return self._where(lambda a, b: (find(a) >= 0) | (find(b) >= 0), "source", "target")


def _flags_of(rows: _Columns) -> NDArray[np.uint8]:
    return reduce(np.bitwise_or, (rows[name] * bit for name, bit in _FLAGS.items()))


def _following(rows: _Columns) -> tuple[Bools, Keys]:
    """Which rows are follows or unfollows, and the keys of their pairs."""
    chosen = _IS_FOLLOWING[rows["kind"]]
    if not chosen.any():
        return chosen, np.empty(0, np.uint64)
    return chosen, pair_keys(pl.DataFrame({end: rows[end][chosen] for end in ("source", "target")}))
