"""Everything that is stored, settled."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from flockwatch.core.arrays import Keys
from flockwatch.core.keys import KeyIndex
from flockwatch.model.events.accounts import account_key, merge_names, stand_in_names
from flockwatch.model.events.batch import Batch
from flockwatch.model.events.claims import IS_STUB, with_stubs
from flockwatch.model.events.identity import OccurrenceCounter
from flockwatch.model.events.register import Register, entries_in, named_keys
from flockwatch.model.events.rules import are_independent, expired, late, settle
from flockwatch.model.events.times import NO_TIME


@dataclass(frozen=True)
class State:
    """The distinct events, with handles joined to ids. Those of inactive accounts are cancelled."""

    events: pl.DataFrame
    names: pl.DataFrame
    register: Register = field(default_factory=Register)
    erased: KeyIndex = field(default_factory=KeyIndex)  # the keys whose names must not be kept

    @property
    def accepted(self) -> int:
        """The number of distinct events."""
        return self.events.height + self.register.erasures

    def without_lost_handles(self, accounts: pl.DataFrame) -> pl.DataFrame:
        """Accounts (key, network, handle) whose `handle` is null if another id has taken it."""
        rows = accounts["handle"].is_not_null().arg_true()
        holders = accounts["key", "network", "handle"][rows]
        handles = holders.select(account_key(pl.col("handle"), pl.col("network"))).to_series()
        lost = self.register.handles.are_taken_from(handles.to_numpy(), holders["key"].to_numpy())
        return accounts.with_columns(accounts["handle"].scatter(rows.filter(lost), None))


def settle_batch(batch: Batch, oldest: int) -> Batch:
    """A batch without repeats, and without the events and names that have expired.

    An expired delete stays, since it has yet to meet the events under its account's other names.
    """
    names, events = merge_names([batch.names]), batch.events
    settled = settle(_where(events, ~IS_STUB), NO_TIME)
    settled = _where(with_stubs(settled, events), ~late(oldest))
    return Batch(settled, names.filter(pl.col("until") >= oldest))


def resolved(settled: Batch, oldest: int) -> State:
    """The state of all settled events."""
    register = Register().after(entries_in(settled.events))
    events = register.applied(settled.events)
    if any(register.handles.joins_any(keys) for keys in named_keys(settled.events)):
        events = settle(events, oldest)
    events = _where(events, ~expired(oldest))
    erased = register.erased_keys(KeyIndex.of(register.handles_used_by(events)))
    if len(register.inactive):
        hidden = register.hides(*(events[name].to_numpy() for name in ("source", "target", "kind")))
        events = events.with_columns(cancelled=events["cancelled"] | pl.Series(hidden))
    names = without_names(settled.names, erased)
    if register.orders.height:
        names = pl.concat([names, stand_in_names(_nameless(events, names, register, erased))])
    return State(events, names, register, erased)


def without_names(names: pl.DataFrame, keys: KeyIndex) -> pl.DataFrame:
    """The names of all other accounts."""
    return names.filter(keys.find(names["key"].to_numpy()) < 0) if len(keys) else names


def state_of(batches: Sequence[Batch], oldest: int) -> State:
    """The state of some batches that are not in a store."""
    return resolved(settle_batch(Batch.merged(batches), oldest), oldest)


def state_of_files(files: Sequence[Sequence[Batch]]) -> State:
    """From each file's unnumbered batches. In a plain edge list, every row is one more event."""
    if len(files) == 1 and all(are_independent(batch.events) for batch in files[0]):
        whole = Batch.merged(files[0])
        return State(whole.events, whole.names)
    batches = [batch for file in files for batch in map(OccurrenceCounter().number, file)]
    return state_of(batches, NO_TIME)


def _nameless(
    events: pl.DataFrame, names: pl.DataFrame, register: Register, erased: KeyIndex
) -> Keys:
    """The accounts of some events that an earlier register had erased."""
    known = KeyIndex.of(np.concatenate([register.claims["source"], register.handles.index.keys]))
    unnamed = np.ones(len(known) + 1, np.bool_)  # a miss, -1, takes the last place
    for keys in names["key"].to_numpy(), erased.keys:
        unnamed[known.find(keys)] = False
    unnamed[-1] = False
    return np.unique(np.concatenate([k[unnamed[known.find(k)]] for k in named_keys(events)]))


def _where(events: pl.DataFrame, condition: pl.Expr) -> pl.DataFrame:
    """A filter that copies nothing if it keeps every row."""
    kept = events.select(condition).to_series()
    return events if kept.all() else events.filter(kept)
