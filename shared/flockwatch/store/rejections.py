"""The latest rejections, and the count of all."""

from typing import NamedTuple

import polars as pl

from flockwatch.core.keys import KeyIndex
from flockwatch.model.events.batch import REJECTION_SCHEMA
from flockwatch.model.events.rejections import blank_erased
from flockwatch.model.format.blocks import pack
from flockwatch.store.lists import unpack_all
from flockwatch.store.store import Cursor, Store

LIST = "rejections"
# Rough limits on the rejections and their content, which every API worker holds in memory.
KEPT = 10_000
_KEPT_BYTES = 20_000_000


class Rejections(NamedTuple):
    """The log as of one cursor."""

    latest: pl.DataFrame  # oldest first
    dropped: int = 0
    cursor: Cursor | None = None

    @property
    def total(self) -> int:
        """How many there have been."""
        return self.dropped + self.latest.height


_NONE = Rejections(pl.DataFrame(schema=REJECTION_SCHEMA))


class RejectionLog:
    """A local copy that follows the store. A replayed rejection that is still kept counts once."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._known = _NONE

    def add(self, rejections: pl.DataFrame) -> None:
        """Store rejections."""
        if rejections.height:
            self._store.append(LIST, [_block(rejections, 0)])

    def current(self) -> Rejections:
        """What the store holds now."""
        known = self._known
        tail = self._store.read(LIST, known.cursor)
        if tail.whole or tail.blocks:
            known = _NONE if tail.whole else known
            blocks = unpack_all(LIST, tail.blocks)
            merged = pl.concat([known.latest, *(tables["rejections"] for tables, _ in blocks)])
            self._known = known = Rejections(
                merged.unique("identity", keep="first", maintain_order=True),
                known.dropped + sum(meta["dropped"] for _, meta in blocks),
                tail.cursor,
            )
        return known

    def compact(self, erased: KeyIndex) -> None:
        """Merge the list's blocks, drop the oldest rejections, and blank erased accounts' lines."""
        latest, dropped, cursor = self.current()
        blanked = blank_erased(latest, erased)
        if cursor and (cursor.length > 1 or not blanked.equals(latest)):
            self._store.replace(LIST, [_block(blanked, dropped)], cursor)


def _block(rejections: pl.DataFrame, dropped: int) -> bytes:
    size = pl.col("content").str.len_bytes().cast(pl.Int64).fill_null(0)
    kept = rejections.tail(KEPT).filter(size.cum_sum(reverse=True) <= _KEPT_BYTES)
    return pack({"rejections": kept}, {"dropped": dropped + rejections.height - kept.height})
