"""Reading the blocks of a stored list, and writing those that hold only keys."""

from collections.abc import Iterable

import numpy as np
import polars as pl

from flockwatch.core.arrays import Keys
from flockwatch.model.format import migrations
from flockwatch.model.format.blocks import FORMAT_VERSION, pack, unpack, verified_version
from flockwatch.model.format.contents import Contents, ForeignBlockError
from flockwatch.store.store import Store


def place_of(name: str) -> str:
    """How an error says that a block is in this list."""
    return f"the list {name}"


def unpack_all(name: str, blocks: Iterable[bytes]) -> list[Contents]:
    """The contents of blocks that were read from the list `name`."""
    return [_unpack(name, block) for block in blocks]


def pack_keys(keys: Keys) -> bytes:
    """A block for a list of keys."""
    return pack({"keys": pl.DataFrame({"key": keys})})


def unpack_keys(name: str, blocks: Iterable[bytes]) -> Keys:
    """All keys in some blocks of a list of keys, in order."""
    keys = [tables["keys"]["key"].to_numpy() for tables, _ in unpack_all(name, blocks)]
    return np.concatenate([np.empty(0, np.uint64), *keys])


def rewrite_if_older(store: Store, name: str) -> None:
    """Write a list again in the current format, if any of its blocks has an earlier one."""
    blocks, cursor, _ = store.read(name)
    if any(verified_version(block, place_of(name)) < FORMAT_VERSION for block in blocks):
        store.replace(name, [pack(*contents) for contents in unpack_all(name, blocks)], cursor)


def _unpack(name: str, block: bytes) -> Contents:
    try:
        return unpack(block, place_of(name))
    except ForeignBlockError:
        if name not in migrations.BARE_KEY_LISTS:
            raise
        return migrations.from_bare_keys(block, place_of(name))
