"""Serves an ASGI application inside a stage's event loop."""

import asyncio
import socket
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn
from starlette.types import ASGIApp

from flockwatch.core.errors import InputError
from flockwatch.core.settings import Settings
from flockwatch.core.settings.deployment import API_PORT
from flockwatch_services.runtime.stalls import ImpatientProtocol


def listen(settings: Settings, usual_port: int = API_PORT) -> socket.socket:
    """Take the port, before any slow start-up work."""
    port = usual_port if settings.port is None else settings.port
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        listener = socket.create_server((settings.host, port), family=family, backlog=2048)
    except OSError as error:
        raise InputError(f"cannot listen on {settings.host}:{port}: {error}") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    """The URL to open on this machine."""
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


async def serve_http(app: ASGIApp, listener: socket.socket) -> None:
    """Serve until cancelled, then finish the requests in hand."""
    config = uvicorn.Config(
        app,
        http=ImpatientProtocol,
        ws="none",
        log_config=None,
        access_log=False,
        lifespan="off",
        timeout_graceful_shutdown=5,
    )
    server = _Server(config)
    serving = asyncio.create_task(server.serve([listener]))
    try:
        await asyncio.shield(serving)
    finally:
        server.should_exit = True
        await serving


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # `run_until_stopped` handles them
