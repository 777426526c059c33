"""Turns streamed messages, from Kafka or HTTP, into a batch."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, pairwise

import msgspec
import numpy as np
import polars as pl

from flockwatch.core.keys import text_key
from flockwatch.model.events.batch import Batch
from flockwatch.model.events.identity import to_batch
from flockwatch.model.events.jsonlines import (
    MAX_LINE_BYTES,
    MAX_MESSAGE_LINES,
    decode_lines,
    split_document,
)
from flockwatch.model.events.rejections import notice, to_rejections
from flockwatch.model.events.times import DAY
from flockwatch.model.events.validate import validate

FURTHEST_AHEAD = DAY  # any later, an event could be neither undone nor expired
# Spaces the serial numbers of messages. It is above MAX_MESSAGE_LINES, and part of identities.
_LINES_A_MESSAGE = 1 << 24
# Decoded at once. Rough limits on memory, at which a batch's fixed cost no longer counts.
_PART_BYTES, _PART_LINES = 8_000_000, 60_000


class Message(msgspec.Struct, gc=False):
    """One Kafka record or request body: one JSON event, or many."""

    body: bytes
    origin: str  # such as a topic and partition
    offset: int  # its place in the origin
    entered: int  # when it arrived, which is the same in every replay
    imported: bool = False  # rows of a file: they last, and carry their `occurrence`
    read: int | None = None  # the clock, if `entered` is only its producer's word


def in_portions(messages: Sequence[Message], size: int) -> list[Sequence[Message]]:
    """Runs of messages, in order, each with `size` bytes at most after its first message."""
    portion = np.cumsum([len(message.body) for message in messages]) // size
    starts = np.flatnonzero(np.diff(portion, prepend=-1)).tolist()
    return [messages[start:end] for start, end in pairwise([*starts, len(messages)])]


def admit(messages: Sequence[Message]) -> Batch:
    """Validate messages and pack their events; each bad line becomes a rejection."""
    return Batch.merged(list(admit_in_parts(messages)))


def admit_in_parts(messages: Sequence[Message]) -> Iterator[Batch]:
    """As `admit`, in batches of bounded size, however many lines a message has."""
    for portion in in_portions(messages, _PART_BYTES):
        documents = [split_document(message.body) for message in portion]
        sizes = np.fromiter(map(len, documents), np.int64, len(documents))
        for number in np.flatnonzero(sizes > MAX_MESSAGE_LINES + 1).tolist():
            reason = f"more than {MAX_MESSAGE_LINES:,} lines or events in one message"
            yield notice(f"{portion[number].origin}@{portion[number].offset}", reason)
            documents[number], sizes[number] = [], 0
        lines, entries, ends = chain.from_iterable(documents), _entries(portion), sizes.cumsum()
        for start in range(0, ends[-1], _PART_LINES):
            part = list(islice(lines, _PART_LINES))
            numbers = np.arange(start, start + len(part))
            owners = np.searchsorted(ends, numbers, "right")
            places = numbers - (ends - sizes)[owners] + 1
            yield _admit_lines(part, entries[owners].with_columns(place=places))


def _entries(messages: Sequence[Message]) -> pl.DataFrame:
    return pl.DataFrame(
        [
            pl.Series("origin", [message.origin for message in messages], pl.String),
            pl.Series("offset", [message.offset for message in messages], pl.UInt64),
            pl.Series("entered", [message.entered for message in messages], pl.Int64),
            pl.Series("imported", [message.imported for message in messages], pl.Boolean),
            pl.Series("read", [message.read for message in messages], pl.Int64),
        ]
    )


def _admit_lines(lines: Sequence[bytes], entries: pl.DataFrame) -> Batch:
    """`entries` has a row for each line: that of its message, and its `place` there."""
    raw = decode_lines(lines, first_line=0)
    latest = pl.when(~pl.col("imported")).then(pl.coalesce("read", "entered") + FURTHEST_AHEAD)
    checked = validate(raw.hstack(entries[raw["line"]]), latest)
    batch = to_batch(_stamp(checked.events))
    if checked.rejected.is_empty():
        return batch
    contents = [
        lines[line][:MAX_LINE_BYTES].decode(errors="replace") for line in checked.rejected["line"]
    ]
    rejected = checked.rejected.select(
        origin=pl.format("{}@{}", "origin", "offset"),
        line="place",
        reason="error",
        content=pl.Series(contents),
    )
    return replace(batch, rejections=to_rejections(rejected))


def _stamp(events: pl.DataFrame) -> pl.DataFrame:
    """A streamed event without a time gets its time and identity from where it entered."""
    untimed = pl.col("time").is_null() & ~pl.col("imported")
    serial = pl.col("offset") * _LINES_A_MESSAGE + pl.col("place").cast(pl.UInt64)
    return events.with_columns(
        time=pl.when(untimed).then("entered").otherwise("time"),
        entry=pl.when(untimed).then(text_key(pl.col("origin"))).fill_null(0),
        occurrence=pl.when(untimed).then(serial).when("imported").then("occurrence").fill_null(0),
    )
