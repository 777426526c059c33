"""Moves the log into the shards, and wipes what is deleted, expired, purged or erased."""

from contextlib import ExitStack
from dataclasses import replace

import numpy as np
import polars as pl

from flockwatch.core.capacity import urgent
from flockwatch.core.keys import KeyIndex
from flockwatch.model.events.batch import Batch
from flockwatch.model.events.kinds import Kind
from flockwatch.model.events.register import Register, entries_in
from flockwatch.model.events.rules import expired
from flockwatch.model.events.times import DAY, now
from flockwatch.model.events.wiping import Wiper, cancellations_in
from flockwatch.model.graph.state import settle_batch, without_names
from flockwatch.store import erased as erased_module
from flockwatch.store import rejections as rejections_module
from flockwatch.store import tokens as tokens_module
from flockwatch.store.layout import LOGS, SHARDS, holds_any, read_logs, read_shard, shard_blocks
from flockwatch.store.lists import rewrite_if_older
from flockwatch.store.matrix import MatrixStore
from flockwatch.store.retractions import Retraction, add_retraction
from flockwatch.store.store import Store

# For so long an event that was removed by a handle keeps its keys and its time, and nothing else,
# so that a late profile can give it back to another holder. It is Kafka's default retention.
GRACE = 7 * DAY


def compact(store: Store, grace: int = GRACE) -> bool:
    """Each write is a compare-and-swap. False if another writer got in the way."""
    with ExitStack() as exemptions:
        return _compact(store, grace, exemptions)


def _compact(store: Store, grace: int, exemptions: ExitStack) -> bool:
    matrix = MatrixStore(store)
    withheld, position = matrix.erased.current(), matrix.position()
    logged, cursors = read_logs(store)
    if holds_any(logged, [Kind.ERASE]):
        exemptions.enter_context(urgent())
    oldest = matrix.window.current().oldest_kept
    register, cancellations = _survey(store, logged)
    for_good = np.concatenate([register.removed_for_good, withheld.erased_before(now() - grace)])
    wiper = Wiper(register, cancellations, for_good if grace else None)
    in_doubt = []  # shards with the name of a handle that somebody else may use by now
    for name, news in zip(SHARDS, logged, strict=True):
        shard, cursor = read_shard(store, name, news)
        if shard.events.height or shard.names.height:
            add_retraction(store, Retraction(wiper.retracting(shard.events), position))
            shard = settle_batch(shard, oldest)
            events = wiper.wiped(shard.events).filter(~expired(oldest))
            shard = Batch(events, without_names(shard.names, register.gone))
            if (register.gone_handles.find(shard.names["key"].to_numpy()) >= 0).any():
                in_doubt.append(name)
        blocks = list(shard_blocks(shard))
        if (blocks or cursor.length) and not store.replace(name, blocks, cursor):
            return False
    erased = register.erased_keys(wiper.handles_in_use)
    if not all(_wipe_names(store, name, erased) for name in in_doubt):
        return False
    store.flush()
    for name, cursor in zip(LOGS, cursors, strict=True):
        if cursor.length:
            store.replace(name, [], cursor)
    matrix.rejections.compact(erased)
    is_current = matrix.erased.update(withheld, erased, register.inactive, position)
    for name in erased_module.LIST, rejections_module.LIST, tokens_module.LIST:
        rewrite_if_older(store, name)
    store.flush()
    store.forget_removed()
    return is_current


def _survey(store: Store, logged: list[Batch]) -> tuple[Register, pl.DataFrame]:
    """What each shard must know of all others."""
    entries, cancellations = [], []
    for name, news in zip(SHARDS, logged, strict=True):
        events = read_shard(store, name, news)[0].events
        entries.append(entries_in(events))
        cancellations.append(cancellations_in(events))
    return Register().after(*entries), pl.concat(cancellations)


def _wipe_names(store: Store, name: str, erased: KeyIndex) -> bool:
    shard, cursor = read_shard(store, name, Batch())
    if (names := without_names(shard.names, erased)).height == shard.names.height:
        return True
    return store.replace(name, list(shard_blocks(replace(shard, names=names))), cursor)
