"""Batches and rejections as Kafka records."""

import logging
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import polars as pl

from flockwatch.model.events.batch import Batch, split_by_key
from flockwatch.model.events.rejections import notice
from flockwatch.model.format.contents import DamagedBlockError, ForeignBlockError
from flockwatch.store.matrix import Position
from flockwatch_services.runtime.transport.cluster import MAX_MESSAGE_BYTES

_log = logging.getLogger(__name__)
_MAX_BYTES = MAX_MESSAGE_BYTES - 4096  # a rough allowance for Kafka's own headers


class Record(NamedTuple):
    """One record of the `batches` topic."""

    partition: int
    offset: int
    value: bytes | None


def encode_batch(batch: Batch, partitions: int) -> Iterator[tuple[int, bytes]]:
    """(partition, value) for each record. All events of one account go to one partition."""
    for partition, events in enumerate(split_by_key(batch.events, "source", partitions)):
        for value in _fitted(events, batch.with_events):
            yield partition, value
    for value in _fitted(batch.rejections, lambda rows: Batch(rejections=rows)):
        yield 0, value


def encode_rejections(batch: Batch) -> list[bytes]:
    """A JSON value for the `rejected` topic for each rejection."""
    fields = pl.struct("reason", "origin", "line", "content")
    return (
        batch.rejections.select(fields.struct.json_encode().cast(pl.Binary)).to_series().to_list()
    )


def decode_records(records: Sequence[Record]) -> tuple[Batch, Position]:
    """The records as one batch, and the offsets that they reach."""
    reached = {record.partition: record.offset + 1 for record in records}
    return Batch.merged([_decode(record) for record in records]), reached


def _decode(record: Record) -> Batch:
    """A record that no release can ever read becomes a rejection, or it would stop the stream for
    good. One from a later release does stop it, and waits in Kafka for the upgrade.
    """
    origin = f"batches[{record.partition}]@{record.offset}"
    try:
        return Batch.decode(record.value or b"", f"the Kafka record {origin}")
    except ForeignBlockError:
        return notice(origin, "not a flockwatch batch")
    except DamagedBlockError as error:
        reason = f"{error}; its events are lost unless they are sent again"
        _log.error(reason)
        return notice(origin, reason)


def _fitted(rows: pl.DataFrame, as_batch: Callable[[pl.DataFrame], Batch]) -> Iterator[bytes]:
    """The rows in as many records as Kafka's limit calls for."""
    if rows.is_empty():
        return
    if len(value := as_batch(rows).encode()) <= _MAX_BYTES:
        yield value
    else:
        for half in rows.iter_slices((rows.height + 1) // 2):
            yield from _fitted(half, as_batch)


def lost(topic: str, partition: int, start: int, end: int) -> Batch:
    """Report records that Kafka's retention removed before they were read."""
    reason = f"Kafka no longer holds offsets {start} to {end - 1} of {topic}[{partition}]"
    _log.error(reason)
    return notice(f"{topic}[{partition}]@{start}", reason)
