"""What a Jetstream frame says besides its events: its place in the stream, and what it is about."""

from datetime import datetime

import msgspec

from flockwatch.readers.atproto import Reference
from flockwatch.readers.jetstream import time_seen
from flockwatch.readers.records import UNREADABLE


class Envelope(msgspec.Struct, gc=False):
    """Version 1 has `time_us`. Version 2 has `seq` and `time`, or a notice, or an error."""

    seq: int | None = None
    time_us: int | None = None
    time: datetime | None = None
    name: str | None = None
    error: str | None = None
    message: str | None = None
    payload: Envelope | None = None

    @property
    def micros(self) -> int | None:
        """When Jetstream saw the event."""
        return time_seen(self.time_us, self.time)


class Subject(msgspec.Struct, gc=False):
    """The part of a record that only filters need."""

    langs: list[str] | None = None
    tags: list[str] | None = None
    subject: str | Reference | None = None
    reply: Reference | None = None
    embed: Reference | None = None

    def posts(self) -> list[str]:
        """The posts that it repeats, quotes or answers, and the first of its thread."""
        references = [self.subject, self.embed and self.embed.embedded()]
        if self.reply:
            references += self.reply.parent, self.reply.root
        return [each.uri for each in references if isinstance(each, Reference) and each.uri]


class _Holder(msgspec.Struct, gc=False):
    record: Subject | None = None
    commit: _Holder | None = None
    payload: _Holder | None = None


_decode_envelope = msgspec.json.Decoder(Envelope).decode
_decode_holder = msgspec.json.Decoder(_Holder).decode


def envelope_of(frame: bytes) -> Envelope:
    """An unreadable frame has an empty envelope; the reader is the one to reject it."""
    try:
        envelope = _decode_envelope(frame)
    except UNREADABLE:
        return Envelope()
    return envelope.payload or envelope


def subject_of(frame: bytes) -> Subject:
    """Empty if the frame has no readable record."""
    try:
        holder = _decode_holder(frame)
    except UNREADABLE:
        return Subject()
    return (holder.payload or holder.commit or holder).record or Subject()
