"""The accounts that have deleted something that they wrote, until the snapshots are rid of it."""

from collections.abc import Mapping
from typing import NamedTuple

import polars as pl

from flockwatch.model.format.blocks import pack
from flockwatch.store.lists import unpack_all
from flockwatch.store.store import Cursor, Store

LIST = "retractions"


class Retraction(NamedTuple):
    """A snapshot that reaches `position` was made without these texts."""

    accounts: pl.DataFrame  # key, and `profile`: whether it was a profile and not a post
    position: Mapping[int, int]


def add_retraction(store: Store, retraction: Retraction) -> None:
    """Call it before the texts are wiped, since nothing else shows later that they were there."""
    if retraction.accounts.height:
        meta = {"position": list(retraction.position.items())}
        store.append(LIST, [pack({"accounts": retraction.accounts}, meta)])
        store.flush()


def read_retractions(store: Store) -> tuple[list[Retraction], Cursor]:
    """Those that are waiting, and the cursor with which to remove them."""
    blocks, cursor, _ = store.read(LIST)
    contents = unpack_all(LIST, blocks)
    return [Retraction(t["accounts"], dict(meta["position"])) for t, meta in contents], cursor
