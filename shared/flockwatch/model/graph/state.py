"""Everything that is stored, settled."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import polars as pl

from flockwatch.core.keys import KeyIndex
from flockwatch.model.events.accounts import merge_names
from flockwatch.model.events.batch import Batch
from flockwatch.model.events.handles import Handles
from flockwatch.model.events.identity import OccurrenceCounter
from flockwatch.model.events.rules import are_independent, erasures, settle
from flockwatch.model.events.times import NO_TIME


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


def state_of_files(files: Sequence[Sequence[Batch]]) -> State:
    """From each file's unnumbered batches. In a plain edge list, every row is one more event."""
    if len(files) == 1 and all(are_independent(batch.events) for batch in files[0]):
        whole = Batch.merged(files[0])
        return State(whole.events, whole.names, KeyIndex())
    batches = [batch for file in files for batch in map(OccurrenceCounter().number, file)]
    return state_of(batches, NO_TIME)
