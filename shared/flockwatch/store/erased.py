"""The one global set of erased accounts."""

from flockwatch.core.arrays import Keys
from flockwatch.core.keys import KeyIndex
from flockwatch.store.lists import pack_keys, unpack_keys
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
        if tail.blocks:
            self._keys.add(unpack_keys(LIST, tail.blocks))
        self._cursor = tail.cursor
        return self._keys

    def add(self, keys: Keys) -> KeyIndex:
        """Erase accounts, and return the whole set."""
        if not len(new := keys[self.current().find(keys) < 0]):
            return self._keys
        self._store.append(LIST, [pack_keys(new)])
        return self.current()

    def compact(self) -> None:
        """Merge the list's blocks."""
        keys = self.current().keys
        if self._cursor and self._cursor.length > 1:
            self._store.replace(LIST, [pack_keys(keys)], self._cursor)
