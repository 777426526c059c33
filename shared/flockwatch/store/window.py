"""The window belongs to the store, so that no process can shorten it by lacking a setting."""

import logging
import math
from collections.abc import Callable
from dataclasses import replace

import polars as pl

from flockwatch.core.settings.deployment import DEFAULT_WINDOW_DAYS
from flockwatch.model.events.times import DAY
from flockwatch.model.events.window import ENDLESS_DAYS, Window
from flockwatch.model.format.blocks import pack
from flockwatch.store.layout import LOGS, SHARDS, read_batches
from flockwatch.store.lists import unpack_all
from flockwatch.store.store import Cursor, Store

LIST = "window"
_FORMAT_1_WATERMARK = "watermark"  # a counter, which this release never writes

_log = logging.getLogger(__name__)


class StoredWindow:
    """A local copy that follows the store."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._known: tuple[Window, Cursor] | None = None

    def current(self) -> Window:
        """What the store holds now."""
        return self._read()[0]

    def change(self, changed: Callable[[Window], Window]) -> Window:
        """Store `changed(window)`, again if another writer came first."""
        while True:
            old, cursor = self._read()
            if (new := changed(old)) is old and cursor.length:
                return old
            if self._store.replace(LIST, [_block(new)], cursor):
                return new

    def choose(self, days: float | None) -> None:
        """A user's request for a window, if there is one."""
        if days is not None:
            self.change(lambda window: replace(window, days=days, chosen=True))
            self._store.flush()

    def _read(self) -> tuple[Window, Cursor]:
        known = self._known
        blocks, cursor, whole = self._store.read(LIST, known and known[1])
        if blocks:
            ((tables, meta),) = unpack_all(LIST, blocks)
            records, times = (column.to_numpy() for column in tables["newest"])
            known = Window(**meta, records=records, times=times), cursor
        elif whole or known is None:
            known = self._inferred(), cursor
        self._known = known
        return known

    def _inferred(self) -> Window:
        """Format 1 did not record its window, so it gets one that keeps all that it holds."""
        if not (watermark := self._store.count(_FORMAT_1_WATERMARK)):
            return Window()
        oldest = watermark
        for name in *LOGS, *SHARDS:
            for batch in read_batches(self._store, name)[0]:
                times = batch.events["time"].filter(~batch.events["lasting"]).to_numpy()
                oldest = int(times.min(initial=oldest))
        days = max(DEFAULT_WINDOW_DAYS, math.ceil((watermark - oldest) / DAY))
        if days > DEFAULT_WINDOW_DAYS + 1:  # more than the last compaction can have left over
            _log.warning("this data had a longer window; nothing expires until you give `window`")
            days = ENDLESS_DAYS
        return Window(float(days), floor=watermark)


def _block(window: Window) -> bytes:
    newest = pl.DataFrame({"record": window.records, "time": window.times})
    meta = {"days": window.days, "chosen": window.chosen, "floor": window.floor}
    return pack({"newest": newest}, meta, "uncompressed")
