"""The rules that make state a function of the set of events, whatever their order or repeats.

The store's reader, its compaction and the live ledger all call these, and nothing else merges.
"""

import numpy as np
import polars as pl

from flockwatch.core.arrays import Bools, Keys
from flockwatch.core.keys import KeyIndex, mixed_key
from flockwatch.model.events.accounts import NO_ACCOUNT
from flockwatch.model.events.fields import STORED, present
from flockwatch.model.events.identity import identities
from flockwatch.model.events.kinds import FOLLOWING, REMOVALS, Kind
from flockwatch.model.events.times import DAY, NO_TIME

_KIND = pl.col("kind")


def horizon(watermark: int, window_days: float) -> int:
    """The oldest time that is still in the window."""
    return int(max(watermark - window_days * DAY, NO_TIME)) if watermark else NO_TIME


def expired(oldest: int) -> pl.Expr:
    """Whether an event has left the window."""
    return ~pl.col("lasting") & (pl.col("time") < oldest)


def late(oldest: int) -> pl.Expr:
    """Whether an event arrives too late to matter. A delete may still cancel one that lasts."""
    return expired(oldest) & (_KIND != Kind.DELETE)


def settle(events: pl.DataFrame, oldest: int, erased: KeyIndex) -> pl.DataFrame:
    """One row for each distinct event that is still stored. Other columns pass through.

    An event must come with its repeats and with every delete that names it.
    """
    events = _cancel_deleted(without_erased(events, erased))
    return _distinct(events.filter(~expired(oldest)))


def standing(settled: pl.DataFrame) -> pl.DataFrame:
    """The events that shape the graph. A follow must come with its pair's unfollows."""
    events = settled.filter(~pl.col("cancelled") & ~_KIND.is_in(REMOVALS))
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


def erasures(events: pl.DataFrame) -> Keys:
    """The accounts that these events erase."""
    return events["source"].filter(events["kind"] == Kind.ERASE).to_numpy()


def without_erased(events: pl.DataFrame, erased: KeyIndex) -> pl.DataFrame:
    """Drop all that involves an erased account, but for the erasure itself.

    Of its profile the two keys of id and handle stay, so that both names remain erased.
    """
    if not len(erased):
        return events
    by_erased = pl.lit(pl.Series(erased.find(events["source"].to_numpy()) >= 0))
    of_erased = pl.lit(pl.Series(erased.find(events["target"].to_numpy()) >= 0))
    is_profile = _KIND == Kind.PROFILE
    claim = by_erased & is_profile & (pl.col("target") != NO_ACCOUNT)
    kept = claim | (_KIND == Kind.ERASE) | (~by_erased & (is_profile | ~of_erased))
    return events.with_columns(
        *_blanked(events, claim),
        cancelled=pl.col("cancelled") | claim,
        record=pl.when(claim).then(0).otherwise("record").cast(pl.UInt64),
    ).filter(kept)


def record_keys(events: pl.DataFrame) -> Keys:
    """A key that each event with an id shares with the deletes that cancel it."""
    return mixed_key(events["source"], events["record"])


def pair_keys(events: pl.DataFrame) -> Keys:
    """A key for each source and target."""
    return mixed_key(events["source"], events["target"])


def _cancel_deleted(events: pl.DataFrame) -> pl.DataFrame:
    # A cancelled event outlasts its delete if it must, and goes on cancelling its own repeats.
    deletes = events.filter((_KIND == Kind.DELETE) | pl.col("cancelled"))
    if deletes.is_empty():
        return events
    named = pl.lit(pl.Series(_among(record_keys(events), record_keys(deletes))))
    cancelled = named & pl.col("named") & ~_KIND.is_in(REMOVALS)
    return events.with_columns(*_blanked(events, cancelled), cancelled=cancelled)


def _blanked(events: pl.DataFrame, removed: pl.Expr) -> list[pl.Expr]:
    """The columns that a removal blanks, with nulls in the `removed` rows."""
    return [pl.when(~removed).then(f.name) for f in present(STORED, events) if f.blanked]


def _distinct(events: pl.DataFrame) -> pl.DataFrame:
    """Of the rows of one identity that differ, the choice depends on their content alone."""
    index = KeyIndex()
    numbers = index.add(identities(events))
    if len(index) == events.height:
        return events
    repeated = np.bincount(numbers)[numbers] > 1
    # The longest-lived wins, but a follow keeps its first time: a repeat must not undo an unfollow.
    latest_first = [
        pl.when(_KIND.is_in(FOLLOWING)).then(name).otherwise(~pl.col(name))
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
