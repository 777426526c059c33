"""A place in the stream, and how it is kept."""

from collections.abc import Sequence
from typing import Self

import msgspec

from flockwatch.model.events.times import DAY, SECOND, now
from flockwatch.store.store import Store
from flockwatch_services.bluesky.frames import Envelope

_TABLE = "bluesky"
_REWIND = 5 * SECOND  # servers see the same event at slightly different times
_EARLIEST = 10**15 + _REWIND  # a lower number would be taken for a `seq`
_LEAD = DAY  # how far this machine's clock may be behind


class Cursor(msgspec.Struct, frozen=True):
    """The newest event read. Its time holds on every server, its `seq` only on `server`.

    Before the first event, `server` is empty and `time` is where to begin, or 0 for the present.
    """

    time: int
    server: str = ""
    seq: int | None = None
    began: int = 0  # the time of the first run's first event
    resync: str = ""  # the latest that was announced, since more of its records may follow

    @classmethod
    def first(cls, hours_ago: float) -> Self:
        """Where a first run begins."""
        return cls(now() - int(hours_ago * 3600 * SECOND) if hours_ago else 0)

    @classmethod
    def saved_in(cls, store: Store) -> Self | None:
        """What `save` last wrote."""
        text = store.fields(_TABLE).get("cursor")
        return msgspec.json.decode(text, type=cls) if text else None

    def save(self, store: Store) -> None:
        """Call it only when every event up to here is durable."""
        store.set_fields(_TABLE, {"cursor": msgspec.json.encode(self).decode()})
        store.flush()

    def counts_on(self, server: str) -> bool:
        """Whether `seq` means something to a server."""
        return self.seq is not None and self.server == server

    @property
    def earliest(self) -> int:
        """The time from which events are wanted, or 0 for whatever comes."""
        return max(self.time - _REWIND, self.began) if self.server else self.time

    def parameter(self, server: str) -> int | None:
        """What to ask a server for, so that it misses nothing that is wanted."""
        return self.seq if self.counts_on(server) else self.earliest or None

    def after(self, envelopes: Sequence[Envelope], server: str) -> Cursor:
        """The cursor once some frames are read. A replay does not move it back."""
        for envelope in reversed(envelopes):
            if (time := credible_time(envelope)) and (time >= self.time or not self.server):
                first = next(filter(None, map(credible_time, envelopes)))
                return Cursor(time, server, envelope.seq, self.began if self.server else first)
        return self


def credible_time(envelope: Envelope) -> int:
    """An event's time, or 0 if it is one that the cursor could never come back from."""
    time = envelope.micros or 0
    return time if _EARLIEST <= time <= now() + _LEAD else 0
