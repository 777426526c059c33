"""Everything that is stored, settled."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import polars as pl

from flockwatch.events.accounts import merge_names
from flockwatch.events.batch import Batch
from flockwatch.events.handles import Handles
from flockwatch.events.rules import erasures, settle
from flockwatch.keys import KeyIndex


@dataclass(frozen=True)
class State:
    """The distinct events, with handles joined to ids."""

    events: pl.DataFrame
    names: pl.DataFrame
    erased: KeyIndex


def settle_batch(batch: Batch, oldest: int, erased: KeyIndex) -> Batch:
    """A batch without repeats, and without the events and names that have expired or are erased."""
    names = merge_names([batch.names])
    kept = (names["until"].to_numpy() >= oldest) & (erased.find(names["key"].to_numpy()) < 0)
    return Batch(settle(batch.events, oldest, erased), names.filter(kept))


def join_handles(settled: Batch, oldest: int, erased: KeyIndex) -> State:
    """The state of all settled events. `erased` gains the other names of its accounts."""
    handles = Handles.claimed_in(settled.events)
    if len(handles.handles):
        erased.add(handles.other_names(erased))
        joined = replace(settled, events=handles.join(settled.events))
        settled = settle_batch(joined, oldest, erased)
    return State(settled.events, settled.names, erased)


def state_of(batches: Sequence[Batch], oldest: int) -> State:
    """The state of some batches that are not in a store."""
    whole = Batch.merged(batches)
    erased = KeyIndex.of(erasures(whole.events))
    return join_handles(settle_batch(whole, oldest, erased), oldest, erased)
