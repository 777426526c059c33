"""Tells the sender of an erasure if it names no account that is known."""

from collections.abc import Callable
from contextlib import suppress

import polars as pl

from flockwatch.core.errors import InputError, NotFoundError
from flockwatch.core.keys import KeyIndex
from flockwatch.model.events.batch import Batch
from flockwatch.model.events.kinds import Kind
from flockwatch.model.snapshot.lookup import find_account
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.pipeline.live.view import LiveView

MAX_CHECKED = 100  # of one batch's erasures: enough to show a mistake that all of them share


def unmatched_erasures(
    batch: Batch, snapshot: Snapshot, live: LiveView, withheld: KeyIndex
) -> list[str]:
    """A sentence for each. They are stored all the same, in case the account has yet to arrive."""
    erasures = batch.events["source"].filter(batch.events["kind"] == Kind.ERASE).head(MAX_CHECKED)
    keys = erasures.filter(withheld.find(erasures.to_numpy()) < 0)
    if keys.is_empty():
        return []
    finders = live.find, lambda name, network: find_account(snapshot, name, network)
    named = batch.names.filter(pl.col("key").is_in(keys.implode())).unique("key").sort("account")
    notes = []
    for name, network in named.select("account", "network").rows():
        if not any(_finds(find, name, network) for find in finders):
            elsewhere = any(_finds(find, name, None) for find in finders)
            advice = "give its `network`" if elsewhere else "give its id or its present handle"
            notes.append(f"the erasure of '{name}' matches no account so far: {advice}")
    return notes


def _finds(find: Callable[[str, str | None], int], name: str, network: str | None) -> bool:
    try:
        with suppress(InputError):  # it is on several networks
            find(name, network)
    except NotFoundError:
        return False
    return True
