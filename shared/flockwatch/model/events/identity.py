"""Gives validated events their keys and identities."""

from dataclasses import replace

import numpy as np
import polars as pl

from flockwatch.core.arrays import Int32s, Keys, grown, kernel
from flockwatch.core.keys import KeyIndex, mixed_key, text_key
from flockwatch.model.events.accounts import NO_ACCOUNT, Namer, account_key, is_platform_id
from flockwatch.model.events.batch import EVENT_SCHEMA, Batch
from flockwatch.model.events.claims import ARRIVAL
from flockwatch.model.events.fields import STORED, present, without_empty_extras
from flockwatch.model.events.kinds import ORDERS, WINDOWED, Kind
from flockwatch.model.events.profile import ANNOTATION_WEIGHT
from flockwatch.model.events.times import NEVER, NO_TIME, now


def to_batch(events: pl.DataFrame, namer: Namer | None = None) -> Batch:
    """The stored form of validated events, row for row.

    They need three more columns: `imported` (from a file), `occurrence`, and `entry`, a key for
    where an event entered if that is part of its identity, or else 0. The batch leaves out the
    names that a `namer` has given before.
    """
    kind, fields, time = pl.col("kind"), present(STORED, events), pl.col("time")
    is_order = kind.is_in(ORDERS)
    events = events.with_columns(
        *(pl.when(kind.is_in(field.kinds)).then(field.name) for field in fields),
        network=pl.col("network").fill_null(""),
        lasting=pl.col("imported") | ~kind.is_in(WINDOWED),
        # A profile without an id is named by what it says, and an order by its moment.
        named=pl.col("id").is_not_null() | (kind == Kind.PROFILE) | is_order,
        cancelled=False,
    )
    record = (
        pl.when(pl.col("id").is_not_null())
        .then(text_key(pl.col("id")))
        .when("named")
        .then(text_key(pl.col("text")))
        .otherwise(text_key(pl.col("text")).fill_null(0) ^ pl.col("entry"))
    )
    events = events.with_columns(time.fill_null(NO_TIME), record=record.fill_null(0))
    if "attributes" in events.columns:
        events = _with_attributes(events)
    sources, targets, names = _account_keys(events, namer or Namer())
    stored = events.with_columns(source=sources, target=targets)
    if (events["kind"] == Kind.PROFILE).any():
        stored = stored.with_columns(target=_handle_key().fill_null(pl.col("target")))
    if events["kind"].is_in(ORDERS).any():
        stored = _with_orders(stored, events["source"])
    columns = dict.fromkeys([*EVENT_SCHEMA, *(field.name for field in fields)])
    return Batch(without_empty_extras(stored.select(list(columns))), names)


def identities(events: pl.DataFrame) -> Keys:
    """One key for each stored event, shared by its repeats and by nothing else."""
    named, content = events["named"], events["time", "weight", "occurrence"]
    keys = mixed_key(*events["source", "target", "kind", "record"])
    if named.all():
        return keys
    unnamed = mixed_key(pl.Series(keys), *content)
    return np.where(named.to_numpy(), keys, unnamed) if named.any() else unnamed


class OccurrenceCounter:
    """Numbers the equal rows of one file from 0, so that repeated rows count."""

    def __init__(self) -> None:
        self._contents = KeyIndex()
        self._counts: Int32s = np.zeros(0, np.int32)

    def number(self, batch: Batch) -> Batch:
        """The file's next batch, with each event's `occurrence`."""
        events = batch.events
        unnamed = ~events["named"].to_numpy()
        contents = self._contents.add(identities(events)[unnamed])
        self._counts = grown(self._counts, len(self._contents))
        occurrence = events["occurrence"].to_numpy(writable=True)
        occurrence[unnamed] = _count_off(contents, self._counts)
        return replace(batch, events=events.with_columns(occurrence=occurrence))


@kernel
def _count_off(contents: Int32s, counts: Int32s) -> Int32s:
    before = np.empty(len(contents), np.int32)
    for row in range(len(contents)):
        before[row] = counts[contents[row]]
        counts[contents[row]] += 1
    return before


def _with_attributes(events: pl.DataFrame) -> pl.DataFrame:
    """Without an id, a profile's attributes are part of its identity, so that files add up.

    An annotation in a file takes the time at which it is read, so that a later file corrects it.
    """
    attributes, no_id = pl.col("attributes"), pl.col("id").is_null()
    annotates = attributes.is_not_null() & (pl.col("text").fill_null("{}") == "{}")
    is_untimed = annotates & no_id & (pl.col("time") == NO_TIME)
    return events.with_columns(
        record=pl.col("record") ^ text_key(pl.when(no_id).then(attributes)).fill_null(0),
        weight=pl.when(annotates).then(ANNOTATION_WEIGHT).otherwise("weight"),
        time=pl.when(is_untimed).then(_arrival(events)).otherwise("time"),
    )


def _arrival(events: pl.DataFrame) -> pl.Expr:
    return pl.col("entered") if "entered" in events.columns else pl.lit(now())


def _account_keys(events: pl.DataFrame, namer: Namer) -> tuple[Keys, Keys, pl.DataFrame]:
    until = pl.when("lasting").then(NEVER).otherwise("time").alias("until")
    targeted = events["target"].is_not_null()
    as_source = events.select("network", until, account="source")
    as_target = as_source.with_columns(account=events["target"]).filter(targeted)
    ends = pl.concat([as_source, as_target], rechunk=True)
    if (annotations := (events["weight"] == ANNOTATION_WEIGHT).arg_true()).is_empty():
        keys, names = namer.name(ends)
    else:  # it stores no name, so it cannot change how an account is spelled
        is_named = np.ones(ends.height, np.bool_)
        is_named[annotations] = False
        keys, _ = Namer().name(ends)
        _, names = namer.name(ends.filter(is_named))
    targets = np.full(events.height, NO_ACCOUNT, np.uint64)
    targets[targeted.to_numpy()] = keys[events.height :]
    return keys[: events.height], targets, names


def _handle_key() -> pl.Expr:
    """A profile whose handle is empty, or could be another account's id, claims only its own."""
    profile = pl.when(pl.col("kind") == Kind.PROFILE).then("text")
    handle = profile.str.json_path_match("$.handle").str.strip_chars()
    unusable = (handle == "") | is_platform_id(handle)
    key = pl.when(unusable).then("source").otherwise(account_key(handle, pl.col("network")))
    return pl.when(handle.is_not_null()).then(key)


def _with_orders(stored: pl.DataFrame, sources: pl.Series) -> pl.DataFrame:
    """An order in a file that has no time takes effect when it is first read.

    An order's target is its source if that is surely an id, and so never anybody's handle. An
    erasure with a time of its own keeps its arrival as its `occurrence`.
    """
    is_order, untimed = pl.col("kind").is_in(ORDERS), pl.col("time") == NO_TIME
    is_dated = (pl.col("kind") == Kind.ERASE) & (pl.col("occurrence") == 0)
    moment = pl.Series(mixed_key(stored["time"], stored["occurrence"]))
    record = pl.when(untimed).then(pl.lit(0, pl.UInt64)).otherwise(moment)
    is_id = is_order & is_platform_id(pl.lit(sources))
    return stored.with_columns(
        record=pl.when(is_order).then(record).otherwise("record"),
        time=pl.when(is_order & untimed).then(now()).otherwise("time"),
        occurrence=pl.when(is_dated)
        .then(_arrival(stored).cast(pl.UInt64) + ARRIVAL)
        .otherwise("occurrence"),
        target=pl.when(is_id).then("source").otherwise("target"),
    )
