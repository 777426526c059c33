"""A set of texts that a filter must still know after a restart."""

import polars as pl

from flockwatch.core.keys import KeyIndex, text_key
from flockwatch.store.lists import pack_keys, unpack_keys
from flockwatch.store.store import Store

_MAX_BLOCKS = 2000  # a rough limit: the list is rewritten seldom, and still loads quickly


class Memory:
    """Holds only their keys. Past `most`, the oldest are forgotten in time."""

    def __init__(self, store: Store, list_name: str, most: int | None = None) -> None:
        self._store, self._list, self._most = store, list_name, most
        blocks = store.read(list_name).blocks
        self._index = KeyIndex.of(unpack_keys(list_name, blocks))
        self._saved, self._blocks = len(self._index), len(blocks)

    def add(self, texts: pl.Series) -> None:
        """Remember some texts."""
        self._index.add(_keys(texts.drop_nulls()).to_numpy())

    def holds(self, texts: pl.Series) -> pl.Series:
        """Whether each text is remembered."""
        found = self._index.find(_keys(texts.fill_null("")).to_numpy())
        return pl.Series(found >= 0) & texts.is_not_null()

    def save(self) -> None:
        """Write what is new."""
        if self._saved == len(self._index):
            return
        if self._blocks < _MAX_BLOCKS:
            self._store.append(self._list, [pack_keys(self._index.keys[self._saved :])])
            self._blocks += 1
        else:
            kept = self._index.keys[-self._most :] if self._most else self._index.keys
            self._store.replace(self._list, [pack_keys(kept)])
            self._index, self._blocks = KeyIndex.of(kept), 1
        self._saved = len(self._index)


def _keys(texts: pl.Series) -> pl.Series:
    return texts.to_frame("text").select(text_key(pl.col("text"))).to_series()
