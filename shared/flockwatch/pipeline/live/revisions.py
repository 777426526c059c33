"""Keeps dedup's register current, and tells what each change means for the events in memory."""

import numpy as np
import polars as pl

from flockwatch.core.arrays import Int64s, Keys, grown
from flockwatch.core.keys import KeyIndex
from flockwatch.model.events.kinds import Kind
from flockwatch.model.events.register import Register, entries_in, named_keys
from flockwatch.model.events.times import NO_TIME


class Revisions:
    """The ledger forgets what it has joined or removed, so it cannot follow every change."""

    def __init__(self, register: Register) -> None:
        self.register = register
        self.is_stale = False  # the ledger must be loaded again
        self._newest = NO_TIME  # of all events
        self._waiting: list[pl.DataFrame] = []
        self._used = KeyIndex()  # the handles by which events were joined or removed
        self._last_use: Int64s = np.empty(0, np.int64)  # the newest such event's time, at most

    def note(self, events: pl.DataFrame) -> bool:
        """Keep what arriving events say about accounts. True if that cannot wait."""
        if (entries := entries_in(events)).is_empty():
            return False
        self._waiting.append(entries)
        return bool((entries["kind"] == Kind.ERASE).any())

    def note_use(self, events: pl.DataFrame) -> None:
        """Call it for all events to which the register is applied."""
        handles, newest = self.register.handles, int(events["time"].to_numpy().max(initial=NO_TIME))
        self._newest = max(self._newest, newest)
        if handles.periods.is_empty():
            return
        for keys in named_keys(events):
            self._use(keys[handles.index.find(keys) >= 0], newest)
        # The ledger would give a delete and its post, or a profile and its repeat, to two holders.
        sources = events["source"].filter(events["kind"].is_in([Kind.DELETE, Kind.PROFILE]))
        self.is_stale |= bool(handles.has_changed_hands(sources.to_numpy()).any())

    def take(self, known: KeyIndex) -> Keys:
        """Bring the register up to date. Returns the `known` accounts to judge again."""
        old, new = self.register, self.register.after(*self._waiting)
        self.register, self._waiting = new, []
        if new is old:
            return known.keys[:0]
        gained, lost = old.handles.changed_in(new.handles)
        purged = new.purges.join(old.purges, old.purges.columns, "anti")["source"].to_numpy()
        self.is_stale |= bool(
            self._was_used_since(lost)
            or (new.handles.erased.find(old.handles.erased.keys) < 0).any()
            or not new.covers_purges_of(old)
        )
        gained = gained[known.find(gained) >= 0]
        self._use(gained, self._newest)
        erased = np.setdiff1d(new.handles.erased.keys, old.handles.erased.keys)
        switched = np.setxor1d(new.inactive.keys, old.inactive.keys)
        changed = np.concatenate([gained, erased, purged, switched])
        return changed[known.find(changed) >= 0]

    def _use(self, handles: Keys, time: int) -> None:
        numbers = self._used.add(handles)
        self._last_use = grown(self._last_use, len(self._used), fill=NO_TIME)
        self._last_use[numbers] = np.maximum(self._last_use[numbers], time)

    def _was_used_since(self, handles: pl.DataFrame) -> bool:
        """A rename that is newer than every use of the old handle changes no event."""
        numbers = self._used.find(handles["handle"].to_numpy())
        since = handles["time"].to_numpy()[numbers >= 0]
        return bool((self._last_use[numbers[numbers >= 0]] >= since).any())
