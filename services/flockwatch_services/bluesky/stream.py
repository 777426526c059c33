"""Reads Jetstream without end: reconnects, resumes, and says what could not be replayed."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from itertools import cycle
from typing import NoReturn
from urllib.parse import urlencode

from msgspec.structs import replace
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, InvalidURI, WebSocketException
from websockets.uri import parse_uri

from flockwatch.core.errors import InputError
from flockwatch.core.settings import Settings
from flockwatch.core.settings.bluesky import REPLAY_HOURS
from flockwatch.model.events.times import SECOND
from flockwatch.readers.atproto import COLLECTIONS
from flockwatch_services.bluesky.cursor import Cursor, credible_time
from flockwatch_services.bluesky.frames import Envelope, envelope_of
from flockwatch_services.bluesky.health import Health
from flockwatch_services.runtime.backoff import with_backoff

_log = logging.getLogger(__name__)
MAX_FRAME_BYTES = 2_000_000  # a rough limit, far above any post; the server skips larger frames
# A chunk ends at either bound: the first limits memory in a replay, the second the live delay.
_CHUNK_BYTES, _CHUNK_SECONDS = 12_000_000, 0.5
# Rough limits: a dropped connection resumes at once, and a failing server is spared.
_FIRST_WAIT, _MAX_WAIT = 0.1, 60.0
_STEADY_SECONDS = 60  # a connection that lasted as long as the longest wait ends the back-off
_GAP = 60 * SECOND  # the whole network is never silent for so long


@dataclass(frozen=True)
class Chunk:
    """Frames in the order of the stream, and the cursor after them."""

    frames: list[bytes]
    cursor: Cursor


class _SequenceLostError(Exception):
    """The server cannot resume from the saved `seq`, but may from the time."""


class _EndedEarlyError(Exception):
    """A connection failed, or ended before it was steady."""


class Stream:
    """A server that fails gives way to the next in `settings.jetstream`."""

    def __init__(self, settings: Settings, saved: Cursor | None, health: Health) -> None:
        self._servers = _servers(settings.jetstream)
        self._stall = settings.jetstream_stall
        self._health = health
        self._cursor = saved or Cursor.first(settings.bluesky_replay)

    async def read(self, take: Callable[[Chunk], Awaitable[None]]) -> NoReturn:
        """Hand every frame to `take`, at least once."""
        servers = cycle(sorted(self._servers, key=lambda server: server != self._cursor.server))
        server, clock = next(servers), asyncio.get_running_loop().time

        async def connect_and_read() -> None:
            nonlocal server
            started, before = clock(), self._cursor
            try:
                await self._read_connection(server, take)
            except _SequenceLostError:
                self._cursor = replace(self._cursor, seq=None)
            except (OSError, WebSocketException) as error:
                reason, fruitless = f"{server}: {self._reason(error)}", self._cursor == before
                if fruitless or isinstance(error, TimeoutError):
                    await self._health.disconnected(reason)
                else:  # no fault yet: Jetstream hangs up on a reader that waits for its sink
                    _log.info("the connection ended (%s); connecting again", reason)
                if fruitless:
                    server = next(servers)
            if clock() - started <= _STEADY_SECONDS:
                raise _EndedEarlyError

        while True:
            await with_backoff(connect_and_read, _EndedEarlyError, _FIRST_WAIT, _MAX_WAIT)

    async def _read_connection(
        self, server: str, take: Callable[[Chunk], Awaitable[None]]
    ) -> NoReturn:
        async with await self._connect(server) as connection:
            resumed, earliest = False, 0
            while True:
                frames = await self._receive(connection)
                envelopes = list(map(envelope_of, frames))
                _log_notices(envelopes)
                if not resumed and (first := next(filter(credible_time, envelopes), None)):
                    await self._check_resumption(server, first)
                    resumed, earliest = True, self._earliest(connection, first)
                if earliest:
                    if (start := _first_from(earliest, envelopes)) is None:
                        continue
                    frames, envelopes, earliest = frames[start:], envelopes[start:], 0
                self._cursor = self._cursor.after(envelopes, server)
                await take(Chunk(frames, self._cursor))

    def _earliest(self, connection: ClientConnection, first: Envelope) -> int:
        """The time before which a connection's opening frames are unwanted, or 0.

        Asked for a recent time, Jetstream starts where the file that it is writing starts. A server
        that starts further back than Jetstream can is playing a recording, which is taken whole.
        """
        asked = self._cursor.earliest
        is_recording = credible_time(first) < asked - REPLAY_HOURS * 3600 * SECOND
        return 0 if is_recording or _is_ahead_of(connection, asked) else asked

    async def _connect(self, server: str) -> ClientConnection:
        version_2 = "/xrpc/" in server
        query = {
            "collections" if version_2 else "wantedCollections": COLLECTIONS,
            "maxMessageSizeBytes": MAX_FRAME_BYTES,
        }
        if (cursor := self._cursor.parameter(server)) is not None:
            query["cursor"] = cursor
        try:
            return await connect(
                f"{server}{'&' if '?' in server else '?'}{urlencode(query, doseq=True)}",
                open_timeout=self._stall,
                ping_interval=None,  # a stalled server may still answer pings
                close_timeout=0.5,
                max_size=2 * MAX_FRAME_BYTES,
            )
        except InvalidStatus as error:
            if self._cursor.counts_on(server) and b"CursorTooOld" in error.response.body:
                raise _SequenceLostError from error
            raise

    async def _receive(self, connection: ClientConnection) -> list[bytes]:
        """At least one frame. A close that follows them is raised by the next call."""
        async with asyncio.timeout(self._stall):
            frames = [await connection.recv(decode=False)]
        size = 0
        with suppress(TimeoutError, ConnectionClosed):
            async with asyncio.timeout(_CHUNK_SECONDS):
                while (size := size + len(frames[-1])) < _CHUNK_BYTES:
                    frames.append(await connection.recv(decode=False))
        return frames

    async def _check_resumption(self, server: str, first: Envelope) -> None:
        """A server that cannot replay starts later than it was asked to, often without a word."""
        cursor, time = self._cursor, credible_time(first)
        skipped = time > cursor.time + _GAP
        renumbered = time > cursor.time and (first.seq or 0) < (cursor.seq or 0)
        if cursor.counts_on(server) and (skipped or renumbered):
            raise _SequenceLostError
        await self._health.connected(server)
        if skipped and cursor.server:
            await self._health.missed(cursor.time, time)

    def _reason(self, error: Exception) -> str:
        if isinstance(error, TimeoutError):
            return f"silent for {self._stall:g} s"
        if isinstance(error, InvalidStatus):
            return f"{error}: {bytes(error.response.body[:200])!r}"
        return str(error) or type(error).__name__


def _servers(addresses: str) -> list[str]:
    servers = addresses.replace(",", " ").split() or [addresses]
    for server in servers:
        try:
            parse_uri(server)
        except (InvalidURI, ValueError) as error:
            raise InputError(f"--jetstream: '{server}' is no ws:// or wss:// address") from error
    return servers


def _is_ahead_of(connection: ClientConnection, time: int) -> bool:
    """Whether the server has yet to reach a time, as when this machine's clock is fast."""
    response = connection.response
    date = parsedate_tz(response.headers.get("Date", "")) if response else None
    return date is not None and time // SECOND > mktime_tz(date)


def _first_from(earliest: int, envelopes: Sequence[Envelope]) -> int | None:
    places = (place for place, each in enumerate(envelopes) if credible_time(each) >= earliest)
    return next(places, None)


def _log_notices(envelopes: Sequence[Envelope]) -> None:
    """None is an alarm in itself: what follows one shows whether events were lost."""
    for envelope in envelopes:
        if notice := envelope.error or envelope.name:
            _log.info("Jetstream says %.60r: %.200r", notice, envelope.message)
