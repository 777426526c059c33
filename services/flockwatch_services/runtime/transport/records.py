"""Batches and rejections as Kafka records."""

import logging
from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from flockwatch.model.events.batch import Batch
from flockwatch.model.events.identity import identities
from flockwatch.model.events.kinds import Kind
from flockwatch.model.events.rejections import notice, to_rejections
from flockwatch.model.format.contents import DamagedBlockError, ForeignBlockError
from flockwatch.store.matrix import Position

_log = logging.getLogger(__name__)


class Record(NamedTuple):
    """One record of the `batches` topic."""

    partition: int
    offset: int
    value: bytes | None


def rejections_as_json(rejections: pl.DataFrame) -> list[bytes]:
    """A value for the `rejected` topic for each rejection."""
    fields = pl.struct("reason", "origin", "line", "content")
    return rejections.select(fields.struct.json_encode().cast(pl.Binary)).to_series().to_list()


def rejections_as_block(rejections: pl.DataFrame) -> list[bytes]:
    """One value for the `batches` topic."""
    return [Batch(rejections=rejections).encode()]


def too_large(batch: Batch, topic: str) -> pl.DataFrame:
    """A rejection for each event of `batch`. Its content says whose it was, and no more."""
    names = batch.names.unique("key")
    sources = names.select("network", source="key", name="account")
    targets = names.select(target="key", other="account")
    events = batch.events.join(sources, "source", "left", maintain_order="left")
    events = events.join(targets, "target", "left", maintain_order="left")
    word = pl.col("kind").replace_strict({kind.value: kind.word for kind in Kind})
    content = pl.struct("network", type=word, source="name", target="other").struct.json_encode()
    rows = events.select(
        origin=pl.format("event {}", pl.Series(identities(batch.events))),
        line=1,
        reason=pl.lit(too_large_for(topic)),
        content=content,
    )
    return to_rejections(rows)


def too_large_for(topic: str) -> str:
    """The reason why an event was not sent."""
    return f"the event is too large for the Kafka topic {topic}: raise its max.message.bytes"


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


def lost(topic: str, partition: int, start: int, end: int) -> Batch:
    """Report records that Kafka's retention removed before they were read."""
    reason = f"Kafka no longer holds offsets {start} to {end - 1} of {topic}[{partition}]"
    _log.error(reason)
    return notice(f"{topic}[{partition}]@{start}", reason)
