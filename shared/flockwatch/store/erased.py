"""The one global set of erased accounts."""

import polars as pl

from flockwatch.core.arrays import Keys
from flockwatch.core.keys import KeyIndex
from flockwatch.model.format.blocks import pack, unpack
from flockwatch.store.store import Cursor, Store

LIST = "erased"


class ErasedSet:
    """A local copy that follows the store."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._cursor: Cursor | None = None
        self._keys = KeyIndex()

    def current(self) -> KeyIndex:
        """The keys of all erased accounts."""
        tail = self._store.read(LIST, self._cursor)
        if tail.whole:
            self._keys = KeyIndex()
        for block in tail.blocks:
            self._keys.add(unpack(block)[0]["erased"]["key"].to_numpy())
        self._cursor = tail.cursor
        return self._keys

    def add(self, keys: Keys) -> KeyIndex:
        """Erase accounts, and return the whole set."""
        if not len(new := keys[self.current().find(keys) < 0]):
            return self._keys
        self._store.append(LIST, [_block(new)])
        return self.current()

    def compact(self) -> None:
        """Merge the lane's blocks."""
        keys = self.current().keys
        if self._cursor and self._cursor.length > 1:
            self._store.replace(LIST, [_block(keys)], self._cursor)


def _block(keys: Keys) -> bytes:
    return pack({"erased": pl.DataFrame({"key": keys})})
