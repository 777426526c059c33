"""Limits on what requests may send."""

import asyncio
import gzip
import io
import time
import zlib
from pathlib import Path

from fastapi import HTTPException, Request
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from flockwatch.core.errors import InputError, LimitError
from flockwatch_services.api.refusals import refusal
from flockwatch_services.api.work import too_busy
from flockwatch_services.runtime.stalls import MIN_BYTES_A_SECOND, PATIENCE_SECONDS, Patience

# Rough limits. Events are held in memory, four full requests at most; files and backups go to disk.
MAX_EVENTS_BYTES = 32 << 20
MAX_HELD_BYTES = 128 << 20
_MAX_BYTES = {
    "/v1/events": MAX_EVENTS_BYTES,
    **dict.fromkeys(["/v1/files", "/v1/files/preview"], 256 << 20),
    "/v1/backup": 64 << 30,
}
_MAX_OTHER_BYTES = 1 << 20  # a name or a decision is far smaller
FILE_BODY = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}


class BodyLimits:
    """Refuses a body that is too large or too slow, or when too many are in memory."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._held = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] in ("GET", "HEAD"):
            return await self._app(scope, receive, send)
        limit = _MAX_BYTES.get(scope["path"], _MAX_OTHER_BYTES)
        too_large = f"the body is larger than {limit >> 20:,} MiB"
        if int(Headers(scope=scope).get("content-length", 0)) > limit:
            return await refusal(413, too_large)(scope, receive, send)
        size = held = 0
        timed = _in_time(receive)

        async def counted() -> Message:
            nonlocal size, held
            message = await timed()
            size += len(message.get("body", b""))
            if size > limit:
                raise HTTPException(413, too_large)
            if limit <= MAX_EVENTS_BYTES:  # larger bodies go to a file
                self._held, held = self._held + size - held, size
                if self._held > MAX_HELD_BYTES:
                    raise too_busy(f"{MAX_HELD_BYTES >> 20} MiB of requests are already waiting")
            return message

        try:
            return await self._app(scope, counted, send)
        finally:
            self._held -= held


def _in_time(receive: Receive) -> Receive:
    patience, has_ended = Patience(), False

    async def timed() -> Message:
        nonlocal has_ended
        started = time.monotonic()
        try:
            async with asyncio.timeout(None if has_ended else patience.seconds):
                message = await receive()
        except TimeoutError as error:
            detail = (
                f"the body stopped for {PATIENCE_SECONDS:g} s, "
                f"or came at under {MIN_BYTES_A_SECOND} bytes a second"
            )
            raise HTTPException(408, detail, {"Connection": "close"}) from error
        patience.spend(time.monotonic() - started, len(message.get("body", b"")))
        has_ended = not message.get("more_body")
        return message

    return timed


def decoded(body: bytes, encoding: str) -> bytes:
    """A body without its `Content-Encoding`, which may not make it larger than the limit."""
    if encoding.lower() in ("", "identity"):
        return body
    if encoding.lower() != "gzip":
        raise InputError("the only Content-Encoding is gzip")
    try:
        plain = gzip.GzipFile(fileobj=io.BytesIO(body)).read(MAX_EVENTS_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"the body is not gzip: {error}") from error
    if len(plain) > MAX_EVENTS_BYTES:
        raise LimitError(f"the body decompresses to more than {MAX_EVENTS_BYTES >> 20} MiB")
    return plain


async def save_body(request: Request, path: Path) -> None:
    """Write the body to a file as it comes."""
    if request.headers.get("content-type", "").startswith("multipart/"):
        raise InputError("send the file itself as the body, not a form: curl --data-binary @FILE")
    with path.open("wb") as file:
        async for chunk in request.stream():
            await asyncio.to_thread(file.write, chunk)
