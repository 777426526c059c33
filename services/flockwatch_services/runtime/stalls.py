"""How long a client may keep a server waiting, and the connections that enforce it."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

# The defaults of Apache's mod_reqtimeout: a request may pause for so long, and each so many bytes
# of its body earn a second back.
PATIENCE_SECONDS = 20.0
MIN_BYTES_A_SECOND = 500
_CHECKS = 4  # of a connection in that time, so that it is closed at most a quarter late
# A download's progress shows only when the kernel has room for more, so it may pause for longer.
_DOWNLOAD_CHECKS = 3 * _CHECKS


class Patience:
    """The seconds that a body may still be waited for. The server's own delays do not count."""

    def __init__(self) -> None:
        self.seconds = PATIENCE_SECONDS

    def spend(self, waited: float, received: int) -> None:
        """Account for one wait. A fast start earns no more than the full patience."""
        self.seconds = min(PATIENCE_SECONDS, self.seconds - waited + received / MIN_BYTES_A_SECOND)


class ImpatientProtocol(HttpToolsProtocol):
    """Drops a client that does not finish its headers, or stops taking its answer.

    A body that is being read is timed by its reader, which can still answer with a reason.
    """

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._drains = self._body_bytes = 0
        self._check(None, 0)

    def connection_lost(self, exc: Exception | None) -> None:
        self._next_check.cancel()
        super().connection_lost(exc)

    def resume_writing(self) -> None:
        self._drains += 1
        super().resume_writing()

    def on_body(self, body: bytes) -> None:
        self._body_bytes += len(body)  # one that was refused is still coming in, to be dropped
        super().on_body(body)

    def _check(self, before: object, unchanged: int) -> None:
        unsent = self.transport.get_write_buffer_size()
        at_work = self.cycle is not None and not self.cycle.response_complete and not unsent
        received = self._body_bytes // (MIN_BYTES_A_SECOND * PATIENCE_SECONDS)
        progress = None if at_work else (self.cycle, unsent, self._drains, received)
        unchanged = unchanged + 1 if progress and progress == before else 0
        if unchanged >= (_DOWNLOAD_CHECKS if unsent else _CHECKS):
            self.transport.abort()
        else:
            self._next_check: asyncio.TimerHandle = self.loop.call_later(
                PATIENCE_SECONDS / _CHECKS, self._check, progress, unchanged
            )
