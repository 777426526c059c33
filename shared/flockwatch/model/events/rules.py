"""The rules that make state a function of the set of events, whatever their order or repeats.

The store's reader, its compaction and the live ledger all call these, and nothing else merges.
"""

import numpy as np
import polars as pl

from flockwatch.core.arrays import Bools, Keys
from flockwatch.core.keys import KeyIndex, mixed_key
from flockwatch.model.events.fields import STORED, present
from flockwatch.model.events.identity import identities
from flockwatch.model.events.kinds import FOLLOWING, ORDERS, REMOVALS, Kind
from flockwatch.model.events.profile import ANNOTATION_WEIGHT

_KIND = pl.col("kind")
# A cancelled event outlasts its delete if it must, and goes on cancelling its own repeats.
CANCELS = (_KIND == Kind.DELETE) | pl.col("cancelled")
IS_ANNOTATION = pl.col("weight") == ANNOTATION_WEIGHT


def expired(oldest: int) -> pl.Expr:
    """Whether an event has left the window."""
    return ~pl.col("lasting") & (pl.col("time") < oldest)


def late(oldest: int) -> pl.Expr:
    """Whether an event arrives too late to matter. A delete may still cancel one that lasts."""
    return expired(oldest) & (_KIND != Kind.DELETE)


def settle(events: pl.DataFrame, oldest: int) -> pl.DataFrame:
    """One row for each distinct event that is still stored. Other columns pass through.

    An event must come with its repeats and with every delete that names it.
    """
    return _distinct(_cancel_deleted(events).filter(~expired(oldest)))


def standing(settled: pl.DataFrame) -> pl.DataFrame:
    """The events that shape the graph. A follow must come with its pair's unfollows."""
    events = settled.filter(~pl.col("cancelled") & ~_KIND.is_in(REMOVALS) & ~IS_ANNOTATION)
    unfollows = events.filter(_KIND == Kind.UNFOLLOW)
    if unfollows.is_empty():
        return events
    contested = events["kind"].is_in(FOLLOWING).to_numpy() & _among(
        pair_keys(events), pair_keys(unfollows)
    )
    # In each pair's order, where an unfollow comes last at a tie, follows after the last one stand.
    history = events.filter(contested).sort("time", "occurrence", "kind")
    undone = (_KIND == Kind.UNFOLLOW).cum_sum(reverse=True).over("source", "target") > 0
    return pl.concat([events.filter(~contested), history.filter(~undone)])


def are_independent(events: pl.DataFrame) -> bool:
    """Whether none of these events repeats, cancels or undoes another by naming it."""
    return not (events["named"].any() or (events["kind"] == Kind.UNFOLLOW).any())


def family_keys(events: pl.DataFrame) -> Keys:
    """Events can cancel or repeat each other only if they share this key."""
    if events["named"].all():
        return record_keys(events)
    if not events["named"].any():
        return identities(events)
    return np.where(events["named"].to_numpy(), record_keys(events), identities(events))


def record_keys(events: pl.DataFrame) -> Keys:
    """A key that each event with an id shares with the deletes that cancel it."""
    return mixed_key(events["source"], events["record"])


def pair_keys(events: pl.DataFrame) -> Keys:
    """A key for each source and target."""
    return mixed_key(events["source"], events["target"])


def _cancel_deleted(events: pl.DataFrame) -> pl.DataFrame:
    deletes = events.filter(CANCELS)
    if deletes.is_empty():
        return events
    named = pl.lit(pl.Series(_among(record_keys(events), record_keys(deletes))))
    cancelled = named & pl.col("named") & ~_KIND.is_in(REMOVALS)
    return events.with_columns(*blanked(events, cancelled), cancelled=cancelled)


def blanked(events: pl.DataFrame, removed: pl.Expr) -> list[pl.Expr]:
    """The columns that a removal blanks, with nulls in the `removed` rows."""
    return [pl.when(~removed).then(f.name) for f in present(STORED, events) if f.blanked]


def _distinct(events: pl.DataFrame) -> pl.DataFrame:
    """Of the rows of one identity that differ, the choice depends on their content alone."""
    index = KeyIndex()
    numbers = index.add(identities(events))
    if len(index) == events.height:
        return events
    repeated = np.bincount(numbers)[numbers] > 1
    # The longest-lived wins, but a follow or an order keeps its first time: a repeat must not
    # undo an unfollow, or erase the next holder of a handle.
    latest_first = [
        pl.when(_KIND.is_in(FOLLOWING + ORDERS)).then(name).otherwise(~pl.col(name))
        for name in ("time", "occurrence")
    ]
    # Nulls come last, so of two repeats that are otherwise equal, the one with an extra wins.
    content = [field.name for field in present(STORED, events)]
    ranked = (
        events.with_columns(identity=numbers)
        .filter(repeated)
        .sort(
            [~pl.col("lasting"), *latest_first, -pl.col("weight"), *content],
            nulls_last=True,
            maintain_order=True,
        )
    )
    winners = ranked.filter(pl.col("identity").is_first_distinct()).drop("identity")
    return pl.concat([events.filter(~repeated), winners], rechunk=True)


def _among(keys: Keys, wanted: Keys) -> Bools:
    return KeyIndex.of(wanted).find(keys) >= 0
