"""Keeps dedup's register current, and tells what each change means for the events in memory."""

import numpy as np
import polars as pl

from flockwatch.core.arrays import Keys
from flockwatch.core.keys import KeyIndex
from flockwatch.model.events.kinds import Kind
from flockwatch.model.events.register import Register, entries_in, named_keys


class Revisions:
    """The ledger forgets what it has joined or removed, so it cannot follow every change."""

    def __init__(self, register: Register) -> None:
        self.register = register
        self.is_stale = False  # the ledger must be loaded again
        self._waiting: list[pl.DataFrame] = []
        self._used = KeyIndex()  # the handles by which events were joined or removed

    def note(self, events: pl.DataFrame) -> bool:
        """Keep what arriving events say about accounts. True if that cannot wait."""
        if (entries := entries_in(events)).is_empty():
            return False
        self._waiting.append(entries)
        return bool((entries["kind"] == Kind.ERASE).any())

    def note_use(self, events: pl.DataFrame) -> None:
        """Call it for all events to which the register is applied."""
        handles = self.register.handles
        if handles.periods.is_empty():
            return
        for keys in named_keys(events):
            self._used.add(keys[handles.index.find(keys) >= 0])
        # Under a handle with several holders, a delete and its post may be told apart here.
        deleters = events["source"].filter(events["kind"] == Kind.DELETE).to_numpy()
        self.is_stale |= bool(handles.has_changed_hands(deleters).any())

    def take(self, known: KeyIndex) -> Keys:
        """Bring the register up to date. Returns the `known` accounts to judge again."""
        old, new = self.register, self.register.after(*self._waiting)
        self.register, self._waiting = new, []
        if new is old:
            return known.keys[:0]
        gained, lost = old.handles.changed_in(new.handles)
        purged = new.purges.join(old.purges, old.purges.columns, "anti")["source"].to_numpy()
        self.is_stale |= bool(
            (self._used.find(lost) >= 0).any()
            or (new.handles.erased.find(old.handles.erased.keys) < 0).any()
            or not new.covers_purges_of(old)
        )
        gained = gained[known.find(gained) >= 0]
        self._used.add(gained)
        erased = np.setdiff1d(new.handles.erased.keys, old.handles.erased.keys)
        switched = np.setxor1d(new.inactive.keys, old.inactive.keys)
        changed = np.concatenate([gained, erased, purged, switched])
        return changed[known.find(changed) >= 0]
