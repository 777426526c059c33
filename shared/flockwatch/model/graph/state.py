"""Everything that is stored, settled."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from operator import attrgetter

import numpy as np
import polars as pl

from flockwatch.core.arrays import Keys
from flockwatch.core.keys import KeyIndex
from flockwatch.core.paging import in_parts, set_aside, slices
from flockwatch.model.events.accounts import account_key, merge_names, stand_in_names
from flockwatch.model.events.batch import Batch
from flockwatch.model.events.claims import IS_STUB, with_stubs
from flockwatch.model.events.identity import OccurrenceCounter
from flockwatch.model.events.parts import regrouped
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
    heights: Sequence[int] = ()  # of the parts, if there are several

    @property
    def parts(self) -> Iterator[pl.DataFrame]:
        """The events in parts of a bounded size. All with one source are in the same part."""
        return in_parts(self.events, self.heights)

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


def resolved(settled: Batch, oldest: int, heights: Sequence[int] = ()) -> State:
    """The state of all settled events, whose parts have these `heights`; see `State.parts`."""
    register = Register().after(*map(entries_in, in_parts(settled.events, heights)))
    applied: Iterable[pl.DataFrame] = map(register.applied, in_parts(settled.events, heights))
    if any(_joins(register, part) for part in in_parts(settled.events, heights)):
        if len(heights) > 1:  # an event under a handle moves to the part of its id
            applied = map(attrgetter("events"), regrouped(map(Batch, applied), len(heights)))
        applied = (settle(part, oldest) for part in applied)
    if not register.is_empty or oldest > NO_TIME:
        parts = set_aside(_current(part, register, oldest) for part in applied)
        settled = Batch(pl.concat(parts), settled.names)
        heights = [part.height for part in parts]
    events = partial(in_parts, settled.events, heights)
    in_use = np.concatenate([register.handles_used_by(part) for part in events()])
    erased = register.erased_keys(KeyIndex.of(in_use))
    names = settled.names
    if len(erased):
        names = pl.concat(set_aside(without_names(n, erased) for n in slices(names, "account")))
    if register.orders.height:
        names = pl.concat([names, stand_in_names(_nameless(events(), names, register, erased))])
    return State(settled.events, names, register, erased, heights)


def _joins(register: Register, events: pl.DataFrame) -> bool:
    """Whether any of some events moves from a handle to an id, and so may become a repeat."""
    if not any(map(register.handles.joins_any, named_keys(events))):
        return False
    verdict = register.judge(events)
    sources, targets = (events[end].to_numpy() for end in ("source", "target"))
    moved = (verdict.sources != sources) | (verdict.targets != targets)
    return bool((moved & ~verdict.removed).any())


def _current(applied: pl.DataFrame, register: Register, oldest: int) -> pl.DataFrame:
    """Without the events that have expired, and with those of inactive accounts cancelled."""
    events = _where(applied, ~expired(oldest))
    if not len(register.inactive):
        return events
    hidden = register.hides(*(events[name].to_numpy() for name in ("source", "target", "kind")))
    return events.with_columns(cancelled=events["cancelled"] | pl.Series(hidden))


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
    parts: Iterable[pl.DataFrame], names: pl.DataFrame, register: Register, erased: KeyIndex
) -> Keys:
    """The accounts of some events that an earlier register had erased."""
    known = KeyIndex.of(np.concatenate([register.claims["source"], register.handles.index.keys]))
    unnamed = np.ones(len(known) + 1, np.bool_)  # a miss, -1, takes the last place
    for keys in names["key"].to_numpy(), erased.keys:
        unnamed[known.find(keys)] = False
    unnamed[-1] = False
    ends = (keys for part in parts for keys in named_keys(part))
    return np.unique(np.concatenate([keys[unnamed[known.find(keys)]] for keys in ends]))


def _where(events: pl.DataFrame, condition: pl.Expr) -> pl.DataFrame:
    """A filter that copies nothing if it keeps every row."""
    kept = events.select(condition).to_series()
    return events if kept.all() else events.filter(kept)
